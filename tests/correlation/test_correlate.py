import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from scipy.spatial.distance import pdist

from framekit.core.context import Argument, Context
from framekit.correlation import correlate, read_mapping
from framekit.errors import FramekitError
from framekit.render.correlation import draw_centroids, draw_mds
from framekit.render.figures import style
from framekit.space.formats import read_vectors, write_vectors
from framekit.space.labels import Labels
from framekit.space.space import Space
from framekit.table import Lexeme, Table, read_table
from framekit.table.sheets import read_records, write_rows

PHRASES = ["острый_нож", "острый_меч", "острый_игла", "острый_ум", "колючий_куст", "колючий_одеяло"]
TYPED = ["Острый нож", "острый меч", "острая игла (швейная)", "острый ум", "колючие кусты", "колючее одеяло"]
WORDS = ["острый", "колючий", "нож", "меч", "игла", "ум", "куст", "одеяло"]
LEXEMES = [("русский", "острый"), ("русский", "колючий"), ("fr", "tranchant"), ("fr", "pointu"), ("en", "sharp")]
ANSWERS = np.array([[1, 1, 1, 1, 0, 0], [0, 0, 0, 0, 1, 1], [1, 1, 0, 0, 0, 0], [0, 0, 1, 0, 1, 1], [1, 1, 1, 1, 1, 0]])
VECTORS = np.random.default_rng(0).integers(1, 30, (8, 12)).astype(float)
SUMS = VECTORS[[0, 0, 0, 0, 1, 1]] + VECTORS[2:]
ADDED = ("--vectors", "words.vec", "--compose", "additive")


def expected(answers=ANSWERS, kept=slice(None)):
    return pytest.approx(np.corrcoef(pdist(answers.T[kept], "cosine"), pdist(SUMS[kept], "cosine"))[0, 1], abs=1e-5)


def write_table(names, answers=ANSWERS):
    rows = ([*lexeme, *row] for lexeme, row in zip(LEXEMES, answers, strict=True))
    write_rows("table.tsv", ["language", "lexeme", *names], rows)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table(PHRASES)
    write_vectors(Space(Labels(WORDS), VECTORS), "words.vec")
    frames = ["edge", "edge", "point", "$wit$ <b>", "prickle", "prickle"]
    meanings = ["figurative" if "wit" in frame else "direct" for frame in frames]
    write_rows("frames.tsv", ["context", "frame", "meaning"], zip(PHRASES, frames, meanings, strict=True))


@pytest.fixture
def run(cli):
    return lambda *options: json.loads(cli("correlate", "table.tsv", *options, "--json").stdout)


def test_all_and_direct_meanings_and_the_table_without_the_corpus_language(run):
    result = run(*ADDED, "--frames", "frames.tsv")
    assert (result["n"], result["pearson"], result["without_own"]) == (6, expected(), expected(ANSWERS[2:]))
    assert result["direct"]["pearson"] == expected(kept=[0, 1, 2, 4, 5])
    assert run(*ADDED, "--frames", "frames.tsv", "--direct")["pearson"] == result["direct"]["pearson"]


def test_typed_contexts_are_lemmatised(run):
    write_table(TYPED)
    assert run(*ADDED)["pearson"] == expected()


def test_phrase_vectors_and_tagged_words_serve_as_well(run):
    write_vectors(Space(Labels(PHRASES), SUMS), "phrases.dm")
    assert run("--vectors", "phrases.dm", "--preset", "thesis")["pearson"] == expected()
    write_vectors(Space(Labels(f"{word}_NOUN" for word in WORDS), VECTORS), "words.vec")
    assert run(*ADDED)["pearson"] == expected()


def test_a_mapping_leads_to_another_language(run):
    english = ["sharp", "prickly", "knife", "sword", "needle", "wit", "bush", "blanket"]
    write_vectors(Space(Labels(english), VECTORS), "words.vec")
    lines = [f"{name};{english[at > 3]}_{english[at + 2]}\r\n" for at, name in enumerate(TYPED)]
    Path("mapping.csv").write_bytes("".join(lines).encode("cp1251"))
    result = run(*ADDED, "--mapping", "mapping.csv", "--lang", "en")
    assert (result["pearson"], result["without_own"]) == (expected(), expected(ANSWERS[:4]))


def test_a_filled_table_is_a_mapping():
    rows = [["fr", "tranchant", "knife", 1, "couteau"], ["fr", "tranchant", "needle", 0, "aiguille"]]
    rows += [["fr", "pointu", "needle", 1, ""]]
    write_rows("fr.tsv", ["language", "lexeme", "context", "answer", "translation"], rows)
    assert read_mapping("fr.tsv") == {"knife": "tranchant_couteau", "needle": "pointu_aiguille"}


def test_a_context_with_two_phrases_is_refused():
    write_rows("mapping.tsv", ["context", "phrase", "note"], [["нож", "sharp_knife", "x"], ["Нож", "keen_knife", ""]])
    with pytest.raises(FramekitError, match="line 3"):
        read_mapping("mapping.tsv")


def test_missing_zero_and_uncovered_contexts_are_listed_and_left_out(cli, run):
    write_vectors(Space(Labels(WORDS[:-1]), VECTORS[:-1] * (np.arange(7) != 3)[:, None]), "words.vec")
    result = run(*ADDED)
    assert (result["missing"], result["pearson"]) == (["острый_меч", "колючий_одеяло"], expected(kept=[0, 2, 3, 4]))
    assert "острый_меч; колючий_одеяло" in cli("correlate", "table.tsv", *ADDED).stderr
    write_vectors(Space(Labels(WORDS), VECTORS), "words.vec")
    write_table(PHRASES, ANSWERS * [0, 1, 1, 1, 1, 1])
    assert run(*ADDED)["uncovered"] == ["острый_нож"]
    assert run(*ADDED, "--unknown", "zero")["n"] == 6


def test_only_keeps_the_listed_phrases_and_pairs_are_saved(run):
    Path("only.txt").write_text("\n".join(PHRASES[1:]), encoding="utf-8")
    assert run(*ADDED, "--only", "only.txt", "-o", "pairs.xlsx")["pearson"] == expected(kept=slice(1, None))
    saved = [row.number("distributional") for row in read_records("pairs.xlsx", ["distributional"])]
    assert saved == pytest.approx(1 - pdist(SUMS[1:], "cosine"), abs=1e-5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ((), "Give one of"),
        (("--vectors", "words.vec", "--compose", "sum"), "Unknown composition"),
        (("--vectors", "words.vec", "--compose", "lexical-function"), "needs observed phrases"),
        ((*ADDED, "--weighting", "plog"), "do not come with their counts"),
        ((*ADDED, "--mapping", "frames.tsv"), "Expected two columns"),
        ((*ADDED, "--centroids", "map.svg"), "at least two frames"),
        ((*ADDED, "--mapping", "frames.tsv", "-o", "frames.tsv"), "would be overwritten"),
        ((*ADDED, "--scatter", "plot.doc"), "must end in"),
    ],
)
def test_mistakes_are_explained(cli, options, message):
    assert message in cli("correlate", "table.tsv", *options, fails=True).stderr


def test_the_grid_is_ranked_and_each_row_is_what_correlate_gives(cli, run):
    write_vectors(Space(Labels(PHRASES), SUMS[::-1]), "observed.dm")
    source = ("--counts", "words.vec", "--observed", "observed.dm", "--resamples", 99)
    cli("grid", "table.tsv", *source, "--dimensions", 0, "--dimensions", 4, "-o", "grid.tsv")
    rows = read_records("grid.tsv", ["rank"])
    assert len(rows) == 5 * 2 * 11
    complete = [row.number("pearson") for row in rows if row["n"] == "6" and row["pearson"]]
    assert complete == sorted(complete, reverse=True)
    for row in rows[:80:16]:
        alone = run(*source, *(f"--{name}={row[name]}" for name in ("weighting", "dimensions", "compose")))
        assert alone["pearson"] == pytest.approx(row.number("pearson"), abs=1e-4)


def test_pictures_are_saved_with_their_text(run):
    run(*ADDED, "--frames", "frames.tsv", "--scatter", "a.svg", "--mds", "b.svg", "--centroids", "c.svg")
    assert "same predicate (7 pairs)" in Path("a.svg").read_text(encoding="utf-8")
    assert "$wit$ &lt;b&gt;" in Path("c.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(("draw", "count"), [(draw_mds, 6), (draw_centroids, 4)])
def test_every_point_has_a_label_and_none_overlap(draw, count):
    figure = draw(correlate(read_table("table.tsv", frames="frames.tsv"), read_vectors("words.vec")))
    with style():
        renderer = FigureCanvasAgg(figure).get_renderer()
        for axes in figure.axes:
            boxes = [text.get_window_extent(renderer).padded(-0.5) for text in axes.texts]
            assert len(boxes) == count
            assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_the_thesis_data_give_the_reference_figures(cli, data):
    thesis = data / "thesis"
    command = ["correlate", thesis / "smooth.dm", "--counts", thesis / "smooth_words.dm", "--preset", "thesis"]
    direct = ["--only", thesis / "smooth_phrases_dir.txt"]
    for only, figures in (([], [75, 0.568, 0.639]), (direct, [34, 0.794, 0.815])):
        result = json.loads(cli(*command, "--compose", "additive", *only, "--json").stdout)
        assert [round(result[key], 3) for key in ("n", "pearson", "baseline")] == figures


def test_only_takes_typed_phrases(run):
    write_rows("only.txt", [], [[phrase] for phrase in TYPED[1:]])
    assert run(*ADDED, "--only", "only.txt")["pearson"] == expected(kept=slice(1, None))


def test_a_mapping_with_no_phrases_is_refused(cli):
    write_rows("mapping.tsv", ["context", "phrase"], [[PHRASES[0], ""]])
    assert "No row has both" in cli("correlate", "table.tsv", *ADDED, "--mapping", "mapping.tsv", fails=True).stderr


DESCRIPTIONS = ["острый нож с мечом", "острый меч", "острый, как игла", "ум: острый", "колючий куст", "остро колоть"]


@pytest.mark.parametrize("command", [("correlate", *ADDED), ("grid", "--counts", "words.vec")])
def test_descriptions_of_frames_need_a_mapping(cli, run, command):
    write_table(DESCRIPTIONS)
    assert "6 of the 6 contexts" in cli(command[0], "table.tsv", *command[1:], fails=True).stderr
    write_rows("mapping.tsv", ["context", "phrase"], zip(DESCRIPTIONS, TYPED, strict=True))
    assert run(*ADDED, "--mapping", "mapping.tsv")["pearson"] == expected()


@pytest.mark.parametrize("field", ["heavy", "thick", "sharp", "smooth", "falling"])
def test_no_phrases_are_made_up_for_published_frames(cli, data, field):
    assert "--mapping" in cli("correlate", data / f"typology/mlext/{field}.tsv", "--lang", "ru", fails=True).stderr


def test_one_description_among_phrases_is_left_out(run):
    write_table([DESCRIPTIONS[0], *TYPED[1:]])
    result = run(*ADDED)
    assert (result["missing"], result["pearson"]) == (DESCRIPTIONS[:1], expected(kept=slice(1, None)))


def test_contexts_that_share_a_pair_stay_apart():
    def context(name, *nouns):
        return Context(name, predicate="острый", arguments=tuple(map(Argument, nouns)))

    contexts = [context("a", "нож", "куст"), context("b", "нож", "ум"), context("c", "меч"), context("d", "меч")]
    contexts += [context("e", "игла"), context("f", "одеяло")]
    table = Table.from_answers([Lexeme(*one) for one in LEXEMES], contexts, ANSWERS)
    result = correlate(table, read_vectors("words.vec"), compose="additive")
    assert result.distributional[0, 1] < 0.999 and result.phrases[0] == ("острый", "нож_куст")
    assert np.isnan(result.typological[2, 3]) and result.overall.pairs == 14
