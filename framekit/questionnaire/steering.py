"""A linguist's wishes: phrases that must, or must not, share a cluster."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from framekit.errors import FramekitError
from framekit.space.space import Vectors

#: Sets of phrases, each a ``predicate_noun``.
Links = Collection[Sequence[str]]

# So far that no mean of distances which includes it comes near the others.
_APART = 1e12


@dataclass(frozen=True)
class Steering:
    """``groups`` of rows that stay whole, and the pairs of groups that stay ``apart``."""

    groups: tuple[tuple[int, ...], ...] = ()
    apart: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(
        cls, together: Collection[Sequence[int]], apart: Collection[Sequence[int]], names: Sequence[str]
    ) -> "Steering":
        """Join the sets of rows in ``together`` that overlap, and refuse wishes that contradict each other."""
        groups = [{row} for row in sorted({row for rows in (*together, *apart) for row in rows})]
        for rows in together:
            joined = set().union(*(group for group in groups if not group.isdisjoint(rows)))
            groups = [group for group in groups if group.isdisjoint(rows)] + [joined]
        place = {row: at for at, group in enumerate(groups) for row in group}
        pairs = [pair for rows in apart for pair in combinations(rows, 2)]
        for one, other in pairs:
            if place[one] == place[other]:
                raise FramekitError(f"{names[one]} and {names[other]} cannot be both together and apart. Drop a link.")
        return cls(tuple(tuple(sorted(group)) for group in groups), tuple((place[a], place[b]) for a, b in pairs))

    @property
    def rows(self) -> NDArray[np.intp]:
        return np.array(sorted(row for group in self.groups for row in group), np.intp)

    def apply(self, distances: Vectors) -> Vectors:
        """Change the distances so that average linkage joins each group first, and groups that are apart last."""
        distances = np.maximum(distances, 1e-6)
        for group in self.groups:
            distances[np.ix_(group, group)] = 0
        for one, other in self.apart:
            distances[np.ix_(self.groups[one], self.groups[other])] = _APART
            distances[np.ix_(self.groups[other], self.groups[one])] = _APART
        return distances
