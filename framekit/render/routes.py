"""Lines between layers of boxes: straight where nothing is in the way, and else pulled taut through the gaps."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import dist

import numpy as np

Point = tuple[float, float]
#: The left and right ends of the free room between two boxes of a layer.
Gap = tuple[float, float]
#: The least room between two lines, and between a line and a box.
APART = 3.0
_PULLS = 24


def gaps_between(spans: Sequence[Gap], width: float) -> list[Gap]:
    """Return where lines may pass the boxes of a layer."""
    ends = [-APART, *(x for span in sorted(spans) for x in span), width + APART]
    found = ((left + APART, right - APART) for left, right in zip(ends[::2], ends[1::2], strict=True))
    return [(left, right) for left, right in found if left <= right + 1e-6]


def shortest_way(start: Point, stop: Point, passed: Sequence[tuple[float, Sequence[Gap]]]) -> list[tuple[float, Gap]]:
    """Choose a gap, and a place in it, at each of the heights that a line passes."""
    ways: list[tuple[float, Point, list[tuple[float, Gap]]]] = [(0, start, [])]
    for y, gaps in passed:
        ideal = start[0] + (stop[0] - start[0]) * (y - start[1]) / (stop[1] - start[1])
        before, ways = ways, []
        for gap in gaps:
            x = min(max(ideal, gap[0]), gap[1])
            length, way = min((length + dist(last, (x, y)), way) for length, last, way in before)
            ways.append((length, (x, y), [*way, (x, gap)]))
    return min((length + dist(last, stop), way) for length, last, way in ways)[1]


def pull_taut(lines: list[list[list[float]]], gaps: Sequence[Sequence[Gap]]) -> None:
    """Move each line's inner points, which have a gap each, toward the straight, keeping lines apart."""
    sharing = defaultdict(list)
    for line, own in zip(lines, gaps, strict=True):
        for before, point, after, gap in zip(line, line[1:], line[2:], own, strict=False):
            sharing[point[1], gap].append((before, point, after))
    for _ in range(_PULLS):
        for (y, (left, right)), points in sharing.items():
            wanted = [a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) for a, _, b in points]
            step = min(APART, max(right - left, 0) / max(len(points) - 1, 1))
            x = left - step
            for rank, at in enumerate(sorted(range(len(points)), key=wanted.__getitem__)):
                points[at][1][0] = x = min(max(wanted[at], x + step), right - step * (len(points) - 1 - rank))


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
