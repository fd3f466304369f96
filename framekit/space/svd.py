"""An accurate truncated SVD of a sparse matrix X, from the leading eigenvectors of XᵀX."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from operator import iadd
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from framekit.space.blocks import LANES, Floats, as_block
from framekit.space.lanczos import NOISE, PARTS, leading_eigenvectors
from framekit.space.panels import panels, rows_of


def truncated_svd(
    matrix: csr_array,
    rank: int,
    *,
    weigh: Callable[[csr_array], csr_array] | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> tuple[Floats, Floats, Floats]:
    """Return UΣ, Σ and V of a matrix, for the ``rank`` largest singular values or all that are not zero.

    ``weigh`` is applied first, to some rows at a time, so that the weighted matrix is not held twice.
    Signs are fixed: each column of V has its largest element positive.
    """
    if 4 * matrix.shape[0] < matrix.shape[1]:  # the iteration costs by the number of columns
        turned = csr_array((weigh(matrix) if weigh else matrix).T)
        right, values, left = truncated_svd(turned, rank, seed=seed, threads=threads)
        return _signed(left * values, values, right / values)
    # The last rows are the sparsest, and the slowest for their cells. They go first, so that threads end together.
    runs = panels(matrix.indptr, PARTS)[::-1]
    threads = threads or os.cpu_count() or 1
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:

        def each(function: Callable, *items: list) -> list:
            return list((pool.map if threads > 1 else map)(function, *items))

        def prepare(rows: slice) -> tuple[Any, Any]:
            part = weigh(rows_of(matrix, rows)) if weigh else rows_of(matrix, rows)
            return _factors(part)

        def gram(columns: Floats) -> Floats:
            block = as_block(columns)
            parts = each(lambda pair: pair[1] @ (pair[0] @ block), pairs)
            return reduce(iadd, parts)[:, : columns.shape[1]]

        def project(factor: Any, rows: slice) -> NDArray[np.float64]:
            for start, block in zip(range(0, right.shape[1], LANES), blocks, strict=True):
                out = scaled[rows, start : start + LANES]
                out[:] = (factor @ block)[:, : out.shape[1]]
            return np.einsum("ij,ij->j", scaled[rows], scaled[rows], dtype=np.float64)

        pairs = each(prepare, runs)
        size = matrix.shape[1]
        right = leading_eigenvectors(gram, each, size, min(rank, *matrix.shape), np.random.default_rng(seed))
        factors = [factor for factor, _ in pairs]
        pairs.clear()
        blocks = [as_block(right[:, start : start + LANES]) for start in range(0, right.shape[1], LANES)]
        scaled = np.empty((matrix.shape[0], right.shape[1]), np.float32)
        values = np.sqrt(reduce(iadd, each(project, factors, runs))).astype(np.float32)
    kept = int(np.sum(values > values[0] * NOISE**0.5))
    return _signed(scaled[:, :kept], values[:kept], right[:, :kept])


def _signed(scaled: Floats, values: Floats, right: Floats) -> tuple[Floats, Floats, Floats]:
    signs = np.sign(right[np.abs(right).argmax(axis=0), np.arange(len(values))])
    scaled *= signs
    return scaled, values, right * signs


def _factors(matrix: csr_array) -> tuple[Any, Any]:
    """Return a matrix and its transpose, ready to multiply blocks."""
    try:
        from framekit.space.products import Factor
    except ImportError:
        # Some computers have no llvmlite. SciPy's own product is slower, but less so column by column.
        return (matrix := matrix.astype(np.float32, copy=False)).tocsc(), matrix.T
    return Factor(matrix), Factor(matrix.T.tocsr())
