"""Finding the noun that a predicate applies to: by dependencies where there are any, else by order and agreement."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from framekit.corpus import tags
from framekit.corpus.masks import Mask, either, only
from framekit.corpus.phrases import (
    ADVERBIAL,
    NOMINAL,
    Positions,
    Text,
    free_cells,
    head_of_compound,
    is_oblique_pronoun,
    noun_after,
    noun_before,
)
from framekit.corpus.tags import ANY_CELL, NOMINATIVE, Tag, tag_set
from framekit.corpus.tokens import Link

__all__ = ["RELATIONS", "Text", "find_all_pairs", "find_modified", "find_pairs"]

Pairs = tuple[Positions, Positions]

#: The classes of word that can be the predicate in each relation.
RELATIONS = {
    "modifier": tag_set(Tag.ADJ),  # a sharp knife
    "predicative": tag_set(Tag.ADJ),  # the knife is sharp
    "subject": tag_set(Tag.VERB),  # the tree sways
    "object": tag_set(Tag.VERB),  # to sway the tree
    "adjacent": tag_set(Tag.ADJ, Tag.VERB, Tag.WORD),  # the thesis's rule, and the only one without tags
}

_LONGEST_CLAUSE = 14
_JOINER = tag_set(Tag.COMMA, Tag.CCONJ)
_IN_CLAUSE = NOMINAL | ADVERBIAL | tag_set(Tag.ADJ, Tag.DET, Tag.NUM, Tag.ADP, Tag.X)
_NOUN_OR_UNKNOWN = tag_set(Tag.NOUN, Tag.WORD)


def find_pairs(text: Text, relation: str, candidates: Positions) -> Pairs:
    """Return the positions of the predicates among ``candidates`` with a noun in ``relation``, and of the nouns."""
    at = candidates.compress(RELATIONS[relation].take(text.tag(candidates)))
    if text.arcs is None or relation == "adjacent":
        return _BY_ORDER[relation](text, at)
    parsed = text.arcs["link"][at] != Link.UNPARSED
    return join_pairs(_by_dependency(text, text.arcs, relation, at[parsed]), _BY_ORDER[relation](text, at[~parsed]))


def find_all_pairs(text: Text, relations: Sequence[str], candidates: Positions) -> dict[str, Pairs]:
    """The same for several relations. An adjective that word order makes a modifier is not tried as a predicative."""
    found: dict[str, Pairs] = {}
    for relation in relations:
        at = candidates
        if relation == "predicative" and "modifier" in found and text.arcs is None:
            at = _without(candidates, found["modifier"][0])
        found[relation] = find_pairs(text, relation, at)
    return found


def _without(at: Positions, taken: Positions) -> Positions:
    return at.compress(np.isin(at, taken, invert=True, kind="table")) if len(taken) else at


def join_pairs(*found: Pairs) -> Pairs:
    return np.concatenate([pairs[0] for pairs in found]), np.concatenate([pairs[1] for pairs in found])


def _by_dependency(text: Text, arcs: NDArray[np.void], relation: str, at: Positions) -> Pairs:
    link, head = arcs["link"], arcs["head"]
    if relation == "modifier":
        # In "a long and sharp knife" only the first adjective hangs from the noun.
        first = np.where(link[at] == Link.CONJUNCT, at + head[at], at)
        nouns = first + head[first]
        kept = (link[first] == Link.MODIFIER) & (text.tag(nouns) == Tag.NOUN)
        return at[kept], nouns[kept]
    nouns = np.flatnonzero(link == (Link.OBJECT if relation == "object" else Link.SUBJECT))
    nouns = nouns[np.isin(nouns + head[nouns], at) & (text.tag(nouns) == Tag.NOUN)]
    return nouns + head[nouns], nouns


def _is_attribute(text: Text, at: Positions) -> Mask:
    tag, features = text.tag(at), text.features(at)
    attribute = (tag == Tag.ADJ) | ((tag == Tag.VERB) & (features & tags.PARTICIPLE != 0))
    return attribute & (features & tags.PREDICATIVE == 0)


def _counted(text: Text, at: Positions, nouns: Positions) -> Mask:
    """After some numerals the noun is genitive singular and its adjective plural: *два острых ножа*."""
    return (text.tag(at - 1) == Tag.NUM) & text.has(nouns, tags.GENITIVE) & text.language.free_order


def find_modified(text: Text, at: Positions) -> Pairs:
    """Return the adjectives or participles among ``at`` that modify a noun, going by word order, and their nouns."""
    at, found = at.compress(~text.has(at, tags.PREDICATIVE)), []
    for step in text.language.adjective_steps:

        def between(places: Positions, step: int = step) -> Mask:
            tag = text.tag(places)
            passable = _is_attribute(text, places) | ((tag == Tag.DET) & text.language.free_order)
            # A comma, "and" or "very" is passed only on the way to another adjective.
            unsure = np.flatnonzero((_JOINER | ADVERBIAL).take(tag))
            passable[unsure] = _is_attribute(text, text.skip(places[unsure], step, _JOINER | ADVERBIAL))
            return passable | (ADVERBIAL.take(tag) & (step < 0))

        nouns = text.reach(at, step, between)
        if step < 0:
            # An adjective that disagrees with the nearest noun belongs to the one before: une pointe de fer aiguë.
            nouns -= 2 * ((text.tag(nouns) == Tag.NOUN) & (text.tag(nouns - 1) == Tag.ADP) & ~text.agree(at, nouns))
        elif text.language.genitive_first:
            owner = (nouns == at + 1) & (text.tag(nouns) == Tag.NOUN) & text.has(nouns, tags.GENITIVE)
            nouns += owner & ~text.agree(at, nouns)
        kept = (text.tag(nouns) == Tag.NOUN) & (text.agree(at, nouns) | _counted(text, at, nouns))
        if step > 0 and not text.language.capital_nouns:
            # A capital after a small letter begins a name, or a new line of verse or a heading.
            kept &= text.has(at, tags.CAPITAL) | ~text.has(nouns, tags.CAPITAL)
        modifiers, nouns = only(kept, at, nouns)
        found.append((modifiers, head_of_compound(text, nouns) if step > 0 else nouns))
        at = at.compress(~kept)
    return join_pairs(*found)


def _is_subject(text: Text, nouns: Positions, verbs: Positions) -> Mask:
    fits = NOMINAL.take(text.tag(nouns))
    at = np.flatnonzero(fits)
    fits[at] = text.has(verbs[at], free_cells(text, nouns[at]) & NOMINATIVE)
    return fits


def _is_finite(text: Text, at: Positions) -> Mask:
    return ~text.has(at, tags.NONFINITE | tags.PARTICIPLE)


def _assisted(text: Text, at: Positions, auxiliaries: Positions) -> Mask:
    """Whether a verb and its auxiliary are active: *will sway*, *has swayed*, *est tombé*, but not *was swayed*."""
    passive = text.features(at) & (tags.PARTICIPLE | tags.INTRANSITIVE) == tags.PARTICIPLE
    passive &= text.has(auxiliaries, tags.LINKING) | text.has(at + 1, tags.LINKING)
    # After a clitic, "be" makes a perfect: s'est effondré.
    passive &= ~(is_oblique_pronoun(text, auxiliaries - 1) & text.language.syntax.proclitic)
    return (text.tag(auxiliaries) == Tag.AUX) & ~passive


def _is_active(text: Text, at: Positions, needs_auxiliary: Mask) -> Mask:
    found, doubtful = ~needs_auxiliary, np.flatnonzero(needs_auxiliary)
    found[doubtful] = _assisted(text, at[doubtful], text.skip(at[doubtful], -1, ADVERBIAL))
    return found


def _bracketed_subjects(text: Text, at: Positions) -> tuple[Positions, Mask, Mask]:
    """For verbs second or last in their clauses, return the subjects, which are found, and which verbs are last.

    The subject is next to the word that opens the bracket: the finite verb, or a conjunction such as *dass*.
    """
    opener = text.reach(at, -1, lambda places: _IN_CLAUSE.take(text.tag(places)), _LONGEST_CLAUSE)
    finite = _is_finite(text, at)
    subordinate = (text.tag(opener) == Tag.SCONJ) & (finite | _assisted(text, at, at + 1))
    anchor = either(subordinate | ~finite, opener, at)
    before, after = noun_before(text, anchor), noun_after(text, anchor)
    first = _is_subject(text, before, at) & ~subordinate
    # After "und" the subject is understood: und hob die Hand.
    understood = finite & (text.tag(at - 1) == Tag.CCONJ) & (free_cells(text, after) & tags.ACCUSATIVE != 0)
    found = (first | _is_subject(text, after, at) & ~understood) & (finite | subordinate | _assisted(text, at, opener))
    return either(first, before, after), found, (anchor != at) | ~_IN_CLAUSE.take(text.tag(at + 1))


def _subjects(text: Text, at: Positions) -> Pairs:
    at = at.compress(~text.has(at, tags.PERSONAL))
    if text.language.verb_final:
        nouns, found, _ = _bracketed_subjects(text, at)
    else:
        at = at.compress(_is_active(text, at, ~_is_finite(text, at)))
        nouns = noun_before(text, at)
        found = _is_subject(text, nouns, at)
    if text.language.free_order:
        rest = np.flatnonzero(~found)
        after = noun_after(text, at[rest])
        # After a transitive verb, a noun that may be accusative is its object.
        unmistakable = text.has(at[rest], tags.INTRANSITIVE) | ~text.has(after, tags.ACCUSATIVE)
        nouns[rest], found[rest] = after, _is_subject(text, after, at[rest]) & unmistakable
    found &= text.tag(nouns) == Tag.NOUN
    return only(found, at, nouns)


def _objects(text: Text, at: Positions) -> Pairs:
    at = at.compress(~text.has(at, tags.INTRANSITIVE))
    nouns = noun_after(text, at)
    if text.language.verb_final:
        subjects, found, last = _bracketed_subjects(text, at)
        nouns = either(last, text.skip(at, -1, ADVERBIAL), nouns)
        kept = ~(found & (nouns == subjects)) & (found | ~text.has(at, tags.PARTICIPLE))
    else:
        kept = _is_active(text, at, text.has(at, tags.PARTICIPLE))
    at, nouns = only(kept & (text.tag(nouns) == Tag.NOUN), at, nouns)
    return only(free_cells(text, nouns) & tags.ACCUSATIVE != 0, at, nouns)


def _predicated(text: Text, at: Positions) -> Pairs:
    at = _without(at, find_modified(text, at)[0])
    link = text.skip(at, -1, ADVERBIAL)
    # The second of two adjectives shares the first one's verb: the knife is long and sharp.
    second = _JOINER.take(text.tag(link)) & (text.tag(link - 1) == Tag.ADJ)
    link = np.where(second, text.skip(link - 1, -1, ADVERBIAL), link)
    linked = text.has(link, tags.LINKING)
    nouns = noun_before(text, either(linked, link, at))
    unlinked = text.language.free_order | (text.has(at + 1, tags.LINKING) & text.language.verb_final)
    kept = np.flatnonzero((linked | unlinked) & (text.tag(nouns) == Tag.NOUN))
    at, nouns, linked = at[kept], nouns[kept], linked[kept]
    own = text.features(at) & text.language.agreement
    # After a copula the adjective may be instrumental: нож был острым.
    own |= linked * ((own & tags.INSTRUMENTAL) >> (tags.INSTRUMENTAL.bit_length() - NOMINATIVE.bit_length()))
    return only(own & free_cells(text, nouns) & NOMINATIVE != 0, at, nouns)


def _adjacent(text: Text, at: Positions) -> Pairs:
    verb = text.tag(at) == Tag.VERB
    found = []
    for predicates, step, case in (
        (at[~verb], text.language.adjective_steps[0], ANY_CELL),
        (at[verb], -1, NOMINATIVE),
        (at[verb & text.language.free_order], 1, NOMINATIVE),
    ):
        kept = _NOUN_OR_UNKNOWN.take(text.tag(predicates + step)) & text.has(predicates + step, case)
        found.append((predicates[kept], predicates[kept] + step))
    return join_pairs(*found)


_BY_ORDER = {
    "modifier": find_modified,
    "predicative": _predicated,
    "subject": _subjects,
    "object": _objects,
    "adjacent": _adjacent,
}
