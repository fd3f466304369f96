"""Large sparse matrices, a few rows at a time: what a step makes on the way then stays in the processor's cache."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import scipy
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_CELLS_AT_ONCE = 1 << 17


def panels(starts: NDArray[np.integer], count: int | None = None) -> list[slice]:
    """Cut the rows that begin at ``starts``, a CSR matrix's ``indptr``, into runs with about as many cells each.

    There are at most ``count`` runs, or by default enough for each to fit the cache.
    """
    count = count or int(starts[-1]) // _CELLS_AT_ONCE + 1
    cuts = np.searchsorted(starts, np.linspace(0, starts[-1], count + 1)[1:-1])
    return [slice(first, last) for first, last in pairwise(sorted({0, *cuts.tolist(), len(starts) - 1}))]


def rows_of(matrix: csr_array, rows: slice) -> csr_array:
    """Return ``matrix[rows]``, but as a view of the matrix's memory."""
    starts = matrix.indptr[rows.start : rows.stop + 1]
    cells = slice(starts[0], starts[-1])
    # The constructor would copy them.
    view = scipy.sparse.csr_array((len(starts) - 1, matrix.shape[1]), dtype=matrix.dtype)
    view.data, view.indices, view.indptr = matrix.data[cells], matrix.indices[cells], starts - starts[0]
    return view


def stacked(parts: Iterable[csr_array], most_cells: int, dtype: np.dtype) -> csr_array:
    """Return ``vstack(parts)``, without holding all the parts. Room that is never filled costs nothing."""
    data, indices, starts = np.empty(most_cells, dtype), np.empty(most_cells, np.int32), [np.zeros(1, np.int64)]
    cells = 0
    for part in parts:
        starts.append(part.indptr[1:] + np.int64(cells))
        own = slice(cells, cells := cells + part.nnz)
        data[own], indices[own] = part.data, part.indices
    for array in (data, indices):
        array.resize(cells, refcheck=False)
    indptr = np.concatenate(starts, dtype=np.int32 if cells < 2**31 else np.int64)
    return scipy.sparse.csr_array((data, indices, indptr), shape=(len(indptr) - 1, part.shape[1]))


def column_sums(matrix: csr_array) -> NDArray[np.float64]:
    """Return ``matrix.sum(axis=0)``, for which SciPy would make a wider copy of the whole matrix."""
    sums = np.zeros(matrix.shape[1])
    for start in range(0, matrix.nnz, _CELLS_AT_ONCE):
        cells = slice(start, min(start + _CELLS_AT_ONCE, matrix.nnz))
        np.add.at(sums, matrix.indices[cells], matrix.data[cells].astype(np.float64))
    return sums
