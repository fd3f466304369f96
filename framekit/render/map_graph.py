"""A semantic map's frames and edges as boxes and lines."""

from typing import NamedTuple

import numpy as np

from framekit.core.bits import members
from framekit.core.context import DIRECT, FIGURATIVE
from framekit.maps.semantic_map import STATUSES, MapEdge, SemanticMap
from framekit.render.cards import BLUE, FRAME_SIZE, ORANGE, frame_labels
from framekit.render.colours import INK, MUTED
from framekit.render.dot import dot_source
from framekit.render.grid import grid_layout
from framekit.render.items import Group, Item, Label, Shape
from framekit.render.legend import DIRECT_FILL, FIGURATIVE_FILL, Entry, Shades, swatch
from framekit.render.lettering import text_width
from framekit.render.paths import Path, disc, rounded
from framekit.render.scene import Drawing

_FILLS = {DIRECT: DIRECT_FILL, FIGURATIVE: FIGURATIVE_FILL, "": "#F3F5F7"}
# A border's colour and width, which tell direct frames from unmarked ones in grey.
_BORDERS = {DIRECT: (INK, 1.0), FIGURATIVE: (MUTED, 0.6), "": (MUTED, 0.4)}
_LONG, _DASHED, _DOTTED = (13, 4), (4, 4.5), (0.1, 3.8)
# The colour of each status of an edge, and its dashes, so that none is told by colour alone.
_LINES: dict[str, tuple[str, tuple[float, ...]]] = {
    "necessary": (INK, ()),
    "firm": (INK, _LONG),
    "usual": (BLUE, _DASHED),
    "loose": (MUTED, _DOTTED),
    "choice": (BLUE, _DASHED),
    "undecided": (MUTED, _DOTTED),
    "needed": (INK, ()),
    "spare": (BLUE, _DASHED),
}
_DOT_STYLES: dict[tuple[float, ...], str] = {_LONG: "dashed", _DASHED: "dashed", _DOTTED: "dotted"}
_MEANINGS = STATUSES | {
    "firm": "in 90% or more of equally small maps",
    "usual": "in half or more of equally small maps",
    "loose": "in under half of equally small maps",
}
_ALONG = np.linspace(0, 1, 33)[:, None]
_HUMPS = _ALONG * (1 - _ALONG) * np.array([np.full_like(_ALONG, 4), 6.75 * _ALONG, 6.75 * (1 - _ALONG)])
_SAMPLE = Path([(1, 0), (21, 0)])


def edge_line(status: str, support: float | None, path: Path = _SAMPLE, share: float | None = None) -> Shape:
    """Choose how an edge looks: on the map, in its legend and in DOT."""
    colour, pattern = _LINES[_kind(status, share)]
    return Shape(path, stroke=colour, width=1.5 if support is None else 0.5 + 2.3 * support, pattern=pattern)


def _kind(status: str, share: float | None) -> str:
    """Go by an edge's share of the equally small maps, where that is known and the edge is not necessary."""
    if share is None or status == "necessary":
        return status
    return "firm" if share >= 0.9 else "usual" if share >= 0.5 else "loose"


class Plan(NamedTuple):
    """Where the frames and edges are at one scale: boxes' middles and half-sizes, and edges' points."""

    middles: np.ndarray
    halves: np.ndarray
    routes: dict[tuple[int, int], np.ndarray]
    width: float
    height: float


class MapGraph:
    """Lays out a map once, and draws it at any scale. Names are wrapped at a width; with none, frames are numbered."""

    def __init__(
        self, semantic_map: SemanticMap, shades: Shades, prefix: str, wrap_at: float | None, size: float = FRAME_SIZE
    ) -> None:
        self.map, self.bits, self.shades, self.prefix = semantic_map, semantic_map.bits, shades, prefix
        place = {frame: at for at, frame in enumerate(self.bits.frames)}
        self.edges = {(place[edge.source], place[edge.target]): edge for edge in semantic_map.edges}
        self.keys = [context.frame_id or context.id for context in self.bits.table.contexts]
        self.by_number = wrap_at is None
        if wrap_at is None:
            self.labels = [[Label(0, 7, str(at + 1), size)] for at in place.values()]
            self.halves = np.full((len(place), 2), (7.5 if len(place) < 100 else 9.5, 7))
            return
        self.labels = [frame_labels([name], wrap_at, 1, size) for name in self.bits.labels]
        widths = [max(14, *(text_width(one.text, size) / 2 + 5 for one in lines)) for lines in self.labels]
        self.halves = np.column_stack([widths, [lines[-1].y / 2 + 5 for lines in self.labels]])

    def lay_out(self, columns: int, seed: int, *, rows: int | None = None, live: Drawing | None = None) -> None:
        near = {at: live.places[key] for at, key in enumerate(self.keys) if live and key in live.places}
        self.places = grid_layout(len(self.keys), list(self.edges), columns, seed=seed, near=near, most_rows=rows)

    def plan(self, halves: np.ndarray, across: float, down: float, *, fill: float = 0, within: float = np.inf) -> Plan:
        """Scale the grid so that boxes are at least ``across`` and ``down`` apart, and wider to ``fill`` a width.

        No edge bends out of the width ``within``.
        """
        columns, rows = self.places[:, 0], self.places[:, 1].astype(int)
        pitch = halves[:, 0].max() + across / 2
        pitch = max(pitch, min((fill - 2 * halves[:, 0].max()) / max(columns.max(), 1), pitch + 14))
        heights = np.array([2 * halves[rows == row, 1].max() for row in range(rows.max() + 1)])
        middles = np.column_stack([columns * pitch, (np.cumsum(heights + down) - down - heights / 2)[rows]])
        middles[:, 0] -= (middles - halves)[:, 0].min()
        spare = (within - (middles + halves)[:, 0].max()) / 2
        routes = {edge: _route(edge, middles, halves, spare) for edge in self.edges}
        points = np.vstack([middles - halves, middles + halves, *routes.values()])
        low = points.min(axis=0)
        return Plan(
            middles - low, halves, {edge: route - low for edge, route in routes.items()}, *np.ptp(points, axis=0)
        )

    def groups(self, plan: Plan, *, numbered: bool, main: bool) -> list[Group]:
        groups = []
        for (one, other), edge in self.edges.items():
            line = edge_line(edge.status, edge.support, Path(plan.routes[one, other]), edge.share)
            name = f"{self._id(one)}-f{other}"
            groups.append(Group([line], name, "edge", _about(edge)) if main else Group([line._replace(width=0.7)]))
        for at, (middle, half) in enumerate(zip(plan.middles, plan.halves, strict=True)):
            left, top = middle - half
            items: list[Item] = [Shape(rounded(left, top, *2 * half), self._fill(at), *self._border(at))]
            items += [label.moved(middle[0], top) for label in self.labels[at]]
            if numbered:
                items += [
                    Shape(disc(left - 1.5, top - 1.5, 6), MUTED),
                    Label(left - 1.5, top - 1.5, str(at + 1), 6.5 if at < 99 else 5, "white"),
                ]
            groups.append(Group(items, self._id(at), "node", self.bits.frames[at]) if main else Group(items))
        return groups

    def entries(self, panels: bool) -> list[Entry]:
        def sample(support: float) -> list[Item]:
            return [edge_line("necessary", support)._replace(stroke=MUTED)]

        used = {_kind(edge.status, edge.share) for edge in self.map.edges}
        entries: list[Entry] = [([edge_line(kind, None)], _MEANINGS[kind]) for kind in _LINES if kind in used]
        if self.map.resamples:
            entries.append((sample(1), f"found in all {self.map.resamples} resamples of {self.map.resampled}"))
            entries.append((sample(0.25), "in a quarter"))
        if self.map.through_unknown and panels:
            entries.append(
                ([Shape(_SAMPLE, stroke=ORANGE, width=2, dashed=True)], "in a panel, a path through unknown cells")
            )
        fills = set(map(self._fill, range(len(self.labels))))
        if not self.shades.values and fills != {_FILLS[""]}:
            entries += [
                (swatch(fill, *_BORDERS[meaning]), meaning or "not marked")
                for meaning, fill in _FILLS.items()
                if fill in fills
            ]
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
        lines = {pair: edge_line(edge.status, edge.support, share=edge.share) for pair, edge in self.edges.items()}
        edges = [
            (
                self._id(one),
                self._id(other),
                {"style": _DOT_STYLES.get(line.pattern, "solid"), "penwidth": f"{line.width:.1f}"},
            )
            for (one, other), line in lines.items()
        ]
        return dot_source("map", nodes, edges, caption=self.map.verdict())

    def _fill(self, at: int) -> str:
        return self.shades.fill([self.bits.frames[at]], _FILLS[self.bits.table.contexts[at].meaning])

    def _border(self, at: int) -> tuple[str, float]:
        contexts = self.bits.table.contexts
        return _BORDERS[contexts[at].meaning] if any(one.meaning for one in contexts) else (MUTED, 0.7)

    def _id(self, at: int) -> str:
        return f"{self.prefix}-f{at}"


def _route(edge: tuple[int, int], middles: np.ndarray, halves: np.ndarray, spare: float) -> np.ndarray:
    """Return a straight edge, or the flattest arc that passes the fewest boxes. ``spare`` is room to bend."""
    start, stop = middles[list(edge)]
    met = (abs(start + _ALONG * (stop - start) - middles[:, None]) < halves[:, None] + 3).all(axis=2).any(axis=1)
    if met.sum() <= len(edge):
        return np.array([start, stop])
    normal = (stop - start)[::-1] * [1, -1] / np.linalg.norm(stop - start)
    bulges = np.outer(halves[:, 1].mean() * np.array([0, 0.7, 1.4, 2, 2.8, 4, 5.5]), [1, -1]).ravel()
    arcs = start + _ALONG * (stop - start) + np.multiply.outer(bulges, _HUMPS).reshape(-1, len(_ALONG), 1) * normal
    near = (middles + halves + 3 > arcs.min(axis=(0, 1))) & (middles - halves - 3 < arcs.max(axis=(0, 1)))
    others = [at for at in np.flatnonzero(near.all(axis=1)) if at not in edge]
    hits = (abs(arcs[:, :, None] - middles[others]) < halves[others] + 3).all(axis=3).any(axis=1).sum(axis=1)
    outside = (arcs[..., 0] < -max(spare, 0)) | (arcs[..., 0] > (middles + halves)[:, 0].max() + max(spare, 0))
    hits += len(middles) * outside.any(axis=1)
    return arcs[hits.argmin()] if hits.argmin() else np.array([start, stop])


def _about(edge: MapEdge) -> str:
    support = "" if edge.support is None else f"; support {edge.support:.0%}"
    share = f", in {edge.share:.0%} of equally small maps" if edge.share and edge.share < 1 else ""
    return f"{edge.source} — {edge.target}\n{STATUSES[edge.status]}{share}; lexemes: {edge.lexemes}{support}"
