"""Keys to diagrams, and the colours that numbers give to frames."""

import math
from collections.abc import Iterable, Mapping, Sequence

from framekit.errors import FramekitError
from framekit.render.colours import FAINT, MUTED
from framekit.render.items import LEADING, Group, Item, Label, Shape, stacked
from framekit.render.lettering import longest_word, shortened, text_width, wrap
from framekit.render.paths import rounded
from framekit.render.scene import Drawing
from framekit.text import name_key

#: A sample drawn in a box from (0, -7) to (22, 7), and what it means.
Entry = tuple[Sequence[Item], str]
# They differ in lightness too, for print in grey.
DIRECT_FILL, FIGURATIVE_FILL = "#FFF6DD", "#DFD2EC"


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
        return self._colour(math.fsum(known) / len(known)) if known else "white" if self.values else usual

    def entries(self) -> list[Entry]:
        steps = dict.fromkeys([self.low, (self.low + self.high) / 2, self.high] if self.values else [])
        return [(swatch(self._colour(value)), f"value {value:.3g}") for value in steps]

    def _colour(self, value: float) -> str:
        from matplotlib import colormaps
        from matplotlib.colors import to_hex

        return to_hex(colormaps["YlGn"](0.08 + 0.5 * (value - self.low) / ((self.high - self.low) or 1)))


def swatch(fill: str, stroke: str = MUTED, width: float = 0.7) -> list[Item]:
    return [Shape(rounded(2, -5, 18, 10, 3), fill, stroke, width)]


def add_legend(drawing: Drawing, entries: Sequence[Entry]) -> None:
    """Append a rule, and under it the entries in as many rows as they need."""
    width, size = drawing.room, drawing.small
    top, step = (7, 13) if drawing.printed else (12, 17)
    items: list[Item] = [Shape(rounded(0, top, width, 0.5, 0), FAINT)]
    x, y = 0.0, top + step - 2.0
    for sample, text in entries:
        needed = 26 + text_width(text, size)
        if x and x + needed > width:
            x, y = 0, y + step
        lines = stacked(wrap(text, width - 26, size), Label(x + 26, y - LEADING * size / 2, "", size, anchor="start"))
        items += [*(item.moved(x, y) for item in sample), *lines]
        x, y = x + needed + 14, lines[-1].y
    drawing.append([Group(items, kind="legend")], y + step - 5)


def add_key(drawing: Drawing, names: Mapping[int, str]) -> None:
    """Append the names of frames beside their numbers, which count from 1, in as many columns as are shortest."""
    size, line = drawing.small, 1.2 * drawing.small
    indent = text_width(str(max(names, default=0) + 1), size, bold=True)

    def laid(columns: int) -> list[Label]:
        pitch, labels = (drawing.room + 8) / columns, []
        entries = {at: wrap(shortened(name, 160), pitch - indent - 12, size) for at, name in sorted(names.items())}
        length, column, row = sum(map(len, entries.values())) / columns, 0, 0
        for at, lines in entries.items():
            if row >= length:
                column, row = column + 1, 0
            x = column * pitch + indent
            labels.append(Label(x, 14 + row * line, str(at + 1), size, anchor="end", bold=True))
            labels += [Label(x + 4, 14 + n * line, text, size, anchor="start") for n, text in enumerate(lines, row)]
            row += len(lines)
        return labels

    most = max(1, int(drawing.room / (longest_word(names.values(), size) + indent + 14)))
    if names:
        labels = min(map(laid, range(1, min(most, 4) + 1)), key=lambda own: max(one.y for one in own))
        drawing.append([Group(labels, kind="key")], max(one.y for one in labels) + 3)
