"""The two similarities of a pair of contexts, and their layout in a plane."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.space.space import Vectors, unit

Matrix = NDArray[np.float64]


class Cosines(NamedTuple):
    """The ids of the contexts that have a vector, the cosines of those, and how they were made."""

    ids: list[str]
    matrix: Matrix
    settings: dict[str, Any]


def typological_similarity(answers: Matrix) -> Matrix:
    """Return the cosines of the columns, each pair over the lexemes (rows) that have both cells stated.

    A pair is NaN if its answers hold no evidence: some are unknown, and none of the lexemes that are left has a yes.

    >>> typological_similarity(np.array([[1, 1], [1, np.nan], [0, 0]]))
    array([[1., 1.],
           [1., 1.]])
    """
    stated, yes = (~np.isnan(answers)).astype(np.float64), np.nan_to_num(answers)
    uses = yes.T @ stated
    cosines = yes.T @ yes / np.sqrt(np.maximum(uses * uses.T, 1))
    return np.where((uses + uses.T == 0) & (stated.T @ stated < len(answers)), np.nan, cosines)


def cosines(vectors: Vectors) -> Matrix:
    units = unit(vectors.astype(np.float64))
    # Rounding keeps equal cosines tied for Spearman's r.
    return (units @ units.T).round(12)


def squared_distances(similarity: Matrix) -> Matrix:
    """Return the squared distances of unit vectors with these cosines. An unknown one is taken as the mean."""
    squares = np.maximum(2 - 2 * np.where(np.isnan(similarity), np.nanmean(similarity), similarity), 0)
    np.fill_diagonal(squares, 0)
    return squares


def centroid_distances(squares: Matrix, groups: list[list[int]]) -> Matrix:
    """Return the squared distances between the means of groups of points, from those between the points."""
    shares = np.zeros((len(groups), len(squares)))
    for share, group in zip(shares, groups, strict=True):
        share[group] = 1 / len(group)
    means = shares @ squares @ shares.T
    return np.maximum(means - (means.diagonal()[:, None] + means.diagonal()) / 2, 0)


def plane(squares: Matrix) -> tuple[Matrix, float]:
    """Return points in a plane and their stress, by metric MDS started from Torgerson's classical solution."""
    from scipy.spatial.distance import pdist, squareform
    from sklearn.decomposition import KernelPCA
    from sklearn.manifold import smacof

    distances = np.sqrt((squares + squares.T) / 2)
    if not distances.any():
        return np.zeros((len(squares), 2)), 0.0
    start = KernelPCA(2, kernel="precomputed", eigen_solver="dense").fit_transform(-squares / 2)
    # Two or three points lie in a plane already.
    points = smacof(distances, init=start, n_init=1, eps=1e-6)[0] if len(squares) > 3 else start
    wanted = squareform(distances, checks=False)
    return points, float(np.linalg.norm(pdist(points) - wanted) / np.linalg.norm(wanted))
