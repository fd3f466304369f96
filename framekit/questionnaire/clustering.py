"""Grouping phrases: the thesis's single linkage, and the default consensus of resampled clusterings."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from framekit.questionnaire.likeness import by_rank
from framekit.questionnaire.steering import Steering
from framekit.space.space import Vectors, unit

Labels = NDArray[np.integer]
Tree = NDArray[np.float64]

RUNS, SAMPLE = 100, 0.8
#: For n phrases, a phrase's neighbourhood reaches REACH √n ranks, and a run makes about GRAIN √n clusters.
REACH, GRAIN = 0.55, 1.5
#: Groups are merged while their phrases met in at least this share of the runs.
AGREEMENT = 1 / 3


class Consensus(NamedTuple):
    labels: Labels
    tree: Tree
    #: For each two phrases, the share of the runs that put them in one cluster.
    together: Vectors


def thesis_clusters(vectors: Vectors) -> tuple[Labels, Tree]:
    """Ryzhova (2018): single linkage on cosine, cut where the inconsistency exceeds 0.8."""
    tree = linkage(vectors, "single", "cosine")
    return fcluster(tree, 0.8, "inconsistent"), tree


def consensus_clusters(
    likeness: Vectors, steering: Steering, *, clusters: float | None = None, seed: int = 0
) -> Consensus:
    """Cluster many samples of the phrases, and keep the groups that recur (Fred and Jain 2005).

    Phrases are compared by the neighbours that they share (Jarvis and Patrick 1973). ``clusters`` replaces the
    number that a run aims at; the number in the result comes from the runs' agreement.
    """
    size, rng = len(likeness), np.random.default_rng(seed)
    neighbours = unit(by_rank(likeness, REACH * size**0.5))
    shared = neighbours @ neighbours.T
    distances = steering.apply(1 - shared)
    # Even a handful of phrases gets clusters of about three.
    aim = min(clusters or GRAIN * size**0.5, size / 3)
    together = np.zeros((size, size), np.float32)
    for spread in np.linspace(0.65, 1.35, RUNS):
        sample = np.union1d(rng.permutation(size)[: max(2, round(SAMPLE * size))], steering.rows)
        tree = _average_linkage(distances[np.ix_(sample, sample)])
        merges = np.clip(len(sample) - round(aim * spread), 1, len(tree))
        found = _cut(tree, min(tree[merges - 1, 2], 1))  # only phrases that must stay apart are further than 1
        labels = _nearest(shared, sample, found)
        labels[steering.rows] = found[np.searchsorted(sample, steering.rows)]
        together += labels[:, None] == labels
    together /= RUNS
    # The small second term orders the phrases that met equally often.
    tree = _average_linkage(steering.apply(1 - together + 1e-3 * (1 - shared)))
    labels = _cut(tree, 1 - AGREEMENT)
    tree[:, 2] = np.minimum(tree[:, 2], 1)
    return Consensus(labels, tree, together)


def _average_linkage(distances: Vectors) -> Tree:
    return linkage(squareform(np.maximum(distances, 0), checks=False), "average")


def _cut(tree: Tree, height: float) -> Labels:
    return fcluster(tree, height, "distance") - 1


def _nearest(similarities: Vectors, sample: Labels, labels: Labels) -> Labels:
    """Give every phrase the label of the sample's nearest centroid."""
    members = np.zeros((len(similarities), labels.max() + 1), np.float32)
    members[sample, labels] = 1
    sums = similarities @ members
    return np.argmax(sums / np.sqrt((sums * members).sum(axis=0)), axis=1)
