"""A random walk among the smallest maps known, which tells how many of them have each edge.

The walk may stay among maps of one kind, which makes shares too high. Only a necessary edge is proved.
"""

import random
from collections import defaultdict

import numpy as np

from framekit.maps.connectivity import Demands, Edge, unpacked
from framekit.maps.swaps import Fan, Graph
from framekit.maps.work import Work

_DETOURS = 8  # one sweep in so many starts with an edge too many
_DETOUR = 2  # sweeps within which it must lose one


class Walk:
    """Visits the maps of one size, in the long run equally often. On meeting a smaller map, it starts afresh there."""

    def __init__(self, demands: Demands, edges: list[Edge]) -> None:
        self.demands, self._chance = demands, random.Random(0).random
        self._pairs = np.argwhere(np.triu(demands.allowed, 1))
        self._restart(edges)

    def _restart(self, edges: list[Edge]) -> None:
        self.edges = sorted(edges)
        #: A map from the end of each sweep.
        self.maps = [self.edges]
        #: The edges that every map met so far has.
        self.constant = set(edges)
        self.sweeps = 0
        self._chances = defaultdict[Fan, float](float)

    def go_to(self, edges: list[Edge]) -> None:
        if len(edges) < len(self.edges):
            self._restart(edges)
        else:
            self._arrive(edges)

    def run(self, sweeps: int, work: Work, *, until: int = 0) -> None:
        """Walk until so many more sweeps have met no smaller map, the map has ``until`` edges, or work runs out."""
        graph, goal = Graph(self.demands, self.edges, work), self.sweeps + sweeps
        while self.sweeps < goal and work.left > 0 and len(self.edges) > until:
            if self.sweeps % _DETOURS == _DETOURS - 1:
                graph = self._detour(graph)
            for at in reversed(range(len(graph.edges))):
                edge = graph.edges[at]
                fans, options = self._step(graph, at)
                # Counting all the options of a step, and not only the one taken, makes the shares far steadier.
                for fan in fans:
                    self._chances[fan] += 1 / options
                if options > 1:
                    self.constant.discard(edge)
            if len(graph.edges) < len(self.edges):
                self._restart(graph.edges)
                goal = sweeps
            else:
                self._arrive(graph.edges)
                self.sweeps += 1

    def shares(self) -> np.ndarray:
        """Return for each pair of frames the share of the maps that join it."""
        size, starts = self.demands.size, np.array([start for start, _ in self._chances], dtype=int)
        fans, ends = unpacked([ends for _, ends in self._chances], size).nonzero()
        chances = np.array(list(self._chances.values())) / self.sweeps
        shares = np.bincount(starts[fans] * size + ends, chances[fans], size * size).reshape(size, size)
        return shares + shares.T

    def _arrive(self, edges: list[Edge]) -> None:
        self.edges = sorted(edges)
        self.maps.append(self.edges)
        self.constant.intersection_update(edges)

    def _step(self, graph: Graph, at: int) -> tuple[list[Fan], int]:
        """Put any of an edge's options in its place, or drop it if it is spare. Return them, and their number."""
        if not (fans := graph.fans(graph.edges[at])):
            graph.replace(at, None)
            return [], 0
        options = sum([ends.bit_count() for _, ends in fans])
        if options > 1 and (chosen := _nth(fans, int(self._chance() * options))) != graph.edges[at]:
            graph.replace(at, chosen)
        return fans, options

    def _detour(self, graph: Graph) -> Graph:
        """Go by way of larger maps, to reach those that no single swaps lead to."""
        size = len(graph.edges)
        one, other = self._pairs[int(self._chance() * len(self._pairs))].tolist()
        if (one, other) in graph.edges:
            return graph
        graph.add((one, other))
        for _ in range(_DETOUR * (size + 1)):
            self._step(graph, int(self._chance() * (size + 1)))
            if len(graph.edges) == size:
                return graph
        return Graph(self.demands, self.edges, graph.work)


def _nth(fans: list[Fan], place: int) -> Edge:
    for start, ends in fans:
        if place < ends.bit_count():
            for _ in range(place):
                ends &= ends - 1
            end = (ends & -ends).bit_length() - 1
            return (start, end) if start < end else (end, start)
        place -= ends.bit_count()
    raise IndexError(place)
