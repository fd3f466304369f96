"""Which frames are asked about, and by which of their situations."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from framekit.questionnaire.clustering import Labels
from framekit.questionnaire.selection import Cluster
from framekit.space.space import Vectors

#: With no length given, a draft asks about so many contexts at most. Past the second figure, a context must be worth
#: the third, and the first of a frame the fourth.
LENGTH, _LEAST_LENGTH, WORTH_ASKING, WORTH_BEGINNING = 90, 15, 0.17, 0.24
#: A draft has a frame for every so many contexts at most.
PER_FRAME = 2.6
#: A parameter's value is worth this much of what it was each time it is asked about, and a context with no new value
#: keeps the second share of its worth.
REPEAT, STALE = 0.35, 0.1
#: Below 1, this power lets a rare situation with new values beat a common one without.
ATTESTATION = 0.5
#: A sort that is a topic rather than a physical type keeps this share of its claim.
TOPICAL = 0.4
#: A frame with one situation to ask about keeps this share of its claim.
LONELY = 0.55
#: A typology of verbs starts from their direct uses. Figurative ones take this share of the frames at most, and themes
#: with no other participant the second, though they are always the better attested.
FIGURATIVE_SHARE, BARE_SHARE = 0.08, 0.42


@dataclass
class Choice:
    """``worth`` says how well attested, plain and telling each situation is, up to 1."""

    labels: Labels
    likeness: Vectors
    #: The values of parameters that each situation has.
    values: csr_array
    #: Numberings under which two situations are one question: by their nouns, and by their physical properties.
    nouns: Labels
    combinations: Labels
    weights: Vectors
    worth: Vectors
    figurative: NDArray[np.bool_]
    is_bare: NDArray[np.bool_]
    is_core: NDArray[np.bool_]

    def clusters(
        self, required: Sequence[int], *, items: int, min_size: int | None, length: int | None
    ) -> list[Cluster]:
        """Return the clusters, the best attested first, each with the members that are asked about at its head."""
        asked = np.isin(np.arange(len(self.labels)), self._chosen(required, items, min_size, length))
        clusters = []
        for name in np.unique(self.labels):
            rows = np.flatnonzero(self.labels == name)
            rows = rows[np.lexsort((-self.worth[rows], ~asked[rows]))]
            closeness = self.likeness[np.ix_(rows, rows)] @ self.weights[rows]
            cosines = np.minimum(closeness / np.sqrt(max(float(closeness @ self.weights[rows]), 1e-9)), 1)
            clusters.append(Cluster(rows, int(asked[rows].sum()), cosines))
        return sorted(clusters, key=lambda cluster: -self.weights[cluster.rows].sum())

    def _chosen(self, required: Sequence[int], items: int, min_size: int | None, length: int | None) -> list[int]:
        """Add situations one by one, each time the one that is worth most and has most new values of parameters.

        A frame gets its second situation before another is begun.
        """
        together, limit = self.labels[:, None] == self.labels, length or LENGTH
        is_open = (together.sum(axis=1) >= (min_size or 1)) & (self.worth > 0)
        is_good = self.worth >= WORTH_ASKING
        differ = (self.combinations[:, None] != self.combinations) & (self.nouns[:, None] != self.nouns)
        has_mate = (together & differ & is_good).any(axis=1)
        opening = np.where(has_mate, 1, LONELY)
        least = np.where(self.is_core & ~self.is_bare & has_mate, WORTH_ASKING, WORTH_BEGINNING)
        most = limit / min(PER_FRAME, items)
        chosen: list[int] = []
        firsts: list[int] = []
        mates, untried, is_new = np.zeros(len(is_open)), np.ones(self.values.shape[1]), np.ones(len(is_open), bool)
        while len(chosen) < max(limit, len(required)):
            gains = (
                self.worth**ATTESTATION * (STALE + (1 - STALE) * (self.values @ untried)) * is_open * (mates < items)
            )
            gains *= np.where(mates > 0, 1, opening) * np.where(self.is_core, 1, TOPICAL)
            fit = is_new & is_good & ((mates > 0) | (self.worth * opening**2 >= least))
            roomy = (mates > 0) | (len(firsts) < ceil(most) and len(chosen) + 1 < limit)
            fair = np.ones_like(fit)
            for own, share in ((self.figurative, FIGURATIVE_SHARE), (self.is_bare & ~self.figurative, BARE_SHARE)):
                fair &= (mates > 0) | ~own | (own[firsts].sum() + 1 <= max(1, share * most))
            # What is wished for is given up step by step; the last steps only where a length must be reached.
            wishes = [fit & (mates == 1), fit & roomy & fair, fit & roomy & ~self.figurative]
            if length or len(chosen) < _LEAST_LENGTH:
                wishes += [is_new & roomy, is_new, is_open]
            if len(chosen) < len(required):
                best = required[len(chosen)]
            elif (wish := next((one for one in wishes if gains[one].any()), None)) is None:
                break
            else:
                best = int((gains * wish).argmax())
            chosen.append(best)
            firsts += [best] * (not mates[best])
            mates += together[best]
            is_open[self.nouns == self.nouns[best]] = False
            is_new[self.combinations == self.combinations[best]] = False
            untried[self.values.indices[self.values.indptr[best] : self.values.indptr[best + 1]]] *= REPEAT
        return chosen
