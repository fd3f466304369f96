"""Finding the noun that a predicate applies to: by dependencies where there are any, else by order and agreement."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from framekit.corpus import tags
from framekit.corpus.languages import Language
from framekit.corpus.tags import ANY_CELL, NOMINATIVE, Tag, tag_set
from framekit.corpus.tokens import Link

Positions = NDArray[np.intp]
Pairs = tuple[Positions, Positions]
Mask = NDArray[np.bool_]

#: The classes of word that can be the predicate in each relation.
RELATIONS = {
    "modifier": tag_set(Tag.ADJ),  # a sharp knife
    "predicative": tag_set(Tag.ADJ),  # the knife is sharp
    "subject": tag_set(Tag.VERB),  # the tree sways
    "object": tag_set(Tag.VERB),  # to sway the tree
    "adjacent": tag_set(Tag.ADJ, Tag.VERB, Tag.WORD),  # the thesis's rule, and the only one without tags
}

_REACH = 6
_JOINER = tag_set(Tag.COMMA, Tag.CCONJ)
_ADVERBIAL = tag_set(Tag.ADV, Tag.PART)
_IN_VERB_GROUP = tag_set(Tag.ADV, Tag.PART, Tag.AUX)
_IN_NOUN_GROUP = tag_set(Tag.ADJ, Tag.DET, Tag.NUM)
_NOMINAL = tag_set(Tag.NOUN, Tag.PROPN, Tag.PRON)
_NOUN_OR_UNKNOWN = tag_set(Tag.NOUN, Tag.WORD)


@dataclass(frozen=True)
class Text:
    """A shard of readings. Only the tokens near the predicates in question are ever looked at."""

    tokens: NDArray[np.int32]
    arcs: NDArray[np.void] | None
    reading_tags: NDArray[np.uint8]
    reading_features: NDArray[np.uint32]
    language: Language

    def tag(self, at: Positions) -> NDArray[np.uint8]:
        return self.reading_tags.take(self.tokens.take(at, mode="clip"))

    def features(self, at: Positions) -> NDArray[np.uint32]:
        return self.reading_features.take(self.tokens.take(at, mode="clip"))

    def has(self, at: Positions, features: int | NDArray[np.integer]) -> Mask:
        return self.features(at) & features != 0

    def agree(self, one: Positions, other: Positions) -> Mask:
        return self.has(one, self.features(other) & self.language.agreement)

    def reach(self, start: Positions, step: int, passable: Callable[[Positions], Mask]) -> Positions:
        """Return the first place beyond ``start`` that is not passable, a few tokens away at most."""
        at, moving = start + step, np.arange(len(start))
        for _ in range(_REACH):
            moving = moving[passable(at[moving])]
            at[moving] += step
        return at

    def skip(self, start: Positions, step: int, classes: Mask) -> Positions:
        return self.reach(start, step, lambda at: classes.take(self.tag(at)))


def find_pairs(text: Text, relation: str, candidates: Positions) -> Pairs:
    """Return the positions of the predicates among ``candidates`` with a noun in ``relation``, and of the nouns."""
    at = candidates[RELATIONS[relation].take(text.tag(candidates))]
    if text.arcs is None or relation == "adjacent":
        return _BY_ORDER[relation](text, at)
    parsed = text.arcs["link"][at] != Link.UNPARSED
    return _join(_by_dependency(text, text.arcs, relation, at[parsed]), _BY_ORDER[relation](text, at[~parsed]))


def _join(*found: Pairs) -> Pairs:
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


def _head_of_compound(text: Text, nouns: Positions) -> Positions:
    return text.skip(nouns, 1, tag_set(Tag.NOUN)) - 1 if text.language.noun_compounds else nouns


def _counted(text: Text, at: Positions, nouns: Positions) -> Mask:
    """After some numerals the noun is genitive singular and its adjective plural: *два острых ножа*."""
    return (text.tag(at - 1) == Tag.NUM) & text.has(nouns, tags.GENITIVE) & text.language.free_order


def _modified(text: Text, at: Positions) -> Pairs:
    at, found = at[~text.has(at, tags.PREDICATIVE)], []
    for step in text.language.adjective_steps:

        def between(places: Positions, step: int = step) -> Mask:
            tag = text.tag(places)
            passable = _is_attribute(text, places) | ((tag == Tag.DET) & text.language.free_order)
            # A comma, "and" or "very" is passed only on the way to another adjective.
            unsure = np.flatnonzero((_JOINER | _ADVERBIAL).take(tag))
            passable[unsure] = _is_attribute(text, text.skip(places[unsure], step, _JOINER | _ADVERBIAL))
            return passable | (_ADVERBIAL.take(tag) & (step < 0))

        nouns = text.reach(at, step, between)
        kept = (text.tag(nouns) == Tag.NOUN) & (text.agree(at, nouns) | _counted(text, at, nouns))
        if step > 0 and not text.language.capital_nouns:
            # A capital after a small letter begins a name, or a new line of verse or a heading.
            kept &= text.has(at, tags.CAPITAL) | ~text.has(nouns, tags.CAPITAL)
        found.append((at[kept], _head_of_compound(text, nouns[kept]) if step > 0 else nouns[kept]))
        at = at[~kept]
    return _join(*found)


def _cases(text: Text, nouns: Positions) -> NDArray[np.uint32]:
    """Return the cells left to each noun by its adjective and its preposition."""
    own = text.features(nouns) & text.language.agreement
    agreed = own & text.features(nouns - 1)
    own = np.where(_IN_NOUN_GROUP.take(text.tag(nouns - 1)) & (agreed != 0), agreed, own)
    inside = _IN_NOUN_GROUP | tag_set(Tag.NOUN) if text.language.noun_compounds else _IN_NOUN_GROUP
    return own * (text.tag(text.skip(nouns, -1, inside)) != Tag.ADP)


def _noun_before(text: Text, at: Positions) -> Positions:
    """Return the head of the phrase that stands before each predicate: *ветви* in *ветви деревьев качались*."""
    nouns = text.skip(at, -1, _IN_VERB_GROUP)
    if text.language.free_order:
        owned = text.skip(nouns, -1, _IN_NOUN_GROUP)
        owner = text.has(nouns, tags.GENITIVE) & (text.tag(nouns) != Tag.PRON) & _NOMINAL.take(text.tag(nouns))
        return np.where(owner & (text.tag(owned) == Tag.NOUN), owned, nouns)
    if text.language.adjective_steps[0] < 0:
        nouns = text.skip(nouns + 1, -1, tag_set(Tag.ADJ))
    return nouns


def _noun_after(text: Text, at: Positions) -> Positions:
    return _head_of_compound(text, text.skip(at, 1, _IN_NOUN_GROUP | _ADVERBIAL))


def _is_subject(text: Text, nouns: Positions, at: Positions) -> Mask:
    fits = _NOMINAL.take(text.tag(nouns))
    fits[fits] = text.has(at[fits], _cases(text, nouns[fits]) & NOMINATIVE)
    return fits


def _subjects(text: Text, at: Positions) -> Pairs:
    excluded = tags.NONFINITE | tags.PERSONAL | tags.PARTICIPLE
    # Without case, "was swaying" and "will sway" have their subject before the auxiliary.
    assisted = (text.tag(text.skip(at, -1, _ADVERBIAL)) == Tag.AUX) & ~text.has(at, tags.PARTICIPLE | tags.PERSONAL)
    at = at[~text.has(at, excluded) | assisted]
    nouns = _noun_before(text, at)
    found = _is_subject(text, nouns, at)
    if text.language.free_order:
        rest = np.flatnonzero(~found)
        after = _noun_after(text, at[rest])
        # After a transitive verb, a noun that may be accusative is its object.
        unmistakable = text.has(at[rest], tags.INTRANSITIVE) | ~text.has(after, tags.ACCUSATIVE)
        nouns[rest], found[rest] = after, _is_subject(text, after, at[rest]) & unmistakable
    found &= text.tag(nouns) == Tag.NOUN
    return at[found], nouns[found]


def _objects(text: Text, at: Positions) -> Pairs:
    at = at[~text.has(at, tags.INTRANSITIVE)]
    nouns = _noun_after(text, at)
    kept = (text.tag(nouns) == Tag.NOUN) & text.has(nouns, tags.ACCUSATIVE) & ~text.has(at, tags.PARTICIPLE)
    return at[kept], nouns[kept]


def _predicated(text: Text, at: Positions) -> Pairs:
    at = at[~np.isin(at, _modified(text, at)[0], kind="table")] if len(at) else at
    link = text.skip(at, -1, _ADVERBIAL)
    linked = text.has(link, tags.LINKING)
    nouns = _noun_before(text, np.where(linked, link, at))
    kept = (linked | text.language.free_order) & (text.tag(nouns) == Tag.NOUN)
    at, nouns, linked = at[kept], nouns[kept], linked[kept]
    own = text.features(at) & text.language.agreement
    # After a copula the adjective may be instrumental: нож был острым.
    own |= linked * ((own & tags.INSTRUMENTAL) >> (tags.INSTRUMENTAL.bit_length() - NOMINATIVE.bit_length()))
    kept = own & _cases(text, nouns) & NOMINATIVE != 0
    return at[kept], nouns[kept]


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
    return _join(*found)


_BY_ORDER = {
    "modifier": _modified,
    "predicative": _predicated,
    "subject": _subjects,
    "object": _objects,
    "adjacent": _adjacent,
}
