"""A verb's obliques in text with no trees: phrases with a preposition, or in a case that needs none."""

from typing import NamedTuple

import numpy as np

from framekit.corpus import cues, tags
from framekit.corpus.clauses import EDGE, NAMING, NOWHERE, Clauses
from framekit.corpus.phrases import ADVERBIAL, Mask, Positions, before_phrase, free_cells
from framekit.corpus.tags import SENTENCE_END, Tag, cells, tag_set

_IN_PHRASE = tag_set(Tag.ADJ, Tag.DET, Tag.NUM)
_ENDS_PHRASE = NAMING | tag_set(Tag.ADJ, Tag.NUM, Tag.X, Tag.DET)
_OPENS_PHRASE = NAMING | _IN_PHRASE
_OPENS_CLAUSE = SENTENCE_END | tag_set(Tag.SCONJ)
_NEAR, _FARTHEST = 5, 12


class Obliques(NamedTuple):
    """Where each verb, its noun and the noun's preposition stand. ``NOWHERE`` is no preposition."""

    verbs: Positions
    nouns: Positions
    prepositions: Positions


def find_obliques(text: Clauses) -> Obliques:
    prepositions = _prepositions(text)
    nouns = _governed(text, prepositions + text.cued(prepositions + 1, cues.TRAILING))
    kept = _is_head(text, nouns) & ~(text.cued(nouns, cues.FIXED) & (nouns == prepositions + 1))
    prepositions, nouns = prepositions[kept], nouns[kept]
    verbs = _verbs(text, prepositions - text.cued(prepositions - 1, cues.LEADING), nouns, prepositions)
    bare = _in_bare_case(text)
    nothing = np.full(len(bare), NOWHERE)
    theirs = _verbs(text, before_phrase(text, bare) + 1, bare, nothing)
    verbs = np.append(verbs * ~_is_article(text, verbs, nouns, prepositions), theirs * ~text.cued(theirs, cues.COPULAR))
    kept = verbs != NOWHERE
    return Obliques(verbs[kept], np.append(nouns, bare)[kept], np.append(prepositions, nothing)[kept])


def is_path(text: Clauses, at: Positions) -> Mask:
    """Whether each particle is a preposition here: *fell off the tree*."""
    verbs = text.skip(at, -1, ADVERBIAL)
    return text.cued(at, cues.PATH) & text.cued(verbs, cues.MOVING) & _OPENS_PHRASE.take(text.tag(at + 1))


def _is_head(text: Clauses, at: Positions) -> Mask:
    """Whether each word is a common noun, and no part of a name."""
    if text.language.capital_nouns:
        return (text.tag(at) == Tag.NOUN) & ~(NAMING.take(text.tag(at + 1)) & (text.tag(at - 1) == Tag.ADP))
    return (text.tag(at) == Tag.NOUN) & ~text.has(at, tags.CAPITAL)


def _is_article(text: Clauses, verbs: Positions, nouns: Positions, at: Positions) -> Mask:
    """Whether a preposition may well open an object: *boit du vin*, *ne fait pas de bruit*, *porte de beaux gants*."""
    plural = ~text.has(nouns, cells(genders=tags.GENDERS[:3]))
    article = (text.tag(at - 1) != Tag.VERB) | (text.tag(at + 1) == Tag.ADJ) | (text.tag(at + 1) == Tag.NUM)
    article |= text.cued(at, cues.CONTRACTED) & (plural | ~text.has(verbs, tags.PARTICIPLE))
    objectless = text.has(verbs, tags.INTRANSITIVE) | text.cued(verbs - 1, cues.REFLEXIVE)
    return text.cued(at, cues.PARTITIVE) & article & ~objectless & (verbs < at) & ~text.cued(at - 1, cues.LEADING)


def _prepositions(text: Clauses) -> Positions:
    marking = text.tags == Tag.ADP
    paths = text.with_cue(cues.PATH)
    marking[paths[is_path(text, paths)]] = True
    verbal = text.with_cue(cues.VERBAL)
    marking[verbal[(text.tag(verbal) == Tag.SCONJ) & _is_phrase_alone(text, verbal)]] = True
    at = np.flatnonzero(marking)
    article = text.cued(at, cues.PARTITIVE) & marking[at - 1] & ~text.cued(at - 1, cues.LEADING)
    return at[
        ~(article | text.cued(at, cues.COMPARING | cues.LEADING) & marking[at + 1] | text.cued(at, cues.COMPARING))
    ]


def _is_phrase_alone(text: Clauses, at: Positions) -> Mask:
    """A preposition may be tagged as a conjunction, but no verb follows it."""
    return EDGE.take(text.tag(text.post_after(at)))


def _governed(text: Clauses, prepositions: Positions) -> Positions:
    """Return the head of the phrase after each preposition."""

    def before_head(at: Positions) -> Mask:
        tag = text.tag(at)
        passable = _IN_PHRASE.take(tag)
        rest = np.flatnonzero(~passable)
        at, tag = at[rest], tag[rest]
        following = text.tag(at + 1)
        within = (ADVERBIAL.take(tag) | (EDGE.take(tag) & (text.tag(at - 1) == Tag.ADJ))) & (following == Tag.ADJ)
        within &= ~SENTENCE_END.take(tag)
        if text.language.noun_compounds:
            owner = text.has(at + 1, tags.GENITIVE) & ~text.has(at + 1, tags.NOMINATIVE)
            within |= NAMING.take(tag) & ((following == Tag.NOUN) | owner)
        passable[rest] = within | text.is_attribute(at)
        return passable

    return text.reach(prepositions + text.cued(prepositions + 1, cues.PARTITIVE), 1, before_head)


def _in_bare_case(text: Clauses) -> Positions:
    """Return the nouns that have no preposition, and can only be in a case that needs none."""
    wanted = cells(text.language.syntax.bare_cases)
    if not wanted:
        return np.empty(0, np.intp)
    at = np.flatnonzero(((text.reading_tags == Tag.NOUN) & (text.reading_features & wanted != 0)).take(text.tokens))
    own = free_cells(text, at)
    at = at[(own != 0) & (own & ~np.uint32(wanted) == 0)]
    before = before_phrase(text, at)
    return at[~text.is_attribute(before) & (text.tag(before) != Tag.CCONJ) & (text.tag(before) != Tag.COMMA)]


def _verbs(text: Clauses, starts: Positions, nouns: Positions, prepositions: Positions) -> Positions:
    """Return the verb of each phrase, or ``NOWHERE`` if it may as well belong to a noun or an adjective."""
    language = text.language
    previous = text.skip(starts, -1, ADVERBIAL)
    tag = text.tag(previous)
    after_phrase = _ENDS_PHRASE.take(tag) & ~((previous < starts - 1) & language.has_case)
    if language.verb_final:
        after_phrase &= tag != Tag.ADJ
        verbs = text.verb_of_bracket(nouns) * ~((tag == Tag.DET) & (previous == starts - 1))
        # Only one phrase stands before a finite verb that is second in its clause.
        first = SENTENCE_END.take(text.tag(text.post_before(starts)))
        verbs *= ~(after_phrase & first)
    else:
        before = text.verb_before(starts)
        opener = text.post_before(starts)
        fronted = (previous == opener) & _OPENS_CLAUSE.take(tag)
        ahead = text.post_after(nouns)
        # A phrase that opens a sentence may be set off by a comma.
        after = text.verb_after(np.where(fronted & (text.tag(ahead) == Tag.COMMA), ahead, nouns))
        if language.free_order:
            adjoining = (text.skip(nouns, 1, ADVERBIAL) == after) & text.is_finite(after)
            verbs = np.where((before == NOWHERE) | adjoining, after * (~after_phrase | adjoining), before)
        else:
            verbs = np.where(fronted, after, before) * ~(text.cued(prepositions, cues.NOMINAL) & (previous != before))
    claimed = text.cued(verbs, cues.PLACING) & (np.abs(verbs - starts) <= _NEAR)
    claimed = (claimed | text.cued(nouns, cues.TIME)) & ~text.cued(prepositions, cues.NOMINAL)
    sure = ~after_phrase | claimed | text.cued(prepositions, cues.VERBAL) | text.cued(starts, cues.VERBAL)
    return verbs * (sure & (np.abs(verbs - starts) <= _FARTHEST))
