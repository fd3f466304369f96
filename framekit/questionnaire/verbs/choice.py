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
LENGTH, _LEAST_LENGTH, _WORTH_ASKING = 90, 15, 0.38
#: What the worth of a context is multiplied by for each that its cluster already gives; and if it has a new verb.
FURTHER, NEW_VERB = 0.9, 1.2
#: How much of its worth a cluster loses to a chosen one just like it, and how fast to the others with its roles.
REPEAT, CROWDING = 0.3, 0.25
#: A typology of verbs starts from their direct uses. Figurative ones take this share of a draft at most.
FIGURATIVE_SHARE = 0.2


@dataclass
class Choice:
    """``weights`` say how well each context is attested, and ``merits`` how plain and telling it is, up to 1."""

    candidates: Sequence[Item]
    #: A number that contexts with the same roles share.
    roles: Labels
    likeness: Vectors
    weights: Vectors
    merits: Vectors
    figurative: NDArray[np.bool_]

    def clusters(
        self, labels: Labels, required: Sequence[int], *, items: int, min_size: int | None, length: int | None
    ) -> list[Cluster]:
        """Add contexts one by one, each from the cluster that is best attested and least like those already chosen."""
        ordered = [self._ordered(np.flatnonzero(labels == name), required, items) for name in np.unique(labels)]
        groups = [rows for rows, _ in ordered]
        shares = np.zeros((len(groups), len(labels)), np.float32)
        for share, rows in zip(shares, groups, strict=True):
            share[rows] = self.weights[rows] / self.weights[rows].sum()
        between = shares @ self.likeness @ shares.T
        lengths = np.sqrt(np.maximum(between.diagonal(), 1e-6))
        roles = self.roles[[rows[0] for rows in groups]]
        others = ~np.eye(len(groups), dtype=bool)
        same_roles = others & (roles[:, None] == roles)
        between = np.clip(between / lengths / lengths[:, None], 0, 1) ** 2 * np.where(same_roles, 1, others / 2)
        figurative = shares @ self.figurative > 0.5

        worth = np.zeros((len(groups), max(items, len(required)) + 1))
        for own, (rows, worths) in zip(worth, ordered, strict=True):
            own[: len(worths)] = worths * (len(rows) >= (min_size or 1))
        enough = _WORTH_ASKING * np.sort(worth[:, 0])[-10:][0]
        asked = np.array([np.isin(rows, required).sum() for rows in groups])
        while asked.sum() < (length or LENGTH):
            chosen = asked > 0
            gains = worth[np.arange(len(groups)), asked] * (1 - REPEAT * (between * chosen).max(axis=1))
            if not length and asked.sum() >= _LEAST_LENGTH:
                gains[gains < enough] = 0
            gains /= (4 + same_roles @ asked) ** CROWDING
            if asked[figurative].sum() >= FIGURATIVE_SHARE * (asked.sum() + 1) and gains[~figurative].any():
                gains[figurative] = 0
            if not gains.any():
                break
            asked[np.argmax(gains)] += 1
        clusters = [
            Cluster(rows, int(count), self.likeness[rows] @ share / norm)
            for rows, count, share, norm in zip(groups, asked, shares, lengths, strict=True)
        ]
        # Clusters with the same roles stand together, and those of themes alone come first.
        strength = np.array([worth[roles == own, 0].sum() for own in roles])
        several = [
            len(self.candidates[rows[0]].arguments) > 1 or self.candidates[rows[0]].relation == "oblique"
            for rows in groups
        ]
        keys = [-worth[:, 0], roles, -strength, several, figurative, asked == 0]
        return [clusters[at] for at in np.lexsort(np.array(keys))]

    def _ordered(self, rows: Rows, required: Sequence[int], items: int) -> tuple[Rows, Vectors]:
        """Order a cluster, and say what its first ``items`` are worth.

        Each is the member that is best attested itself, and stands for most of what the earlier ones do not.
        """
        weights, merits, wished = self.weights[rows], self.merits[rows], np.isin(rows, required)
        nouns = [{argument.lemma for argument in self.candidates[row].arguments} for row in rows]
        verbs = np.array([self.candidates[row].predicate for row in rows])
        stands_for = np.maximum(self.likeness[np.ix_(rows, rows)], 0) ** 2 / 2
        np.fill_diagonal(stands_for, 1)
        covered, order, worths = np.zeros(len(rows)), list[int](), []
        for place in range(min(len(rows), max(items, wished.sum()))):
            used = set().union(*(nouns[at] for at in order))
            fresh = np.array([1 - 0.6 * len(own & used) / len(own) for own in nouns])
            gains = np.maximum(stands_for - covered, 0) @ weights * fresh
            new_verb = np.where(np.isin(verbs, verbs[order]) | (not order), 1, NEW_VERB)
            claims = np.log(gains * weights * fresh * (merits * new_verb) ** 3 + 1e-9) + 100 * wished
            claims[order] = -np.inf
            order.append(best := int(claims.argmax()))
            worths.append(np.log1p(gains[best]) * merits[best] * new_verb[best] * FURTHER**place)
            covered = np.maximum(covered, stands_for[best])
        rest = [at for at in np.argsort(-weights * merits, kind="stable") if at not in order]
        return rows[order + rest], np.array(worths[:items])
