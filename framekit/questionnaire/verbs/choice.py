"""Which clusters of situations are asked about, and by which of their members."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from framekit.questionnaire.clustering import Labels
from framekit.questionnaire.selection import Cluster
from framekit.space.space import Vectors

#: With no length given, a draft asks about so many contexts at most. Past the second figure, a context must gain this
#: share of what the tenth best could.
LENGTH, _LEAST_LENGTH, _WORTH_ASKING = 90, 15, 0.17
#: A parameter's value is worth this much of what it was each time it is asked about, and a context with no new value
#: keeps the second share of its worth.
REPEAT, STALE = 0.35, 0.1
#: Once a context is well attested, more clauses add little. It has half of its full worth at this weight.
HALF_WORTH = 2.0
#: The same for a value, by the roots of the weights of its situations.
HALF_SPREAD = 5.0
#: A further example of a frame is preferred to a new frame by so much.
FURTHER = 1.15
#: A typology of verbs starts from their direct uses. Figurative ones take this share of a draft at most.
FIGURATIVE_SHARE = 0.13


@dataclass
class Choice:
    """``weights`` say how well each situation is attested, and ``merits`` how plain and telling it is, up to 1."""

    labels: Labels
    likeness: Vectors
    #: The values of parameters that each situation has.
    values: csr_array
    #: A number that situations with the same nouns share, as *to the feet* and *at the feet* do.
    nouns: Labels
    weights: Vectors
    merits: Vectors
    figurative: NDArray[np.bool_]

    def clusters(
        self, required: Sequence[int], *, items: int, min_size: int | None, length: int | None
    ) -> list[Cluster]:
        """Return the clusters, the best attested first, each with the members that are asked about at its head."""
        asked = np.isin(np.arange(len(self.labels)), self._chosen(required, items, min_size, length))
        clusters = []
        for name in np.unique(self.labels):
            rows = np.flatnonzero(self.labels == name)
            rows = rows[np.lexsort((-(self.weights * self.merits)[rows], ~asked[rows]))]
            closeness = self.likeness[np.ix_(rows, rows)] @ self.weights[rows]
            cosines = np.minimum(closeness / np.sqrt(max(float(closeness @ self.weights[rows]), 1e-9)), 1)
            clusters.append(Cluster(rows, int(asked[rows].sum()), cosines))
        return sorted(clusters, key=lambda cluster: -self.weights[cluster.rows].sum())

    def _chosen(self, required: Sequence[int], items: int, min_size: int | None, length: int | None) -> list[int]:
        """Add situations one by one, each time the one that is best attested and has most new values of parameters.

        A situation stands for itself, and in part for those like it in its cluster that no earlier one stands for. A
        cluster is first asked about by its most typical member.
        """
        together = self.labels[:, None] == self.labels
        stands_for = np.maximum(self.likeness, 0) ** 2 / 2 * together
        np.fill_diagonal(stands_for, 1)
        support = stands_for @ self.weights
        typicality = support * self.weights * self.merits**3
        is_typical = typicality >= (together * typicality).max(axis=1)
        is_open = together.sum(axis=1) >= (min_size or 1)
        enough = _WORTH_ASKING * np.sort(self._worth(support)[is_typical])[-10:][0]
        chosen: list[int] = []
        covered, mates = np.zeros((2, len(support)))
        # A value matters as far as the field has it, in many situations rather than in one frequent phrase.
        spread = (self.values > 0).T @ np.sqrt(self.weights * self.merits)
        untried = spread / (spread + HALF_SPREAD)
        while len(chosen) < max(length or LENGTH, len(required)):
            gains = self._worth(support) * (STALE + (1 - STALE) * (self.values @ untried))
            gains *= is_open * np.where(mates > 0, FURTHER * (mates < items), is_typical)
            if not length and len(chosen) >= _LEAST_LENGTH:
                gains[gains < enough] = 0
            if self.figurative[chosen].sum() >= FIGURATIVE_SHARE * (len(chosen) + 1) and gains[~self.figurative].any():
                gains[self.figurative] = 0
            if len(chosen) >= len(required) and not gains.any():
                break
            chosen.append(best := required[len(chosen)] if len(chosen) < len(required) else int(gains.argmax()))
            own = together[best]
            is_open[self.nouns == self.nouns[best]] = False
            covered = np.maximum(covered, stands_for[best])
            support[own] = np.maximum(stands_for[own] - covered, 0) @ self.weights
            # A frequent member keeps its claim, however like the first it is.
            support[own] = np.maximum(support[own], self.weights[own])
            mates += own
            untried[self.values[[best]].indices] *= REPEAT
        return chosen

    def _worth(self, support: Vectors) -> Vectors:
        return self.merits * support / (support + HALF_WORTH)
