import pytest

from framekit.errors import FramekitError
from framekit.questionnaire import Context, Questionnaire, read_questionnaire, write_questionnaire

DRAFT = Questionnaire(
    (
        Context("1", "острый", "нож", 12, "острый нож", '=1+1, "и" всё', "edge", "direct", "ru", "modifier", 0.9),
        Context("2", "острый", "игла", stability=0.8, membership=0.75, nearby="1 (31%), 7 (20%)"),
        Context("1", "острый", "NA", 0, "", "- Да.", "edge", "direct", "ru", "modifier", 0.5, central=False),
    )
)


@pytest.mark.parametrize("extension", ["tsv", "csv", "xlsx", "json"])
def test_round_trip(tmp_path, extension):
    path = tmp_path / f"анкета 1.{extension}"
    write_questionnaire(DRAFT, path, all_members=True)
    assert read_questionnaire(path) == DRAFT
    write_questionnaire(DRAFT, path)
    assert read_questionnaire(path).members == DRAFT.contexts


def test_a_typed_sheet_names_each_cluster_once(tmp_path):
    (tmp_path / "q.csv").write_text(
        "My draft\nCluster;Predicate;Noun\nedge;sharp;knife\n;sharp;saw\n\npoint;sharp;pin\n"
    )
    clusters = read_questionnaire(tmp_path / "q.csv").clusters()
    assert {name: [c.noun for c in rows] for name, rows in clusters.items()} == {
        "edge": ["knife", "saw"],
        "point": ["pin"],
    }


@pytest.mark.parametrize(
    ("clusters", "typed", "frames"),
    [
        ("11122", "     ", "aaabb"),
        ("11222", "     ", "aabbb"),
        ("11111", "     ", "aaaaa"),
        ("11322", "     ", "aa3bb"),
        ("11122", "x    ", "xxxbb"),
        ("11122", "  x  ", "xxxbb"),
    ],
    ids=["untouched", "moved", "merged", "split", "named once", "named in the last row"],
)
def test_edits_to_a_draft_decide_its_frames(tmp_path, clusters, typed, frames):
    rows = map(",".join, zip(clusters, "ppppp", "vwxyz", typed, "aaabb", strict=True))
    (tmp_path / "q.csv").write_text("\n".join(["cluster,predicate,noun,frame,suggestion", *rows]))
    assert "".join(c.frame or c.cluster for c in read_questionnaire(tmp_path / "q.csv").members) == frames


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.tsv", "predicate\tnoun\nsharp\tknife\nsharp\t\n", "line 3: A context needs its wording"),
        ("q.json", '{"format_version": 99}', "newer framekit"),
        ("q.json", "[1]", "not a questionnaire"),
        ("q.json", "{\n,", "line 2: This is not valid JSON"),
    ],
)
def test_bad_files_are_explained(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(FramekitError, match=message):
        read_questionnaire(tmp_path / name)
