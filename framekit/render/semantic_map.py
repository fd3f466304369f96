"""A semantic map as a graph, with a panel of outlines for each language."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import cycle
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from framekit.maps.semantic_map import STATUSES, MapEdge, SemanticMap
from framekit.progress import log
from framekit.render.cards import BLUE, FRAME_SIZE, ORANGE, frame_labels
from framekit.render.dot import dot_source
from framekit.render.figures import FAINT, INK, MUTED, PALETTE
from framekit.render.grid import grid_layout
from framekit.render.legend import DIRECT_FILL, FIGURATIVE_FILL, Entry, Shades, add_legend, swatch
from framekit.render.outlines import Outliner
from framekit.render.scene import (
    MARGIN,
    PAGE,
    Drawing,
    Group,
    Item,
    Label,
    Shape,
    disc,
    longest_word,
    rounded,
    shortened,
    stacked,
    text_width,
    wrap,
)
from framekit.table.bits import members
from framekit.table.cells import FIGURATIVE
from framekit.table.model import choose

MAX_PANELS = 48
_MOST_PANEL_FRAMES = 60  # larger maps get panels only for the languages that are named
_MOST_OUTLINES = len(PALETTE)
# The colour of each status of an edge, and whether it is dashed.
_LINES = {
    "necessary": (INK, False),
    "choice": (BLUE, True),
    "undecided": ("#9AA5AF", True),
    "needed": (INK, False),
    "spare": (BLUE, True),
}


class _Plan(NamedTuple):
    """Where the frames and edges are at one scale: boxes' middles and half-sizes, and edges' points."""

    middles: np.ndarray
    halves: np.ndarray
    routes: dict[tuple[int, int], np.ndarray]
    width: float
    height: float


def draw_map(
    semantic_map: SemanticMap,
    *,
    panels: bool | Collection[str] = True,
    colour: Mapping[str, float] | None = None,
    seed: int = 0,
    prefix: str = "map",
) -> Drawing:
    """Draw a map, with no label over another.

    ``panels`` adds, for every language or for those named, a copy of the map with its lexemes as outlines.
    ``colour`` gives frames numbers. SVG ids start with ``prefix``.
    """
    languages = list(semantic_map.bits.table.languages) if panels else []
    if panels is True and len(semantic_map.frames) > _MOST_PANEL_FRAMES:
        log.warning("The map is too large for a panel a language. --highlight LANGUAGE draws one.")
        languages = []
    elif not isinstance(panels, bool):
        chosen = choose("language", panels, languages)
        languages = [language for language in languages if language in chosen]
    return _Painter(semantic_map, Shades(colour or {}, semantic_map.frames), prefix, seed).drawing(languages)


class _Painter:
    def __init__(self, semantic_map: SemanticMap, shades: Shades, prefix: str, seed: int) -> None:
        self.map, self.bits, self.shades, self.prefix = semantic_map, semantic_map.bits, shades, prefix
        frames = self.bits.frames
        place = {frame: at for at, frame in enumerate(frames)}
        self.edges = {(place[edge.source], place[edge.target]): edge for edge in semantic_map.edges}
        longest = max(text_width(frame, FRAME_SIZE) for frame in frames)
        wrap_at = min(max(longest_word(frames, FRAME_SIZE), min(longest / 3, 94), 60), 130)
        self.labels = [frame_labels([frame], wrap_at, 1) for frame in frames]
        self.halves = np.array(
            [
                (max(text_width(one.text, one.size) for one in lines) / 2 + 5, lines[-1].y / 2 + 5)
                for lines in self.labels
            ]
        )
        self.halves[:, 0] = np.maximum(self.halves[:, 0], 14)
        pitch = 2 * self.halves[:, 0].max() + 20
        columns = max(int((PAGE + 20) / pitch), round((len(frames) * 0.6) ** 0.5))
        self.places = grid_layout(
            len(frames), list(self.edges), min(columns, round(1.9 * len(frames) ** 0.5)), seed=seed
        )

    def drawing(self, languages: list[str]) -> Drawing:
        large = len(languages) <= 2
        plan = self._plan(self.halves, 20, 30, fill=PAGE - 2 * MARGIN - 20)
        drawing = Drawing(max(plan.width + 2 * MARGIN + 20, PAGE * (0.7 if large else 1)), MARGIN + 6)
        groups = self._graph(plan, numbered=not large, main=True)
        drawing.append(groups, plan.height, left=(drawing.width - plan.width) / 2)
        self._note_ids(drawing)
        add_legend(drawing, self._entries(bool(languages)))
        if languages[MAX_PANELS:]:
            drawing.left_out = f"Panels show the first {MAX_PANELS} of {len(languages)} languages."
        violating = list(map(str, self.map.violations))
        named = f" Disconnected: {', '.join(violating[:12])}{'…' if violating[12:] else '.'}" * bool(violating)
        drawing.paragraph(f"{self.map.verdict()}{named} {drawing.left_out}".strip(), colour=MUTED)
        if languages:
            self._add_panels(drawing, languages[:MAX_PANELS], large)
        drawing.dot = self._dot
        return drawing

    def _plan(self, halves: np.ndarray, across: float, down: float, *, fill: float = 0) -> _Plan:
        """Scale the grid so that boxes are at least ``across`` and ``down`` apart, and wider to ``fill`` a width."""
        columns, rows = self.places[:, 0], self.places[:, 1].astype(int)
        pitch = halves[:, 0].max() + across / 2
        pitch = max(pitch, min((fill - 2 * halves[:, 0].max()) / max(columns.max(), 1), pitch + 14))
        heights = np.array([2 * halves[rows == row, 1].max() for row in range(rows.max() + 1)])
        middles = np.column_stack([columns * pitch, (np.cumsum(heights + down) - down - heights / 2)[rows]])
        middles[:, 0] -= (middles - halves)[:, 0].min()
        routes = {edge: _route(edge, middles, halves) for edge in self.edges}
        points = np.vstack([middles - halves, middles + halves, *routes.values()])
        low = points.min(axis=0)
        return _Plan(
            middles - low, halves, {edge: route - low for edge, route in routes.items()}, *np.ptp(points, axis=0)
        )

    def _graph(self, plan: _Plan, *, numbered: bool, main: bool) -> list[Group]:
        groups = []
        for (one, other), edge in self.edges.items():
            colour, dashed = _LINES[edge.status]
            line = Shape(Path(plan.routes[one, other]), stroke=colour, width=_thickness(edge.support), dashed=dashed)
            name = f"{self._id(one)}-f{other}"
            groups.append(Group([line], name, "edge", _about(edge)) if main else Group([line._replace(width=0.7)]))
        for at, (middle, half) in enumerate(zip(plan.middles, plan.halves, strict=True)):
            left, top = middle - half
            items: list[Item] = [Shape(rounded(left, top, *2 * half), self._fill(at), MUTED, 0.7)]
            items += [label.moved(middle[0], top) for label in self.labels[at]]
            if numbered:
                items += [
                    Shape(disc(left - 1.5, top - 1.5, 6), MUTED),
                    Label(left - 1.5, top - 1.5, str(at + 1), 6.5 if at < 99 else 5, "white"),
                ]
            groups.append(Group(items, self._id(at), "node", self.bits.frames[at]) if main else Group(items))
        return groups

    def _add_panels(self, drawing: Drawing, languages: list[str], large: bool) -> None:
        """Draw one or two languages at full size, and more as small copies whose frames are numbered."""
        words = {language: self._words(language) for language in languages}
        nesting = max(margin for found in words.values() for *_, margin in found) if any(words.values()) else 0
        step = min(3.2 if large else 2.3, (9 if large else 7.5) / max(nesting, 1))
        reach = 2.8 + step * nesting
        if large:
            plan = self._plan(self.halves, 20, 2 * reach + 12, fill=PAGE - 2 * MARGIN - 20)
        else:
            plan = self._plan(np.full_like(self.halves, 6), 2 * reach + 9, 2 * reach + 3)
        outliner = Outliner(plan.middles, plan.halves, reach)
        room = drawing.width - 2 * MARGIN
        columns = 1 if large else max(1, min(4, int(room // (plan.width + 2 * reach + 10))))
        width = room / columns
        for start in range(0, len(languages), columns):
            groups, height = [], 0.0
            for column, language in enumerate(languages[start : start + columns]):
                panel, bottom = self._panel(drawing, language, words[language], plan, outliner, width - 10, step, large)
                groups += [g._replace(items=[item.moved(column * width, 8) for item in g.items]) for g in panel]
                height = max(height, bottom + 14)
            drawing.append(groups, height)

    def _words(self, language: str) -> list[tuple[list[int], int, int]]:
        """Return a language's lexemes grouped by their frames, each with how many outlines lie inside its own."""
        same = defaultdict(list)
        for at, lexeme in enumerate(self.bits.lexemes):
            if lexeme.language == language and self.bits.yes[at]:
                same[self.bits.yes[at]].append(at)
        found: list[tuple[list[int], int, int]] = []
        for frames in sorted(same, key=int.bit_count)[-_MOST_OUTLINES:]:
            taken = {ring for _, other, ring in found if other & frames}
            inside = max((ring + 1 for _, other, ring in found if not other & ~frames), default=0)
            found.append((same[frames], frames, next(ring for ring in range(inside, 99) if ring not in taken)))
        return found[::-1]

    def _panel(
        self,
        drawing: Drawing,
        language: str,
        words: list[tuple[list[int], int, int]],
        plan: _Plan,
        outliner: Outliner,
        width: float,
        step: float,
        large: bool,
    ) -> tuple[list[Group], float]:
        title = stacked(wrap(shortened(language, 90), width, 9, bold=True), Label(0, 3, "", anchor="start", bold=True))
        left, top = (width - plan.width) / 2, title[-1].y + 20
        groups = [Group([Shape(rounded(0, 0, width, 0.5, 0), FAINT), *title], kind="panel")]
        x, y = 0.0, top + plan.height + 20
        for (lexemes, frames, ring), colour in zip(words, cycle(PALETTE)):
            routes = [route for (one, other), route in plan.routes.items() if frames >> one & frames >> other & 1]
            line = outliner.outline(set(members(frames)), routes, 2.8 + step * ring)
            broken = any(self.bits.lexemes[at] in self.map.violations for at in lexemes)
            names = ", ".join(self.bits.lexemes[at].form for at in lexemes)
            items: list[Item] = [Shape(line, colour, colour, 1.1, dashed=broken, fill_opacity=0.1).moved(left, top)]
            for bridge in self.map.bridges(lexemes[0]) if self.bits.unknown[lexemes[0]] else ():
                items.append(Shape(Path(plan.routes[bridge]), stroke=colour, width=2, dashed=True).moved(left, top))
            for at, text in enumerate(wrap(shortened(names, 90) + " (disconnected)" * broken, width - 14, 8.5)):
                if x and (at or x + 11 + text_width(text, 8.5) > width):
                    x, y = 0, y + 11.5
                items += [Shape(disc(x + 4, y, 3.5), colour)] * (not at) + [
                    Label(x + 10, y, text, 8.5, INK, "start", italic=True)
                ]
                x += 19 + text_width(text, 8.5)
            groups.append(Group(items, f"{self.prefix}-w{lexemes[0]}", "outline", names))
            for at in lexemes:
                drawing.ids.setdefault(self.bits.lexemes[at], []).append(groups[-1].id)
        own = [at for at, lexeme in enumerate(self.bits.lexemes) if lexeme.language == language]
        if hidden := sum(bool(self.bits.yes[at]) for at in own) - sum(len(lexemes) for lexemes, *_ in words):
            y += 11.5
            groups.append(Group([Label(0, y, f"{hidden} narrower words are not drawn", 8, MUTED, "start")]))
        base = self._graph(plan, numbered=False, main=False) if large else [self._small_graph(plan, own)]
        return groups + [g._replace(items=[item.moved(left, top) for item in g.items]) for g in base], y

    def _small_graph(self, plan: _Plan, lexemes: list[int]) -> Group:
        """Draw the numbered map. A frame is faint where all of the language's lexemes are unknown."""
        items: list[Item] = [Shape(Path(route), stroke=MUTED, width=0.5) for route in plan.routes.values()]
        for at, (x, y) in enumerate(plan.middles.tolist()):
            unknown = all(self.bits.unknown[lexeme] >> at & 1 for lexeme in lexemes)
            items.append(Shape(disc(x, y, 6), "white", FAINT if unknown else MUTED, 0.5))
            items.append(Label(x, y, "?" if unknown else str(at + 1), 7 if at < 99 else 5, MUTED if unknown else INK))
        return Group(items)

    def _entries(self, panels: bool) -> list[Entry]:
        def line(colour: str, dashed: bool, support: float | None) -> list[Item]:
            return [Shape(Path([(1, 0), (21, 0)]), stroke=colour, width=_thickness(support), dashed=dashed)]

        used = {edge.status for edge in self.map.edges}
        entries: list[Entry] = [
            (line(*_LINES[status], None), text) for status, text in STATUSES.items() if status in used
        ]
        if self.map.resamples:
            entries.append(
                (line(MUTED, False, 1), f"found in all {self.map.resamples} resamples of {self.map.resampled}")
            )
            entries.append((line(MUTED, False, 0.25), "in a quarter"))
        if self.map.through_unknown and panels:
            entries.append((line(ORANGE, True, 0.65), "in a panel, a path through unknown cells"))
        if FIGURATIVE_FILL in map(self._fill, range(len(self.labels))):
            entries += [(swatch(DIRECT_FILL), "direct"), (swatch(FIGURATIVE_FILL), "figurative")]
        return entries + self.shades.entries()

    def _note_ids(self, drawing: Drawing) -> None:
        for lexeme, frames in zip(self.bits.lexemes, self.bits.yes, strict=True):
            inner = [f"{self._id(one)}-f{other}" for one, other in self.edges if frames >> one & frames >> other & 1]
            drawing.ids[lexeme] = [*map(self._id, members(frames)), *inner]

    def _dot(self) -> str:
        nodes = [(self._id(at), [frame], {"fillcolor": self._fill(at)}) for at, frame in enumerate(self.bits.frames)]
        edges = [
            (
                self._id(one),
                self._id(other),
                {
                    "style": "dashed" if _LINES[edge.status][1] else "solid",
                    "penwidth": f"{_thickness(edge.support):.1f}",
                },
            )
            for (one, other), edge in self.edges.items()
        ]
        return dot_source("map", nodes, edges, caption=self.map.verdict())

    def _fill(self, at: int) -> str:
        figurative = self.bits.table.contexts[at].meaning == FIGURATIVE
        return self.shades.fill([self.bits.frames[at]], FIGURATIVE_FILL if figurative else DIRECT_FILL)

    def _id(self, at: int) -> str:
        return f"{self.prefix}-f{at}"


def _route(edge: tuple[int, int], middles: np.ndarray, halves: np.ndarray) -> np.ndarray:
    """Return a straight edge, or else the flattest arc that passes the fewest other boxes."""
    start, stop = middles[list(edge)]
    along = np.linspace(0, 1, 33)[:, None]
    normal = (stop - start)[::-1] * [1, -1] / np.linalg.norm(stop - start)
    bulges = np.outer(halves[:, 1].mean() * np.array([0, 0.7, 1.4, 2, 2.8, 4, 5.5]), [1, -1]).ravel()
    humps = np.array([4 * along * (1 - along), 6.75 * along**2 * (1 - along), 6.75 * along * (1 - along) ** 2])
    arcs = start + along * (stop - start) + np.multiply.outer(bulges, humps).reshape(-1, len(along), 1) * normal
    near = (middles + halves + 3 > arcs.min(axis=(0, 1))) & (middles - halves - 3 < arcs.max(axis=(0, 1)))
    others = np.setdiff1d(np.flatnonzero(near.all(axis=1)), edge)
    hits = (abs(arcs[:, :, None] - middles[others]) < halves[others] + 3).all(axis=3).any(axis=1).sum(axis=1)
    return arcs[hits.argmin()] if hits.argmin() else np.array([start, stop])


def _thickness(support: float | None) -> float:
    return 1.5 if support is None else 0.5 + 2.3 * support


def _about(edge: MapEdge) -> str:
    support = "" if edge.support is None else f"; support {edge.support:.0%}"
    return f"{edge.source} — {edge.target}\n{STATUSES[edge.status]}; lexemes: {edge.lexemes}{support}"
