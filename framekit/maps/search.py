"""The search for the smallest maps, and for what they have in common."""

import math
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from framekit.maps.connectivity import Demands, Edge
from framekit.maps.consensus import Walk
from framekit.maps.greedy import greedy_map
from framekit.maps.swaps import Graph
from framekit.maps.work import OutOfWorkError, Work

if TYPE_CHECKING:
    from framekit.maps.exact import Solver

# The steps that one of the user's seconds gives to each stage. Sampling and settling also get what is left over.
_PROVING, _SHRINKING, _SAMPLING, _SETTLING, _POLISHING = 35_000, 13_000, 8_000, 5_000, 6_000
# A table of more cells than usual gets more steps: up to so many times as many, and for the walk thrice that.
_USUAL, _MOST_SCALE = 2_000, 4
_SWEEPS = 300
_FEWEST_SWEEPS = 10  # that shares can be told from
_POLISHED = 10  # maps that are improved, of which the best is shown


class Smallest(NamedTuple):
    """A walk among the smallest maps found. No map has fewer edges than ``bound``, and none as small lacks an edge
    that is ``necessary``."""

    walk: Walk
    bound: int
    necessary: set[Edge]

    def shares(self) -> np.ndarray | None:
        return self.walk.shares() if self.walk.sweeps >= _FEWEST_SWEEPS else None

    def best(self, preference: np.ndarray, seconds: float) -> list[Edge]:
        """Return the map whose edges are most preferred, among those met and those that swaps lead to from them."""
        rows, work = preference.tolist(), Work(seconds * _POLISHING)

        def rank(edges: list[Edge]) -> tuple[int, float, list[Edge]]:
            return len(edges), -round(sum(rows[one][other] for one, other in edges), 9), edges

        met = sorted(self.walk.maps, key=rank)[:_POLISHED]
        polished = [Graph(self.walk.demands, edges, work).improved(rows) for edges in met if work.left > 0]
        self.walk.go_to(best := min(polished or met, key=rank))
        return best


def smallest_maps(demands: Demands, strength: np.ndarray, seconds: float) -> Smallest:
    sweeps = int(_SWEEPS * min(max(seconds / 30, 1), 100))
    # Branching grows exponentially with the gap that it must close, so it is not begun where it could not end.
    widest = math.log2(1 + seconds / 4)
    scale = max(demands.own.size / _USUAL, 1)
    seconds, walking_seconds = seconds * min(scale, _MOST_SCALE), seconds * min(scale, 3 * _MOST_SCALE)
    walk, walking = Walk(demands, greedy_map(demands, strength)), Work(walking_seconds * _SHRINKING)
    proving = Work(seconds * _PROVING)

    @cache
    def solver() -> "Solver":
        """Many tables need none."""
        from framekit.maps.exact import Solver

        return Solver(demands, strength, len(walk.edges), proving)

    walk.run(sweeps, walking, until=(bound := demands.fewest()))
    # Among maps with no cycle, the shares are steady much sooner.
    spared = max(walking.left, 0) / (1 if bound < len(walk.edges) else 3)
    sampling = Work(spared + walking_seconds * _SAMPLING)
    cyclic = demands.fewest_with_cycle() if bound < len(walk.edges) else 0
    # Where edges are in doubt the solver is asked even so, as the cuts that it finds now help to settle them.
    if bound < len(walk.edges) and (cyclic < len(walk.edges) or walk.constant - demands.forced):
        if (fractions := solver().raise_bound(len(walk.edges), len(walk.edges) - 1 - 2 * widest)) is not None:
            halves = [(one, other) for one, other in np.argwhere(np.triu(fractions) > 0.5).tolist()]
            if len(rounded := greedy_map(demands, fractions, halves)) < len(walk.edges):
                walk.go_to(rounded)
        _close_gap(walk, solver(), widest)
        bound = solver().bound
    bound = max(bound, cyclic)
    walk.run(max(sweeps - walk.sweeps, 0), sampling)
    necessary = walk.constant & demands.forced
    if bound == len(walk.edges):
        proving.left = max(proving.left, 0) + seconds * _SETTLING
        with suppress(OutOfWorkError):
            while doubted := walk.constant - necessary:
                if other := solver().find(len(walk.edges), without=min(doubted)):
                    walk.go_to(other)
                    walk.run(1 + walk.sweeps // 10, proving)
                else:
                    necessary.add(min(doubted))
    return Smallest(walk, bound, necessary)


def _close_gap(walk: Walk, solver: "Solver", widest: float) -> None:
    """Find smaller maps until there is none. Each search may spend as much, so no proof hangs on the walk's luck."""
    work, spent = solver.work, 0.0
    budget = work.left
    with suppress(OutOfWorkError):
        while len(walk.edges) - 1 - solver.least < widest:
            if not (smaller := solver.find(len(walk.edges) - 1)):
                solver.bound = len(walk.edges)
                break
            walk.go_to(smaller)
            spent, work.left = spent + budget - work.left, budget
    work.spend(spent)
