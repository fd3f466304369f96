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
_JOINING = tag_set(Tag.COMMA, Tag.CCONJ)
_SINGULAR = cells(genders=tags.GENDERS[:3])
_NEAR, _FAR, _FARTHEST = 4, 7, 20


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
        passable = _IN_PHRASE.take(tag)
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


def _verbs(text: Clauses, starts: Positions, nouns: Positions, prepositions: Positions) -> Positions:
    """Return the verb of each phrase, or ``NOWHERE`` if it may as well belong to a noun or an adjective."""
    language, previous = text.language, text.skip(starts, -1, ADVERBIAL)
    # With cases, an adverb parts a phrase from the noun before it.
    parted = (previous < starts - 1) & language.has_case
    previous -= text.cued(previous, cues.QUOTE)
    tag = text.tag(previous)
    after_phrase = _ENDS_PHRASE.take(tag) & ~parted & ~((tag == Tag.ADJ) & language.verb_final)
    if language.verb_final:
        # Only one phrase stands before a finite verb that is second in its clause.
        second = after_phrase & SENTENCE_END.take(text.tag(text.post_before(starts)))
        verbs = text.verb_of_bracket(nouns) * ~(second | (tag == Tag.DET) & ~parted)
    else:
        verbs = _nearest(text, starts, nouns, prepositions, previous, after_phrase)
    distance = np.abs(verbs - starts)
    # Far from the verb a pronoun is no mere object: compared to anyone in the trade.
    after_phrase |= (tag == Tag.PRON) & (distance > 2) & (verbs < starts) & (not language.has_case)
    if language.free_order:
        claimed = text.cued(verbs, cues.PLACING) & (distance <= 3) & text.has(nouns, tags.ACCUSATIVE | tags.GENITIVE)
    else:
        # A name or a figure seldom has a phrase of its own.
        claimed = text.cued(verbs, cues.PLACING) & (distance <= _NEAR) | (tag == Tag.NUM)
        claimed |= (tag == Tag.PROPN) & (distance <= 3)
    claimed |= text.cued(nouns, cues.TIME) | text.cued(previous, cues.TIME)
    claimed &= ~text.cued(prepositions, cues.NOMINAL) & (prepositions != NOWHERE)
    # An instrument or a recipient may follow the object: режет хлеб ножом.
    claimed |= (prepositions == NOWHERE) & language.free_order & (text.skip(previous, -1, _IN_PHRASE) == verbs)
    claimed |= text.cued(prepositions, cues.VERBAL) | text.cued(starts, cues.VERBAL)
    near = (distance <= np.where(tag == Tag.ADJ, _NEAR, _FAR)) | language.verb_final
    return verbs * np.where(after_phrase, claimed & near, distance <= _FARTHEST)


def _nearest(
    text: Clauses, starts: Positions, nouns: Positions, prepositions: Positions, previous: Positions, after_phrase: Mask
) -> Positions:
    """Return the verb before each phrase, or the one after it if the phrase comes early in its clause."""
    before, free = text.verb_before(starts), text.language.free_order
    opener, last = text.post_before(starts), nouns
    fronted, nominal = previous == opener, text.cued(starts, cues.NOMINAL)
    # What comes before a sentence's subject may be set off by commas: yet, in May, after the war, he left.
    for _ in range(0 if free else 2):
        opener = np.where(_JOINING.take(text.tag(opener)), text.post_before(opener), opener)
        ahead = text.post_after(last)
        last = np.where(text.tag(ahead) == Tag.COMMA, ahead, last)
    fronted &= _OPENS_CLAUSE.take(text.tag(opener)) & ((text.tag(previous) != Tag.CCONJ) | (previous == opener + 1))
    after = text.verb_after(last)
    after *= text.is_finite(after) | text.has(after, tags.PREDICATIVE) | (text.tag(text.post_before(after)) == Tag.AUX)
    if not free:
        before = np.where(text.tag(previous) == Tag.COMMA, _before_comma(text, previous, prepositions), before)
        # The noun may be the subject of a new clause, and the verb a noun: before the war ended, a look at it.
        opening = text.is_finite(before) & (text.verb_after(nouns) != NOWHERE) & text.is_finite(nouns + 1)
        opening &= text.post_after(nouns) == nouns + 1
        before *= ~(opening | (_IN_PHRASE.take(text.tag(before - 1)) & ~text.has(before, tags.PARTICIPLE)))
        # Some participles are all but prepositions: based on, considéré comme.
        participle = text.has(before, tags.PARTICIPLE)
        before *= ~(participle & text.cued(before, cues.COPULAR))
        return np.where(fronted, after, before) * ~(nominal & (previous != before))
    after *= ~nominal & ((prepositions != NOWHERE) | (nouns + 1 == after))
    adjoining = (text.skip(nouns, 1, ADVERBIAL) == after) & text.is_finite(after)
    return np.where((before == NOWHERE) | adjoining, after * (~after_phrase | adjoining), before)


def _before_comma(text: Clauses, commas: Positions, prepositions: Positions) -> Positions:
    """Return the verb of an afterthought, which no other verb follows: *he left, with a smile*."""
    end = text.post_after(prepositions)
    return text.verb_before(commas) * (SENTENCE_END.take(text.tag(end)) | (text.verb_before(commas) == commas - 1))
