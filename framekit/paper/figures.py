"""A bundle's figures, each as SVG, PDF and PNG."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure

from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.maps import infer_map, write_map
from framekit.maps.semantic_map import SemanticMap
from framekit.paper.edition import Edition
from framekit.progress import log
from framekit.render.figures import PRINT_DPI, draw_picture
from framekit.render.fonts import font_families
from framekit.render.lattice import draw_lattice
from framekit.render.scene import Drawing
from framekit.render.semantic_map import draw_map
from framekit.render.world import draw_world
from framekit.study.analysing import answered, evenly_marked, likeness_in
from framekit.study.folder import digest
from framekit.study.plan import Study
from framekit.study.run import StudyResult
from framekit.typology import build_lattice, find_systems


class Picture(NamedTuple):
    svg: Path
    caption: str
    figure: Callable[[], Figure]


def write_svgs(
    table: Table, study: Study, result: StudyResult, width: str, work: Path
) -> tuple[SemanticMap | None, list[Picture]]:
    """Write the map's edges, and as many of the figures as the table allows."""
    pictures, found, folder = list[Picture](), None, work / "figures"
    try:
        likeness = likeness_in(study, table, result.models)
        found = infer_map(answered(table), seed=study.seed, likeness=likeness, **study.map)
        write_map(found, work / "data" / "map.tsv")
        drawn = draw_map(found, seed=study.seed, width=width, caption=False)
        pictures += _saved(drawn, folder / "map.svg", "The semantic map.", "{} on the map.")
        drawn = draw_lattice(build_lattice(evenly_marked(table)), width=width, caption=False)
        pictures += _saved(
            drawn, folder / "lattice.svg", "The concept lattice.", "Figurative frames under the direct ones."
        )
        world = draw_world(find_systems(table), width=width)
        world.save(svg := folder / "world.svg")
        pictures.append(Picture(svg, "The languages, and how their words divide the field.", lambda: world.figure))
    except FramekitError as error:
        log.warning(f"There is no {'world map' if pictures[1:] else 'figure'}. {error}")
    return found, pictures


def write_as(suffix: str, pictures: list[Picture], edition: Edition, aside: Executor) -> None:
    """SVG is quick to write, and tells whether another format would come out as it did last time.

    One picture is compressed ``aside`` while the next is drawn.
    """
    makers = version("matplotlib"), font_families()
    writing: Future[None] | None = None
    for svg, _, figure in pictures:
        if not edition.reuse(path := svg.with_suffix(suffix), (digest(svg.read_bytes()), makers)):
            write = draw_picture(figure(), path, dpi=PRINT_DPI)
            if writing:
                writing.result()
            writing = aside.submit(write)
    if writing:
        writing.result()


def _saved(drawing: Drawing, svg: Path, title: str, part_title: str) -> Iterator[Picture]:
    drawing.save(svg)
    yield Picture(svg, f"{title} {drawing.caption}", drawing.figure)
    for name, place in drawing.save_parts(svg).items():
        yield Picture(place, f"{part_title.format(name)} {drawing.parts[name].caption}", drawing.parts[name].figure)
