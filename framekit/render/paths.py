"""The boxes, discs and lines that diagrams are made of."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist

import numpy as np
from numpy.typing import ArrayLike

_HANDLE = 0.5523  # of a cubic curve that follows a quarter of a circle
_QUARTER = np.array([1 + _HANDLE * 1j, _HANDLE + 1j, 1j])
_CIRCLE = np.array([1, *np.outer([1, 1j, -1, -1j], _QUARTER).ravel(), 1]).view(float).reshape(-1, 2)


class Path:
    """Points, each with its step as SVG names it: M, L, Q, C or Z. Without ``steps``, they are joined in turn."""

    def __init__(self, vertices: ArrayLike, steps: str = "") -> None:
        self.vertices = np.asarray(vertices, dtype=float)
        self.steps = steps or "M".ljust(len(self.vertices), "L")[: len(self.vertices)]

    def moved(self, dx: float, dy: float) -> "Path":
        return Path(np.add(self.vertices, (dx, dy)), self.steps)

    def svg(self) -> str:
        return _template(self.steps) % tuple(self.vertices.round(1).ravel().tolist())


@lru_cache(64)
def _template(steps: str) -> str:
    signs = steps.replace("QQ", "Q ").replace("CCC", "C  ")
    return signs.translate({ord(sign): f"{sign}%g %g" for sign in "MLQC "} | {ord("Z"): "Z%.0s%.0s"})


def rounded(left: float, top: float, width: float, height: float, radius: float = 4) -> Path:
    right, bottom, r = left + width, top + height, min(radius, width / 2, height / 2)
    corners = [
        *((right - r, top), (right, top), (right, top + r)),
        *((right, bottom - r), (right, bottom), (right - r, bottom)),
        *((left + r, bottom), (left, bottom), (left, bottom - r)),
        *((left, top + r), (left, top), (left + r, top)),
    ]
    return Path([corners[-1], *corners, corners[-1]], f"M{'LQQ' * 4}Z")


def disc(x: float, y: float, radius: float) -> Path:
    return Path(_CIRCLE * radius + (x, y), f"M{'CCC' * 4}Z")


def rings(lines: Sequence[np.ndarray]) -> Path:
    """Return one path of lines that end where they start."""
    return Path(np.vstack([np.empty((0, 2)), *lines]), "".join(f"M{'L' * (len(line) - 2)}Z" for line in lines))


def falling(points: Sequence[tuple[float, float]], ease: float = 0.5) -> Path:
    """Return a smooth line down through the points, which passes each of them vertically."""
    vertices = [points[0]]
    for x, y in points[1:]:
        start_x, start_y = vertices[-1]
        vertices += [(start_x, start_y + ease * (y - start_y)), (x, y - ease * (y - start_y)), (x, y)]
    return Path(vertices, "M".ljust(len(vertices), "C"))


def bent(points: Sequence[tuple[float, float]], radius: float = 7) -> Path:
    """Return straight stretches through the points, with the corners rounded."""

    def toward(corner: tuple[float, float], to: tuple[float, float]) -> tuple[float, float]:
        part = min(0.5, radius / dist(corner, to))
        return corner[0] + (to[0] - corner[0]) * part, corner[1] + (to[1] - corner[1]) * part

    vertices = [points[0]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        vertices += [toward(corner, before), corner, toward(corner, after)]
    return Path([*vertices, points[-1]], f"M{'LQQ' * (len(points) - 2)}L")
