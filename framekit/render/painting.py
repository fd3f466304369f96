"""A diagram's shapes and labels as a matplotlib figure, for PNG and PDF."""

from collections.abc import Sequence

from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from framekit.render.figures import style
from framekit.render.items import Item, Label

_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}


def figure_of(items: Sequence[Item], width: float, height: float) -> Figure:
    with style():
        figure = Figure(figsize=(width / 72, height / 72))
        place = Affine2D().scale(1, -1).translate(0, height).scale(1 / 72) + figure.dpi_scale_trans
        for depth, item in enumerate(items):
            if isinstance(item, Label):
                figure.text(
                    *(item.x, item.y + 0.35 * item.size, item.text),
                    size=item.size,
                    color=item.colour,
                    ha={"start": "left", "middle": "center", "end": "right"}[item.anchor],
                    weight="bold" if item.bold else "normal",
                    style="italic" if item.italic else "normal",
                    transform=place,
                    zorder=depth,
                )
            else:
                patch = PathPatch(
                    Path(item.path.vertices, [_CODES[step] for step in item.path.steps] or None),
                    facecolor="none" if item.fill == "none" else to_rgba(item.fill, item.fill_opacity),
                    edgecolor=item.stroke,
                    linewidth=item.width,
                    linestyle=(0, [dash / item.width for dash in item.dashes]) if item.dashes else "solid",
                    capstyle="round",
                    joinstyle="round",
                    transform=place,
                    zorder=depth,
                )
                figure.add_artist(patch)
    return figure
