"""An accurate truncated SVD of a sparse matrix, by block Lanczos iteration on XᵀX (Golub and Underwood 1977)."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import pairwise
from operator import add

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh, qr
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

Floats = NDArray[np.float32]

BLOCK = 32
#: The iteration ends when the residuals, each relative to its eigenvalue, have a root mean square below this.
TOLERANCE = 1e-3
# The rows are always cut into the same panels, so that sums do not depend on the number of threads.
_PANELS = 8
# Singular values below this share of the largest are rounding noise.
_NOISE = 1e-5


def truncated_svd(
    matrix: csr_array, rank: int, *, seed: int = 0, threads: int | None = None
) -> tuple[Floats, Floats, Floats]:
    """Return UΣ, Σ and V for the ``rank`` largest singular values, or for all that are not zero.

    Signs are fixed: each column of V has its largest element positive.
    """
    wide = matrix.shape[0] < matrix.shape[1]
    tall = matrix.T.tocsr() if wide else matrix
    cuts = np.searchsorted(tall.indptr, np.linspace(0, tall.nnz, _PANELS + 1)[1:-1])
    panels = [tall[first:last] for first, last in pairwise([0, *cuts, tall.shape[0]])]
    with threadpool_limits(1), ThreadPoolExecutor(threads or os.cpu_count()) as pool:

        def gram(block: Floats) -> Floats:
            return reduce(add, pool.map(lambda panel: panel.T @ (panel @ block), panels))

        right = _leading_eigenvectors(gram, tall.shape[1], min(rank, tall.shape[1]), np.random.default_rng(seed))
        scaled = np.concatenate(list(pool.map(lambda panel: panel @ right, panels)))
    values = np.sqrt(np.einsum("ij,ij->j", scaled, scaled, dtype=np.float64)).astype(np.float32)
    kept = int(np.sum(values > values[0] * _NOISE))
    scaled, values, right = scaled[:, :kept], values[:kept], right[:, :kept]
    if wide:
        scaled, right = right * values, scaled / values
    signs = np.sign(right[np.abs(right).argmax(axis=0), np.arange(kept)])
    scaled *= signs
    return scaled, values, right * signs


def _leading_eigenvectors(gram: Callable[[Floats], Floats], size: int, rank: int, rng: np.random.Generator) -> Floats:
    basis = np.empty((0, size), np.float32)
    projected = np.zeros((0, 0))
    block = _orthonormal(rng.standard_normal((size, min(BLOCK, size)), np.float32))
    done, next_check = 0, 3 * rank
    while True:
        start, done = done, done + block.shape[1]
        if done > len(basis):
            room = min(size, 6 * rank + 2 * done) - len(basis)
            basis, projected = np.pad(basis, ((0, room), (0, 0))), np.pad(projected, (0, room))
        basis[start:done] = block.T
        image = gram(np.ascontiguousarray(block))
        recent = slice(max(0, start - BLOCK), done)
        overlap = basis[recent] @ image
        projected[start:done, recent] = overlap.T
        image -= basis[recent].T @ overlap
        if done >= min(next_check, size):
            values, ritz = eigh(projected[:done, :done], driver="evd")
            values, ritz = values[: -rank - 1 : -1], ritz[:, : -rank - 1 : -1].astype(np.float32)
            residuals = np.linalg.norm(image @ ritz[start:], axis=0) / np.maximum(values, values[0] * _NOISE**2)
            error = np.sqrt(np.mean(residuals**2))
            if done == size or error < TOLERANCE:
                return basis[:done].T @ ritz
            next_check = done + max(BLOCK, rank // 4)
        block = _orthonormal(image[:, : size - done])
        block = _orthonormal(block - basis[:done].T @ (basis[:done] @ block))


def _orthonormal(block: Floats) -> Floats:
    return qr(block, mode="economic", check_finite=False)[0]
