"""The fewest edges, by integer programming with connectivity cuts added as they are broken."""

import math
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, OptimizeResult, milp
from scipy.sparse import csr_array

from framekit.maps.connectivity import Edge, Need, adjacency, colexified, greedy_map, pieces
from framekit.table.bits import members

_INFEASIBLE = 2
_SHAKES = 150


class Solution(NamedTuple):
    """The best map found. No map has fewer edges than ``bound``; if ``finished``, none as small is stronger."""

    edges: list[Edge]
    bound: int
    finished: bool


class Solver:
    """Keeps the cuts that it has learnt, so that later questions about the same needs are quick."""

    def __init__(self, needs: Sequence[Need], strength: np.ndarray) -> None:
        self.needs, self.strength, self.size = needs, strength, len(strength)
        self.allowed = colexified(needs, self.size)
        self.pairs = np.argwhere(np.triu(self.allowed, 1))
        self.index = np.full((self.size, self.size), -1)
        self.index[tuple(self.pairs.T)] = self.index[tuple(self.pairs.T[::-1])] = range(len(self.pairs))
        self.cuts: dict[tuple[int, ...], tuple[np.ndarray, int]] = {}
        groups: list[int] = []
        for need in needs:
            self._require(need.within, need.within, need.frames.bit_count() - 1)
            for frame in members(need.frames):
                self._require(1 << frame, need.within & ~(1 << frame), 1)
            touched = [group for group in groups if group & need.frames]
            groups = [group for group in groups if group not in touched] + [sum(touched) | need.frames]
        # Frames that lexemes chain together need at least a tree.
        self.least = sum(group.bit_count() - 1 for group in groups)
        self._require((1 << self.size) - 1, (1 << self.size) - 1, self.least)

    def minimum(self, deadline: float) -> Solution:
        """Return a map with the fewest edges and, among those, the greatest total strength."""
        best = greedy_map(self.needs, self.strength)
        # All the strength of a map together is worth less than one edge.
        scale = len(best) + 1
        cost = scale - self.strength[tuple(self.pairs.T)]
        bound = max(self.least, math.ceil(self._learn_cuts(cost, deadline) / scale - 1e-6))
        best = self._shaken(best, bound, (time.monotonic() + 2 * deadline) / 3)
        while self.needs and (result := self._solve(cost, np.ones(len(cost)), len(best), deadline)):
            if result.mip_dual_bound is not None and math.isfinite(result.mip_dual_bound):
                bound = max(bound, math.ceil(result.mip_dual_bound / scale - 1e-6))
                self._require((1 << self.size) - 1, (1 << self.size) - 1, bound)
            if result.x is None:
                break
            edges = self._edges(result.x)
            if self._connects(edges) and result.success:
                return Solution(edges, len(edges), finished=True)
            repaired = greedy_map(self.needs, self.strength, edges)
            best = min(best, repaired, key=lambda found: sum(cost[self.index[edge]] for edge in found))
        return Solution(best, min(bound, len(best)), finished=not self.needs)

    def avoiding(self, edge: Edge, most: int, deadline: float) -> list[Edge] | None:
        """Return a map of ``most`` edges without this one, or ``None`` if there is none. Raises ``TimeoutError``."""
        upper = np.ones(len(self.pairs))
        upper[self.index[edge]] = 0
        cost = most + 1 - self.strength[tuple(self.pairs.T)]
        while result := self._solve(cost, upper, most, deadline, gap=1):
            if result.status == _INFEASIBLE:
                return None
            if result.x is not None and self._connects(edges := self._edges(result.x)):
                return edges
        raise TimeoutError

    def _learn_cuts(self, cost: np.ndarray, deadline: float) -> float:
        """Solve with fractions of edges, which is far quicker, while that shows broken cuts. Return the least cost."""
        known, least = 0, 0.0
        while known < len(self.cuts) and self.needs:
            known = len(self.cuts)
            result = self._solve(cost, np.ones(len(cost)), len(cost), deadline, whole=False)
            if not result or not result.success:
                break
            least = result.fun
            for level in (0.01, 0.4, 0.6):
                self._connects(self._edges(result.x > level))
        return least

    def _shaken(self, best: list[Edge], bound: int, deadline: float) -> list[Edge]:
        """Look for a smaller map by tearing out edges and mending it, in case the exact search runs out of time."""
        chance = np.random.default_rng(0)
        for _ in range(_SHAKES):
            if len(best) <= bound or time.monotonic() > deadline:
                break
            noise = chance.random(self.strength.shape)
            kept = [edge for edge in best if chance.random() > 0.2]
            best = min(greedy_map(self.needs, (noise + noise.T) / 2, kept), best, key=len)
        return greedy_map(self.needs, self.strength, best)

    def _solve(
        self, cost: np.ndarray, upper: np.ndarray, most: int, deadline: float, *, gap: float = 0, whole: bool = True
    ) -> OptimizeResult | None:
        columns, least = zip(*self.cuts.values(), strict=True)
        starts = np.cumsum([0, *map(len, columns)])
        matrix = csr_array((np.ones(starts[-1]), np.concatenate(columns), starts), shape=(len(least), len(cost)))
        if (seconds := deadline - time.monotonic()) <= 0:
            return None
        constraints = [LinearConstraint(matrix, lb=least), LinearConstraint(np.ones(len(cost)), ub=most)]
        options = {"time_limit": seconds, "mip_rel_gap": gap}
        return milp(cost, constraints=constraints, integrality=int(whole), bounds=Bounds(0, upper), options=options)

    def _edges(self, chosen: np.ndarray) -> list[Edge]:
        return [(one, other) for one, other in self.pairs[chosen > 0.5].tolist()]

    def _connects(self, edges: list[Edge]) -> bool:
        """Tell whether a map is valid. If not, add the cuts that it breaks."""
        neighbours, valid = adjacency(edges, self.size), True
        for need in self.needs:
            if (parts := pieces(need, neighbours))[1:]:
                valid = False
                for piece in parts:
                    self._require(piece, need.within & ~piece, 1)
                self._require_partition(parts, need.within)
        return valid

    def _require(self, left: int, right: int, least: int) -> None:
        """Demand at least so many edges between two sets of frames."""
        key = min(left, right), max(left, right)
        if key not in self.cuts or self.cuts[key][1] < least:
            columns = np.unique(self.index[np.ix_(list(members(left)), list(members(right)))])
            self.cuts[key] = columns[columns >= 0].astype(np.int32), least

    def _require_partition(self, parts: list[int], within: int) -> None:
        """Joining k pieces takes k - 1 edges that leave a piece."""
        if len(parts) > 2:
            between = [self.cuts[min(part, within & ~part), max(part, within & ~part)][0] for part in parts]
            self.cuts[within, *sorted(parts)] = np.unique(np.concatenate(between)), len(parts) - 1
