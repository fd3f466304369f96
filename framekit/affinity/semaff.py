"""SemAff of vectors that are in one space already (Rabinovich, Xu and Stevenson 2020, equations 1 and 2)."""

import numpy as np
from numpy.typing import NDArray

from framekit.affinity.statistics import Floats

SHUFFLES = 20


def semantic_affinity(
    vectors: Floats, *, adjust: bool = True, shuffles: int = SHUFFLES, seed: int = 0
) -> tuple[Floats, Floats]:
    """Return SemAff and its shuffled control for unit vectors, items by languages by dimensions; zeros are missing.

    The mean cosine with the centroid is the centroid's length, which is greater the fewer the languages. ``adjust``
    gives the value to expect if none were missing. With every language present, it changes nothing.

    >>> semantic_affinity(np.array([[[1.0, 0.0], [1.0, 0.0]], [[1.0, 0.0], [0.0, 1.0]]]))[0].round(3)
    array([1.   , 0.707])
    """
    present = np.any(vectors, axis=2)
    counts, total = present.sum(axis=1), int(present.any(axis=0).sum())
    pairs = np.where(counts > 1, counts * (counts - 1), np.nan)

    def score(sums: Floats, usual: Floats) -> Floats:
        cosine = ((sums.astype(float) ** 2).sum(axis=1) - counts) / pairs
        if not adjust or total < 2:
            return np.sqrt(np.clip((1 + (counts - 1) * cosine) / np.maximum(counts, 1), 0, 1))
        # Some pairs of languages are always closer than others, and which pairs an item has should not count.
        known = np.isfinite(usual) & ~np.eye(len(usual), dtype=bool)
        cosine -= ((present @ np.where(known, usual - usual[known].mean(), 0)) * present).sum(axis=1) / pairs
        return np.sqrt(np.clip((1 + (total - 1) * cosine) / total, 0, 1))

    if not (counts > 1).any():
        return pairs, pairs
    random, control = np.random.default_rng(seed), np.zeros(len(vectors))
    means = vectors.sum(axis=0) / np.maximum(present.sum(axis=0), 1)[:, None]
    for _ in range(shuffles):
        sums = np.zeros_like(vectors[:, 0])
        for language, has in enumerate(present.T):
            rows = np.arange(len(vectors))
            rows[has] = random.permutation(rows[has])
            sums += vectors[rows, language]
        control += score(sums, means @ means.T) / shuffles
    return score(vectors.sum(axis=1), mean_cosines(vectors @ vectors.transpose(0, 2, 1), present)), control


def mean_cosines(cosines: Floats, present: NDArray[np.bool_]) -> Floats:
    shared = present.T.astype(float) @ present
    return cosines.sum(axis=0, dtype=float) / np.where(shared > 0, shared, np.nan)
