"""A log-linear choice among a token's readings, from the readings that it and its neighbours may have.

A clue, such as "the next word is mostly a noun and sometimes a verb", is hashed to a place in one array of weights.
The weight for a reading stands as many places further on as the number of the reading's state.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from framekit.corpus.lexicon import Choices, Lexicon
from framekit.corpus.tags import CAPITAL, Tag, tag_set

#: A state is a fine word class. It is kept in the features, in the cells of two cases that these languages lack.
STATE_SHIFT = 16
NO_STATE = 255
_HASH_BITS = 17
WEIGHTS = (1 << _HASH_BITS) + NO_STATE + 1
_SERIOUS_RIVAL = np.log(0.1)


def states(lexicon: Lexicon) -> NDArray[np.uint8]:
    """Return each reading's state. Punctuation, figures and annotated words have only their tag for one."""
    state = (lexicon.features >> STATE_SHIFT).astype(np.uint8)
    return np.where(state == NO_STATE, lexicon.tag, state)


def respect_case(lexicon: Lexicon, *, capital_nouns: bool) -> tuple[Lexicon, NDArray[np.intp]]:
    """Drop the readings that need a capital from the words that have none, unless they have no others."""
    capitalised = tag_set(Tag.PROPN, Tag.NOUN) if capital_nouns else tag_set(Tag.PROPN)
    misfit = (capitalised.take(lexicon.tag) & (lexicon.features & CAPITAL == 0)) * (1 + (lexicon.tag == Tag.PROPN))
    return lexicon.keep(misfit == np.repeat(np.minimum.reduceat(misfit, lexicon.first[:-1]), np.diff(lexicon.first)))


def clues(choices: Choices) -> Iterator[NDArray[np.uint32]]:
    """Yield for each kind of clue where its weights start, for every ambiguous token."""
    lexicon = choices.lexicon
    first, last = lexicon.first[:-1], lexicon.first[1:] - 1
    second = np.minimum(first + 1, last)
    second = np.where(lexicon.log_probability[second] - lexicon.log_probability[first] > _SERIOUS_RIVAL, second, first)
    capital = (lexicon.features[first] & CAPITAL != 0).astype(np.uint32)
    state = states(lexicon).astype(np.uint32)
    # An entry's low byte describes it roughly, and all three bytes closely.
    described = lexicon.tag[first] | capital << 7 | state[first] << 8 | lexicon.tag[second].astype(np.uint32) << 16
    tokens = described.take(choices.codes)
    far_left, left, own, right, far_right = (tokens.take(choices.ambiguous + at, mode="clip") for at in range(-2, 3))
    rough, fine = np.uint32(0xFF), np.uint32(0xFFFF)
    keys = (
        own << 8 | left & rough,
        left,
        right,
        (left & fine) << 8 | right & rough,
        (far_left & fine) << 8 | left & rough,
        (right & rough) << 8 | far_right & rough | (own & 0x80) << 16,
    )
    for number, key in enumerate(keys):
        yield (key + np.uint32(number * 0x2545F491 % 2**32)) * np.uint32(0x9E3779B1) >> 32 - _HASH_BITS


def places(choices: Choices, *, by_tag: bool) -> Iterator[NDArray[np.uint32]]:
    """Yield for each kind of clue where the weight of each open reading stands."""
    state = states(choices.lexicon).take(choices.reading)
    token = np.repeat(np.arange(len(choices.sizes)), choices.sizes)
    for clue in clues(choices):
        start = clue.take(token)
        yield start + state
        if by_tag:
            yield start + choices.tag


def support(choices: Choices, weights: NDArray[np.float32], *, by_tag: bool) -> NDArray[np.float32]:
    """Return what the context adds to the log probability of each open reading."""
    total = np.zeros(len(choices.reading), np.float32)
    for place in places(choices, by_tag=by_tag):
        total += weights.take(place)
    return total
