"""Nouns as vectors of their labels."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from framekit.lexicon.nouns import features
from framekit.lexicon.tables import all_concepts, vocabulary


@cache
def _weights() -> dict[str, float]:
    counts = Counter(label for concept in all_concepts() for label in concept.features)
    return {label: float(np.log(len(all_concepts()) / counts[label])) for label in vocabulary() if counts[label]}


def feature_matrix(nouns: Sequence[str], language: str) -> tuple[NDArray[np.float32], tuple[str, ...]]:
    """Return a TF-IDF row of unit length for each noun's basic sense, and the labels of the columns.

    A label weighs log(concepts / concepts that have it) over the whole lexicon, so rows from different calls and
    languages can be compared. The row of an unlisted noun is zero.
    """
    weights = _weights()
    columns = {label: column for column, label in enumerate(weights)}
    matrix = np.zeros((len(nouns), len(columns)), np.float32)
    for row, noun in zip(matrix, nouns, strict=True):
        if labels := features(noun, language):
            row[[columns[label] for label in labels]] = [weights[label] for label in labels]
            row /= np.linalg.norm(row)
    return matrix, tuple(columns)
