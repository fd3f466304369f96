"""Which verb a noun phrase belongs to: a learned choice among the verb before it, the verb after it, and none.

A *fact* is a small number, such as the phrase's preposition, and is hashed to a row of weights. Any change to the
facts or their names calls for new weights.
"""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from framekit.corpus import cues, tags
from framekit.corpus.attachment_weights import HASH_BITS, STEP, Weights
from framekit.corpus.clauses import NOWHERE, Clauses
from framekit.corpus.masks import Mask, either
from framekit.corpus.phrases import Positions, before_phrase
from framekit.corpus.tags import CONTENT, Tag, cells, tag_set

Facts = Iterator[tuple[str, NDArray[np.integer]]]

#: Log odds are capped, so that the odds do not overflow.
SUREST = 30
_FARTHEST = 40
_INSTRUMENT_ODDS = 4
_DISTANCES = np.searchsorted([0, 1, 2, 3, 4, 5, 7, 10, 15, 25], np.arange(_FARTHEST)).astype(np.uint32)
_OPEN_CLASS = CONTENT | tag_set(Tag.NUM, Tag.X)
_FORM = tags.PREDICATIVE | tags.PARTICIPLE | tags.NONFINITE | tags.CAPITAL
# What is counted between a phrase and a verb. The first four end clauses.
_COUNTED = np.stack(
    [tag_set(tag) for tag in (Tag.COMMA, Tag.PUNCT, Tag.CCONJ, Tag.SCONJ, Tag.AUX, Tag.ADP, Tag.NOUN, Tag.PRON)], axis=1
)
_MOST_COUNTED = 2
_SPREAD = np.uint32(0x9E3779B1)
# Multiplying by this gathers the two low bits of each of four bytes in the top byte.
_GATHER = np.uint32(0x01041040)


class Phrases(NamedTuple):
    """Where each phrase's parts stand, and the nearest verbs of its sentence. Any but the noun may be ``NOWHERE``."""

    starts: Positions
    prepositions: Positions
    nouns: Positions
    left: Positions
    right: Positions


def with_verbs(text: Clauses, starts: Positions, prepositions: Positions, nouns: Positions) -> Phrases:
    """Return those of the phrases that have a verb within reach."""
    at = np.flatnonzero(marks := (text.tags == Tag.VERB) | text.is_sentence_end)
    verbs, following = at * (text.tag(at) == Tag.VERB), np.cumsum(marks, dtype=np.int32).take(nouns)
    left, right = verbs.take(following - 1, mode="clip"), verbs.take(following, mode="clip")
    left, right = left * (nouns - left < _FARTHEST), right * (right - nouns < _FARTHEST)
    kept = np.flatnonzero(left | right)
    return Phrases(*(own.take(kept) for own in (starts, prepositions, nouns, left, right)))


def attach(text: Clauses, phrases: Phrases, weights: Weights) -> tuple[Positions, NDArray[np.intp]]:
    """Return each phrase's verb, or ``NOWHERE`` if there is doubt, and its place among the weights' roles."""
    hidden = np.zeros((len(phrases.nouns), weights.table.shape[1]), np.int16)
    for rows in weight_rows(text, phrases):
        hidden += weights.table.take(rows, axis=0)
    odds = np.exp(np.minimum(weights.output.T * np.float32(STEP) @ np.maximum(hidden, 0).T, SUREST))
    odds[::2] *= phrases.left != NOWHERE
    odds[1::2] *= phrases.right != NOWHERE
    if text.language.free_order:
        # An instrument after the object is rare in the parses, and matters much: режет ткань ножницами.
        bare = np.flatnonzero((phrases.prepositions == NOWHERE) & (text.tag(phrases.starts - 1) == Tag.NOUN))
        odds[0, bare[before_phrase(text, phrases.starts[bare] - 1) == phrases.left[bare]]] *= _INSTRUMENT_ODDS
    roles, sides = np.divmod(odds.argmax(axis=0), 2)
    verbs = either(sides == 1, phrases.right, phrases.left)
    sure = odds.max(axis=0) > np.take(weights.thresholds, roles) * (1 + odds.sum(axis=0))
    if text.language.syntax.stative:
        sure &= (roles > 0) | ~_is_state(text, verbs)
    return verbs * (sure & ~text.cued(verbs, cues.FIXED)), roles


def _is_state(text: Clauses, verbs: Positions) -> Mask:
    """Whether each verb is a participle that serves as an adjective, and so describes no event."""
    auxiliaries = np.where(text.tag(verbs + 1) == Tag.AUX, verbs + 1, text.post_before(verbs))
    transitive = text.has(verbs, tags.PARTICIPLE) & ~text.has(verbs, tags.INTRANSITIVE) & ~text.cued(verbs, cues.MOVING)
    return transitive & text.cued(auxiliaries, cues.STATIVE) & (text.tag(auxiliaries) == Tag.AUX)


def weight_rows(text: Clauses, phrases: Phrases) -> Iterator[NDArray[np.uint32]]:
    """Yield for each kind of fact every phrase's row of weights."""
    words = _Words(text)
    for name, fact in (*_about_phrase(text, phrases, words), *_about_verbs(text, phrases, words)):
        salt = np.uint32(crc32(name.encode()))
        yield np.right_shift((fact.astype(np.uint32, copy=False) + salt) * _SPREAD, 32 - HASH_BITS)


class _Words:
    """Three ways to tell words apart. In *kind* a function word stands for itself, and any other for its class."""

    def __init__(self, text: Clauses) -> None:
        self._tokens, tag = text.tokens, text.reading_tags
        self._lemmas = (text.reading_cues >> cues.LEMMA_SHIFT & 0xFFFF).astype(np.uint32)
        self._endings = (text.reading_cues >> cues.ENDING_SHIFT).astype(np.uint32)
        kinds = either(_OPEN_CLASS.take(tag), text.reading_features & _FORM, self._lemmas << 5) | tag
        self._kinds = kinds.take(text.tokens)

    def lemma(self, at: Positions) -> NDArray[np.uint32]:
        return self._lemmas.take(self._tokens.take(at, mode="clip"))

    def ending(self, at: Positions) -> NDArray[np.uint32]:
        return self._endings.take(self._tokens.take(at, mode="clip"))

    def kind(self, at: Positions) -> NDArray[np.uint32]:
        return self._kinds.take(at, mode="clip")


def _about_phrase(text: Clauses, phrases: Phrases, words: _Words) -> Facts:
    starts, prepositions, nouns, left, right = phrases
    marked, previous = prepositions != NOWHERE, starts - 1
    first, marker = either(marked, prepositions + 1, starts), words.lemma(prepositions) * marked + marked
    yield "marker", marker << 1 | (starts < prepositions)
    noun, features = words.lemma(nouns), text.features(nouns)
    form = [*(features & cells(genders=[one]) != 0 for one in tags.GENDERS), noun == 0]
    yield "noun form", np.packbits(form, axis=0, bitorder="little")[0]
    yield "noun doubt", text.number(nouns, cues.DOUBT)
    partners: dict[str, NDArray[np.integer]] = {"noun": noun, "left": words.lemma(left), "right": words.lemma(right)}
    partners |= {"previous word": words.lemma(previous), "previous ending": words.ending(previous)}
    partners["previous tag"] = text.tag(previous)
    for name, word in partners.items():
        yield name, word
        yield f"marker, {name}", marker << 16 | word
    if text.language.has_case:
        case = features & text.language.agreement
        for own in (text.features(first), text.features(prepositions)):
            case = either(case & own != 0, case & own, case)
        yield "case", case
        yield "agreement", (text.features(left) & case != 0) * 2 + (text.features(right) & case != 0)

    opener, closer, outer = text.post_before(starts), text.post_after(nouns), before_phrase(text, previous)
    yield "opener distance", _DISTANCES.take(starts - opener, mode="clip")
    yield "closer distance", _DISTANCES.take(closer - nouns, mode="clip")
    yield "first tag", text.tag(first)
    yield "next tag", text.tag(nouns + 1)
    around = {
        **{"first": first, "last": nouns - 1, "next": nouns + 1, "previous": previous, "before previous": starts - 2},
        **{"outer": outer, "after outer": outer + 1},
        **{"opener": opener, "before opener": opener - 1, "after opener": opener + 1},
        **{"closer": closer, "before closer": closer - 1, "after closer": closer + 1},
        **{"second opener": text.post_before(opener), "second closer": text.post_after(closer)},
    }
    yield from ((name, words.kind(at)) for name, at in around.items())


def _about_verbs(text: Clauses, phrases: Phrases, words: _Words) -> Facts:
    so_far = _counts_so_far(text)
    for side, verbs, low, high in (
        ("left", phrases.left, phrases.left, phrases.starts),
        ("right", phrases.right, phrases.nouns, phrases.right),
    ):
        found = verbs != NOWHERE
        between = np.minimum((so_far.take(high - 1) - so_far.take(low)).view(np.uint8), _MOST_COUNTED)
        edges, others = (between.view(np.uint32) * _GATHER >> 24).reshape(-1, 2).T
        facts = {
            "form": words.kind(verbs) | text.features(verbs) & tags.INTRANSITIVE,
            "doubt": text.number(verbs, cues.DOUBT),
            "before": words.kind(verbs - 1),
            "after": words.kind(verbs + 1),
            "distance": _DISTANCES.take(high - low, mode="clip"),
            "edges": edges,
            "between": others << 1 | (edges == 0),
        }
        yield from ((f"{side} {name}", (fact + 1) * found) for name, fact in facts.items())


def _counts_so_far(text: Clauses) -> NDArray[np.uint64]:
    """Return running counts, a byte each, so that one subtraction gives all the counts of a short stretch."""
    classes = np.where(text.reading_tags == Tag.PROPN, Tag.NOUN, text.reading_tags)
    classes[(text.reading_cues & cues.RELATIVE != 0) & (classes != Tag.DET)] = Tag.SCONJ
    classes[text.reading_cues & cues.QUOTE != 0] = Tag.X
    counts = _COUNTED.view(np.uint64).ravel().take(classes).take(text.tokens)
    return np.cumsum(counts, out=counts)
