"""From clusters of phrases to the contexts that are asked about."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from framekit.questionnaire.clustering import Labels
from framekit.questionnaire.describers import Rows
from framekit.questionnaire.types import Item
from framekit.space.space import Vectors, unit

MIN_SIZE = 3
#: A phrase's claim to be asked about grows by these times the logarithm of its count, and its plainness.
FREQUENCY, AFFINITY = 0.1, 0.1
#: A cluster with so many occurrences, and such a share of them all, is asked about even if it has one noun.
_WEIGHTY, _WEIGHTY_SHARE = 15, 0.01
#: Likeness to the whole cluster counts this many times that to the phrases left, so that no tight corner speaks for it.
WHOLE = 2
#: Among the phrases that are asked about, the cosine with the centroid counts this many times.
_TYPICAL = 5
#: A membership of another cluster is shown from this degree.
_NEARBY = 0.15


class Cluster(NamedTuple):
    #: The phrases, the most typical first, and how many of the first are asked about.
    rows: Rows
    asked: int
    centralities: Vectors


def thesis_selection(vectors: Vectors, labels: Labels, *, items: int, min_size: int | None) -> list[Cluster]:
    """Ryzhova (2018): small clusters are dropped, and the others give the phrases nearest to their centroids."""
    clusters = []
    for rows in _groups(labels):
        closeness = unit(vectors[rows]) @ unit(vectors[rows].mean(axis=0))
        order = np.argsort(-closeness, kind="stable")
        clusters.append(Cluster(rows[order], items if len(rows) >= (min_size or MIN_SIZE) else 0, closeness[order]))
    return clusters


def core_selection(
    candidates: Sequence[Item],
    likeness: Vectors,
    affinities: Vectors | float,
    nouns: Rows,
    labels: Labels,
    steered: Rows,
    *,
    items: int,
    min_size: int | None,
) -> list[Cluster]:
    """Ask about each cluster's commonest phrase, and its densest part. ``nouns`` count once under any predicates.

    With no ``min_size``, two nouns will do if they were seen as often as three of the rarest phrases.
    """
    wished = np.isin(np.arange(len(candidates)), steered)
    counts = np.array([candidate.weight for candidate in candidates])
    barred = np.isneginf(affinities) & ~wished
    claims = 10.0 * wished + AFFINITY * np.maximum(affinities, -5) + FREQUENCY * np.log(counts) - 1000 * barred
    clusters = []
    for rows in _groups(labels):
        within, plain = likeness[np.ix_(rows, rows)], rows[~barred[rows]]
        commonest = np.isin(rows, plain[np.argmax(counts[plain])] if len(set(counts[plain])) > 1 else ())
        order = _densest_first(within, claims[rows] + 5 * commonest, nouns[rows])
        distinct = len(set(nouns[plain]))
        least = min_size or (2 if counts[plain].sum() >= MIN_SIZE * max(2, counts.min()) else MIN_SIZE)
        least = 1 if counts[plain].sum() >= max(_WEIGHTY, _WEIGHTY_SHARE * counts.sum()) and not min_size else least
        asked = min(items, distinct) if distinct >= least or wished[rows].any() else 0
        closeness = within.mean(axis=1) / np.sqrt(max(within.mean(), 1e-9))
        # The commonest phrase is often a fixed one with a sense of its own, so it leads only if it is typical.
        merits = claims[rows] + _TYPICAL * closeness
        order[:asked] = order[np.argsort(-merits[order[:asked]], kind="stable")]
        clusters.append(Cluster(rows[order], asked, closeness[order]))
    return clusters


def _densest_first(likeness: Vectors, claims: Vectors, nouns: Rows) -> Rows:
    """Order phrases by peeling off the one least like the whole and like those that are left; repeated nouns first."""
    likeness = likeness - np.diag(np.diag(likeness))
    to_rest, left, peeled = likeness.sum(axis=1), list(range(len(nouns))), []
    claims = claims + WHOLE * to_rest / max(len(nouns) - 1, 1)
    while left:
        repeated = np.bincount(nouns[left])[nouns[left]] > 1
        worst = left.pop(int(np.argmin(claims[left] + to_rest[left] / max(len(left) - 1, 1) - 100 * repeated)))
        to_rest -= likeness[worst]
        peeled.append(worst)
    return np.array(peeled[::-1])


def _groups(labels: Labels) -> list[Rows]:
    return [np.flatnonzero(labels == name) for name in np.unique(labels)]


def ranked(clusters: Sequence[Cluster], candidates: Sequence[Item]) -> list[Cluster]:
    """Put the best attested cluster first, and those that are not asked about last."""
    return sorted(clusters, key=lambda c: (not c.asked, -sum(candidates[row].weight for row in c.rows)))


def shortened(
    clusters: Sequence[Cluster], together: Vectors, steered: Rows, length: int, counts: Rows
) -> list[Cluster]:
    """Ask about ``length`` contexts at most: those of the steered clusters, then of the stable and well attested."""

    def claim(cluster: Cluster) -> tuple[bool, float]:
        rows = cluster.rows
        return bool(np.isin(rows, steered).any()), (together[np.ix_(rows, rows)] @ np.sqrt(counts[rows])).mean()

    kept = []
    for cluster in sorted(clusters, key=claim, reverse=True):
        kept.append(cluster._replace(asked=min(cluster.asked, length)))
        length -= kept[-1].asked
    return kept


def as_contexts(clusters: Sequence[Cluster], candidates: Sequence[Item]) -> list[Item]:
    return [
        replace(
            candidates[row], cluster=str(number), centrality=round(float(centrality), 4), central=rank < cluster.asked
        )
        for number, cluster in enumerate(clusters, start=1)
        for rank, (row, centrality) in enumerate(zip(cluster.rows, cluster.centralities, strict=True))
    ]


def with_degrees(contexts: Sequence[Item], clusters: Sequence[Cluster], together: Vectors) -> list[Item]:
    """Add to the contexts of :func:`as_contexts` how often each met the other phrases of its own and other clusters."""
    order = np.concatenate([cluster.rows for cluster in clusters])
    sizes = np.array([len(cluster.rows) for cluster in clusters])
    own = np.repeat(np.arange(len(clusters)), sizes)
    is_own = own[:, None] == np.arange(len(clusters))
    met = np.add.reduceat(together[np.ix_(order, order)], np.cumsum(sizes) - sizes, axis=1)
    degrees = ((met - is_own) / np.maximum(sizes - is_own, 1)).astype(float)
    stability = np.bincount(own, degrees[is_own]) / sizes
    shown = np.where(~is_own & np.array([cluster.asked > 0 for cluster in clusters]), degrees, 0)
    done = []
    for context, at, degree, others in zip(contexts, own, degrees[is_own], shown, strict=True):
        nearby = [other for other in np.argsort(-others, kind="stable")[:3] if others[other] >= _NEARBY]
        context = replace(context, nearby=", ".join(f"{other + 1} ({others[other]:.0%})" for other in nearby))
        if sizes[at] > 1:
            context = replace(context, stability=round(float(stability[at]), 2), membership=round(float(degree), 2))
        done.append(context)
    return done
