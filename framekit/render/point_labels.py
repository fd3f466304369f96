"""Labels beside the points of a plot, placed so that none covers another or a point."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from framekit.render.colours import FAINT
from framekit.render.lettering import text_width

_TURNS = np.radians([0, 180, 90, 270, 30, 150, 210, 330, 60, 120, 240, 300, 15, 165, 195, 345])


def text_size(text: str, size: float) -> tuple[float, float]:
    """Return the width and height of a text in points."""
    lines = text.split("\n")
    return max(text_width(line, size) for line in lines), 1.25 * size * len(lines)


def label_points(
    axes: Axes, points: NDArray, labels: Sequence[str], *, size: float, clearance: float, avoid: ArrayLike = ()
) -> None:
    """Give each label the nearest free place, with a line to its point if that is far. The axes must not move later.

    ``clearance`` is the room in points that a marker needs around its centre, and ``avoid`` holds other places to
    keep free. A label with no room is left out.
    """
    scale = 72 / axes.figure.dpi
    spots = axes.transData.transform(points) * scale
    low, high = axes.bbox.get_points() * scale
    others = axes.transData.transform(np.reshape(avoid, (-1, 2))) * scale
    centres, halves = np.vstack([spots, others]), np.vstack([np.full(spots.shape, clearance), np.ones(others.shape)])
    reaches = np.repeat(clearance + 1.5 + np.arange(0, (high - low).max() / 2, 0.7 * size), len(_TURNS))[:, None]
    directions = np.resize(np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]), (len(reaches), 2))
    crowding = (np.linalg.norm(spots[:, None] - spots, axis=2) < 5 * size).sum(axis=1)
    for at in np.argsort(crowding, kind="stable"):
        half = np.array(text_size(labels[at], size)) / 2 + (1.5, 0)
        places = spots[at] + directions * reaches + half * np.clip(2 * directions, -1, 1)
        covers = (np.abs(places[:, None] - centres) < half + halves).all(axis=2).any(axis=1)
        free = np.flatnonzero(~covers & (places - half > low).all(axis=1) & (places + half < high).all(axis=1))
        if not len(free):
            continue
        place = places[free[0]]
        centres, halves = np.vstack([centres, place]), np.vstack([halves, half])
        edge = np.clip(spots[at], place - half, place + half)
        middle, end = axes.transData.inverted().transform(np.array([place, edge]) / scale)
        axes.text(middle[0], middle[1], labels[at], size=size, ha="center", va="center", zorder=4)
        if free[0] >= len(_TURNS):
            axes.plot(*np.transpose([points[at], end]), color=FAINT, linewidth=0.5, zorder=1)
