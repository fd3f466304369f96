"""Direct frames on one level, and below them the figurative frames that imply them (Ryzhova 2018, figure 7).

A line runs down from each direct frame, and a figurative frame is linked to it by a stop on that line. So no link
crosses another, however many frames there are.
"""

from collections import defaultdict
from itertools import cycle

from framekit.core.bits import members
from framekit.core.context import DIRECT, FIGURATIVE
from framekit.render.cards import FRAME_SIZE, LIT_FILL, ORANGE, count_badge, frame_labels
from framekit.render.colours import FAINT, INK, MUTED, PALETTE
from framekit.render.dot import dot_source
from framekit.render.items import LEADING, Group, Item, Label, Shape, stacked
from framekit.render.legend import DIRECT_FILL, FIGURATIVE_FILL, Entry, Shades, swatch
from framekit.render.lettering import longest_word, shortened, text_width, wrap
from framekit.render.paths import Path, disc, falling, rounded
from framekit.render.scene import MARGIN, PAGE, PRINT_SIZE, Drawing
from framekit.text import counted
from framekit.typology.implications import figurative_sources
from framekit.typology.lattice import Lattice

_PURPLE = "#6B4C8A"
_LINE_COLOURS = [colour for colour in PALETTE if colour != ORANGE]
#: The start of a direct frame's line, its box and its name.
_Head = tuple[list[tuple[float, float]], Path, list[Label]]
_LINE_GAP, _GAP = 17.0, 5.0


class Levels:
    def __init__(
        self, lattice: Lattice, shades: Shades, lit: int, prefix: str, min_support: int, sheet: Drawing | None = None
    ) -> None:
        self.bits, self.shades, self.lit, self.prefix = lattice.bits, shades, lit, prefix
        bits = self.bits
        self.direct = [
            at for at, context in enumerate(bits.table.contexts) if context.meaning == DIRECT and bits.users[at]
        ]
        place = {frame: at for at, frame in enumerate(bits.frames)}
        #: For each figurative frame, the direct ones that it implies, and whether that rests on unknown cells.
        self.links = {
            place[frame]: {place[one.conclusion[0]]: bool(one.open) for one in implied}
            for frame, implied in figurative_sources(lattice).items()
            if bits.users[place[frame]].bit_count() >= min_support
        }
        names = [bits.labels[at] for at in self.direct]
        self.size, self.printed = PRINT_SIZE if sheet else FRAME_SIZE, bool(sheet)
        self.line_gap = min(13, 0.55 * sheet.room / len(names)) if sheet else _LINE_GAP
        if sheet:
            self.width = sheet.width
            return
        least = min(longest_word(names, FRAME_SIZE), 130) + 8 + 2 * _GAP
        # Too many frames for one row are laid like bricks, in two.
        self.tiers = 1 if least * len(names) <= 1.1 * PAGE else 2
        slots = len(names) + self.tiers - 1
        self.pitch = max(PAGE - 2 * MARGIN, slots * least / self.tiers) / slots
        self.heads = [frame_labels([name], self.tiers * self.pitch - 8 - 2 * _GAP, 1) for name in names]
        self.width = self.pitch * slots + 2 * MARGIN

    def add_to(self, drawing: Drawing) -> None:
        lines = {at: 10 + rank * self.line_gap for rank, at in enumerate(self.direct)}
        colours = dict(zip(self.direct, cycle(_LINE_COLOURS)))
        heads, top = self._stairs(lines, drawing.room) if self.printed else self._bricks(lines)
        rows = []
        for frames in self._rows():
            groups, height = self._row(frames, top, drawing.room, lines, colours)
            rows += groups
            top += height + (1.5 if self.printed else _GAP)
        nodes = []
        for at, (route, box, labels) in zip(self.direct, heads, strict=True):
            items: list[Item] = [
                Shape(falling([*route, (lines[at], top - _GAP)], 0.4), stroke=colours[at], width=1.3),
                Shape(box, self._fill(at, DIRECT_FILL), colours[at], 1.3),
                *labels,
            ]
            nodes.append(self._group(items, at, "node direct"))
        drawing.append(nodes + rows, top - _GAP)
        for at in (*self.direct, *self.links):
            for user in members(self.bits.users[at]):
                drawing.ids.setdefault(self.bits.lexemes[user], []).append(self._id(at))
            for user in members(self.bits.undecided[at]):
                drawing.unsure.setdefault(self.bits.lexemes[user], []).append(self._id(at))

    def _bricks(self, lines: dict[int, float]) -> tuple[list[_Head], float]:
        """Lay the direct frames side by side, and return where the rows start."""
        height, box = max(head[-1].y for head in self.heads) + 10, self.tiers * self.pitch - 2 * _GAP
        bottom = self.tiers * (height + _GAP) - _GAP
        start, heads = bottom + 24 + 3.5 * len(lines), []
        for rank, (x, labels) in enumerate(zip(lines.values(), self.heads, strict=True)):
            middle, y = (rank + self.tiers / 2) * self.pitch, rank % self.tiers * (height + _GAP)
            moved = [label.moved(middle, y + (height - labels[-1].y - 10) / 2) for label in labels]
            route = [(middle, y + height), (middle, bottom), (x, start)]
            heads.append((route, rounded(middle - box / 2, y, box, height), moved))
        return heads, start

    def _stairs(self, lines: dict[int, float], width: float) -> tuple[list[_Head], float]:
        """Set each direct frame at the top of its own line, a step below the last, which suits a narrow page."""
        heads, top = [], 0.0
        for at, x in lines.items():
            text = wrap(shortened(self.bits.labels[at], 160), width - x - 6, self.size)
            labels = stacked(text, Label(x + 1, top + 2, "", self.size, anchor="start"))
            right, height = max(label.box[2] for label in labels) + 4, 4 + len(text) * LEADING * self.size
            heads.append(([(x, top + height)], rounded(x - 3, top, right - x + 3, height), labels))
            top += height + 3
        return heads, top + _GAP

    def entries(self) -> list[Entry]:
        entries: list[Entry] = [(swatch(FIGURATIVE_FILL), "figurative frame")] * (not self.shades.values)
        entries.append((count_badge(11, 0, 6.5, "n", _PURPLE, printed=self.printed), "languages that have it"))
        entries.append(([_stop(11, 0, INK, False)], "every word for it has this direct frame"))
        if any(True in links.values() for links in self.links.values()):
            entries.append(([_stop(11, 0, INK, True)], "at least half have, and the rest are unknown"))
        return entries

    def left_out(self) -> str:
        drawn = {*self.direct, *self.links}
        hidden = [context for at, context in enumerate(self.bits.table.contexts) if at not in drawn]
        unmarked = sum(context.meaning not in (DIRECT, FIGURATIVE) for context in hidden)
        parts = [f"{counted(len(hidden) - unmarked, 'frame')} with too few words or none"] * (len(hidden) > unmarked)
        parts += [f"{counted(unmarked, 'frame')} marked neither direct nor figurative"] * bool(unmarked)
        return f"Left out of the levels: {' and '.join(parts)}." if parts else ""

    def dot(self) -> str:
        nodes = [
            (self._id(at), [self.bits.labels[at]], {"fillcolor": self._fill(at, usual)})
            for level, usual in ((self.direct, DIRECT_FILL), (list(self.links), FIGURATIVE_FILL))
            for at in level
        ]
        edges = [
            (self._id(direct), self._id(at), {"style": "dashed" if unsure else "solid"})
            for at, links in self.links.items()
            for direct, unsure in links.items()
        ]
        levels = [list(map(self._id, level)) for level in (self.direct, self.links)]
        return dot_source("lattice", nodes, edges, caption=self.bits.unknown_note(), levels=levels)

    def _rows(self) -> list[list[int]]:
        """Return the figurative frames in groups with the same links, the fewest links first and none last."""
        groups = defaultdict(list)
        for at, links in self.links.items():
            groups[tuple(links.items())].append(at)
        ranked = sorted(groups, key=lambda links: (not links, len(links), [at for at, _ in links], links))
        return [sorted(groups[links], key=lambda at: -self._languages(at)) for links in ranked]

    def _row(
        self, frames: list[int], top: float, width: float, lines: dict[int, float], colours: dict[int, str]
    ) -> tuple[list[Group], float]:
        """Draw frames that share their links, flowing left to right, and the stops that link them."""
        start, pad = max(lines.values()) + (14 if self.printed else 22), 2 if self.printed else 3
        groups, x, y, height = [], start, top, 0.0
        for at in frames:
            text = wrap(shortened(self.bits.labels[at], 160), width - start - 28, self.size)
            size = 27 + max(text_width(line, self.size) for line in text), 2 * pad + len(text) * LEADING * self.size
            if x > start and x + size[0] > width:
                x, y = start, top + height + 2
            lit = bool(self.bits.users[at] & self.lit)
            items: list[Item] = [
                Shape(
                    rounded(x, y, *size), self._fill(at, FIGURATIVE_FILL), ORANGE if lit else FAINT, 1.4 if lit else 0.6
                ),
                *count_badge(x + 10, y + size[1] / 2, 6.5, self._languages(at), _PURPLE, printed=self.printed),
                *stacked(text, Label(x + 21, y + pad, "", self.size, anchor="start")),
            ]
            groups.append(self._group(items, at, "node figurative"))
            x, height = x + size[0] + 2, max(height, y + size[1] - top)
        links, middle = self.links[frames[0]], top + height / 2
        stops: list[Item] = [
            Shape(Path([(start - 5, top + 2), (start - 5, top + height - 2)]), stroke=MUTED if links else FAINT)
        ]
        if links:
            stops.append(Shape(Path([(lines[min(links)], middle), (start - 5, middle)]), stroke=MUTED))
            stops += [
                _stop(lines[at], middle, colours[at], unsure, min(4, self.line_gap / 2.8))
                for at, unsure in links.items()
            ]
        implied = "; ".join(self.bits.frames[at] for at in links) or "no direct frame"
        return [Group(stops, f"{self._id(frames[0])}-links", "edge", f"Implies: {implied}"), *groups], height + 2

    def _languages(self, at: int) -> int:
        return len(self.bits.languages_in(self.bits.users[at]))

    def _fill(self, at: int, usual: str) -> str:
        return self.shades.fill([self.bits.frames[at]], LIT_FILL if self.bits.users[at] & self.lit else usual)

    def _id(self, at: int) -> str:
        return f"{self.prefix}-f{at}"

    def _group(self, items: list[Item], at: int, kind: str) -> Group:
        users = ", ".join(str(self.bits.lexemes[user]) for user in members(self.bits.users[at]))
        return Group(items, self._id(at), kind, f"{self.bits.frames[at]}\n{users}")


def _stop(x: float, y: float, colour: str, unsure: bool, radius: float = 4) -> Shape:
    return Shape(disc(x, y, radius), "white" if unsure else colour, colour, 1.4)
