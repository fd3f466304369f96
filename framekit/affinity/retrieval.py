"""Nearest neighbours across two sets of unit vectors, and CSLS (Conneau et al. 2017)."""

import numpy as np
from numpy.typing import NDArray

from framekit.space.space import Vectors

#: CSLS looks at this many neighbours, and chooses among as many nearest words.
NEIGHBOURS = 10
_BLOCK_CELLS, _STRIPES = 12_000_000, 32


def nearest(queries: Vectors, pool: Vectors, count: int = NEIGHBOURS) -> tuple[NDArray[np.intp], Vectors]:
    """Return, for each query, the rows of its nearest vectors in ``pool`` and their cosines, the nearest first."""
    count = min(count, len(pool))
    width = max(count, -(-len(pool) // _STRIPES))
    step = max(1, _BLOCK_CELLS // (width * _STRIPES))
    block = np.full((min(step, len(queries)), width * _STRIPES), -np.inf, np.float32)
    rows, cosines = np.empty((len(queries), count), np.intp), np.empty((len(queries), count), np.float32)
    for start in range(0, len(queries), step):
        some = queries[start : start + step]
        scores = block[: len(some)]
        np.matmul(some, pool.T, out=scores[:, : len(pool)])
        # The best cells lie in the stripes with the best maxima, and taking maxima is far quicker than partitioning.
        maxima = scores.reshape(len(some), _STRIPES, width).max(axis=1)
        stripes = np.argpartition(maxima, -count, axis=1)[:, -count:]
        cells = (stripes[:, :, None] + width * np.arange(_STRIPES)).reshape(len(some), -1)
        best = np.argsort(-np.take_along_axis(scores, cells, axis=1), axis=1)[:, :count]
        rows[start : start + step] = np.take_along_axis(cells, best, axis=1)
        cosines[start : start + step] = np.take_along_axis(scores, rows[start : start + step], axis=1)
    return rows, cosines


def csls(queries: Vectors, pool: Vectors, rivals: Vectors) -> tuple[NDArray[np.intp], Vectors]:
    """Return each query's nearest rows of ``pool``, the nearest first, and their CSLS scores.

    A score is twice the cosine, less the query's mean cosine with its neighbours, and less the row's with its own
    among ``rivals``, the words of the queries' language. That takes away the lead of hubs, which are near everything.
    """
    rows, cosines = nearest(queries, pool)
    distinct, places = np.unique(rows, return_inverse=True)
    hubness = nearest(pool[distinct], rivals)[1].mean(axis=1)
    return rows, 2 * cosines - cosines.mean(axis=1, keepdims=True) - hubness[places.reshape(rows.shape)]


def mutual_neighbours(one: Vectors, other: Vectors) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the rows of ``one`` and of ``other`` that are each other's first choice by CSLS."""
    sides = nearest(one, other), nearest(other, one)
    ahead, back = (
        rows[np.arange(len(rows)), (2 * cosines - opposite.mean(axis=1)[rows]).argmax(axis=1)]
        for (rows, cosines), (_, opposite) in zip(sides, sides[::-1], strict=True)
    )
    agreed = np.flatnonzero(back[ahead] == np.arange(len(ahead)))
    return agreed, ahead[agreed]
