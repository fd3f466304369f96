"""Word ranks from wordfreq (Speer 2022)."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from framekit.errors import import_extra

_WORDFREQ_CODES = {"no": "nb", "hr": "sh", "sr": "sh", "bs": "sh", "tl": "fil"}


def frequent_words(language: str) -> list[str]:
    """Return a language's words, the most frequent first; none if wordfreq lacks the language."""
    # wordfreq's case folding takes away the Greek final sigma.
    return [word[:-1] + "ς" if word.endswith("σ") else word for word in _listed(language)]


def word_ranks(words: Sequence[str], language: str) -> NDArray[np.float64]:
    """Return each word's rank from 1. An unlisted word comes after the last; an unlisted language gives NaN."""
    listed, keys = _listed(language), [word.casefold() for word in words]
    ranks = dict.fromkeys(keys, len(listed) + 1 if listed else np.nan)
    ranks |= {word: rank for rank, word in enumerate(listed, 1) if word in ranks}
    return np.array([ranks[key] for key in keys], float)


def _listed(language: str) -> list[str]:
    wordfreq = import_extra("wordfreq", "affinity")
    # Not get_frequency_list, which answers for a missing language with a neighbour's words, and keeps them all.
    path = wordfreq.available_languages().get(_WORDFREQ_CODES.get(language, language))
    return list(chain.from_iterable(wordfreq.read_cBpack(path))) if path else []
