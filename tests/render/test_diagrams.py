import subprocess
import sys
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from framekit.maps import infer_map
from framekit.render.figures import style
from framekit.render.items import Shape
from framekit.render.lattice import draw_lattice
from framekit.render.outlines import Outliner
from framekit.render.painting import figure_of
from framekit.render.scene import PAGE
from framekit.render.semantic_map import draw_map
from framekit.table import Context, Lexeme, Table, read_table
from framekit.typology import build_lattice

EXAMPLE = Path(__file__).parents[2] / "questionnaires" / "sharp_example.tsv"


def assert_apart(boxes):
    for one, other in combinations(boxes, 2):
        assert min(one[2], other[2]) <= max(one[0], other[0]) or min(one[3], other[3]) <= max(one[1], other[1])


def assert_legible(drawing):
    boxes = [label.box for label in drawing.labels()]
    assert_apart(boxes)
    assert all(left >= 0 and right <= drawing.width and top >= 0 for left, top, right, _ in boxes)
    ids = [group.id for group in drawing.groups if group.id]
    assert len(set(ids)) == len(ids) and {one for own in drawing.ids.values() for one in own} <= set(ids)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"view": "full", "highlight": "french"},
        {"view": "attested", "labels": "full"},
        {"view": "levels", "colour": {"keen mind": 0.7, "spicy food": 0.2}},
        {"min_support": 5, "min_stability": 0.5},
    ],
)
def test_no_lattice_labels_overlap(options):
    assert_legible(draw_lattice(build_lattice(read_table(EXAMPLE)), **options))


@pytest.mark.parametrize("shape", [(1, 1), (3, 2), (25, 12)])
def test_no_labels_overlap_on_random_tables(shape):
    chance = np.random.default_rng(shape)
    words = ["острый", "инструмент", "wŏł’ǝk", "锋利的刀", "с", "W" * 40]
    lexemes = [Lexeme(f"language {at % 4}", f"{chance.choice(words)}{at}") for at in range(shape[0])]
    contexts = [Context(" ".join([*chance.choice(words, 1 + at % 5), str(at)])) for at in range(shape[1])]
    table = Table.from_answers(lexemes, contexts, chance.random(shape) < 0.3)
    assert_legible(draw_lattice(build_lattice(table)))
    assert_legible(draw_map(infer_map(table, seconds=0, resamples=0)))


def test_the_rendered_glyphs_do_not_overlap_either():
    figure = draw_lattice(build_lattice(read_table(EXAMPLE)), highlight="Mandarin").figure()
    with style():
        renderer = FigureCanvasAgg(figure).get_renderer()
        assert_apart([text.get_window_extent(renderer).padded(-0.5).extents for text in figure.texts])


@pytest.mark.parametrize(
    ("name", "frames", "direct"),
    [
        ("mlext/sharp", True, True),
        ("mlext/sharp", True, False),
        ("mlext/sharp", False, False),
        ("mlext/smooth", True, False),
        ("mlext/smooth", False, False),
        ("mlext/falling", False, False),
        ("classic/indefinites", False, False),
    ],
)
def test_real_lattices_fit_a_page(data, name, frames, direct):
    table = read_table(data / f"typology/{name}.tsv", frames=data / "typology/mlext/frames.tsv" if frames else None)
    drawing = draw_lattice(build_lattice(table.select(direct=direct)))
    assert_legible(drawing)
    assert drawing.width < 1.1 * PAGE


def test_a_lexeme_lights_up_its_own_part_of_the_map():
    drawing = draw_map(infer_map(read_table(EXAMPLE).select(direct=True), resamples=20), panels=["German"])
    assert_legible(drawing)
    assert drawing.ids[Lexeme("German", "spitz")] == ["map-f1", "map-f2", "map-f1-f2", "map-w3"]
    assert "map-f0" in drawing.ids_of("German")


def test_an_outline_leaves_out_a_frame_in_its_way():
    middles = np.array([[0.0, 0], [40, 0], [80, 0]])
    line = Outliner(middles, np.full((3, 2), 6.0), {(0, 2): middles[[0, 2]]}, 5).outline(0b101, 5)
    (patch,) = figure_of([Shape(line)], 90, 20).artists
    assert patch.get_path().contains_points(middles).tolist() == [True, False, True]


@pytest.mark.parametrize("command", ["lattice", "map"])
def test_every_format_and_markup_stays_text(cli, tmp_path, command):
    (tmp_path / "t.tsv").write_text("language\tlexeme\t<b>&$x$\ta\\N\nru\t</svg>\t1\t1\nzh\t尖\t1\t0\n", "utf-8")
    (tmp_path / "c.tsv").write_text("frame\tvalue\na\\N\t0,5\n")
    outputs = [part for suffix in ("svg", "png", "pdf", "dot") for part in ("-o", tmp_path / f"o.{suffix}")]
    assert not cli(command, tmp_path / "t.tsv", "--colour", tmp_path / "c.tsv", *outputs).stderr
    texts = {node.text for node in ElementTree.parse(tmp_path / "o.svg").iter("{http://www.w3.org/2000/svg}text")}
    assert {"<b>&$x$", "</svg>", "尖", "value 0.5"} <= texts
    assert '"<b>&amp;$x$' in (dot := (tmp_path / "o.dot").read_text("utf-8")) and "a\\\\N" in dot
    assert (tmp_path / "o.png").read_bytes()[1:4] == b"PNG" and (tmp_path / "o.pdf").read_bytes()[:4] == b"%PDF"


def test_long_language_names_are_wrapped_and_not_cut():
    language = "самбургский говор тундрового диалекта ненецкого языка"
    table = Table.from_answers([Lexeme(language, "labaras'"), Lexeme("Komi", "усьны")], [Context("a")], [[1], [1]])
    drawing = draw_lattice(build_lattice(table))
    assert_legible(drawing)
    assert language in " ".join(label.text for label in drawing.labels())


def test_several_languages_are_highlighted(cli, tmp_path):
    (tmp_path / "t.csv").write_text("language,lexeme,a,b\nFrench,x,1,0\nGerman,y,0,1\nKomi,z,1,1\n")
    cli("lattice", tmp_path / "t.csv", "--highlight", "fr", "--highlight", "German", "-o", tmp_path / "t.svg")
    assert "French, German" in (tmp_path / "t.svg").read_text("utf-8")


def test_words_with_no_frame_are_listed_apart_from_the_strategies(cli, tmp_path):
    rows = ["language,lexeme,edge,point", "fr,aigu,1,1", "de,spitz,0,1", "fi,terävä,,", "et,terav,,", "hu,éles,0,"]
    (tmp_path / "t.csv").write_text("\n".join(rows), "utf-8")
    lattice = build_lattice(read_table(tmp_path / "t.csv"))
    assert [one["lexemes"] for one in lattice.summary()["strategies"]] == [["aigu (fr)"], ["spitz (de)"]]
    assert lattice.summary()["unplaced"] == ["terävä (fi)", "terav (et)", "éles (hu)"]
    printed = cli("lattice", tmp_path / "t.csv", "-o", tmp_path / "l.svg").stdout
    assert "terävä" in printed.partition("The commonest")[0] and "terävä" not in printed.partition("The commonest")[2]
    assert (tmp_path / "l.svg").read_text("utf-8").count("node attested") == 2


def test_a_map_tells_unmarked_frames_from_direct_ones_and_shows_wordings(tmp_path):
    contexts = [Context("edge", meaning="direct"), Context("pain", meaning="figurative"), Context("s1", text="a bend")]
    draw_map(infer_map(Table.from_answers([Lexeme("A", "a")], contexts, [[1, 1, 1]]))).save(tmp_path / "m.svg")
    picture = (tmp_path / "m.svg").read_text("utf-8")
    # One frame is direct and one figurative, so their colours are used equally often.
    assert picture.upper().count("#FFF6DD") == picture.upper().count("#DFD2EC")
    assert ">not marked<" in picture and ">a bend<" in picture


def test_svg_is_drawn_without_matplotlib(tmp_path):
    script = (
        "import sys; from framekit.table import read_table; from framekit.maps import infer_map;"
        "from framekit.render import lattice, scatter, semantic_map;"
        "semantic_map.draw_map(infer_map(read_table(sys.argv[1]))).svg(); sys.exit('matplotlib' in sys.modules)"
    )
    (table := tmp_path / "t.csv").write_text("language,lexeme,edge,остриё\nGerman,spitz,1,1\n", "utf-8")
    subprocess.run([sys.executable, "-c", script, table], check=True)
