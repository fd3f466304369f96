"""The fewest edges, by integer programming with connectivity cuts added as they are broken."""

import math
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, OptimizeResult, milp
from scipy.sparse import csr_array

from framekit.core.bits import members
from framekit.maps.connectivity import Edge, Need, adjacency, clock, colexified, greedy_map, pieces, wander

_STOPPED, _INFEASIBLE = 1, 2
_STEPS = 300  # swaps tried for each edge
_MOST_TO_PRESOLVE = 250_000  # coefficients; on more, presolving overruns any time limit by minutes
_PATIENCE = 10  # rounds of cuts that must together gain a hundredth of an edge


class Solution(NamedTuple):
    """The best map found. No map has fewer edges than ``bound``; if ``finished``, none as small is stronger."""

    edges: list[Edge]
    bound: int
    finished: bool


class Solver:
    """Keeps the cuts that it has learnt, so that later questions about the same needs are quick."""

    def __init__(self, needs: Sequence[Need], strength: np.ndarray) -> None:
        self.needs, self.strength, self.size = needs, strength, len(strength)
        self.started = time.monotonic(), clock()
        self.allowed = colexified(needs, self.size)
        self.pairs = np.argwhere(np.triu(self.allowed, 1))
        self.index = np.full((self.size, self.size), -1)
        self.index[tuple(self.pairs.T)] = self.index[tuple(self.pairs.T[::-1])] = range(len(self.pairs))
        self.cuts: dict[bytes, int] = {}  # columns, as int32, and how many of them a map must have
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
        bound = max(self.least, math.ceil(self._learn_cuts(cost, (clock() + deadline) / 2) / scale - 1e-6))
        best = self._smaller(best, bound, (clock() + 2 * deadline) / 3)
        while self.needs and (result := self._solve(cost, np.ones(len(cost)), len(best), deadline)):
            if result.mip_dual_bound is not None and math.isfinite(result.mip_dual_bound):
                bound = max(bound, math.ceil(result.mip_dual_bound / scale - 1e-6))
                self._require((1 << self.size) - 1, (1 << self.size) - 1, bound)
            if result.x is None:
                if result.status == _STOPPED:
                    continue
                break
            edges = self._edges(result.x)
            if self._connects(edges, deadline) and result.success:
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
            if result.x is not None and self._connects(edges := self._edges(result.x), deadline):
                return edges
        raise TimeoutError

    def _learn_cuts(self, cost: np.ndarray, deadline: float) -> float:
        """Solve with fractions of edges, which is far quicker, while that shows broken cuts. Return the least cost."""
        known, costs = 0, [0.0]
        while known < len(self.cuts) and self.needs:
            known = len(self.cuts)
            result = self._solve(cost, np.ones(len(cost)), len(cost), deadline, whole=False)
            if not result or not result.success:
                break
            costs.append(result.fun)
            if costs[_PATIENCE:] and costs[-1] - costs[-_PATIENCE] < cost.max() / 100:
                break
            self._separate(result.x, self.needs, deadline)
        return costs[-1]

    def _smaller(self, best: list[Edge], bound: int, deadline: float) -> list[Edge]:
        """Look for a smaller map, in case the exact search runs out of time."""
        for edges in wander(best, self.needs, self.allowed, _STEPS * (len(best) > bound), deadline):
            best = min(best, edges, key=len)
            if len(best) <= bound:
                break
        return greedy_map(self.needs, self.strength, best)

    def _solve(
        self, cost: np.ndarray, upper: np.ndarray, most: int, deadline: float, *, gap: float = 0, whole: bool = True
    ) -> OptimizeResult | None:
        columns, least = [np.frombuffer(cut, dtype=np.int32) for cut in self.cuts], list(self.cuts.values())
        starts = np.cumsum([0, *map(len, columns)])
        matrix = csr_array((np.ones(starts[-1]), np.concatenate(columns), starts), shape=(len(least), len(cost)))
        if (seconds := deadline - clock()) <= 0:
            return None
        constraints = [LinearConstraint(matrix, lb=least), LinearConstraint(np.ones(len(cost)), ub=most)]
        # The solver goes by the wall clock, which runs ahead of ours by as much as the machine is busy.
        load = (time.monotonic() - self.started[0] + 0.1) / (clock() - self.started[1] + 0.1)
        presolve = not whole or matrix.nnz <= _MOST_TO_PRESOLVE
        options = {"time_limit": seconds * max(load, 1), "mip_rel_gap": gap, "presolve": presolve}
        return milp(cost, constraints=constraints, integrality=int(whole), bounds=Bounds(0, upper), options=options)

    def _edges(self, chosen: np.ndarray) -> list[Edge]:
        return [(one, other) for one, other in self.pairs[chosen > 0.5].tolist()]

    def _connects(self, edges: list[Edge], deadline: float) -> bool:
        """Tell whether a map is valid. If not, add cuts that it breaks."""
        neighbours = adjacency(edges, self.size)
        broken = [need for need in self.needs if pieces(need, neighbours)[1:]]
        chosen = np.zeros(len(self.pairs))
        chosen[[self.index[edge] for edge in edges]] = 1
        self._separate(chosen, broken, deadline)
        return not broken

    def _separate(self, chosen: np.ndarray, needs: Sequence[Need], deadline: float) -> None:
        """Add cuts that a map, perhaps of fractions of edges, breaks: k parts need k - 1 edges between them."""
        weights = np.where(self.index >= 0, chosen[self.index] + 1e-6 * self.strength, 0)
        for need in needs:
            if clock() > deadline:
                return
            frames = list(members(need.within))
            inside = np.ix_(frames, frames)
            own = np.array([bool(need.frames >> frame & 1) for frame in frames])
            for parts in _thin_partitions(weights[inside], own):
                self._add_cut(self.index[inside][parts[:, None] < parts], len(np.unique(parts)) - 1)

    def _require(self, left: int, right: int, least: int) -> None:
        """Demand at least so many edges between two sets of frames."""
        self._add_cut(self.index[np.ix_(list(members(left)), list(members(right)))], least)

    def _add_cut(self, columns: np.ndarray, least: int) -> None:
        cut = np.unique(columns[columns >= 0]).astype(np.int32).tobytes()
        self.cuts[cut] = max(least, self.cuts.get(cut, 0))


def _thin_partitions(weights: np.ndarray, own: np.ndarray) -> list[np.ndarray]:
    """Return partitions, each part with one of a lexeme's ``own`` frames, that have too little weight between parts.

    Its unknown frames first join their closest parts, which costs nothing; then the closest parts merge in turn.
    """
    labels, weights, loose = np.arange(len(own)), weights + 1e-9, ~own
    np.fill_diagonal(weights, 0)
    found, worst, shortfall = [], [], 0.02
    for parts in range(len(own), 1, -1):
        if not loose.any() and (short := parts - 1 - weights.sum() / 2) > shortfall:
            worst, shortfall = [labels.copy()], short
        one, other = divmod(int((weights * loose[:, None] if loose.any() else weights).argmax()), len(own))
        if parts == 2 and not loose.any() and weights[one, other] < 0.98:
            found.append(labels.copy())
        weights[other] += weights[one]
        weights[:, other] += weights[:, one]
        weights[one] = weights[:, one] = weights[other, other] = 0
        labels[labels == one], loose[one] = other, False
    return found + worst
