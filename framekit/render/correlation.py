"""Pictures of a correlation: the two spaces, and the map of frame centroids."""

import textwrap
from collections import defaultdict
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from framekit.correlation.result import Correlation
from framekit.correlation.similarity import Matrix, centroid_distances, plane, squared_distances
from framekit.errors import FramekitError
from framekit.model.phrase_names import label
from framekit.render.colours import FAINT, MUTED, PALETTE
from framekit.render.figures import style
from framekit.render.point_labels import label_points, text_size

#: With more points than this, they have colours but no labels.
MAX_LABELS = 300
_MARGIN = 0.7  # inches, for the labels of the outermost points
_MARKERS = "os^DvPX<>"
_TITLES = ("Typological space", "Distributional space")


def draw_mds(result: Correlation) -> Figure:
    """Show the contexts in both spaces by MDS, coloured by frame; with no frames, by predicate."""
    groups = _frames(result) or _grouped([predicate for predicate, _ in result.phrases])
    labels = [label(pair).strip("_")[:40] for pair in result.phrases]
    names = [textwrap.fill(name, 55, max_lines=2, placeholder="…") for name in groups]
    with style():
        side = _side(labels, 7)
        columns = max(1, int(2 * side * 72 / (40 + max(text_size(name, 8)[0] for name in names))))
        lines = -(-len(names) // columns) * (0.2 + 0.13 * any("\n" in name for name in names))
        figure, panels = _two_planes(_squares(result), side, below=lines + 0.2)
        for axes, points in panels:
            for number, members in enumerate(groups.values()):
                axes.plot(*points[members].T, markersize=6, zorder=3, **_look(number))
            if len(labels) <= MAX_LABELS:
                label_points(axes, points, labels, size=7, clearance=3.5)
        handles = [Line2D([], [], markersize=7, **_look(number)) for number in range(len(names))]
        figure.legend(handles, names, loc="lower center", ncols=columns, fontsize=8)
    return figure


def draw_centroids(result: Correlation) -> Figure:
    """Map the frames by the means of their contexts in both spaces, joined by a minimum spanning tree."""
    from scipy.sparse.csgraph import minimum_spanning_tree

    frames = _frames(result)
    if len(frames) < 2:
        raise FramekitError("A map of frames needs at least two frames. Give the contexts theirs with --frames.")
    squares = [centroid_distances(space, list(frames.values())) for space in _squares(result)]
    labels = [textwrap.fill(name, 26, max_lines=3, placeholder="…") for name in frames]
    with style():
        figure, panels = _two_planes(squares, _side(labels, 8), below=0.1)
        for (axes, points), distances in zip(panels, squares, strict=True):
            # SciPy reads a distance of 0 as no edge; adding 1 to all leaves the tree as it is.
            edges = points[np.transpose(minimum_spanning_tree(distances + 1).nonzero())]
            for edge in edges:
                axes.plot(*edge.T, color=FAINT, linewidth=1.6, zorder=2)
            for number, point in enumerate(points):
                axes.plot(*point, markersize=10, zorder=3, **_look(number))
            label_points(axes, points, labels, size=8, clearance=6, avoid=np.linspace(edges[:, 0], edges[:, 1], 25))
    return figure


def _two_planes(squares: list[Matrix], side: float, *, below: float) -> tuple[Figure, list[tuple[Axes, Matrix]]]:
    """Lay out two square panels. The second is turned to match the first, which changes no distance."""
    from scipy.linalg import orthogonal_procrustes

    (first, first_stress), (second, second_stress) = map(plane, squares)
    second = second @ orthogonal_procrustes(second, first)[0]
    width, height = 2 * side + 0.45, side + below + 0.4
    figure, panels = Figure(figsize=(width, height)), []
    for number, (points, stress) in enumerate([(first, first_stress), (second, second_stress)]):
        axes = figure.add_axes(((0.15 + number * (side + 0.15)) / width, below / height, side / width, side / height))
        x, y = (points.max(axis=0) + points.min(axis=0)) / 2
        reach = np.ptp(points, axis=0).max() / 2 * side / (side - 2 * _MARGIN) or 1
        axes.set(xlim=(x - reach, x + reach), ylim=(y - reach, y + reach), xticks=[], yticks=[])
        axes.spines[:].set(visible=True, color=FAINT)
        axes.set_title(_TITLES[number], loc="left")
        axes.set_title(f"stress {stress:.2f}", loc="right", size=8, color=MUTED)
        panels.append((axes, points))
    return figure, panels


def _side(labels: list[str], size: float) -> float:
    """Return the side, in inches, of a panel that the labels fill to a tenth."""
    area = sum(np.prod(text_size(text, size)) for text in labels[:MAX_LABELS])
    return max(5.0, float(np.sqrt(10 * area)) / 72)


def _squares(result: Correlation) -> list[Matrix]:
    return [squared_distances(result.typological), squared_distances(result.distributional)]


def _frames(result: Correlation) -> dict[str, list[int]]:
    framed = any(context.frame for context in result.contexts)
    return _grouped([context.frame or "(no frame)" for context in result.contexts]) if framed else {}


def _grouped(names: list[str]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for at, name in enumerate(names):
        groups[name].append(at)
    return groups


def _look(number: int) -> dict[str, Any]:
    colour, marker = PALETTE[number % len(PALETTE)], _MARKERS[number // len(PALETTE) % len(_MARKERS)]
    return {"color": colour, "marker": marker, "linestyle": "", "markeredgecolor": "white", "markeredgewidth": 0.4}
