"""Figures that are laid out for a printed width."""

import re
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from framekit.cli import main
from framekit.errors import FramekitError
from framekit.maps import infer_map
from framekit.render.lattice import draw_lattice
from framekit.render.layers import Layers
from framekit.render.semantic_map import draw_map
from framekit.table import Context, Lexeme, Table, read_table
from framekit.typology import build_lattice

EXAMPLE = Path(__file__).parents[2] / "questionnaires" / "sharp_example.tsv"


def random_table(seed, lexemes, frames):
    chance = np.random.default_rng(seed)
    words = ["острый", "инструмент", "wŏł’ǝk", "锋利的刀", "с", "W" * 30]
    rows = [Lexeme(f"language {at % 2}", f"{chance.choice(words)}{at}") for at in range(lexemes)]
    columns = [Context(" ".join([*chance.choice(words, 1 + at % 3), str(at)])) for at in range(frames)]
    return Table.from_answers(rows, columns, chance.random((lexemes, frames)) < 0.35)


def assert_printable(drawing, centimetres):
    for one in (drawing, *drawing.parts.values()):
        assert one.figure().get_size_inches()[0] * 2.54 == pytest.approx(centimetres)
        assert min(label.size for label in one.labels()) >= 8
        boxes = [label.box for label in one.labels()]
        assert all(left >= 0 and right <= one.width and top >= 0 for left, top, right, _ in boxes)
        for a, b in combinations(boxes, 2):
            assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1])
        shapes = [item.path.vertices for group in one.groups for item in group.items if hasattr(item, "path")]
        assert all(own[:, 0].min() >= 0 and own[:, 0].max() <= one.width for own in shapes if len(own))


@pytest.mark.parametrize("centimetres", [5, 8.5, 17])
@pytest.mark.parametrize("shape", [(1, 1), (4, 3), (10, 9)])
def test_any_table_fits_any_width(shape, centimetres):
    table, width = random_table(1, *shape), f"{centimetres}cm"
    assert_printable(draw_lattice(build_lattice(table), width=width), centimetres)
    assert_printable(draw_map(infer_map(table, seconds=0, resamples=0), width=width), centimetres)


def test_words_and_edges_are_told_apart_without_colour():
    drawing = draw_map(infer_map(read_table(EXAMPLE), resamples=0), width="12cm", panels=["German"])
    assert_printable(drawing, 12)
    assert drawing.height < 400 and "keen mind" in [label.text for label in drawing.labels()]
    for one, kind, least in ((drawing, "edge", 2), (drawing.parts["German"], "outline", 3)):
        looks = {(line.stroke, line.dashes) for group in one.groups if group.kind == kind for line in group.items[:1]}
        assert len({dashes for _, dashes in looks}) == len(looks) >= least


def test_the_commands_write_each_part_at_the_width(tmp_path):
    for name, more in (("map", ["--highlight", "German", "--resamples", "0"]), ("lattice", [])):
        run = CliRunner().invoke(main, [name, str(EXAMPLE), "--width", "4in", "-o", f"{tmp_path / name}.pdf", *more])
        assert run.exit_code == 0, run.output
    widths = {one.name: re.search(rb"MediaBox \[ 0 0 (\S+)", one.read_bytes())[1] for one in tmp_path.glob("*.pdf")}
    assert widths == dict.fromkeys(["map.pdf", "map-German.pdf", "lattice.pdf", "lattice-levels.pdf"], b"288")


def test_a_whole_lattice_that_cannot_fit_is_refused():
    with pytest.raises(FramekitError, match="do not fit this width"):
        draw_lattice(build_lattice(random_table(0, 40, 14)), view="full", width="6cm")


@pytest.mark.parametrize("seed", range(5))
def test_no_edge_of_a_lattice_enters_a_box(seed):
    chance = np.random.default_rng(seed)
    sizes = chance.uniform(15, 70, (14, 2)).tolist()
    layers = Layers(sizes, [pair for pair in combinations(range(14), 2) if chance.random() < 0.2], 300)
    layers.arrange()
    corners = np.array([layers.corner(at) for at in range(14)])
    for pair, route in zip(layers.covers, layers.routes(), strict=True):
        points = np.vstack([np.linspace(*stretch, 60) for stretch in pairwise(route)])[:, None]
        inside = ((points > corners + 0.01) & (points < corners + sizes - 0.01)).all(axis=2).any(axis=0)
        assert not inside.any(), pair
