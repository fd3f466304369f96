"""A diagram as named groups of shapes and labels, on a page that grows downwards."""

import pathlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

from framekit import files
from framekit.core.lexeme import Lexeme
from framekit.files import StrPath
from framekit.progress import log
from framekit.render.colours import INK, MUTED
from framekit.render.items import LEADING, Group, Label, stacked, svg_of
from framekit.render.lettering import wrap
from framekit.widths import width_in_points

if TYPE_CHECKING:
    from matplotlib.figure import Figure

#: A diagram this wide, scaled to a printed page, still has labels of about 7 points.
PAGE = 700.0
MARGIN = 14.0
#: In a diagram that is laid out for a printed width, no label is smaller.
PRINT_SIZE = 8.0
# The height of the text on a book's page, about 20 cm, less a line of caption.
_PAGE_HEIGHT = 560.0


@dataclass(repr=False)
class Drawing:
    """A finished diagram. ``ids`` lists, for each lexeme, the SVG elements that show it.

    A lattice's node has an id that is made of its frames, so it is the same in every view.
    """

    width: float
    height: float = MARGIN
    groups: list[Group] = field(default_factory=list)
    ids: dict[Lexeme, list[str]] = field(default_factory=dict)
    #: For each lexeme, the elements that may yet show it, since its answers there are unknown.
    unsure: dict[Lexeme, list[str]] = field(default_factory=dict)
    #: Of a map: each frame's place on the grid, by its id.
    places: dict[str, tuple[float, float]] = field(default_factory=dict)
    left_out: str = ""
    dot: Callable[[], str] = str
    #: Whether it is laid out for a printed width; then its ``parts``, such as a map's panels, stand alone.
    printed: bool = False
    #: By name, the drawings that are saved beside it.
    parts: dict[str, "Drawing"] = field(default_factory=dict)
    #: What it shows and leaves out, for a paper.
    caption: str = ""

    @classmethod
    def for_print(cls, width: str) -> "Drawing":
        return cls(width_in_points(width), 2, printed=True)

    def blank(self) -> "Drawing":
        return Drawing(self.width, self.margin, printed=self.printed)

    @property
    def margin(self) -> float:
        return 2 if self.printed else MARGIN

    @property
    def room(self) -> float:
        return self.width - 2 * self.margin

    @property
    def tallest(self) -> float:
        """The height of a page that is as wide."""
        return max(_PAGE_HEIGHT, 1.4 * self.width)

    @property
    def small(self) -> float:
        """The size of keys and captions."""
        return PRINT_SIZE if self.printed else 8.5

    def check_height(self, fix: str) -> None:
        if self.height > 1.1 * self.tallest:
            log.warning(f"The figure is {self.height / 72 * 2.54:.0f} cm tall, more than a page of this width. {fix}.")

    def explain(self, caption: str, *, drawn: bool = True) -> None:
        """Give it a caption, which need not be ``drawn`` if a page will set it."""
        self.caption = caption
        if drawn and caption:
            self.paragraph(caption, size=self.small, colour=INK if self.printed else MUTED)

    def append(self, groups: Iterable[Group], height: float, *, left: float | None = None) -> None:
        """Put a block, drawn from (0, 0), under what is there."""
        left = self.margin if left is None else left
        self.groups += [g._replace(items=[item.moved(left, self.height) for item in g.items]) for g in groups]
        self.height += height

    def paragraph(self, text: str, *, size: float = 8.5, colour: str = INK, bold: bool = False) -> None:
        lines = wrap(text, self.room, size, bold=bold)
        labels = stacked(lines, Label(0, 0, "", size, colour, "start", bold))
        self.append([Group(labels, kind="caption")], (len(lines) * LEADING + 0.6) * size)

    def labels(self) -> list[Label]:
        return [item for group in self.groups for item in group.items if isinstance(item, Label)]

    def ids_of(self, language: str) -> list[str]:
        """Return the ids of all that shows a language's lexemes."""
        return list(
            dict.fromkeys(one for lexeme, ids in self.ids.items() if lexeme.language == language for one in ids)
        )

    def lights(self) -> list[tuple[str, str, list[str], list[str]]]:
        """Return each lexeme's language, form, ``ids`` and ``unsure`` ids, for a page's script."""
        return [(*one, self.ids.get(one, []), self.unsure.get(one, [])) for one in self.ids | self.unsure]

    def svg(self) -> str:
        """Return an ``<svg>`` element, fit to stand in a file or inside a page."""
        width, height = round(self.width, 2 if self.printed else None), round(self.height + MARGIN / 2)
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
            f'viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Arial, Noto Sans CJK SC, sans-serif" '
            'stroke-linejoin="round" stroke-linecap="round">',
            f'<rect width="{width}" height="{height}" fill="white"/>',
        ]
        for group in self.groups:
            names = "".join(
                f' {key}="{escape(name)}"' for key, name in (("id", group.id), ("class", group.kind)) if name
            )
            title = f"<title>{escape(group.title)}</title>" if group.title else ""
            lines.append(f"<g{names}>{title}{''.join(map(svg_of, group.items))}</g>")
        return "\n".join([*lines, "</svg>", ""])

    def figure(self) -> "Figure":
        """Return the diagram as a matplotlib figure."""
        from framekit.render.painting import figure_of

        return figure_of([item for group in self.groups for item in group.items], self.width, self.height + MARGIN / 2)

    def save(self, path: StrPath) -> None:
        """Write SVG, PNG, PDF or DOT, by extension."""
        suffix = files.check_format(path, (*files.PICTURE_FORMATS, ".dot"))
        if suffix in (".svg", ".dot"):
            files.write_text(path, self.svg() if suffix == ".svg" else self.dot())
        else:
            from framekit.render.figures import PRINT_DPI, save_figure

            save_figure(self.figure(), path, dpi=PRINT_DPI if self.printed else 220)

    def save_parts(self, path: StrPath) -> dict[str, pathlib.Path]:
        """Write each part beside ``path``, as in ``map-French.pdf``, and return the files by the parts' names."""
        whole, saved = pathlib.Path(path), dict[str, pathlib.Path]()
        for at, (name, part) in enumerate(self.parts.items(), 1):
            place = whole.with_stem("-".join([whole.stem, *re.findall(r"[^\W_]+", name[:40])]))
            if str(place).lower() in (str(one).lower() for one in (whole, *saved.values())):
                place = place.with_stem(f"{place.stem}-{at}")
            part.save(place)
            saved[name] = place
        return saved

    def _repr_svg_(self) -> str:
        return self.svg()
