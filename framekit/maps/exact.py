"""Proofs about the fewest edges, by branch and cut: linear programmes that gain a constraint when it is broken.

HiGHS solves them. Where the budget of work runs out, another release of it may stop at another map.
"""

import math
from collections.abc import Iterable
from contextlib import suppress

import highspy
import numpy as np

from framekit.maps.connectivity import Demands, Edge, adjacency, pieces
from framekit.maps.cuts import Partition, lone_frames, thin_partitions
from framekit.maps.work import OutOfWorkError, Work

_TILT = 0.05  # of an edge: what all the strength of a map is worth. It keeps the programme from wavering among ties
_PATIENCE = 6  # rounds of cuts that must together gain a hundredth of an edge
_TOLERANCE = 1e-4
_STATUS = highspy.HighsModelStatus


class Solver:
    """Keeps its cuts and its last solution, so that later questions about the same demands are quick."""

    def __init__(self, demands: Demands, strength: np.ndarray, size: int, work: Work) -> None:
        self.demands, self.strength, self.work = demands, strength, work
        self.pairs = np.argwhere(np.triu(demands.allowed, 1))
        self.columns = np.arange(len(self.pairs), dtype=np.int32)
        self.index = np.full((demands.size, demands.size), -1, dtype=np.int32)
        self.index[tuple(self.pairs.T)] = self.index[tuple(self.pairs.T[::-1])] = self.columns
        self.cost = 1 - _TILT / (size + 1) * strength[tuple(self.pairs.T)]
        self.cuts: list[tuple[bytes, int]] = []  # columns, and how many of them a map must have
        self.programme = highspy.Highs()
        self.programme.setOptionValue("output_flag", False)
        self.programme.setOptionValue("presolve", "off")
        self.programme.setOptionValue("solver", "simplex")
        self.programme.addVars(len(self.cost), np.zeros(len(self.cost)), np.ones(len(self.cost)))
        self.programme.changeColsCost(len(self.cost), self.columns, self.cost)
        #: No map has fewer edges. ``least`` is the same bound before it is rounded up.
        self.bound = demands.fewest()
        self.least = float(self.bound)

    def raise_bound(self, size: int, useful: float) -> np.ndarray | None:
        """Bound the size of a map by fractions of edges. Return them, unless they show ``size`` to be the least.

        It ends early if the bound rises too slowly to become ``useful``.
        """
        if self.bound < size:
            with suppress(OutOfWorkError):
                self._start()
                lower, upper = np.zeros(len(self.cost)), np.ones(len(self.cost))
                chosen = self._relaxed(lower, upper, size - 1, root=True, useful=useful)
                return None if chosen is None else self._weights(chosen)
        return None

    def find(self, most: int, *, without: Edge | None = None) -> list[Edge] | None:
        """Return a map of at most so many edges, or ``None`` if there is none. Raises :class:`OutOfWorkError`."""
        if most < self.bound:
            return None
        if not self.cuts:
            self._start()
        waiting = [(np.zeros(len(self.cost)), 1.0 * (self.columns != (self.index[without] if without else -1)))]
        budget, visited = self.work.left, 0
        while waiting:
            # There is no proof to be had if one visit to each open branch would cost more than is left.
            if not without and visited and len(waiting) * (budget - self.work.left) > visited * self.work.left:
                raise OutOfWorkError
            (lower, upper), visited = waiting.pop(), visited + 1
            if (chosen := self._relaxed(lower, upper, most)) is None:
                continue
            doubt = np.minimum(chosen, 1 - chosen)
            if doubt.max() < _TOLERANCE:
                return self._edges(chosen)
            column = self._branch(doubt)
            taken, barred = lower.copy(), upper.copy()
            taken[column], barred[column] = 1, 0
            waiting += [(lower, barred), (taken, upper)]
        return None

    def _start(self) -> None:
        """Demand a tree's worth of edges within each lexeme."""
        if not self.work.spend(50 * len(self.demands.needs)):
            raise OutOfWorkError
        trees = [
            (self._between(frames := np.flatnonzero(within), frames), int(own.sum()) - 1)
            for own, within in zip(self.demands.own, self.demands.within, strict=True)
        ]
        self._add([(self.columns.tobytes(), self.bound), *trees])

    def _branch(self, doubt: np.ndarray) -> int:
        """Decide first the doubtful edge that most lexemes could use."""
        open_ = np.flatnonzero(doubt >= _TOLERANCE)
        one, other = self.pairs[open_].T
        users = (self.demands.within[:, one] & self.demands.within[:, other]).sum(axis=0)
        return int(open_[(doubt[open_] * users).round(6).argmax()])

    def _relaxed(
        self, lower: np.ndarray, upper: np.ndarray, most: int, *, root: bool = False, useful: float = 0
    ) -> np.ndarray | None:
        """Return the cheapest fractions of edges between the limits, or ``None`` if they exceed ``most``.

        If the fractions are whole, they are a valid map.
        """
        self.programme.changeColsBounds(len(self.cost), self.columns, lower, upper)
        costs, lefts = list[float](), list[float]()
        while True:
            if (cost := self._solve(root)) > most + _TOLERANCE:
                return None
            solution = self.programme.getSolution()
            chosen = np.array(solution.col_value).round(7)
            costs.append(cost)
            lefts.append(self.work.left)
            if np.minimum(chosen, 1 - chosen).max() < _TOLERANCE:
                neighbours = adjacency(self._edges(chosen), self.demands.size)
                if not any(pieces(need, neighbours)[1:] for need in self.demands.needs):
                    return chosen if chosen.sum() < most + 0.5 else None
            elif _stalled(costs, lefts, useful) if root else costs[1:]:
                break
            self._forget(np.array(solution.row_value))
            if not self._separate(chosen):
                break
        return chosen

    def _solve(self, root: bool) -> float:
        entries = self.programme.getNumNz()
        step = 15 + (len(self.cuts) + len(self.cost)) / 60 + entries / 600 + len(self.cuts) ** 2 / 5000
        if not self.work.spend(400 + entries / 25 + len(self.cost) / 3):
            raise OutOfWorkError
        self.programme.setOptionValue("simplex_iteration_limit", int(min(self.work.left / step, 1e9)) + 1)
        self.programme.run()
        status, info = self.programme.getModelStatus(), self.programme.getInfo()
        self.work.spend(step * info.simplex_iteration_count)
        if status == _STATUS.kInfeasible:
            return math.inf
        if root:
            self.least = max(self.least, self._priced())
            self.bound = math.ceil(self.least - _TOLERANCE)
        if status != _STATUS.kOptimal:
            raise OutOfWorkError
        return float(info.objective_function_value)

    def _priced(self) -> float:
        """Return the least cost that the cuts' prices prove, which holds even if the programme is not yet solved."""
        left, proved = self.cost.copy(), 0.0
        for (columns, least), price in zip(self.cuts, self.programme.getSolution().row_dual, strict=False):
            if price > 0:
                left[np.frombuffer(columns, np.int32)] -= price
                proved += price * least
        return proved + float(np.minimum(left, 0).sum())

    def _separate(self, chosen: np.ndarray) -> bool:
        """Add cuts that the fractions break, and tell whether there are any."""
        demands, weights = self.demands, self._weights(chosen)
        found: list[Partition] = list(lone_frames(demands, weights))
        sizes = demands.within.sum(axis=1)
        by_size = np.argsort(sizes, kind="stable")
        for start in range(0, len(by_size), 64):
            needs = by_size[start : start + 64]
            width = int(sizes[needs[-1]])
            if not self.work.spend(width * (70 + len(needs) * width * (width + 30) / 1500)):
                raise OutOfWorkError
            found += thin_partitions(demands, needs, weights)
        self.work.spend(40 * len(found))
        return self._add((self._between(frames, parts), len(set(parts.tolist())) - 1) for frames, parts in found)

    def _weights(self, chosen: np.ndarray) -> np.ndarray:
        return np.where(self.index >= 0, chosen[self.index] + 1e-6 * self.strength, 0)

    def _between(self, frames: np.ndarray, parts: np.ndarray) -> bytes:
        columns = self.index[frames[:, None], frames][parts[:, None] < parts]
        return np.sort(columns[columns >= 0]).tobytes()

    def _add(self, cuts: Iterable[tuple[bytes, int]]) -> bool:
        known = set(self.cuts)
        if new := [cut for cut in dict.fromkeys(cuts) if cut not in known]:
            columns = np.frombuffer(b"".join(cut for cut, _ in new), np.int32)
            starts = np.cumsum([0, *(len(cut) // 4 for cut, _ in new[:-1])], dtype=np.int32)
            least, most = np.array([least for _, least in new], dtype=float), np.full(len(new), np.inf)
            self.programme.addRows(len(new), least, most, len(columns), starts, columns, np.ones(len(columns)))
            self.cuts += new
        return bool(new)

    def _forget(self, met: np.ndarray) -> None:
        """Drop the cuts that are amply met, once they are most of the programme."""
        idle = met > np.array([least for _, least in self.cuts]) + 0.1
        if idle.sum() > max(200, len(idle) / 2):
            self.programme.deleteRows(int(idle.sum()), np.flatnonzero(idle).astype(np.int32))
            self.cuts = [cut for cut, gone in zip(self.cuts, idle, strict=True) if not gone]

    def _edges(self, chosen: np.ndarray) -> list[Edge]:
        return [(one, other) for one, other in self.pairs[chosen > 0.5].tolist()]


def _stalled(costs: list[float], lefts: list[float], useful: float) -> bool:
    """Tell from each round's cost, and the work then left, whether more rounds of cuts are in vain."""
    if costs[_PATIENCE:] and costs[-1] - costs[-_PATIENCE] < 0.01:
        return True
    # Once the cost has begun to rise it tends to slow down, so the last two rounds show the best pace to hope for.
    rising = len(costs) > 2 and costs[-3] > costs[0] + 0.1
    return rising and (costs[-1] - costs[-3]) * lefts[-1] < (useful - costs[-1]) * (lefts[-3] - lefts[-1])
