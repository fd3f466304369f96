"""Co-occurrence counts: each pair of neighbours is packed into one integer, and the integers are sorted."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

_SLOTS_IN_CACHE = 1 << 15
_KEYS_AT_ONCE = 26_000_000


def count_window(slots: NDArray[np.integer], own: int, *, shape: tuple[int, int], window: int) -> csr_array:
    """Count the pairs at most ``window`` apart whose left member is among the first ``own`` slots.

    A slot holds a word's rank by frequency, or the number of rows for a place that is taken but not counted.
    The result is folded: a pair stands once, in the row of its rarer word. See :func:`unfold`.
    """
    rows, columns = shape
    # A pair that is not counted gets a key past the last cell.
    dtype: type = np.uint32 if 2 * rows * columns < 2**32 else np.uint64
    ranks: NDArray = np.arange(rows + 1, dtype=dtype)
    row_key, column_key = ranks * dtype(columns), np.where(ranks < columns, ranks, dtype(rows * columns))
    batch = max(1, _KEYS_AT_ONCE // window)
    room: NDArray = np.empty(window * min(batch, own), dtype)
    total = csr_array(shape, dtype=np.int32)
    for first in range(0, own, batch):
        keys = room[: window * min(batch, own - first)].reshape(window, -1)
        for start in range(0, keys.shape[1], _SLOTS_IN_CACHE):
            size = min(_SLOTS_IN_CACHE, keys.shape[1] - start)
            part = slots[first + start : first + start + size + window]
            part = np.append(part, np.full(size + window - len(part), rows))
            as_row, as_column = row_key.take(part), column_key.take(part)
            for distance, out in enumerate(keys[:, start : start + size], start=1):
                np.maximum(as_row[:size], as_row[distance : size + distance], out=out)
                out += np.minimum(as_column[:size], as_column[distance : size + distance])
        total += tally(keys.ravel(), shape, np.int32)
    return total


def tally(keys: NDArray[np.integer], shape: tuple[int, int], dtype: type = np.int64) -> csr_array:
    """Count how often each ``row * columns + column`` occurs; larger keys are ignored. Sorts ``keys`` in place."""
    keys.sort()
    row_keys = np.arange(shape[0] + 1, dtype=keys.dtype) * keys.dtype.type(shape[1])
    keys = keys[: np.searchsorted(keys, row_keys[-1])]
    changes = np.ones(len(keys) + 1, bool)
    np.not_equal(keys[1:], keys[:-1], out=changes[1:-1])
    bounds = np.flatnonzero(changes)
    distinct = keys.take(bounds[:-1])
    starts = np.searchsorted(distinct, row_keys).astype(np.int32)
    distinct -= np.repeat(row_keys[:-1], np.diff(starts))
    counts: NDArray = np.subtract(bounds[1:], bounds[:-1], out=np.empty(len(distinct), dtype), casting="unsafe")
    return csr_array((counts, distinct.astype(np.int32), starts), shape=shape)


def unfold(folded: csr_array) -> csr_array:
    """Return the full counts, in which each word of a pair has the other as its context."""
    mirror = folded[: folded.shape[1]].T.tocsr()
    mirror.resize(folded.shape)
    return folded + mirror
