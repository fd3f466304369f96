"""Which verb a phrase belongs to, going by word order. A doubtful phrase is left out."""

import numpy as np

from framekit.corpus import cues, tags
from framekit.corpus.clauses import NAMING, NOWHERE, Clauses
from framekit.corpus.phrases import ADVERBIAL, IN_NOUN_GROUP, Mask, Positions
from framekit.corpus.tags import SENTENCE_END, Tag, tag_set

_ENDS_PHRASE = NAMING | tag_set(Tag.ADJ, Tag.NUM, Tag.X, Tag.DET)
_OPENS_CLAUSE = SENTENCE_END | tag_set(Tag.SCONJ)
_JOINING = tag_set(Tag.COMMA, Tag.CCONJ)
# Distances from the verb, in tokens.
_NEXT, _NEAR, _FAR, _FARTHEST = 3, 4, 7, 20


def attach(text: Clauses, starts: Positions, nouns: Positions, prepositions: Positions) -> Positions:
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
        claimed = (
            text.cued(verbs, cues.PLACING) & (distance <= _NEXT) & text.has(nouns, tags.ACCUSATIVE | tags.GENITIVE)
        )
    else:
        # A name or a figure seldom has a phrase of its own.
        claimed = text.cued(verbs, cues.PLACING) & (distance <= _NEAR) | (tag == Tag.NUM)
        claimed |= (tag == Tag.PROPN) & (distance <= _NEXT)
    claimed |= text.cued(nouns, cues.TIME) | text.cued(previous, cues.TIME)
    claimed &= ~text.cued(prepositions, cues.NOMINAL) & (prepositions != NOWHERE)
    # An instrument or a recipient may follow the object: режет хлеб ножом.
    claimed |= (prepositions == NOWHERE) & language.free_order & (text.skip(previous, -1, IN_NOUN_GROUP) == verbs)
    claimed |= text.cued(prepositions, cues.VERBAL) | text.cued(starts, cues.VERBAL)
    near = (distance <= np.where(tag == Tag.ADJ, _NEAR, _FAR)) | language.verb_final
    return verbs * np.where(after_phrase, claimed & near, distance <= _FARTHEST)


def _nearest(
    text: Clauses, starts: Positions, nouns: Positions, prepositions: Positions, previous: Positions, after_phrase: Mask
) -> Positions:
    """Return the verb before each phrase, or the one after it if the phrase comes early in its clause."""
    before, free = text.verb_before(starts), text.language.free_order
    opener, last = text.post_before(starts), nouns
    fronted, nominal = previous == opener, text.cued(starts, cues.NOMINAL) | text.cued(prepositions, cues.PARTITIVE)
    # What comes before a sentence's subject may be set off by commas: yet, in May, after the war, he left.
    for _ in range(0 if free else 2):
        opener = np.where(_JOINING.take(text.tag(opener)), text.post_before(opener), opener)
        ahead = text.post_after(last)
        last = np.where(text.tag(ahead) == Tag.COMMA, ahead, last)
    fronted &= _OPENS_CLAUSE.take(text.tag(opener)) & ((text.tag(previous) != Tag.CCONJ) | (previous == opener + 1))
    after, early = np.full(len(starts), NOWHERE), np.flatnonzero(fronted | free)
    after[early] = text.verb_after(last[early])
    after *= text.is_finite(after) | text.has(after, tags.PREDICATIVE) | (text.tag(text.post_before(after)) == Tag.AUX)
    if not free:
        late = np.flatnonzero(text.tag(previous) == Tag.COMMA)
        before[late] = _before_comma(text, previous[late], prepositions[late])
        # The noun may be the subject of a new clause, and the verb a noun: before the war ended, a look at it.
        opening = text.is_finite(before) & text.is_finite(nouns + 1) & (text.post_after(nouns) == nouns + 1)
        opening[opening] = text.verb_after(nouns[opening]) != NOWHERE
        before *= ~(opening | (IN_NOUN_GROUP.take(text.tag(before - 1)) & ~text.has(before, tags.PARTICIPLE)))
        # Some participles are all but prepositions: based on, considéré comme.
        before *= ~(text.has(before, tags.PARTICIPLE) & text.cued(before, cues.COPULAR))
        return np.where(fronted, after, before) * ~(nominal & (previous != before))
    after *= ~nominal & ((prepositions != NOWHERE) | (nouns + 1 == after))
    adjoining = (text.skip(nouns, 1, ADVERBIAL) == after) & text.is_finite(after)
    return np.where((before == NOWHERE) | adjoining, after * (~after_phrase | adjoining), before)


def _before_comma(text: Clauses, commas: Positions, prepositions: Positions) -> Positions:
    """Return the verb of an afterthought, which no other verb follows: *he left, with a smile*."""
    end = text.post_after(prepositions)
    return text.verb_before(commas) * (SENTENCE_END.take(text.tag(end)) | (text.verb_before(commas) == commas - 1))
