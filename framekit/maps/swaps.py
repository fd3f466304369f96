"""Changing a valid map one edge at a time."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from copy import copy

import numpy as np

from framekit.core.bits import members, pack
from framekit.maps.connectivity import Demands, Edge, Need, adjacency, reached, toggle
from framekit.maps.work import Work

#: Two sets of frames, which stand for the pairs with an end in each.
Sides = tuple[int, int]
#: A frame, and the set of frames that it may be joined to.
Fan = tuple[int, int]
#: The strength of each pair of frames.
Rows = Sequence[Sequence[float]]
_FEW_PAIRS = 64  # that are quicker to weigh than to narrow down further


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
        self.needs, self._passers, self._drawn = demands.needs, demands.passers, drawn
        self.work, self.edges = work or Work(), list(edges)
        self.neighbours = adjacency(self.edges, demands.size)
        self._alone, self._everything = demands.alone, (1 << demands.size) - 1
        self._allowed = pack(demands.allowed if allowed is None else allowed)
        # For each need, the frames that paths from its own reach, or 0 until that is asked. Those are watched.
        self._reach, self._watched = [own * (own == within) for own, within in self.needs], 0

    def demanding(self, need: Need, *, lifted: int = 0) -> "Graph":
        """Return a copy with one need more, and without the set ``lifted``. Edges must be added until that is met."""
        while 0 in self._reach:  # once for all copies
            self._watch(self._reach.index(0))
        other, new = copy(self), 1 << len(self.needs)
        other.needs, other._reach, other._drawn = [*self.needs, need], [*self._reach, 0], self._drawn & ~lifted
        other._passers = [some | new if need.within >> at & 1 else some for at, some in enumerate(self._passers)]
        other.edges, other.neighbours = list(self.edges), list(self.neighbours)
        return other

    def add(self, edge: Edge) -> None:
        self.edges.append(edge)
        self._join(*edge)

    def replace(self, at: int, instead: Edge | None) -> None:
        """Drop an edge that is spare, or swap it for one of its options."""
        gone = self.edges[at]
        self.edges[at : at + 1] = [instead] if instead else []
        if instead:
            self._join(*instead)
        self._part(*gone)

    def fans(self, edge: Edge, strength: Rows | None = None) -> list[Fan] | None:
        """Return the edges that could stand in an edge's place, itself among them; ``None`` if it is spare.

        With a ``strength``, it may come alone once no stronger is left.
        """
        sides: list[Sides] | None = None
        ends, rival, alone = 1 << edge[0] | 1 << edge[1], 0, [(edge[0], 1 << edge[1])]
        for first, side, sharing in self.splits(edge):
            joined, left = self._reach[first] or self._watch(first), sharing
            while left and joined != ends:
                left ^= 1 << (at := left.bit_length() - 1)
                if (own := self.needs[at][0]) & side and own & ~side:
                    joined &= self._reach[at] or self._watch(at)
            sides = narrowed(sides, joined & side, joined & ~side)
            near, far = sides[0]
            if near | far == ends and len(sides) == 1:
                return alone
            unrivalled = not sharing and not (rival & near and rival & far)
            if strength and unrivalled and near.bit_count() * far.bit_count() < _FEW_PAIRS:
                if (best := strongest(self._fanned(sides), strength, edge)) == edge:
                    return alone
                rival = 1 << best[0] | 1 << best[1]
        return self._fanned(sides) if sides else None

    def options(self, edge: Edge) -> list[Edge]:
        """Return the other edges that could stand in an edge's place."""
        pairs = ((min(start, end), max(start, end)) for start, ends in self.fans(edge) or () for end in members(ends))
        return sorted(pair for pair in pairs if pair != edge)

    def improved(
        self,
        strength: Rows,
        *,
        once: bool = False,
        settled: Set[Edge] = frozenset(),
        disturbed: Callable[[Edge], Set[Edge]] = lambda _: frozenset(),
    ) -> list[Edge]:
        """Drop each edge that is spare, weakest first, or swap it for a stronger: ``once``, or until none changes.

        The ``settled`` edges are passed over, until they are ``disturbed`` by a new one.
        """
        waiting = set(self.edges) - settled
        while waiting:
            turns, idle = sorted([(strength[edge[0]][edge[1]], edge) for edge in waiting]), set(self.edges) - waiting
            for turn in turns:
                edge = turn[1]
                best = strongest(fans, strength, edge) if (fans := self.fans(edge, strength)) else None
                if best != edge:
                    self.replace(self.edges.index(edge), best)
                    if best and not once:  # only a new edge can give the others a stand-in
                        settled = settled - disturbed(best)
                        waiting = set(self.edges) - settled
                        for woken in idle & waiting:
                            if (later := (strength[woken[0]][woken[1]], woken)) > turn:
                                insort(turns, later)  # its turn is still to come in this pass
                        idle -= waiting
                waiting.discard(best or edge)
            if once or self.work.left <= 0:
                break
        return sorted(self.edges)

    def splits(self, edge: Edge) -> Iterator[tuple[int, int, int]]:
        """Yield each need that would fall apart without an edge, the smallest first, and the frames cut off.

        If the edge is a bridge of the whole map, it cuts off the same frames for all. Then only the first need is
        yielded, and with it the set of the others that pass the edge.
        """
        (one, other), passers, needs, neighbours = edge, self._passers, self.needs, self.neighbours
        doubted, ones, others = passers[one] & passers[other] & self._drawn, 1 << one, 1 << other
        near, far, bridged = neighbours[one] ^ others, neighbours[other] ^ ones, 0
        if shared := near & far:
            for frame in members(shared):
                doubted &= ~passers[frame]
        elif not near or not far:
            bridged = others if near else ones
        elif 2 * len(self.edges) < 3 * len(neighbours):  # a map with more edges has few such bridges
            bridged = self._cut_off(one, other, self._everything)
        self.work.left -= 6 + shared.bit_count()
        while doubted:
            doubted ^= 1 << (at := doubted.bit_length() - 1)
            own, within = needs[at]
            if not (side := bridged):
                side = ones if not near & within else self._cut_off(one, other, within) if far & within else others
            if own & side and own & ~side:
                yield at, side, bridged and doubted
                if bridged:
                    return

    def _fanned(self, sides: list[Sides]) -> list[Fan]:
        fans, allowed = [], self._allowed
        for near, far in sides:
            if near.bit_count() > far.bit_count():
                near, far = far, near
            while near:
                near ^= 1 << (start := near.bit_length() - 1)
                fans.append((start, far & allowed[start]))
        self.work.left -= 3 + len(fans)
        return fans

    def _cut_off(self, one: int, other: int, within: int) -> int:
        """Return the smaller of the parts that an edge joins, or 0 if another way ``within`` some frames joins them."""
        neighbours, alone, steps = self.neighbours, self._alone, 2
        rest = within ^ alone[one] ^ alone[other]
        near, far = neighbours[one] & rest, neighbours[other] & rest
        # Both sides grow until they meet, or one is whole. Each keeps the frames that it has not reached.
        left, right = rest ^ near, rest ^ far
        while near and far and left | right == rest:
            fresh = neighbours[frame := near.bit_length() - 1] & left
            left, near = left ^ fresh, near ^ alone[frame] | fresh
            fresh = neighbours[frame := far.bit_length() - 1] & right
            right, far = right ^ fresh, far ^ alone[frame] | fresh
            steps += 1
        self.work.left -= steps
        return 0 if left | right != rest else rest ^ right | alone[other] if near else rest ^ left | alone[one]

    def _watch(self, at: int) -> int:
        own, within = self.needs[at]
        self._reach[at], self._watched = reached(own, within, self.neighbours), self._watched | 1 << at
        return self._reach[at]

    def _join(self, one: int, other: int) -> None:
        toggle(self.neighbours, (one, other))
        ends, watched = 1 << one | 1 << other, self._passers[one] & self._passers[other] & self._watched & self._drawn
        while watched:
            watched ^= 1 << (at := watched.bit_length() - 1)
            if 0 != (new := ends & ~self._reach[at]) != ends:
                self._reach[at] |= reached(new, self.needs[at][1] & ~self._reach[at], self.neighbours)

    def _part(self, one: int, other: int) -> None:
        toggle(self.neighbours, (one, other))
        watched = self._passers[one] & self._passers[other] & self._watched & self._drawn
        self.work.left -= 2 * watched.bit_count()  # and as many in joining
        near, far = self.neighbours[one] | 1 << one, self.neighbours[other] | 1 << other
        while watched:
            watched ^= 1 << (at := watched.bit_length() - 1)
            own, reach = self.needs[at][0], self._reach[at]
            if not (near & own and far & own) and reach >> one & 1 and (side := self._cut_off(one, other, reach)):
                self._reach[at] = side if side & own else reach ^ side


def narrowed(sides: list[Sides] | None, left: int, right: int) -> list[Sides]:
    """Keep, of some pairs of frames or of all, those with an end in ``left`` and the other in ``right``."""
    if sides is None:
        return [(left, right)]
    kept = []
    for near, far in sides:
        if near & left and far & right:
            kept.append((near & left, far & right))
        if near & right and far & left:
            kept.append((near & right, far & left))
    return kept


def strongest(fans: Iterable[Fan], strength: Rows, edge: Edge) -> Edge:
    """Return the first of the strongest pairs, unless ``edge`` is as strong."""
    best, most = edge, strength[edge[0]][edge[1]]
    for start, ends in fans:
        row = strength[start]
        while ends:
            ends ^= 1 << (end := ends.bit_length() - 1)
            if row[end] >= most:
                pair = (start, end) if start < end else (end, start)
                if row[end] > most or (best != edge and pair < best):
                    best, most = pair, row[end]
    return best
