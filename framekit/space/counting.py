"""Co-occurrence counts. Each pair of neighbours is packed into one integer, its key, which numbers its cell.

Words are ranked by frequency, so most pairs have small keys. Those are counted in a table; the rest are sorted.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from framekit.space.panels import panels, rows_of

_KEYS_IN_CACHE = 1 << 17
_KEYS_IN_TABLE = 1 << 21
_KEYS_AT_ONCE = 26_000_000


def count_window(
    stretches: Iterable[NDArray[np.integer]], before: NDArray[np.integer], *, shape: tuple[int, int], window: int
) -> csr_array:
    """Count the pairs at most ``window`` apart that end in ``stretches`` of slots, which follow those ``before``.

    A slot holds a word's rank by frequency, or the number of rows for a place that is taken but not counted.
    The result is folded: a pair stands once, in the row of its rarer word. See :func:`unfold`.
    """
    # A folded row ends at the diagonal, so the first rows are short and many of them fit the table.
    row_keys = np.append(0, np.cumsum(np.minimum(np.arange(1, shape[0] + 1), shape[1])))
    row_keys = row_keys.astype(np.uint32 if 2 * row_keys[-1] < 2**32 else np.uint64)
    table = np.zeros(min(_KEYS_IN_TABLE, int(row_keys[-1])), np.int32)
    listed = np.empty(_KEYS_AT_ONCE + max(_KEYS_IN_CACHE, window) + len(table), row_keys.dtype)
    filled, earlier = 0, None
    for keys in _pair_keys(stretches, before, row_keys, shape[1], window):
        small = int(np.count_nonzero(keys < len(table)))
        keys.partition(min(small, len(keys) - 1))
        np.add.at(table, keys[:small], np.int32(1))
        listed[filled : (filled := filled + len(keys) - small)] = keys[small:]
        if filled >= _KEYS_AT_ONCE:
            batch, filled = _tally(listed[:filled], row_keys, shape[1], np.int32), 0
            earlier = batch if earlier is None else earlier + batch
    # Listed once each, the table's keys become the first cells.
    seen = np.flatnonzero(table != 0)
    listed[filled : filled + len(seen)] = seen
    last = _tally(listed[: filled + len(seen)], row_keys, shape[1], np.int32)
    last.data[: len(seen)] = table[seen]
    del listed
    return last if earlier is None else earlier + last


def _pair_keys(
    stretches: Iterable[NDArray[np.integer]], before: NDArray[np.integer], row_keys: NDArray, columns: int, window: int
) -> Iterator[NDArray]:
    """Yield the keys of all pairs, a cacheful at a time. A pair that is not counted gets a key past the last cell."""
    column_keys = np.arange(len(row_keys), dtype=row_keys.dtype)
    column_keys[columns:] = row_keys[-1]
    slots, step = np.append(np.full(window, len(row_keys) - 1), before), max(1, _KEYS_IN_CACHE // window)
    for stretch in stretches:
        for start in range(0, len(stretch), step):
            slots = np.concatenate([slots[-window:], stretch[start : start + step]], dtype=np.intp)
            as_row, as_column = _shifted(row_keys.take(slots), window), _shifted(column_keys.take(slots), window)
            keys = np.maximum(as_row[:-1], as_row[-1], order="C")
            keys += np.minimum(as_column[:-1], as_column[-1], order="C")
            yield keys.ravel()


def _shifted(values: NDArray, window: int) -> NDArray:
    """View ``values`` from each of the first ``window + 1`` places on; ``sliding_window_view`` is slow to call."""
    return np.ndarray((window + 1, len(values) - window), values.dtype, values, strides=values.strides * 2)


def tally(keys: NDArray[np.int64], shape: tuple[int, int]) -> csr_array:
    """Count how often each ``row * columns + column`` occurs. Overwrites ``keys``."""
    return _tally(keys, np.arange(shape[0] + 1) * shape[1], shape[1], np.int64)


def _tally(keys: NDArray, row_keys: NDArray, columns: int, dtype: type) -> csr_array:
    """Count the keys, given each row's first key and then the first that is not counted. Overwrites ``keys``."""
    keys.sort()
    keys = keys[: np.searchsorted(keys, row_keys[-1])]
    counts: NDArray = np.empty(len(keys), dtype)
    start = cells = 0
    while start < len(keys):
        stop = int(np.searchsorted(keys, keys[min(start + _KEYS_IN_CACHE, len(keys) - 1)], side="right"))
        piece = keys[start:stop]
        bounds = np.flatnonzero(np.concatenate([[True], piece[1:] != piece[:-1], [True]]))
        found = slice(cells, cells + len(bounds) - 1)
        keys[found], counts[found] = piece.take(bounds[:-1]), np.diff(bounds)
        start, cells = stop, found.stop
    counts.resize(cells, refcheck=False)
    starts = np.searchsorted(keys[:cells], row_keys).astype(np.int32)
    # Columns fit 32 bits, so the differences are right even where the keys do not fit.
    indices = np.repeat(row_keys[:-1].astype(np.int32), np.diff(starts))
    np.subtract(keys[:cells], indices, out=indices, dtype=np.int32, casting="unsafe")
    return csr_array((counts, indices, starts), shape=(len(row_keys) - 1, columns))


def unfold(folded: csr_array) -> Iterator[csr_array]:
    """Yield, a few rows at a time, the full counts, in which each word of a pair has the other as its context."""
    mirror = rows_of(folded, slice(0, folded.shape[1])).T.tocsr()
    mirror.resize(folded.shape)
    for rows in panels(folded.indptr.astype(np.int64) + mirror.indptr):
        yield rows_of(folded, rows) + rows_of(mirror, rows)
