"""Co-occurrence counts: each pair of neighbours is packed into one integer, and the integers are sorted."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


def count_window(slots: NDArray[np.integer], own: int, *, shape: tuple[int, int], window: int) -> csr_array:
    """Count the pairs at most ``window`` apart whose left member is among the first ``own`` slots.

    A slot holds a word's rank by frequency, or the number of rows for a place that is taken but not counted.
    The result is folded: a pair stands once, in the row of its rarer word. See :func:`unfold`.
    """
    rows, columns = shape
    dtype: type = np.uint32 if (rows + 1) * (columns + 1) < 2**32 else np.uint64
    padded: NDArray = np.full(own + window, rows, dtype)
    padded[: len(slots)] = slots[: len(padded)]
    as_row, as_column = padded * dtype(columns + 1), np.minimum(padded, dtype(columns))
    keys: NDArray = np.empty((window, own), dtype)
    for distance, out in enumerate(keys, start=1):
        np.maximum(as_row[:own], as_row[distance : own + distance], out=out)
        out += np.minimum(as_column[:own], as_column[distance : own + distance])
    return tally(keys.ravel(), (rows + 1, columns + 1))[:rows, :columns]


def tally(keys: NDArray[np.integer], shape: tuple[int, int]) -> csr_array:
    """Count how often each ``row * columns + column`` occurs. ``keys`` is sorted in place."""
    keys.sort()
    last = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=last[:-1])
    ends = np.flatnonzero(last)
    distinct = keys.take(ends)
    row_keys = np.arange(shape[0] + 1, dtype=keys.dtype) * keys.dtype.type(shape[1])
    starts = np.searchsorted(distinct, row_keys).astype(np.int32)
    distinct -= np.repeat(row_keys[:-1], np.diff(starts))
    return csr_array((np.diff(ends, prepend=-1), distinct.astype(np.int32), starts), shape=shape)


def unfold(folded: csr_array) -> csr_array:
    """Return the full counts, in which each word of a pair has the other as its context."""
    mirror = folded[: folded.shape[1]].T.tocsr()
    mirror.resize(folded.shape)
    return folded + mirror
