"""Which clusters of situations are asked about, and by which of their members."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from framekit.questionnaire.clustering import Labels
from framekit.questionnaire.describers import Rows
from framekit.questionnaire.selection import Cluster
from framekit.questionnaire.types import Item
from framekit.space.space import Vectors

#: With no length given, a draft asks about so many contexts at most. Past the second figure, a context must be worth
#: this share of the tenth best.
LENGTH, _LEAST_LENGTH, _WORTH_ASKING = 90, 15, 0.22
#: What the worth of a context is multiplied by for each that its cluster already gives; and if it has a new verb.
FURTHER, NEW_VERB = 0.9, 1.2
#: A parameter's value is worth this much of what it was each time it is asked about, and a context with no new value
#: keeps the second share of its worth.
REPEAT, STALE = 0.45, 0.15
#: Once a context is well attested, more clauses add little. It has half of its full worth at this weight.
HALF_WORTH = 3.5
#: A typology of verbs starts from their direct uses. Figurative ones take this share of a draft at most.
FIGURATIVE_SHARE = 0.15


@dataclass
class Choice:
    """``weights`` say how well each context is attested, and ``merits`` how plain and telling it is, up to 1."""

    candidates: Sequence[Item]
    #: The values of parameters that each context has.
    values: csr_array
    likeness: Vectors
    weights: Vectors
    merits: Vectors
    figurative: NDArray[np.bool_]

    def clusters(
        self, labels: Labels, required: Sequence[int], *, items: int, min_size: int | None, length: int | None
    ) -> list[Cluster]:
        """Add contexts one by one, each time the one that is best attested and has most new values of parameters."""
        ordered = [self._ordered(np.flatnonzero(labels == name), required, items) for name in np.unique(labels)]
        # Each cluster offers its first members in turn, and then nothing.
        offers = np.zeros((len(ordered), max(items, len(required)) + 1), int)
        worth = np.zeros(offers.shape)
        for at, (rows, worths) in enumerate(ordered):
            offers[at, : len(worths)], worth[at, : len(worths)] = rows[: len(worths)], worths
            worth[at] *= len(rows) >= (min_size or 1)
        asked, figurative = (
            np.array([np.isin(rows, required).sum() for rows, _ in ordered]),
            self.figurative[offers[:, 0]],
        )
        tried = (self.values[list(required)] > 0).sum(axis=0)
        enough = _WORTH_ASKING * np.sort(worth[:, 0])[-10:][0]
        while asked.sum() < (length or LENGTH):
            turn = np.arange(len(ordered)), asked
            gains = worth[turn] * (STALE + (1 - STALE) * (self.values @ REPEAT**tried)[offers[turn]])
            if not length and asked.sum() >= _LEAST_LENGTH:
                gains[gains < enough] = 0
            if asked[figurative].sum() >= FIGURATIVE_SHARE * (asked.sum() + 1) and gains[~figurative].any():
                gains[figurative] = 0
            if not gains.any():
                break
            best = int(gains.argmax())
            tried += self.values[[offers[best, asked[best]]]].toarray()[0] > 0
            asked[best] += 1
        clusters = [
            Cluster(rows, int(own), self._centralities(rows)) for (rows, _), own in zip(ordered, asked, strict=True)
        ]
        return sorted(clusters, key=lambda cluster: -self.weights[cluster.rows].sum())

    def _centralities(self, rows: Rows) -> Vectors:
        """Return each member's cosine with the cluster's weighted centroid."""
        closeness = self.likeness[np.ix_(rows, rows)] @ self.weights[rows]
        return np.minimum(closeness / np.sqrt(max(closeness @ self.weights[rows], 1e-9)), 1)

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
            worths.append(gains[best] / (gains[best] + HALF_WORTH) * merits[best] * new_verb[best] * FURTHER**place)
            covered = np.maximum(covered, stands_for[best])
        rest = [at for at in np.argsort(-weights * merits, kind="stable") if at not in order]
        return rows[order + rest], np.array(worths[:items])
