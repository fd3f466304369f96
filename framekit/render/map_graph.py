"""A semantic map's frames and edges as boxes and lines."""

from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from framekit.core.bits import members
from framekit.core.context import DIRECT, FIGURATIVE
from framekit.maps.semantic_map import STATUSES, MapEdge, SemanticMap
from framekit.render.cards import BLUE, FRAME_SIZE, ORANGE, frame_labels
from framekit.render.dot import dot_source
from framekit.render.figures import INK, MUTED
from framekit.render.grid import grid_layout
from framekit.render.legend import DIRECT_FILL, FIGURATIVE_FILL, Entry, Shades, swatch
from framekit.render.scene import (
    PAGE,
    Drawing,
    Group,
    Item,
    Label,
    Shape,
    disc,
    longest_word,
    rounded,
    text_width,
)

_FILLS = {DIRECT: DIRECT_FILL, FIGURATIVE: FIGURATIVE_FILL, "": "#F3F5F7"}
# The colour of each status of an edge, and whether it is dashed.
_LINES = {
    "necessary": (INK, False),
    "choice": (BLUE, True),
    "undecided": ("#9AA5AF", True),
    "needed": (INK, False),
    "spare": (BLUE, True),
}


class Plan(NamedTuple):
    """Where the frames and edges are at one scale: boxes' middles and half-sizes, and edges' points."""

    middles: np.ndarray
    halves: np.ndarray
    routes: dict[tuple[int, int], np.ndarray]
    width: float
    height: float


class MapGraph:
    """Lays out a map once, and draws it at any scale."""

    def __init__(
        self, semantic_map: SemanticMap, shades: Shades, prefix: str, seed: int, live: Drawing | None = None
    ) -> None:
        self.map, self.bits, self.shades, self.prefix = semantic_map, semantic_map.bits, shades, prefix
        frames = self.bits.frames
        place = {frame: at for at, frame in enumerate(frames)}
        self.edges = {(place[edge.source], place[edge.target]): edge for edge in semantic_map.edges}
        names = self.bits.labels
        longest = max(text_width(name, FRAME_SIZE) for name in names)
        wrap_at = min(max(longest_word(names, FRAME_SIZE), min(longest / 3, 94), 60), 130)
        self.labels = [frame_labels([name], wrap_at, 1) for name in names]
        self.halves = np.array(
            [
                (max(text_width(one.text, one.size) for one in lines) / 2 + 5, lines[-1].y / 2 + 5)
                for lines in self.labels
            ]
        )
        self.halves[:, 0] = np.maximum(self.halves[:, 0], 14)
        pitch = 2 * self.halves[:, 0].max() + 20
        columns = max(int(((live.width if live else PAGE) + 20) / pitch), round((len(frames) * 0.6) ** 0.5))
        self.keys = [context.frame_id or context.id for context in self.bits.table.contexts]
        near = {at: live.places[key] for at, key in enumerate(self.keys) if live and key in live.places}
        self.places = grid_layout(
            len(frames), list(self.edges), min(columns, round(1.9 * len(frames) ** 0.5)), seed=seed, near=near
        )

    def plan(self, halves: np.ndarray, across: float, down: float, *, fill: float = 0) -> Plan:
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
        return Plan(
            middles - low, halves, {edge: route - low for edge, route in routes.items()}, *np.ptp(points, axis=0)
        )

    def groups(self, plan: Plan, *, numbered: bool, main: bool) -> list[Group]:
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

    def entries(self, panels: bool) -> list[Entry]:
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
        fills = set(map(self._fill, range(len(self.labels))))
        if not self.shades.values and fills != {_FILLS[""]}:
            entries += [(swatch(fill), meaning or "not marked") for meaning, fill in _FILLS.items() if fill in fills]
        return entries + self.shades.entries()

    def note_ids(self, drawing: Drawing) -> None:
        for lexeme, frames in zip(self.bits.lexemes, self.bits.yes, strict=True):
            inner = [f"{self._id(one)}-f{other}" for one, other in self.edges if frames >> one & frames >> other & 1]
            drawing.ids[lexeme] = [*map(self._id, members(frames)), *inner]
        for lexeme, frames in zip(self.bits.lexemes, self.bits.unknown, strict=True):
            drawing.unsure[lexeme] = list(map(self._id, members(frames)))
        drawing.places = {key: (x, y) for key, (x, y) in zip(self.keys, self.places.tolist(), strict=True)}

    def dot(self) -> str:
        nodes = [(self._id(at), [frame], {"fillcolor": self._fill(at)}) for at, frame in enumerate(self.bits.labels)]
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
        return self.shades.fill([self.bits.frames[at]], _FILLS[self.bits.table.contexts[at].meaning])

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
