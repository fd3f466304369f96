"""A verb's obliques in text with no trees: phrases with a preposition, or in a case that needs none."""

from typing import NamedTuple

import numpy as np

from framekit.corpus import cues, tags
from framekit.corpus.attachment import attach
from framekit.corpus.clauses import EDGE, NAMING, NOWHERE, Clauses
from framekit.corpus.phrases import ADVERBIAL, IN_NOUN_GROUP, Mask, Positions, before_phrase, free_cells
from framekit.corpus.tags import SENTENCE_END, Tag, cells, tag_set

_OPENS_PHRASE = NAMING | IN_NOUN_GROUP
_SINGULAR = cells(genders=tags.GENDERS[:3])


class Obliques(NamedTuple):
    """Where each verb, its noun and the noun's preposition stand. ``NOWHERE`` is no preposition."""

    verbs: Positions
    nouns: Positions
    prepositions: Positions


def find_obliques(text: Clauses) -> Obliques:
    prepositions = _prepositions(text)
    nouns = _governed(text, prepositions + text.cued(prepositions + 1, cues.TRAILING))
    kept = _is_head(text, nouns) & ~(text.cued(nouns, cues.FIXED) & (nouns <= prepositions + 2))
    prepositions, nouns = prepositions[kept], nouns[kept]
    verbs = attach(text, prepositions - text.cued(prepositions - 1, cues.LEADING), nouns, prepositions)
    bare = _in_bare_case(text)
    nothing = np.full(len(bare), NOWHERE)
    theirs = attach(text, before_phrase(text, bare) + 1, bare, nothing)
    verbs = np.append(verbs * ~_is_article(text, verbs, nouns, prepositions), theirs * ~text.cued(theirs, cues.COPULAR))
    kept = verbs != NOWHERE
    return Obliques(verbs[kept], np.append(nouns, bare)[kept], np.append(prepositions, nothing)[kept])


def is_path(text: Clauses, at: Positions) -> Mask:
    """Whether each particle is a preposition here: *fell off the tree*."""
    verbs = text.skip(at, -1, ADVERBIAL)
    return text.cued(at, cues.PATH) & text.cued(verbs, cues.MOVING) & _OPENS_PHRASE.take(text.tag(at + 1))


def _is_head(text: Clauses, at: Positions) -> Mask:
    """Whether each word is a common noun, and no part of a name, a date or a longer phrase."""
    before, after, language = text.tag(at - 1), text.tag(at + 1), text.language
    if language.capital_nouns:
        # With no article, a noun of unknown gender is most likely a name.
        unknown = text.has(at, cells(genders=["Masc"])) & text.has(at, cells(genders=["Fem"]))
        name = (before == Tag.ADP) & ~text.cued(at - 1, cues.CONTRACTED) & (unknown | (after == Tag.PROPN))
        part = name | (after == Tag.NOUN) | ((after == Tag.ADJ) & ~text.has(at + 1, tags.PREDICATIVE))
    else:
        date = (before == Tag.NUM) & text.has(at, _SINGULAR) & (language.adjective_steps[0] < 0)
        part = date | text.has(at, tags.CAPITAL)
    return (text.tag(at) == Tag.NOUN) & ~part


def _is_article(text: Clauses, verbs: Positions, nouns: Positions, at: Positions) -> Mask:
    """Whether a preposition may well open an object: *boit du vin*, *ne fait pas de bruit*, *porte de beaux gants*."""
    plural = ~text.has(nouns, _SINGULAR)
    article = (text.tag(at - 1) != Tag.VERB) | (ADVERBIAL | tag_set(Tag.ADJ, Tag.NUM)).take(text.tag(at + 1))
    article |= text.cued(at, cues.CONTRACTED) & (plural | ~text.has(verbs, tags.PARTICIPLE))
    article &= (verbs < at) & ~text.cued(at - 1, cues.LEADING)
    return text.cued(at, cues.PARTITIVE) & article & ~_takes_no_object(text, verbs)


def _takes_no_object(text: Clauses, verbs: Positions) -> Mask:
    reflexive = text.cued(verbs - 1 - (text.tag(verbs - 1) == Tag.AUX), cues.REFLEXIVE)
    return (text.tag(verbs) == Tag.VERB) & (
        text.has(verbs, tags.INTRANSITIVE) | text.cued(verbs, cues.MOVING) | reflexive
    )


def _prepositions(text: Clauses) -> Positions:
    marking = text.tags == Tag.ADP
    paths = text.with_cue(cues.PATH)
    marking[paths[is_path(text, paths)]] = True
    partitives = text.with_cue(cues.PARTITIVE)
    marking[partitives[_takes_no_object(text, partitives - 1)]] = True
    verbal = text.with_cue(cues.VERBAL)
    marking[
        verbal[(text.tag(verbal) == Tag.SCONJ) & _is_phrase_alone(text, verbal) & ~text.cued(verbal, cues.LEADING)]
    ] = True
    at = np.flatnonzero(marking)
    article = text.cued(at, cues.PARTITIVE) & marking[at - 1] & ~text.cued(at - 1, cues.LEADING)
    part = (text.cued(at, cues.LEADING) & marking[at + 1]) | text.cued(at - 1, cues.TRAILING)
    about = text.cued(at, cues.ROUGHLY) & (text.tag(at + 1) == Tag.NUM)
    return at[~(article | part | about | text.cued(at, cues.COMPARING))]


def _is_phrase_alone(text: Clauses, at: Positions) -> Mask:
    """A preposition may be tagged as a conjunction, but no verb follows it."""
    return EDGE.take(text.tag(text.post_after(at)))


def _governed(text: Clauses, prepositions: Positions) -> Positions:
    """Return the head of the phrase after each preposition."""

    def before_head(at: Positions) -> Mask:
        tag = text.tag(at)
        passable = IN_NOUN_GROUP.take(tag)
        rest = np.flatnonzero(~passable)
        at, tag = at[rest], tag[rest]
        following = text.tag(at + 1)
        within = (ADVERBIAL.take(tag) | (EDGE.take(tag) & (text.tag(at - 1) == Tag.ADJ))) & (following == Tag.ADJ)
        within = (
            within & ~SENTENCE_END.take(tag) | text.is_in_number(at) | text.cued(at, cues.QUOTE) & (tag != following)
        )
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
    # Where an article shows the case, a genitive with no noun before it is a dative: der Frau.
    by_article = text.language.verb_final
    own = free_cells(text, at)
    at = at[(own & wanted != 0) & (own & ~np.uint32(wanted | tags.GENITIVE * by_article) == 0)]
    before = before_phrase(text, at)
    shown = (text.tag(before + 1) == Tag.DET) | (not by_article)
    shown &= ~text.cued(at, cues.FIXED)
    return at[shown & ~text.is_attribute(before) & (text.tag(before) != Tag.CCONJ) & (text.tag(before) != Tag.COMMA)]
