"""A graph on a grid, as hand-made semantic maps are: short edges, few crossings, and none through a box."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

# Columns are half a box apart, so that rows can be staggered. A box reaches this far from its middle, in those units.
_REACH = (0.92, 0.4)
_CROSSING, _THROUGH_BOX, _OFF_AXIS, _OFF_CENTRE = 12.0, 40.0, 0.25, 0.04
_TAKEN = 1e6
_HOTTEST, _COLDEST = 10.0, 0.15
# The effort is counted in moves, not seconds, so that the picture is the same on every machine.
_MOVES_A_PART, _FEWEST_MOVES, _MOST_MOVES, _MOST_TRIED = 24, 2400, 8000, 16  # a part is a node or an edge
# Pairs of edges, of which a tangled map has very many: for each node, at least, and at most.
_COMPARED_A_NODE, _FEWEST_COMPARED, _MOST_COMPARED = 8000, 330_000, 2_000_000
_NOISE = 1 << 13  # random numbers, of which each move takes a stretch
# What a node must gain to leave the place where a reader last saw it.
_WORTH_MOVING = 0.7


def grid_layout(
    size: int,
    edges: Sequence[tuple[int, int]],
    columns: int,
    *,
    seed: int = 0,
    near: Mapping[int, tuple[float, float]] | None = None,
    most_rows: int | None = None,
) -> np.ndarray:
    """Return each node's (half-column, row), from 0. Nodes of one row are at least two half-columns apart.

    ``near`` gives the places that nodes had before. If most have one, that layout is only mended.
    """
    width, rows = 2 * columns - 1, max(2, min(int(np.ceil(2 * size / columns)), most_rows or 2 * size))
    if near and 2 * len(near) > size:
        best = _mended(size, edges, near, width, rows)
    else:
        chance, starts = np.random.default_rng(seed), 4 if size <= 24 else 2 if size <= 60 else 1
        moves = min(max(_MOVES_A_PART * (size + len(edges)), _FEWEST_MOVES), _MOST_MOVES, 260 * size) // starts
        steps, compared = _steps(size, edges), min(max(_COMPARED_A_NODE * size, _FEWEST_COMPARED), _MOST_COMPARED)
        boards = [_Board(_spread(steps, width, rows, chance), edges, width, rows) for _ in range(starts)]
        noise = np.log(chance.standard_exponential(_NOISE + width * rows))
        for board in boards:
            for move, first in enumerate(chance.integers(_NOISE, size=moves).tolist()):
                if (done := max(move / moves, starts * board.compared / compared)) >= 1:
                    break
                board.move(move % size, (_COLDEST + _HOTTEST * (1 - done) ** 2) * noise[first : first + width * rows])
        best = min(boards, key=_Board.cost)
    places = np.array(best.places, dtype=float)
    places[:, 0] -= places[:, 0].min()
    places[:, 1] = np.unique(places[:, 1], return_inverse=True)[1]
    return places


class _Board:
    """Nodes on a grid. A cell's number is ``y * width + x``, and a set of cells is the bits of an integer."""

    def __init__(self, places: list[tuple[int, int]], edges: Sequence[tuple[int, int]], width: int, rows: int) -> None:
        self.places, self._width, self.compared = places, width, 0
        #: For each node, its edges' numbers and other ends.
        self._edges: list[list[tuple[int, int]]] = [[] for _ in places]
        for edge, (one, other) in enumerate(edges):
            self._edges[one].append((edge, other))
            self._edges[other].append((edge, one))
        #: For each node, the set of edges that do not end in it.
        self._foreign = [~sum(1 << edge for edge, _ in own) for own in self._edges]
        x, y = np.meshgrid(np.arange(1 - width, width), np.arange(1 - rows, rows))
        lengths = np.hypot(0.55 * x, y) ** 1.5 + _OFF_AXIS * (x * y != 0)
        self._lengths = cache(lambda x, y: lengths[rows - 1 - y :, width - 1 - x :][:rows, :width].ravel())
        x, y = np.meshgrid(np.arange(width), np.arange(rows))
        #: What a node would pay in each cell before its own edges count.
        self._rent = _OFF_CENTRE * np.hypot((x - (width - 1) / 2) / 2, y - (rows - 1) / 2).ravel()
        self._rents: Any = self._rent.data  # the same, and far quicker for one cell
        #: For the square to the lower right of each cell, the set of edges that touch it.
        self._touching = [0] * (width * rows)
        self._boxes, self._lines = 0, [(0, 0, 0, 0)] * len(edges)
        for node in range(len(places)):
            self._put(node, 1, [(edge, other) for edge, other in self._edges[node] if other < node])

    def move(self, node: int, least: np.ndarray) -> None:
        """Move a node to the cell where it costs least, with a bias added. That array is used up."""
        edges, width = self._edges[node], self._width
        self._put(node, -1, edges)
        ends = [(*self.places[other], self._foreign[other]) for _, other in edges]
        least += self._rent
        for u, v, _ in ends:
            least += self._lengths(u, v)
        # Crossings only add to that, so most cells need not be looked at.
        best, chosen = np.inf, self.places[node]
        home = chosen[1] * width + chosen[0]
        for left in range(_MOST_TRIED, -1, -1):
            cell = int(least.argmin()) if left else home
            if (cost := (bare := least.item(cell))) >= best:
                break
            least[cell], (y, x) = np.inf, divmod(cell, width)
            for u, v, foreign in ends:
                if (cost := cost + self._obstacles(x, y, u, v, foreign, best - cost)) >= best:
                    break
            else:
                best, chosen = cost, (x, y)
                if cost == bare:
                    break
        self.places[node] = chosen
        self._put(node, 1, edges)

    def cost(self) -> float:
        return sum(self._lengths(u, v)[y * self._width + x] + self._obstacles(x, y, u, v) for x, y, u, v in self._lines)

    def _put(self, node: int, sign: int, edges: list[tuple[int, int]]) -> None:
        """Put a node and some of its edges on the board, or with a ``sign`` of -1 take them off."""
        (x, y), width, rent, touching = self.places[node], self._width, self._rents, self._touching
        cell, taken = y * width + x, sign * _TAKEN
        self._boxes ^= 1 << cell
        for near in range(cell - (x > 0), cell + 1 + (x + 1 < width)):
            rent[near] += taken
        for edge, other in edges:
            u, v = self.places[other]
            self._lines[edge] = x, y, u, v
            squares, passed, _, _ = _line(u - x, v - y, width)
            for offset in squares:
                touching[cell + offset] ^= 1 << edge
            for offset in passed:
                rent[cell + offset] += sign * _THROUGH_BOX

    def _obstacles(self, x: int, y: int, u: int, v: int, among: int = -1, enough: float = np.inf) -> float:
        """Return the cost of the boxes in an edge's way and of the edges ``among`` some, until it is ``enough``."""
        cell, dx, dy, near, touching = y * self._width + x, u - x, v - y, 0, self._touching
        squares, _, corner, passed = _line(dx, dy, self._width)
        cost = _THROUGH_BOX * (passed << cell + corner & self._boxes).bit_count()
        for offset in squares:
            near |= touching[cell + offset]
        self.compared += 3 + near.bit_count()
        near &= among
        while near and cost <= enough:
            near ^= 1 << (edge := near.bit_length() - 1)
            a, b, c, d = self._lines[edge]
            if (dx * (b - y) - dy * (a - x)) * (dx * (d - y) - dy * (c - x)) < 0 and (
                (c - a) * (y - b) - (d - b) * (x - a)
            ) * ((c - a) * (v - b) - (d - b) * (u - a)) < 0:
                cost += _CROSSING
        return cost


@cache
def _line(dx: int, dy: int, width: int) -> tuple[list[int], list[int], int, int]:
    """Return the squares that an edge touches, and the cells whose boxes it meets, counted from its start.

    Those cells also come as a set, counted from the top left corner, which precedes it.
    """
    across, down, left, top = abs(dx), abs(dy), min(dx, 0), min(dy, 0)
    squares = [
        v * width + u
        for v in range(top, top + max(down, 1))
        for u in range(left, left + max(across, 1))
        if abs(dx * (2 * v + 1) - dy * (2 * u + 1)) <= across + down
    ]
    passed = [
        v * width + u
        for v in range(top, top + down + 1)
        for u in range(left, left + across + 1)
        if abs(dx * v - dy * u) < across * _REACH[1] + down * _REACH[0] and (u, v) not in ((0, 0), (dx, dy))
    ]
    corner = top * width + left
    return squares, passed, corner, sum(1 << cell - corner for cell in passed)


def _steps(size: int, edges: Sequence[tuple[int, int]]) -> np.ndarray:
    """Return the lengths of the shortest paths. Nodes with none are a step further apart than any others."""
    steps = np.where(np.eye(size), 0, np.inf)
    for one, other in edges:
        steps[one, other] = steps[other, one] = 1
    for via in range(size):
        np.minimum(steps, steps[via] + steps[via, :, None], out=steps)
    return np.minimum(steps, steps[np.isfinite(steps)].max() + 1)


def _spread(steps: np.ndarray, width: int, rows: int, chance: np.random.Generator) -> list[tuple[int, int]]:
    """Start from a drawing whose distances follow the graph's (stress majorisation), snapped to whole columns."""
    weights = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)
    points = chance.normal(size=(len(steps), 2))
    for ties in (np.sign(weights), weights):  # equal weights first, which untangle the whole
        inverse = np.linalg.inv(np.diag(ties.sum(axis=1)) - ties + 1 / len(steps))
        for _ in range(40):
            pull = ties * steps / np.sqrt(sum((own - own[:, None]) ** 2 for own in points.T) + 1e-18)
            points = inverse @ (pull.sum(axis=1)[:, None] * points - pull @ points)
    extent = np.array([width - 1, rows - 1])
    points = points @ np.linalg.eigh(points.T @ points)[1][:, :: -1 if extent[0] >= 2 * extent[1] else 1]
    points = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9) * extent
    cells = [(x, y) for y in range(rows) for x in range(0, width, 2)]
    away = (((points[:, None] - cells) * [0.5, 1]) ** 2).sum(axis=2)
    places = [(0, 0)] * len(points)
    for node in np.argsort(((points - extent / 2) ** 2).sum(axis=1), kind="stable"):
        places[node] = cells[cell := away[node].argmin()]
        away[:, cell] = np.inf
    return places


def _mended(
    size: int, edges: Sequence[tuple[int, int]], near: Mapping[int, tuple[float, float]], width: int, rows: int
) -> _Board:
    """Put new nodes below the rest, and move every node that has a clearly better place."""
    below = max(rows, *(int(row) + 1 for _, row in near.values()))
    new = (node for node in range(size) if node not in near)
    known = {node: (int(x), int(y)) for node, (x, y) in near.items()} | {n: (0, y) for y, n in enumerate(new, below)}
    places = [known[node] for node in range(size)]
    shape = max(rows, *(y + 1 for _, y in places)), max(width, *(x + 1 for x, _ in places))
    board, outside = _Board(places, edges, *shape[::-1]), np.full(shape, _TAKEN / 2)
    outside[:rows, :width] = 0
    for _ in range(4):
        before = list(places)
        for node, (x, y) in enumerate(places):
            if board.compared > _MOST_COMPARED and node in near:
                continue
            bias = outside.copy()
            bias[y, x] = -_WORTH_MOVING if node in near else bias[y, x]
            board.move(node, bias.ravel())
        if places == before:
            break
    return board
