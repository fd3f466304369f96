"""The outline that encloses a lexeme's frames on a map, and no others."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import contourpy
import numpy as np

from framekit.render.paths import Path, rings

_BLUR = 3  # points over which corners are rounded


class _Patch(NamedTuple):
    """The distances from a box or a route, on the part of the grid near enough to matter."""

    part: tuple[slice, slice]
    distances: np.ndarray


class Outliner:
    """Draws around boxes, given by their middles and half-sizes, by tracing a level of the distance from them."""

    def __init__(
        self, middles: np.ndarray, halves: np.ndarray, routes: Mapping[tuple[int, int], np.ndarray], reach: float
    ) -> None:
        self._middles, self._routes, self._far = middles, routes, reach + 2 * _BLUR
        points = np.vstack([middles - halves, middles + halves, *routes.values()])
        self._low, high = points.min(axis=0) - self._far, points.max(axis=0) + self._far
        self._step = max(1.25, (high - self._low).max() / 330)
        self._x, self._y = (np.arange(self._low[at], high[at], self._step, dtype=np.float32) for at in (0, 1))
        self._boxes, self._route = list(map(self._from_box, middles, halves)), cache(self._from_route)

    def outline(self, frames: int, margin: float) -> Path:
        """Return a line ``margin`` outside a set of frames' boxes and the routes between them, that avoids the rest."""
        near = [box for at, box in enumerate(self._boxes) if frames >> at & 1]
        near += [self._route(edge) for edge in self._routes if frames >> edge[0] & frames >> edge[1] & 1]
        level = np.full((len(self._y), len(self._x)), self._far, np.float32)
        for part, distances in near:
            np.minimum(level[part], distances, out=level[part])
        down, across = (
            slice(min(own.start for own in parts), max(own.stop for own in parts))
            for parts in zip(*(patch.part for patch in near), strict=True)
        )
        distance = level[down, across]
        distance[:] = np.minimum(_blurred(distance, round(_BLUR / self._step)), distance + 1) - margin
        for part, distances in (box for at, box in enumerate(self._boxes) if not frames >> at & 1):
            np.maximum(level[part], 1.5 - distances, out=level[part])
        lines = map(np.asarray, contourpy.contour_generator(z=distance, line_type="Separate").lines(0))
        corner = self._x[across.start], self._y[down.start]
        thinned = [np.vstack([line[:-1:2], line[:1]]) * self._step + corner for line in lines if len(line) > 12]
        # A hole is kept only where it leaves out a frame.
        return rings([line for line in thinned if _encloses(line, self._middles)])

    def _around(self, points: np.ndarray) -> tuple[tuple[slice, slice], np.ndarray, np.ndarray]:
        low, high = (
            ((end - self._low) / self._step).astype(int).tolist()
            for end in (points.min(axis=0) - self._far, points.max(axis=0) + self._far + self._step)
        )
        down, across = slice(low[1], high[1]), slice(low[0], high[0])
        return (down, across), self._x[across], self._y[down, None]

    def _from_box(self, middle: np.ndarray, half: np.ndarray) -> _Patch:
        part, x, y = self._around(np.array([middle - half, middle + half]))
        (u, v), (width, height) = middle.tolist(), half.tolist()
        corner = min(width, height, 7)
        across, down = abs(x - u) - (width - corner), abs(y - v) - (height - corner)
        return _Patch(part, np.sqrt(np.maximum(across, 0) ** 2 + np.maximum(down, 0) ** 2) - corner)

    def _from_route(self, edge: tuple[int, int]) -> _Patch:
        part, x, y = self._around(route := self._routes[edge])
        least = np.full((len(y), len(x)), np.inf, np.float32)
        for (u, v), (dx, dy) in zip(route.tolist(), np.diff(route, axis=0).tolist(), strict=False):
            along = (((x - u) * dx + (y - v) * dy) / max(dx * dx + dy * dy, 1e-9)).clip(0, 1)
            np.minimum(least, (x - u - along * dx) ** 2 + (y - v - along * dy) ** 2, out=least)
        return _Patch(part, np.sqrt(least) - 1.5)


def _blurred(values: np.ndarray, radius: int) -> np.ndarray:
    """Average over a square, which rounds the corners where a route meets a box."""
    size, (height, width) = 2 * radius + 1, values.shape
    padded = np.full((height + size, width + size), values.max())
    padded[radius : radius + height, radius : radius + width] = values
    rows = sum((padded[at : at + height] for at in range(1, size)), padded[:height])
    return sum((rows[:, at : at + width] for at in range(1, size)), rows[:, :width]) / size**2


def _encloses(ring: np.ndarray, points: np.ndarray) -> bool:
    """Tell whether a ray from some point crosses a ring an odd number of times."""
    above = ring[:, 1] > points[:, 1, None]
    rays, at = (above[:, 1:] != above[:, :-1]).nonzero()
    return bool((np.bincount(rays[ring[at, 0] > points[rays, 0]]) % 2).any())
