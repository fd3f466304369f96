"""Lines between layers of boxes: straight where nothing is in the way, and else pulled taut through the gaps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise, repeat

import numpy as np

Point = tuple[float, float]
#: The left and right ends of the free room between two boxes of a layer.
Gap = tuple[float, float]
#: The least room between two lines, and between a line and a box.
APART = 3.0
_PULLS = 12


def pull_taut(lines: list[list[list[float]]], gaps: Sequence[Sequence[Gap]]) -> None:
    """Move each line's inner points, which have a gap each, toward the straight, keeping lines apart and in order."""
    sharing = defaultdict(list)
    for line, own in zip(lines, gaps, strict=True):
        for before, point, after, gap in zip(line, line[1:], line[2:], own, strict=False):
            sharing[point[1], gap].append((point, before, after))
    for points in sharing.values():
        points.sort()
    for _ in range(_PULLS):
        for (y, (left, right)), points in sharing.items():
            step = min(APART, max(right - left, 0) / max(len(points) - 1, 1))
            wanted = [
                a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) - at * step for at, (_, a, b) in enumerate(points)
            ]
            last = right - step * (len(points) - 1)
            for at, ((point, _, _), x) in enumerate(zip(points, rising(wanted, repeat(1)), strict=True)):
                point[0] = min(max(x, left), last) + at * step


def rising(values: Iterable[float], weights: Iterable[float]) -> list[float]:
    """Return the nearest values that never fall: pool adjacent violators."""
    pools: list[tuple[float, float, int]] = []
    for value, own in zip(values, weights, strict=False):
        mean, weight, count = value, own, 1
        while pools and pools[-1][0] > mean:
            before, heavy, many = pools.pop()
            mean, weight, count = (mean * weight + before * heavy) / (weight + heavy), weight + heavy, count + many
        pools.append((mean, weight, count))
    return [mean for mean, _, count in pools for _ in range(count)]


def without_turns(line: Sequence[Point], boxes: np.ndarray) -> list[Point]:
    """Leave out each point that a straight stretch can do without. ``boxes`` are left, top, right and bottom."""
    kept, at = [line[0]], 0
    while at < len(line) - 1:
        at = next((far for far in range(len(line) - 1, at + 1, -1) if not meets(line[at], line[far], boxes)), at + 1)
        kept.append(line[at])
    return [line[0], *(point for before, point in pairwise(kept) if point != before)]


def meets(start: Point, stop: Point, boxes: np.ndarray) -> bool:
    """Tell whether a stretch that runs down enters a box."""
    tops, bottoms = np.maximum(boxes[:, 1], start[1]), np.minimum(boxes[:, 3], stop[1])
    xs = start[0] + (stop[0] - start[0]) * (np.array([tops, bottoms]) - start[1]) / max(stop[1] - start[1], 1e-9)
    return bool(((tops < bottoms - 1e-6) & (xs.max(axis=0) > boxes[:, 0]) & (xs.min(axis=0) < boxes[:, 2])).any())
