"""A verb's obliques in text with no trees: phrases with a preposition, or in a case that needs none."""

from collections.abc import Sequence

import numpy as np

from framekit.corpus import cues, tags
from framekit.corpus.attachment import Phrases, with_verbs
from framekit.corpus.clauses import EDGE, NAMING, NOWHERE, Clauses
from framekit.corpus.masks import Mask, only
from framekit.corpus.phrases import ADVERBIAL, IN_NOUN_GROUP, Positions, before_phrase, free_cells
from framekit.corpus.tags import SENTENCE_END, Tag, cells

_OPENS_PHRASE = NAMING | IN_NOUN_GROUP
_DIRECT_CASES = {"subject": "Nom", "object": "Acc"}


def find_phrases(text: Clauses, roles: Sequence[str]) -> Phrases:
    """Return the phrases that may have one of these roles."""
    prepositions = _prepositions(text)
    governed = nouns = _governed(text, prepositions + text.cued(prepositions + 1, cues.TRAILING))
    # Of two prepositions before one noun, the nearer is its own.
    kept = _is_head(text, nouns) & (nouns != np.append(nouns[1:], NOWHERE))
    kept &= ~(text.cued(nouns, cues.FIXED) & (nouns <= prepositions + 2))
    kept &= ~(text.cued(prepositions, cues.NOMINAL) & (text.tag(prepositions - 1) == Tag.NOUN))
    prepositions, nouns = only(kept & ~_is_article(text, prepositions), prepositions, nouns)
    cases = [*text.language.syntax.bare_cases, *(_DIRECT_CASES[role] for role in roles if role in _DIRECT_CASES)]
    bare = _in_bare_case(text, cells(cases), governed)
    return with_verbs(
        text,
        np.append(prepositions - text.cued(prepositions - 1, cues.LEADING), before_phrase(text, bare) + 1),
        np.append(prepositions, np.full(len(bare), NOWHERE)),
        np.append(nouns, bare),
    )


def is_path(text: Clauses, at: Positions) -> Mask:
    """Whether each particle is a preposition here: *fell off the tree*."""
    found = text.cued(at, cues.PATH)
    at = at[found]
    found[found] = text.cued(text.skip(at, -1, ADVERBIAL), cues.MOVING) & _OPENS_PHRASE.take(text.tag(at + 1))
    return found


def _is_head(text: Clauses, at: Positions) -> Mask:
    """Whether each word is a common noun, and neither a name nor the start of a longer phrase: *bei Herrn Koch*."""
    if not text.language.capital_nouns:
        return (text.tag(at) == Tag.NOUN) & ~text.has(at, tags.CAPITAL)
    # Where capitals tell nothing, a name is a rare word with no article, of which the tagger is unsure.
    bare = (text.tag(at - 1) == Tag.ADP) & ~text.cued(at - 1, cues.CONTRACTED)
    genderless = text.has(at, cells(genders=["Masc"])) & text.has(at, cells(genders=["Fem"]))
    rare = text.reading_cues.take(text.tokens.take(at, mode="clip")) >> cues.LEMMA_SHIFT & 0xFFFF == 0
    name = bare & rare & (genderless | (text.number(at, cues.DOUBT) > 0))
    return (text.tag(at) == Tag.NOUN) & (text.tag(at + 1) != Tag.NOUN) & ~name


def _is_article(text: Clauses, at: Positions) -> Mask:
    """Whether a preposition may open an object, which parsers miss: *boit du vin*, *ne fait pas de bruit*."""
    found = text.cued(at, cues.PARTITIVE)
    at = at[found]
    verbs = text.skip(at, -1, ADVERBIAL)
    article = text.cued(at, cues.CONTRACTED) | (verbs != at - 1) | (text.tag(at + 1) == Tag.ADJ)
    active = (text.tag(verbs) == Tag.VERB) & ~text.has(verbs, tags.PARTICIPLE) & ~text.cued(at - 1, cues.LEADING)
    found[found] = article & active & ~_takes_no_object(text, verbs)
    return found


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
    marking[text.with_cue(cues.CONJOINING)] = True
    at = np.flatnonzero(marking)
    article = text.cued(at, cues.PARTITIVE) & marking[at - 1] & ~text.cued(at - 1, cues.LEADING)
    part = (text.cued(at, cues.LEADING) & marking[at + 1]) | text.cued(at - 1, cues.TRAILING)
    return at[~(article | part | text.cued(at, cues.COMPARING) & ~text.cued(at, cues.CONJOINING))]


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
            within |= NAMING.take(tag) & ((following == Tag.NOUN) | owner) | (tag == Tag.PROPN) & (
                following == Tag.PROPN
            )
            within |= (tag == Tag.VERB) & (text.tag(at - 1) == Tag.DET) & (following == Tag.NOUN)
        passable[rest] = within | text.is_attribute(at)
        return passable

    return text.reach(prepositions + text.cued(prepositions + 1, cues.PARTITIVE), 1, before_head)


def _in_bare_case(text: Clauses, wanted: int, governed: Positions) -> Positions:
    """Return the nouns that have no preposition, and may be in one of the wanted cells."""
    if not wanted:
        return np.empty(0, np.intp)
    found = ((text.reading_tags == Tag.NOUN) & (text.reading_features & wanted != 0)).take(text.tokens)
    found.put(governed, False, mode="clip")
    at = np.flatnonzero(found)
    return at.compress((free_cells(text, at) & wanted != 0) & ~text.cued(at, cues.FIXED))
