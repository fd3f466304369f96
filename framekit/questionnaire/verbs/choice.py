"""Which clusters of situations are asked about, and by which of their members."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from framekit.questionnaire.clustering import Labels
from framekit.questionnaire.describers import Rows
from framekit.questionnaire.selection import Cluster
from framekit.questionnaire.types import Item
from framekit.space.space import Vectors

#: With no length given, a draft asks about so many contexts at most. Past the second figure, a context must be worth
#: this share of the tenth best.
LENGTH, _LEAST_LENGTH, _WORTH_ASKING = 90, 15, 0.3
#: What a cluster's worth is multiplied by for each context that it already gives; and if the next has a new verb.
FURTHER, NEW_VERB = 0.7, 1.25
#: How much of its worth a cluster loses to a chosen one just like it, and how fast to the others of its build.
REPEAT, CROWDING = 0.4, 0.12
#: A typology of verbs starts from their direct uses. Figurative ones take this share of a draft at most.
FIGURATIVE_SHARE = 0.2


@dataclass
class Choice:
    """``weights`` say how well each context is attested, and ``merits`` how plain and telling it is, up to 1."""

    candidates: Sequence[Item]
    builds: Labels
    likeness: Vectors
    weights: Vectors
    merits: Vectors
    figurative: NDArray[np.bool_]

    def clusters(
        self, labels: Labels, required: Sequence[int], *, items: int, min_size: int | None, length: int | None
    ) -> list[Cluster]:
        """Add contexts one by one, each from the cluster that is best attested and least like those already chosen."""
        groups = [self._typical_first(np.flatnonzero(labels == name), required, items) for name in np.unique(labels)]
        shares = np.zeros((len(groups), len(labels)), np.float32)
        for share, rows in zip(shares, groups, strict=True):
            share[rows] = self.weights[rows] / self.weights[rows].sum()
        between = shares @ self.likeness @ shares.T
        lengths = np.sqrt(np.maximum(between.diagonal(), 1e-6))
        builds = self.builds[[rows[0] for rows in groups]]
        others = ~np.eye(len(groups), dtype=bool)
        same_build = others & (builds[:, None] == builds)
        between = np.clip(between / lengths / lengths[:, None], 0, 1) ** 2 * np.where(same_build, 1, others / 2)
        figurative = shares @ self.figurative > 0.5

        worth = np.zeros((len(groups), max(items, len(required)) + 1))
        for own, rows in zip(worth, groups, strict=True):
            own[: min(items, len(rows))] = self._worths(rows, items) * (len(rows) >= (min_size or 1))
        enough = _WORTH_ASKING * np.sort(worth[:, 0])[-10:][0]
        asked = np.array([np.isin(rows, required).sum() for rows in groups])
        while asked.sum() < (length or LENGTH):
            chosen = asked > 0
            gains = worth[np.arange(len(groups)), asked] * (1 - REPEAT * (between * chosen).max(axis=1))
            if not length and asked.sum() >= _LEAST_LENGTH:
                gains[gains < enough] = 0
            gains /= (1 + same_build @ asked) ** CROWDING
            if asked[figurative].sum() >= FIGURATIVE_SHARE * (asked.sum() + 1) and gains[~figurative].any():
                gains[figurative] = 0
            if not gains.any():
                break
            asked[np.argmax(gains)] += 1
        clusters = [
            Cluster(rows, int(count), self.likeness[rows] @ share / norm)
            for rows, count, share, norm in zip(groups, asked, shares, lengths, strict=True)
        ]
        # Clusters of one build stand together, and those of themes alone come first.
        strength = np.array([worth[builds == build, 0].sum() for build in builds])
        several = [
            len(self.candidates[rows[0]].arguments) > 1 or self.candidates[rows[0]].relation == "oblique"
            for rows in groups
        ]
        keys = [-worth[:, 0], builds, -strength, several, figurative, asked == 0]
        return [clusters[at] for at in np.lexsort(np.array(keys))]

    def _worths(self, rows: Rows, items: int) -> Vectors:
        """Return the worth of asking about each of a cluster's first members: its own weight, and that of the rest."""
        weights, verbs = self.weights[rows], [self.candidates[row].predicate for row in rows[:items]]
        places = np.arange(len(verbs))
        spoken_for = weights[places] + (weights.sum() - weights[places]) * 0.25**places * np.where(places, 0.5, 1)
        is_new = np.array([0 < at == verbs.index(verb) for at, verb in enumerate(verbs)])
        return np.log1p(spoken_for) * self.merits[rows[places]] * FURTHER**places * NEW_VERB**is_new

    def _typical_first(self, rows: Rows, required: Sequence[int], items: int) -> Rows:
        """Order a cluster, the frequent and central first. The first ``items`` have new nouns, where they can."""
        weights = self.weights[rows]
        centrality = self.likeness[np.ix_(rows, rows)] @ np.sqrt(weights) / np.sqrt(weights).sum()
        claims = np.log(weights * self.merits[rows] ** 2) + 1.5 * centrality + 100 * np.isin(rows, required)
        nouns = [{argument.lemma for argument in self.candidates[row].arguments} for row in rows]
        order: list[int] = []
        for _ in range(min(len(rows), max(items, len(required)))):
            used = set().union(*(nouns[at] for at in order))
            repeated = np.array([len(own & used) / len(own) for own in nouns])
            order.append(int(np.argmax(claims - 2 * repeated - 1000 * np.isin(np.arange(len(rows)), order))))
        return rows[order + [at for at in np.argsort(-claims, kind="stable") if at not in order]]
