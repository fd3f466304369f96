"""The land under a world map: Natural Earth's shores, in degrees."""

from functools import cache

import numpy as np
from matplotlib.path import Path

from framekit.catalogues.shipped import shipped_rows

STEPS_A_DEGREE = 20
_SMALLEST = 24.0  # degrees from west to east
_MARGIN = 0.12

Box = tuple[float, float, float, float]


def framed(places: np.ndarray) -> tuple[np.ndarray, Box, float]:
    """Cut the globe where it has no language. Take longitudes and latitudes.

    Return them as they are drawn; the west, east, south and north of the view; and how much taller a degree is than
    wide.
    """
    around = np.sort(places[:, 0] % 360)
    first = around[(np.diff(around, append=around[0] + 360).argmax() + 1) % len(around)]
    if np.ptp((places[:, 0] - first) % 360) > 270:
        first = 330.0  # in the Atlantic, which keeps the Pacific whole
    points = np.column_stack([(places[:, 0] % 360 - first) % 360 + first, places[:, 1]])
    middle, span = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0)
    stretch = 1 / np.cos(np.radians(np.clip(abs(middle[1]), 30 * (span[1] > 60), 60)))
    across = min(max(span[0] * (1 + 2 * _MARGIN), span[1] * stretch * 1.6, _SMALLEST), 360)
    up = max(span[1] * (1 + 2 * _MARGIN), 0.45 * across / stretch)
    west = first if across == 360 and first == 330 else middle[0] - across / 2
    south, north = max(middle[1] - up / 2, min(-58, points[:, 1].min() - 2)), min(middle[1] + up / 2, 90)
    return points, (west, west + across, south, north), float(stretch)


def land(view: Box, detail: float) -> Path:
    """Return the land in view, with no point nearer to the last than about ``detail`` degrees."""
    low, high = np.array(view[::2]) - 1, np.array(view[1::2]) + 1
    paths = []
    for shore in _shores():
        for turn in (-360, 0, 360, 720):
            ring = shore + np.array([turn, 0])
            if (ring.max(axis=0) > low).all() and (ring.min(axis=0) < high).all():
                ring = ring.clip(low, high)
                ring = ring[np.diff((ring / detail).round(), axis=0, prepend=np.inf).any(axis=1)]
                if len(ring) > 2:
                    paths.append(Path(np.vstack([ring, ring[:1]]), closed=True))
    return Path.make_compound_path(*paths)


@cache
def _shores() -> list[np.ndarray]:
    steps = (np.array(row[0].split(), int).reshape(-1, 2) for row in shipped_rows("land"))
    return [one.cumsum(axis=0) / STEPS_A_DEGREE for one in steps]
