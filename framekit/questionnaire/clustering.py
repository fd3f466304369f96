"""Hierarchical clustering of phrase vectors."""

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage

from framekit.space.space import Vectors, unit

Tree = NDArray[np.float64]


def thesis_clusters(vectors: Vectors) -> tuple[NDArray[np.int32], Tree]:
    """Ryzhova (2018): single linkage on cosine, cut where the inconsistency exceeds 0.8."""
    tree = linkage(vectors, "single", "cosine")
    return fcluster(tree, 0.8, "inconsistent"), tree


def ward_clusters(vectors: Vectors) -> tuple[NDArray[np.int32], Tree]:
    """Ward's linkage on unit vectors, cut into a number of clusters that grows with the root of their number."""
    tree = linkage(unit(vectors), "ward")
    return fcluster(tree, min(max(1, len(vectors) // 4), round(1.5 * len(vectors) ** 0.5)), "maxclust"), tree


def centralities(vectors: Vectors) -> Vectors:
    """Return each vector's cosine with their centroid."""
    return unit(vectors) @ unit(vectors.mean(axis=0))
