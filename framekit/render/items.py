"""The shapes and labels of a diagram, in points with y running down, and how they become SVG."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from framekit.core.lexeme import Lexeme
from framekit.render.colours import INK
from framekit.render.lettering import text_width
from framekit.render.paths import Path

LEADING = 1.25


class Shape(NamedTuple):
    path: Path
    fill: str = "none"
    stroke: str = "none"
    width: float = 1.0
    dashed: bool = False
    fill_opacity: float = 1.0
    #: The lengths of its strokes and gaps, if they are not the usual ones of ``dashed``.
    pattern: tuple[float, ...] = ()

    @property
    def dashes(self) -> tuple[float, ...]:
        return self.pattern or (3, 2 + 2 * self.width) * self.dashed

    def moved(self, dx: float, dy: float) -> "Shape":
        return Shape(self.path.moved(dx, dy), *self[1:])


class Label(NamedTuple):
    """One line of text. ``y`` is its middle, and ``anchor`` is start, middle or end."""

    x: float
    y: float
    text: str
    size: float = 9.0
    colour: str = INK
    anchor: str = "middle"
    bold: bool = False
    italic: bool = False
    #: The lexeme that it names, so that a page can light one word of a card.
    lexeme: Lexeme | None = None

    def moved(self, dx: float, dy: float) -> "Label":
        return Label(self.x + dx, self.y + dy, *self[2:])

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        width = text_width(self.text, self.size, bold=self.bold)
        left = self.x - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return left, self.y - 0.58 * self.size, left + width, self.y + 0.58 * self.size


Item = Shape | Label


class Group(NamedTuple):
    """Items that belong together. In SVG, ``kind`` is the class and ``title`` the tooltip."""

    items: Sequence[Item]
    id: str = ""
    kind: str = ""
    title: str = ""


def stacked(lines: Sequence[str], like: Label) -> list[Label]:
    """Return lines one under another, with their top at ``like.y``."""
    return [Label(like.x, like.y + (at + 0.5) * LEADING * like.size, line, *like[3:]) for at, line in enumerate(lines)]


def svg_of(item: Item) -> str:
    if isinstance(item, Label):
        face = ' font-weight="bold"' * item.bold + ' font-style="italic"' * item.italic
        if item.lexeme:
            face += f' data-language="{escape(item.lexeme.language)}" data-form="{escape(item.lexeme.form)}"'
        return (
            f'<text x="{item.x:.1f}" y="{item.y + 0.35 * item.size:.1f}" font-size="{item.size:g}" '
            f'fill="{item.colour}" text-anchor="{item.anchor}"{face}>{escape(item.text)}</text>'
        )
    dashes = " ".join(f"{dash:.2g}" for dash in item.dashes)
    extras = f' stroke="{item.stroke}" stroke-width="{item.width:.2g}"' * (item.stroke != "none")
    extras += f' stroke-dasharray="{dashes}"' * bool(item.dashes)
    extras += f' fill-opacity="{item.fill_opacity:g}"' * (item.fill_opacity < 1)
    return f'<path d="{item.path.svg()}" fill="{item.fill}"{extras}/>'
