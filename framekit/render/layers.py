"""Layered layout of an order (Sugiyama, Tagawa and Toda 1981), kept within a given width."""

import random
from collections.abc import Sequence
from itertools import accumulate, pairwise, starmap
from operator import le, sub

import numpy as np

from framekit.render.routes import APART, Gap, Point, pull_taut, rising, without_turns

_GAP, _LANE = 10.0, 4.0  # between two nodes, and beside an edge that passes through a layer
_WORTH_A_CROSSING = 40.0  # points of needless way


class Layers:
    """Boxes of the given sizes, each below those that cover it. The numbers after the last box are edges' bends."""

    def __init__(self, sizes: Sequence[Point], covers: Sequence[tuple[int, int]], width: float) -> None:
        self.sizes, self.covers, self.width = list(sizes), covers, width
        self.boxes = len(sizes)
        self.level = self._levels()
        self._link()

    def _link(self) -> None:
        """Give each edge a bend in every layer that it passes, and each layer its band of heights."""
        covers = self.covers
        self.level, self.sizes = self.level[: self.boxes], self.sizes[: self.boxes]
        self.layers: list[list[int]] = [[] for _ in range(max(self.level) + 1)]
        self.chains = []
        for upper, lower in covers:
            passed = range(self.level[upper] + 1, self.level[lower])
            self.chains.append([upper, *range(len(self.level), len(self.level) + len(passed)), lower])
            self.level += passed
            self.sizes += [(0, 0)] * len(passed)
        self.above: list[list[int]] = [[] for _ in self.level]
        self.below: list[list[int]] = [[] for _ in self.level]
        for upper, lower in (step for chain in self.chains for step in pairwise(chain)):
            self.above[lower].append(upper)
            self.below[upper].append(lower)
        for node, level in enumerate(self.level):
            self.layers[level].append(node)
        self.bands, self.height = [], 0.0
        for layer in self.layers:
            self.bands.append((self.height, self.height + max(self.sizes[node][1] for node in layer)))
            self.height = self.bands[-1][1] + min(90, 22 + 1.5 * sum(len(self.below[node]) for node in layer))
        self.height = self.bands[-1][1]
        self.x = [0.0] * len(self.level)

    @property
    def bends(self) -> int:
        return len(self.level) - self.boxes

    @property
    def needed(self) -> float:
        """The width of the fullest layer."""
        return max(self._offsets(layer)[-1] + self._half(layer[-1]) for layer in self.layers) - _GAP

    def arrange(self) -> None:
        """Order each layer for few crossings, from several seeded starts, then straighten the edges."""
        chance = random.Random(0)
        self._shorten()
        self.width = max(self.width, self.needed + _GAP)
        tries = []
        for _ in range(max(1, min(10, 1500 // len(self.level)))):
            for layer in self.layers:
                chance.shuffle(layer)
                self._place(layer, [self.width / 2] * len(layer))
            for sweep in range(8):
                self._sweep([self.above, self.below][sweep % 2 :][:1] if sweep < 6 else [self.above, self.below], sweep)
            self._transpose()
            tries.append(
                (self._crossings() + self._wandering() / _WORTH_A_CROSSING, [list(layer) for layer in self.layers])
            )
        self.layers = min(tries, key=lambda attempt: attempt[0])[1]
        for layer in self.layers:
            self._place(layer, [self.width / 2] * len(layer))
        for sweep in range(16):
            self._sweep([self.above, self.below], sweep, reorder=False)
        left = min(x - self._half(node) for node, x in enumerate(self.x))
        self.x = [x - left for x in self.x]
        self.width = max(x + self._half(node) for node, x in enumerate(self.x))

    def corner(self, node: int) -> Point:
        """Return a box's top left."""
        return self.x[node] - self.sizes[node][0] / 2, (sum(self.bands[self.level[node]]) - self.sizes[node][1]) / 2

    def routes(self) -> list[list[Point]]:
        """Return each cover's points from top to bottom, with as few turns as will keep it clear of the boxes."""
        corners = np.array([self.corner(node) for node in range(self.boxes)])
        boxes = np.hstack([corners, corners + self.sizes[: self.boxes]])
        gaps = self._gaps(boxes)
        lines = []
        for upper, *bends, lower in self.chains:
            start = self._port(upper, [*bends, lower][0], self.below), self.bands[self.level[upper]][1]
            end = self._port(lower, [upper, *bends][-1], self.above), self.bands[self.level[lower]][0]
            inner = ([self.x[bend], y] for bend in bends for y in self.bands[self.level[bend]])
            lines.append([list(start), *inner, list(end)])
        pull_taut(lines, [[gaps[bend] for bend in chain[1:-1] for _ in "tb"] for chain in self.chains])
        routes = []
        for line, (upper, lower) in zip(lines, self.covers, strict=True):
            points = [(line[0][0], boxes[upper, 3]), *((x, y) for x, y in line), (line[-1][0], boxes[lower, 1])]
            others = np.delete(boxes, [upper, lower], axis=0) + np.array([-1, -1, 1, 1]) * (APART - 0.5)
            routes.append(without_turns(points, others))
        return routes

    def _gaps(self, boxes: np.ndarray) -> dict[int, Gap]:
        """Return for each bend the room between the boxes on either side of it."""
        gaps = {}
        for layer in self.layers:
            ends = [-APART, *boxes[[node for node in layer if node < self.boxes], ::2].ravel(), self.width + APART]
            for node, passed in zip(layer, accumulate(node < self.boxes for node in layer), strict=True):
                gaps[node] = ends[2 * passed] + APART, ends[2 * passed + 1] - APART
        return gaps

    def _wandering(self) -> float:
        """Return how much further sideways the edges run than their ends lie apart."""
        ways = ([self.x[node] for node in chain] for chain in self.chains if chain[2:])
        return sum(sum(abs(a - b) for a, b in pairwise(way)) - abs(way[0] - way[-1]) for way in ways)

    def _levels(self) -> list[int]:
        """Fill layers from the top. Where one is full, the boxes with the least beneath them wait for the next."""
        uppers: list[list[int]] = [[] for _ in range(self.boxes)]
        beneath = [0] * self.boxes
        for upper, lower in sorted(self.covers, reverse=True):  # boxes come in order, the highest first
            uppers[lower].append(upper)
            beneath[upper] = max(beneath[upper], beneath[lower] + 1)
        level: dict[int, int] = {}
        depth = 0
        while len(level) < self.boxes:
            ready = [node for node in range(self.boxes) if node not in level and all(u in level for u in uppers[node])]
            room = self.width - _LANE * sum(upper in level and lower not in level for upper, lower in self.covers)
            ready.sort(key=lambda node: (-beneath[node], -len(uppers[node]), -self.sizes[node][1]))
            for rank, node in enumerate(ready):
                needed = self.sizes[node][0] + _GAP - _LANE * len(uppers[node])
                if needed <= room or not rank:
                    level[node], room = depth, room - needed
            depth += 1
        return [level[node] for node in range(self.boxes)]

    def _shorten(self) -> None:
        """Move and swap boxes between layers, by annealing, so that edges pass through fewer of them."""
        level, depth = self.level[: self.boxes], len(self.layers)
        uppers, lowers = (
            [[cover[1 - end] for cover in self.covers if cover[end] == node] for node in range(self.boxes)]
            for end in (1, 0)
        )
        used = [sum(2 * self._half(node) for node in layer) for layer in self.layers]
        room = [max(self.width, full) for full in used]
        pull = [len(above) - len(below) for above, below in zip(uppers, lowers, strict=True)]
        own = [2 * self._half(node) for node in range(self.boxes)]

        def keeps_order(node: int, layer: int) -> bool:
            for upper in uppers[node]:
                if level[upper] >= layer:
                    return False
            return all(level[lower] > layer for lower in lowers[node])

        def shift(node: int, layer: int) -> None:
            high, low = sorted((level[node], layer))
            lanes = _LANE if layer > level[node] else -_LANE
            for passed in range(high, low):
                used[passed] += lanes * len(uppers[node])
                used[passed + 1] -= lanes * len(lowers[node])
            used[level[node]] -= own[node]
            used[layer] += own[node]
            level[node] = layer

        def tried(*moves: tuple[int, int]) -> bool:
            """Make the moves, if they keep the order and no layer grows too wide."""
            if not all(starmap(keeps_order, moves)):
                return False
            back = [(node, level[node]) for node, _ in moves]
            for move in moves:
                shift(*move)
            if not (fits := all(map(le, used, room))):
                for move in back:
                    shift(*move)
            return fits

        steps, draw = min(12_000, 300 * self.bends), np.random.default_rng(0)
        slacks = np.geomspace(1.2, 0.05, steps) * draw.standard_exponential(steps)
        for slack, one, other, layer in zip(
            slacks.tolist(),
            *draw.integers([self.boxes, self.boxes, 2 * depth], size=(steps, 3)).T.tolist(),
            strict=True,
        ):
            if layer < depth:
                if layer != level[one] and pull[one] * (layer - level[one]) <= slack:
                    tried((one, layer))
            elif level[one] != level[other] and (pull[one] - pull[other]) * (level[other] - level[one]) <= slack:
                tried((one, level[other]), (other, level[one]))
        # Of the layers that cost nothing more, a box takes the highest: there a reader looks for general frames.
        for node in range(self.boxes):
            for layer in range(level[node] if pull[node] >= 0 else 0):
                if tried((node, layer)):
                    break
        if sum(level[lower] - level[upper] - 1 for upper, lower in self.covers) < self.bends:
            self.level = list(map(sorted(set(level)).index, level))
            self._link()

    def _half(self, node: int) -> float:
        return (self.sizes[node][0] + (_GAP if node < self.boxes else _LANE)) / 2

    def _offsets(self, layer: list[int]) -> list[float]:
        """Return the nodes' middles when the layer is packed to the left."""
        offsets, right = [], 0.0
        for node in layer:
            offsets.append(right + self._half(node))
            right += 2 * self._half(node)
        return offsets

    def _place(self, layer: list[int], wanted: list[float]) -> None:
        """Put nodes as near as their order and widths allow to where they want to be."""
        offsets = self._offsets(layer)
        weights = [len(self.above[node]) + len(self.below[node]) + 0.01 for node in layer]
        slack = self.width - offsets[-1] - self._half(layer[-1])
        shifts = rising(map(sub, wanted, offsets), weights)
        for node, offset, shift in zip(layer, offsets, shifts, strict=True):
            self.x[node] = offset + (0 if shift < 0 else slack if shift > slack else shift)

    def _sweep(self, sides: list[list[list[int]]], turn: int, *, reorder: bool = True) -> None:
        for layer in self.layers[:: -1 if turn % 2 else 1]:
            wanted = {}
            for node in layer:
                near = [self.x[other] for side in sides for other in side[node]] or [self.x[node]]
                wanted[node] = sum(near) / len(near)
            if reorder:
                layer.sort(key=wanted.__getitem__)
            self._place(layer, [wanted[node] for node in layer])

    def _transpose(self) -> None:
        x = self.x
        for _ in range(6):
            for layer in self.layers:
                for at in range(len(layer) - 1):
                    one, other = layer[at : at + 2]
                    pairs = ((x[a], x[b]) for side in (self.above, self.below) for a in side[one] for b in side[other])
                    if sum((a > b) - (a < b) for a, b in pairs) > 0:
                        layer[at : at + 2] = other, one
                        x[one], x[other] = x[other], x[one]

    def _crossings(self) -> int:
        total = 0
        for layer in self.layers:
            ends = np.array([(self.x[node], self.x[other]) for node in layer for other in self.below[node]])
            if len(ends):
                total += int(((ends[:, 0, None] < ends[:, 0]) & (ends[:, 1, None] > ends[:, 1])).sum())
        return total

    def _port(self, node: int, toward: int, side: list[list[int]]) -> float:
        """Spread a box's edges along its border, in the order of their other ends."""
        others = sorted(side[node], key=self.x.__getitem__)
        step = min(9, max(self.sizes[node][0] - 14, 0) / len(others))
        return self.x[node] + step * (others.index(toward) - (len(others) - 1) / 2)
