"""Changing a valid map one edge at a time."""

from collections.abc import Iterable

import numpy as np

from framekit.maps.connectivity import Demands, Edge
from framekit.maps.work import Work


class Graph:
    """A map that satisfies the demands, or the set ``drawn`` of them. Edges may join the pairs that are ``allowed``."""

    def __init__(
        self,
        demands: Demands,
        edges: Iterable[Edge],
        work: Work | None = None,
        *,
        drawn: int = -1,
        allowed: np.ndarray | None = None,
    ) -> None:
        self.demands, self.drawn, self.work = demands, drawn, work or Work()
        self.allowed = (demands.allowed if allowed is None else allowed).tolist()
        self.edges = list(edges)
        self._neighbours: list[list[int]] = [[] for _ in range(demands.size)]
        self._step = 0.22 + len(demands.needs) / 12_000
        for edge in self.edges:
            self._link(edge)

    def add(self, edge: Edge) -> None:
        self.edges.append(edge)
        self._link(edge)

    def replace(self, at: int, instead: Edge | None) -> None:
        self._unlink(self.edges[at])
        self.edges[at : at + 1] = [instead] if instead else []
        if instead:
            self._link(instead)

    def options(self, edge: Edge) -> list[Edge] | None:
        """Return, in order, the edges that could stand in an edge's place, itself included; ``None`` if it is spare."""
        one, other = edge
        passers = self.demands.passers
        self.work.left -= 5
        if self.drawn < 0 and edge in self.demands.forced:
            return [edge]
        split = passers[one] & passers[other] & self.drawn
        self._unlink(edge)
        left, split = self._reached(one, other, split)
        right, split = self._reached(other, one, split)
        self._link(edge)
        if not split:
            return None
        # A new edge's ends lie on opposite sides in every need that falls apart.
        sides: dict[int, list[int]] = {}
        for frame in left.keys() | right.keys():
            if (side := left.get(frame, 0) & split) | right.get(frame, 0) & split == split:
                sides.setdefault(side, []).append(frame)
        found = [
            (start, end)
            for side, starts in sides.items()
            for end in sides.get(side ^ split, ())
            for start in starts
            if start < end and self.allowed[start][end]
        ]
        self.work.left -= 0.4 * (len(found) + len(left) + len(right))
        return sorted({edge, *found})

    def improve(self, strength: np.ndarray) -> bool:
        """Drop each edge that is spare, weakest first, or swap it for a stronger. Tell whether any changed."""
        changed, rows = False, strength.tolist()
        for edge in sorted(self.edges, key=lambda edge: (rows[edge[0]][edge[1]], edge)):
            options = self.options(edge)
            best = max([edge, *options], key=lambda edge: rows[edge[0]][edge[1]]) if options else None
            if best != edge:
                self.replace(self.edges.index(edge), best)
                changed = True
        return changed

    def improved(self, strength: np.ndarray) -> list[Edge]:
        while self.improve(strength) and self.work.left > 0:
            pass
        return sorted(self.edges)

    def _reached(self, start: int, goal: int, needs: int) -> tuple[dict[int, int], int]:
        """Search for many needs at once. Return for each frame the needs that reach it, and those needs that reach
        a frame of their own but not the goal."""
        neighbours, passers, owners = self._neighbours, self.demands.passers, self.demands.owners
        reached, waiting, owning, steps = {start: needs}, [(start, needs)], 0, 0
        for frame, arrived in waiting:
            if arrived := arrived & needs:
                owning |= arrived & owners[frame]
                steps += 2 + len(neighbours[frame])
                for near in neighbours[frame]:
                    if (fresh := arrived & passers[near]) and (fresh := fresh & ~(known := reached.get(near, 0))):
                        if near == goal:
                            needs &= ~fresh
                        else:
                            reached[near] = known | fresh
                            waiting.append((near, fresh))
        self.work.left -= self._step * steps
        return reached, needs & owning

    def _link(self, edge: Edge) -> None:
        self._neighbours[edge[0]].append(edge[1])
        self._neighbours[edge[1]].append(edge[0])

    def _unlink(self, edge: Edge) -> None:
        self._neighbours[edge[0]].remove(edge[1])
        self._neighbours[edge[1]].remove(edge[0])
