"""Word ranks from wordfreq (Speer 2022)."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from framekit.affinity.spelling import word_key
from framekit.errors import import_extra

_WORDFREQ_CODES = {"no": "nb", "hr": "sh", "sr": "sh", "bs": "sh", "tl": "fil"}


def frequent_words(language: str) -> list[str]:
    """Return a language's words, the most frequent first; none if wordfreq lacks the language."""
    wordfreq = import_extra("wordfreq", "affinity")
    # Not get_frequency_list, which answers for a missing language with a neighbour's words, and keeps them all.
    path = wordfreq.available_languages().get(_WORDFREQ_CODES.get(language, language))
    words = chain.from_iterable(wordfreq.read_cBpack(path)) if path else ()
    # wordfreq's case folding takes away the Greek final sigma.
    return [word[:-1] + "ς" if word.endswith("σ") else word for word in words]


def word_ranks(words: Sequence[str], language: str) -> NDArray[np.float64]:
    """Return each word's rank from 1. An unlisted word comes after the last; an unlisted language gives NaN."""
    listed = frequent_words(language)
    if not listed:
        return np.full(len(words), np.nan)
    ranks = dict(zip(reversed(_keys(listed)), range(len(listed), 0, -1), strict=True))
    return np.array([ranks.get(key, len(listed) + 1) for key in _keys(words)], float)


def _keys(words: Sequence[str]) -> list[str]:
    return word_key("\0".join(words)).casefold().split("\0") if words else []
