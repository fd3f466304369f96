"""Mending a map after one more answer, for many answers in turn.

The result is that of :func:`greedy_map` started from the map. But an edge is tried again only if it has to be. A few
needs that fall apart without it are its witnesses: any stand-in must cross all their cuts. That stays true until a new
edge crosses one of them.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from framekit.core.bits import members
from framekit.maps.connectivity import Demands, Edge, Need, pieces
from framekit.maps.strength import jaccard
from framekit.maps.swaps import Graph, Rows, Sides, narrowed, strongest


class Mender:
    """Takes a valid map, the ``answers`` and the lexemes' ``needs`` that follow from them."""

    def __init__(self, answers: np.ndarray, needs: Sequence[Need], edges: list[Edge]) -> None:
        self._needs, self._yes, size = needs, (answers == 1).astype(float), answers.shape[1]
        self._both, self._strength = self._yes.T @ self._yes, jaccard(answers).tolist()
        # A pair that no lexeme has is too weak to be chosen.
        self._graph = Graph(demands := Demands(needs, size), edges, allowed=np.ones((size, size), dtype=bool))
        counts = Counter(needs)
        self._alone = {need: 1 << at for at, need in enumerate(self._graph.needs) if counts[need] == 1}
        self._witnesses = {edge: self._witnessed(edge) for edge in edges}
        self._sides = {edge: _crossing(own) for edge, own in self._witnesses.items()}
        self._settled = {edge for edge in edges if self._is_settled(edge)}
        #: For each frame, the witnesses that cut it off.
        self._cutting = [set[tuple[Edge, Need, int]]() for _ in range(size)]
        for edge in self._settled:
            for need, side in self._witnesses[edge]:
                for frame in members(side):
                    self._cutting[frame].add((edge, need, side))
        stable = Graph(demands, edges).improved(self._strength, settled=self._settled) == sorted(edges)
        self._stable = sorted(edges) if stable else None
        self._disturbed, self._rivals = cache(self._crossed_by), cache(self._rivals_at)

    def breaks(self, row: int, column: int, answer: bool) -> int:
        """Return how many edges an answer would force into the map as it stands."""
        return len(pieces(self._answered(row, column, answer), self._graph.neighbours)[1:])

    def mended(self, row: int, column: int, answer: bool) -> list[Edge]:
        """Return the map that is reached by completing, pruning and swapping once an unknown cell has this answer."""
        if not answer and self._stable and not self.breaks(row, column, answer):
            return self._stable  # a no only takes stand-ins away
        old, need = self._needs[row], self._answered(row, column, answer)
        graph, strength = self._graph.demanding(need, lifted=self._alone.get(old, 0)), self._strength
        settled, widened = self._settled.copy(), old if need.within & ~old.within else None
        disturbed = partial(self._disturbed, widened, 1 << column if widened else 0)
        if answer:
            strength = self._strength_with(row, column)
            for edge, rivals in self._rivals(column, widened):
                if rivals < 0 or strongest([(column, rivals)], strength, edge) != edge:
                    settled.discard(edge)
        while (parts := pieces(need, graph.neighbours))[1:]:
            graph.add(edge := _strongest_between(parts, strength))
            settled -= disturbed(edge)
        return graph.improved(strength, settled=settled, disturbed=disturbed)

    def _answered(self, row: int, column: int, answer: bool) -> Need:
        (own, within), frame = self._needs[row], 1 << column
        return Need(own | frame, within | frame) if answer else Need(own, within & ~frame)

    def _strength_with(self, row: int, column: int) -> Rows:
        """Return the Jaccard indices after a yes, which changes those of its frame alone."""
        both = self._both[column] + self._yes[row]
        changed = (both / np.maximum(self._both.diagonal() + (self._both[column, column] + 1) - both, 1)).tolist()
        strength = [own.copy() for own in self._strength]
        for own, value in zip(strength, changed, strict=True):
            own[column] = value
        strength[column] = changed
        return strength

    def _witnessed(self, edge: Edge) -> list[tuple[Need, int]]:
        """Return the needs that narrow down an edge's stand-ins, each with the frames that it has cut off."""
        found: list[tuple[Need, int]] = []
        sides: list[Sides] | None = None
        for first, side, sharing in self._graph.splits(edge):
            for need in (self._graph.needs[at] for at in (first, *members(sharing))):
                if need.frames & side and need.frames & ~side:
                    before, sides = sides, narrowed(sides, need.within & side, need.within & ~side)
                    found += [(need, side & need.within)] * (sides != before)
        return found

    def _is_settled(self, edge: Edge) -> bool:
        fans = [(start, far) for near, far in self._sides[edge] for start in members(near)]
        return bool(fans) and strongest(fans, self._strength, edge) == edge

    def _crossed_by(self, widened: Need | None, frame: int, new: Edge) -> set[Edge]:
        ends = 1 << new[0] | 1 << new[1]
        return {
            edge
            for edge, need, side in self._cutting[new[0]] ^ self._cutting[new[1]]
            if not ends & ~(need.within | frame if need == widened else need.within)
        }

    def _rivals_at(self, column: int, widened: Need | None) -> list[tuple[Edge, int]]:
        """Return the edges that a pair with this frame may stand in for, with the other ends of those pairs.

        These are -1 for an edge that is in doubt anyway. The frame is new to the paths of the need ``widened``.
        """
        found, frame, around = [], 1 << column, self._graph.neighbours[column]
        for edge in self._settled:
            witnesses, sides = self._witnesses[edge], self._sides[edge]
            if cut := widened and next((side for need, side in witnesses if need == widened), 0):
                sides = _crossing(witnesses, widened, frame)
            if column in edge or (cut and cut & around):
                found.append((edge, -1))
            else:
                found += [(edge, far if near & frame else near) for near, far in sides if (near | far) & frame]
        return found


def _crossing(witnesses: list[tuple[Need, int]], widened: Need | None = None, frame: int = 0) -> list[Sides]:
    """Return the pairs of frames that cross the cuts of all witnesses."""
    sides = None
    for need, side in witnesses:
        sides = narrowed(sides, side, (need.within | frame if need == widened else need.within) & ~side)
    return sides or []


def _strongest_between(parts: list[int], strength: Rows) -> Edge:
    *smaller, _ = parts = sorted(parts, key=int.bit_count)
    pairs = [
        (-strength[one][other], (one, other) if one < other else (other, one))
        for at, part in enumerate(smaller)
        for one in members(part)
        for other in members(sum(parts[at + 1 :]))
    ]
    return min(pairs)[1]
