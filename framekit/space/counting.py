"""Co-occurrence counts. Each pair of neighbours is packed into one integer, its key, which numbers its cell.

Words are ranked by frequency, so most pairs have small keys. Those are counted in a table. The rest are put aside in
sorted runs, which are merged a few rows at a time, so memory does not grow with the text.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np
import scipy
from numpy.typing import NDArray

from framekit.space.panels import panels, rows_of, stacked

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_KEYS_IN_CACHE = 1 << 17
_KEYS_IN_RUN = 1 << 20
_KEYS_IN_TABLE = 1 << 21
# A merge takes about this many keys from each run at least, or its cost would grow as the square of the runs.
_KEYS_IN_PIECE = 1 << 11

Slots = NDArray[np.integer]


class WindowCounter:
    """Counts the pairs of slots that are at most ``window`` apart, and hands its runs of keys to ``put_aside``.

    A slot holds a word's rank by frequency, or the number of rows for a place that is taken but not counted.
    Pairs are kept folded: each stands once, in the row of its rarer word.
    """

    def __init__(self, shape: tuple[int, int], window: int, dtype: type, put_aside: Callable[[NDArray], None]) -> None:
        self._shape, self._window, self._put_aside, self._lock = shape, window, put_aside, Lock()
        # A folded row ends at the diagonal, so the first rows are short and many of them fit the table.
        row_keys = np.append(0, np.cumsum(np.minimum(np.arange(1, shape[0] + 1), shape[1])))
        self._row_keys = row_keys.astype(np.uint32 if 2 * row_keys[-1] < 2**32 else np.uint64)
        # A pair that is not counted gets a key past the last cell.
        self._column_keys = np.arange(len(row_keys), dtype=self._row_keys.dtype)
        self._column_keys[shape[1] :] = row_keys[-1]
        self._table_rows = min(shape[1], int(np.searchsorted(row_keys, _KEYS_IN_TABLE, side="right")) - 1)
        self._table: NDArray = np.zeros(row_keys[self._table_rows], dtype)
        self._run_ends = [0]
        put_aside(self._row_keys[:0])

    def add(self, stretches: Iterable[Slots], before: Slots) -> None:
        """Count the pairs that end in ``stretches``, which follow the slots ``before``. Threads may do so at once."""
        for keys in self._runs(stretches, before):
            keys.sort()
            small, counted = np.searchsorted(keys, self._row_keys[[self._table_rows, -1]])
            with self._lock:
                np.add.at(self._table, keys[:small], self._table.dtype.type(1))
                self._put_aside(keys[small:counted])
                self._run_ends.append(self._run_ends[-1] + counted - small)

    def counts(self, aside: NDArray) -> Iterator[csr_array]:
        """Yield the counts a few rows at a time, given all that was put aside. Each word is the other's context."""
        runs, columns = [aside[start:stop] for start, stop in pairwise(self._run_ends)], self._shape[1]
        sample = np.sort(aside[:: _KEYS_IN_PIECE // 8 + 1])[:: 8 * max(len(runs), _KEYS_IN_CACHE // _KEYS_IN_PIECE)]
        cuts = np.union1d(np.searchsorted(self._row_keys, sample), [self._table_rows, columns, self._shape[0]])
        folded, seen = self._merged(runs, cuts), np.flatnonzero(self._table != 0)
        first = _matrix(seen, self._table.take(seen), self._row_keys[: self._table_rows + 1], columns)
        most = min(len(seen) + len(aside), int(self._row_keys[columns]))
        square = stacked(chain([first], islice(folded, int(np.searchsorted(cuts, columns)))), most, self._table.dtype)
        mirror = square.T.tocsr()
        for rows in panels(square.indptr.astype(np.int64) + mirror.indptr):
            yield rows_of(square, rows) + rows_of(mirror, rows)
        del square, mirror
        yield from folded

    def _runs(self, stretches: Iterable[Slots], before: Slots) -> Iterator[NDArray]:
        """Yield the keys of all pairs. Each run overwrites the last."""
        window, filled = self._window, 0
        slots, step = np.append(np.full(window, self._shape[0]), before), max(1, _KEYS_IN_CACHE // window)
        run = np.empty(_KEYS_IN_RUN + step * window, self._row_keys.dtype)
        for stretch in stretches:
            for start in range(0, len(stretch), step):
                slots = np.concatenate([slots[-window:], stretch[start : start + step]], dtype=np.intp)
                as_row, as_column = (_shifted(own.take(slots), window) for own in (self._row_keys, self._column_keys))
                keys = run[filled : (filled := filled + as_row[:-1].size)].reshape(window, -1)
                np.maximum(as_row[:-1], as_row[-1], out=keys)
                keys += np.minimum(as_column[:-1], as_column[-1], order="C")
                if filled >= _KEYS_IN_RUN:
                    yield run[:filled]
                    filled = 0
        yield run[:filled]

    def _merged(self, runs: list[NDArray], cuts: NDArray[np.intp]) -> Iterator[csr_array]:
        """Yield the folded rows from each cut to the next."""
        places = np.array([np.searchsorted(run, self._row_keys[cuts]) for run in runs]).T
        for (first, last), (starts, stops) in zip(pairwise(cuts), pairwise(places), strict=True):
            keys = np.concatenate([run[start:stop] for run, start, stop in zip(runs, starts, stops, strict=True)])
            yield _matrix(*_distinct(keys, self._table.dtype.type), self._row_keys[first : last + 1], self._shape[1])


def _shifted(values: NDArray, window: int) -> NDArray:
    """View ``values`` from each of the first ``window + 1`` places on; ``sliding_window_view`` is slow to call."""
    return np.ndarray((window + 1, len(values) - window), values.dtype, values, strides=values.strides * 2)


def tally(keys: NDArray[np.int64], shape: tuple[int, int]) -> csr_array:
    """Count how often each ``row * columns + column`` occurs. Overwrites ``keys``."""
    return _matrix(*_distinct(keys, np.int64), np.arange(shape[0] + 1) * shape[1], shape[1])


def _distinct(keys: NDArray, dtype: type) -> tuple[NDArray, NDArray]:
    """Sort the keys in place, and return the distinct ones and their counts."""
    keys.sort()
    changes = np.ones(len(keys) + 1, bool)
    np.not_equal(keys[1:], keys[:-1], out=changes[1:-1])
    bounds = np.flatnonzero(changes)
    return keys.take(bounds[:-1]), np.diff(bounds).astype(dtype, copy=False)


def _matrix(keys: NDArray, counts: NDArray, row_keys: NDArray, columns: int) -> csr_array:
    """Put counts in the cells of their keys, given each row's first key and then the next after the last row."""
    starts = np.searchsorted(keys, row_keys).astype(np.int32)
    # Columns fit 32 bits, so the differences are right even where the keys do not fit.
    indices = np.repeat(row_keys[:-1].astype(np.int32), np.diff(starts))
    np.subtract(keys, indices, out=indices, dtype=np.int32, casting="unsafe")
    return scipy.sparse.csr_array((counts, indices, starts), shape=(len(row_keys) - 1, columns))
