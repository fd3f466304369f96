"""The map and the lattice of a study as it stands, each drawn again only when its answers change."""

import threading
from collections.abc import Mapping
from typing import NamedTuple

from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.maps import infer_map
from framekit.maps.semantic_map import SemanticMap
from framekit.model.model import Model
from framekit.render.lattice import draw_lattice
from framekit.render.scene import Drawing
from framekit.render.semantic_map import draw_map
from framekit.study.analysing import answered, evenly_marked, likeness_in
from framekit.study.plan import Study
from framekit.typology.lattice import build_lattice

#: In points: the room beside a page's work.
_WIDTH = 470.0
#: The most work for a map. It is a study's default, so that the page shows the same map as the report.
_SECONDS = 10


class Picture(NamedTuple):
    """A drawing as a page takes it, or the ``obstacle`` to one."""

    svg: str = ""
    lights: object = ()
    obstacle: str = ""


class LiveMap(NamedTuple):
    picture: Picture
    found: SemanticMap | None = None
    #: The edges that came and went when the map last changed.
    came: tuple[str, ...] = ()
    went: tuple[str, ...] = ()


class Pictures:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._map: tuple[object, LiveMap] = (None, LiveMap(Picture()))
        self._lattice: tuple[object, Picture] = (None, Picture())
        self._drawn = Drawing(_WIDTH)

    @property
    def has_map(self) -> bool:
        return self._map[1].found is not None

    def tidy(self) -> None:
        """Lay the next map out afresh."""
        with self._lock:
            self._map, self._drawn = (None, self._map[1]), Drawing(_WIDTH)

    def map(self, table: Table, study: Study, models: Mapping[str, Model]) -> LiveMap:
        frames, through_unknown = table.by_frame(), study.map.get("through_unknown", True)
        with self._lock:
            if (key := (_key(frames), through_unknown, study.seed, sorted(models))) != self._map[0]:
                try:
                    found = infer_map(
                        answered(table),
                        seconds=min(study.map.get("seconds", _SECONDS), _SECONDS),
                        likeness=likeness_in(study, table, models),
                        resamples=0,
                        seed=study.seed,
                        through_unknown=through_unknown,
                    )
                except FramekitError as error:
                    self._map = key, LiveMap(Picture(obstacle=str(error)))
                else:
                    self._map = key, self._drawn_map(found, self._map[1].found)
            return self._map[1]

    def lattice(self, table: Table) -> Picture:
        if (key := _key(table.by_frame())) != (last := self._lattice)[0]:
            try:
                drawing = draw_lattice(build_lattice(evenly_marked(answered(table))))
                last = key, Picture(drawing.svg(), drawing.lights())
            except FramekitError as error:
                last = key, Picture(obstacle=str(error))
            self._lattice = last
        return last[1]

    def _drawn_map(self, found: SemanticMap, before: SemanticMap | None) -> LiveMap:
        self._drawn.width = _WIDTH
        drawing = self._drawn = draw_map(found, panels=False, after=self._drawn)
        new, old = _edges(found), _edges(before or found)
        came, went = (
            tuple(name for key, name in one.items() if key not in other) for one, other in ((new, old), (old, new))
        )
        drawing.groups = [
            group._replace(kind="edge fresh") if group.title.partition("\n")[0] in came else group
            for group in drawing.groups
        ]
        return LiveMap(Picture(drawing.svg(), drawing.lights()), found, came, went)


def _key(frames: Table) -> object:
    return frames.contexts, frames.lexemes, frames.answers().tobytes()


def _edges(found: SemanticMap) -> dict[frozenset[str], str]:
    """Name the edges, by the ids of their frames, so that a renamed frame changes none."""
    ids = {one.id: one.frame_id or one.id for one in found.bits.table.contexts}
    return {frozenset((ids[one.source], ids[one.target])): f"{one.source} — {one.target}" for one in found.edges}
