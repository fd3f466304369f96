"""An accurate truncated SVD of a sparse matrix, by block Lanczos iteration on XᵀX (Golub and Underwood 1977)."""

import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import pairwise
from operator import iadd

import numpy as np
from scipy.linalg import eigh, qr
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from framekit.space.products import LANES, Floats, as_block, multiply

#: The iteration ends when the residuals, each relative to its eigenvalue, have a root mean square below this.
TOLERANCE = 6e-4
# Work is always cut in the same places, so that sums do not depend on the number of threads.
_PARTS = 8
# Singular values below this share of the largest are lost in the rounding of XᵀX.
_NOISE = 2e-4

Mapper = Callable[..., list]


def truncated_svd(
    matrix: csr_array, rank: int, *, seed: int = 0, threads: int | None = None
) -> tuple[Floats, Floats, Floats]:
    """Return UΣ, Σ and V of a float32 matrix, for the ``rank`` largest singular values or all that are not zero.

    Signs are fixed: each column of V has its largest element positive.
    """
    wide = matrix.shape[0] < matrix.shape[1]
    tall = matrix.T.tocsr() if wide else matrix
    cuts = np.searchsorted(tall.indptr, np.linspace(0, tall.nnz, _PARTS + 1)[1:-1])
    panels = [slice(first, last) for first, last in pairwise([0, *cuts, tall.shape[0]])]
    with threadpool_limits(1), ThreadPoolExecutor(threads or os.cpu_count()) as pool:

        def each(function: Callable, *items: list) -> list:
            return list(pool.map(function, *items))

        def gram(columns: Floats) -> Floats:
            block = as_block(columns)
            parts = each(lambda rows, back: multiply(back, multiply(tall, block, rows)), panels, transposes)
            return reduce(iadd, parts)[:, : columns.shape[1]]

        def project(lanes: slice) -> None:
            scaled[:, lanes] = multiply(tall, as_block(right[:, lanes]))[:, : right[:, lanes].shape[1]]

        transposes = each(lambda rows: tall[rows].T.tocsr(), panels)
        size = tall.shape[1]
        right = _leading_eigenvectors(gram, each, size, min(rank, size), np.random.default_rng(seed))
        transposes.clear()
        scaled = np.empty((tall.shape[0], right.shape[1]), np.float32)
        each(project, [slice(start, start + LANES) for start in range(0, right.shape[1], LANES)])
    values = np.sqrt(np.einsum("ij,ij->j", scaled, scaled, dtype=np.float64)).astype(np.float32)
    kept = int(np.sum(values > values[0] * _NOISE))
    scaled, values, right = scaled[:, :kept], values[:kept], right[:, :kept]
    if wide:
        scaled, right = right * values, scaled / values
    signs = np.sign(right[np.abs(right).argmax(axis=0), np.arange(kept)])
    scaled *= signs
    return scaled, values, right * signs


def _leading_eigenvectors(
    gram: Callable[[Floats], Floats], each: Mapper, size: int, rank: int, rng: np.random.Generator
) -> Floats:
    basis = np.empty((min(size, 8 * rank + 4 * LANES), size), np.float32)
    # The matrix in this basis is block tridiagonal; these are the rows of its lower triangle.
    bands: list[Floats] = []
    block = qr(rng.standard_normal((size, min(size, LANES)), np.float32), mode="economic")[0]
    done, next_check = 0, 5.2 * rank
    while True:
        start, done = done, done + block.shape[1]
        if done > len(basis):
            basis = np.concatenate([basis, np.empty_like(basis[: size - len(basis)])])
        basis[start:done] = block.T
        image = gram(block)
        recent = basis[max(0, start - LANES) : done]
        bands.append(image.T @ recent.T)
        rounding = np.float32(1e-7 * np.abs(bands[-1]).max() / size**0.5 + 1e-15)
        image -= recent.T @ bands[-1].T
        if done >= min(next_check, size):
            values, ritz = _ritz_pairs(bands, done, rank)
            residuals = np.linalg.norm(image @ ritz[start:], axis=0) / np.maximum(values, values[0] * _NOISE**2)
            error = np.sqrt(np.mean(residuals**2))
            if done == size or error < TOLERANCE:
                return np.concatenate(each(np.matmul, np.array_split(basis[:done].T, _PARTS), [ritz] * _PARTS))
            # A check is dear, so the next is put where the error should be small enough: it falls about e-fold in
            # a tenth of the steps so far.
            next_check = done * (1 + min(0.5, 0.1 * math.log(error / TOLERANCE)))
        # Where the basis already holds all of the image, noise at the level of rounding gives a new direction.
        image += (rng.random(image.shape, np.float32) - 0.5) * rounding
        block = _outside(np.array_split(basis[:done], min(_PARTS, len(bands))), image[:, : size - done], each)


def _outside(basis: list[Floats], block: Floats, each: Mapper) -> Floats:
    """Make a block orthonormal, and orthogonal to the rows of ``basis``; again, if much of it cancelled."""
    block = block / np.linalg.norm(block, axis=0)
    for _ in range(5):
        block -= reduce(iadd, each(lambda part, block=block: part.T @ (part @ block), basis))
        block, triangle = qr(block, mode="economic", check_finite=False)
        if np.linalg.norm(triangle, -2) > 0.5:
            break
    return block


def _ritz_pairs(bands: list[Floats], size: int, rank: int) -> tuple[np.ndarray, Floats]:
    # Single precision is twice as quick, and enough unless the eigenvalues span many orders of magnitude.
    graded = max(np.abs(band).max() for band in bands) > 1e4 * np.abs(bands[-1]).max()
    projected, end = np.zeros((size, size), np.float64 if graded else np.float32, order="F"), 0
    for band in bands:
        end += len(band)
        projected[end - len(band) : end, end - band.shape[1] : end] = band
    values, vectors = eigh(projected, driver="evd", overwrite_a=True)
    return values[: -rank - 1 : -1], vectors[:, : -rank - 1 : -1].astype(np.float32)
