"""Keys to diagrams, and the colours that numbers give to frames."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from matplotlib import colormaps
from matplotlib.colors import to_hex

from framekit.errors import FramekitError
from framekit.render.figures import FAINT, MUTED
from framekit.render.scene import MARGIN, Drawing, Group, Item, Label, Shape, rounded, text_width
from framekit.text import name_key

#: A sample drawn in a box from (0, -7) to (22, 7), and what it means.
Entry = tuple[Sequence[Item], str]
DIRECT_FILL, FIGURATIVE_FILL = "#FFF6DD", "#F1E9F7"


class Shades:
    """Light colours for frames' values, on which dark text stays readable."""

    def __init__(self, values: Mapping[str, float], frames: Iterable[str]) -> None:
        by_key = {name_key(frame): value for frame, value in values.items() if math.isfinite(value)}
        self.values = {frame: by_key[name_key(frame)] for frame in frames if name_key(frame) in by_key}
        if values and not self.values:
            raise FramekitError(f"The colours name none of the table's frames. The first is {next(iter(values))!r}.")
        self.low, self.high = min(self.values.values(), default=0), max(self.values.values(), default=0)

    def fill(self, frames: Iterable[str], usual: str) -> str:
        """Return the colour of the frames' mean value; white if they have none; ``usual`` if no frame has."""
        known = [self.values[frame] for frame in frames if frame in self.values]
        return self._colour(fmean(known)) if known else "white" if self.values else usual

    def entries(self) -> list[Entry]:
        steps = dict.fromkeys([self.low, (self.low + self.high) / 2, self.high] if self.values else [])
        return [(swatch(self._colour(value)), f"value {value:.3g}") for value in steps]

    def _colour(self, value: float) -> str:
        return to_hex(colormaps["YlGn"](0.08 + 0.5 * (value - self.low) / ((self.high - self.low) or 1)))


def swatch(fill: str, stroke: str = MUTED) -> list[Item]:
    return [Shape(rounded(2, -5, 18, 10, 3), fill, stroke, 0.7)]


def add_legend(drawing: Drawing, entries: Sequence[Entry]) -> None:
    """Append a rule, and under it the entries in as many rows as they need."""
    width = drawing.width - 2 * MARGIN
    items: list[Item] = [Shape(rounded(0, 12, width, 0.5, 0), FAINT)]
    x, y = 0.0, 27.0
    for sample, text in entries:
        needed = 26 + text_width(text, 8.5)
        if x and x + needed > width:
            x, y = 0, y + 17
        items += [item.moved(x, y) for item in sample] + [Label(x + 26, y, text, 8.5, anchor="start")]
        x += needed + 14
    drawing.append([Group(items, kind="legend")], y + 12)
