"""A correlation's pairs of contexts, by their two similarities."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from framekit.correlation.result import Correlation
from framekit.correlation.similarity import Matrix
from framekit.render.colours import MUTED, PALETTE
from framekit.render.items import Group, Item, Label, Shape
from framekit.render.legend import Entry, add_legend
from framekit.render.paths import Path
from framekit.render.scene import Drawing
from framekit.text import counted

_WIDTH, _AXIS, _HEIGHT = 460, 24, 270  # of the page, of the figures beside the plot, and of the plot
_DOT, _SHADES = 3.2, 12


def draw_scatter(result: Correlation) -> Drawing:
    """Plot each pair of contexts by its two similarities, with a line fitted within each half of the baseline."""
    upper = np.triu_indices(len(result.contexts), 1)
    pairs = np.column_stack([result.distributional[upper], result.typological[upper]])
    predicates = np.unique([predicate for predicate, _ in result.phrases], return_inverse=True)[1]
    same, known = predicates[upper[0]] == predicates[upper[1]], ~np.isnan(pairs[:, 1])
    drawing, figures = Drawing(_WIDTH), result.overall
    named = {"Pearson r": figures.pearson, "Spearman r": figures.spearman, "baseline": figures.baseline}
    drawing.paragraph(", ".join(f"{name} = {r:.2f}" for name, r in named.items() if not np.isnan(r)), size=9, bold=True)
    drawing.paragraph(f"{result.verdict} {result.chat_note}", size=9)

    spare = max(np.ptp(pairs[:, 0]) / 25, 0.01)
    low, high = pairs[:, 0].min() - spare, pairs[:, 0].max() + spare
    scale = (drawing.room - _AXIS) / (high - low), -_HEIGHT / 1.08

    def place(points: ArrayLike) -> Matrix:
        return np.subtract(points, (low, 1.04)) * scale + (_AXIS, 20)

    opacity = float(np.clip(15 / np.sqrt(len(pairs)), 0.15, 0.6))
    dots: list[tuple[int, Shape]] = []
    lines: list[Item] = []
    key: list[Entry] = []
    for colour, name, group in zip(PALETTE, ("different predicates", "same predicate"), (~same, same), strict=False):
        if len(own := pairs[group & known]):
            dots += _dots(place(own), colour, opacity)
            sample = Shape(Path([(11, 0), (11.1, 0.1)]), stroke=colour, width=6)
            key.append(([sample], f"{name} ({counted(len(own), 'pair')})"))
            if np.ptp(own[:, 0]) > 1e-6:
                line = Path(place(_fitted(own)))
                lines += [Shape(line, stroke="white", width=2.4), Shape(line, stroke=colour, width=1.6)]
    cloud = [shape for _, shape in sorted(dots, key=lambda one: one[0])]
    drawing.append([Group([*cloud, *lines, *_axes(place, low, high)])], _HEIGHT + 48)
    add_legend(drawing, key)
    return drawing


def _dots(points: Matrix, colour: str, opacity: float) -> list[tuple[int, Shape]]:
    """Return a shape for each shade. Points that fall together make one darker dot, which keeps the file small."""
    step = _DOT / 2
    spots, counts = np.unique((points / step).round() @ [1, 1j], return_counts=True)
    shades, found = np.ceil(_SHADES * (1 - (1 - opacity) ** counts)), []
    for shade in np.unique(shades):
        # A dot is a short stroke. It slants, or matplotlib would snap both ends to one pixel and draw nothing.
        ends = (step * spots[shades == shade, None] + [0, 0.1 + 0.1j]).ravel()
        path = Path(np.column_stack([ends.real, ends.imag]), "ML" * (len(ends) // 2))
        tint = bytes(round(255 - shade / _SHADES * (255 - part)) for part in bytes.fromhex(colour[1:]))
        found.append((int(shade), Shape(path, stroke=f"#{tint.hex()}", width=_DOT)))
    return found


def _fitted(pairs: Matrix) -> Matrix:
    """Return the ends of the least-squares line, as far as it lies between 0 and 1."""
    x = np.linspace(pairs[:, 0].min(), pairs[:, 0].max(), 400)
    y = np.polyval(np.polyfit(pairs[:, 0], pairs[:, 1], 1), x)
    return np.column_stack([x, y])[abs(y - 0.5) <= 0.54][[0, -1]]


def _axes(place: Callable[[ArrayLike], Matrix], low: float, high: float) -> list[Item]:
    (left, top), _, (right, bottom) = corners = place([(low, 1.04), (low, -0.04), (high, -0.04)])
    strokes, labels = [corners], [Label(0, top - 10, "Typological similarity", anchor="start")]
    labels.append(Label((left + right) / 2, bottom + 25, "Distributional similarity"))
    unit = 10.0 ** math.floor(math.log10((high - low) / 8))
    step = next(unit * times for times in (1, 2, 5, 10) if 8 * unit * times >= high - low)
    for value in step * np.arange(math.ceil(low / step), math.floor(high / step) + 1):
        x = place((value, 0))[0]
        strokes.append(np.array([(x, bottom), (x, bottom + 3)]))
        labels.append(Label(x, bottom + 11, f"{round(value, 6) + 0:g}".replace("-", "−")))
    for value in np.linspace(0, 1, 6):
        y = place((low, value))[1]
        strokes.append(np.array([(left, y), (left - 3, y)]))
        labels.append(Label(left - 6, y, f"{value:.1f}", anchor="end"))
    return [*(Shape(Path(points), stroke=MUTED, width=0.8) for points in strokes), *labels]
