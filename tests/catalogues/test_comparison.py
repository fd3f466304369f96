import json
import zipfile

import pytest

from framekit import FramekitError, compare_map, infer_map, read_table, write_map

TABLE = """language,lexeme,frame,concepticon
French,a,timber,WOOD
French,a,tree,
Italian,b,timber,
Italian,b,tree,
Finnish,c,tree,
Finnish,c,bark,
Finnish,d,bark,
Finnish,d,birch bark box,
Finnish,e,forest,
"""


@pytest.fixture
def table(tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    return tmp_path / "t.csv"


@pytest.fixture
def clics(tmp_path):
    rows = ["1,WOOD,TREE,50", "2,FOREST,WOOD,2", "3,BARK,SKIN,70"]
    text = "ID,Source_Concept,Target_Concept,Family_Count,Forms\n" + "".join(f"{r},{'x' * 140_000}\n" for r in rows)
    with zipfile.ZipFile(tmp_path / "colexifications.csv.zip", "w") as archive:
        archive.writestr("colexifications.csv", text)
    (tmp_path / "unpacked.csv").write_text(text)
    return tmp_path / "colexifications.csv.zip"


def test_edges_are_sorted_with_their_families(table, clics):
    found = infer_map(read_table(table), resamples=0)
    for other in (clics, clics.parent, clics.with_name("unpacked.csv")):
        compared = compare_map(found, other)
        assert compared.shared == [("timber", "tree", 1, 50)]
        assert compared.ours_only == [("tree", "bark", 1, 0)]
        assert compared.theirs_only == [("timber", "forest", 0, 2)]
        assert compared.not_compared == [("bark", "birch bark box", 1, None)]
        assert list(compared.missing) == ["birch bark box"]
    assert compare_map(found, clics, min_families=3).theirs_only == []


def test_a_fetched_copy_and_a_missing_one(table, clics, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("FRAMEKIT_CACHE", str(tmp_path / "cache"))
    assert "Run `framekit fetch clics4`" in cli("map", table, "--compare", "CLICS", fails=True).output
    cli("fetch", "clics4", "--copy", clics)
    told = json.loads(cli("map", table, "--compare", "clics4", "--json").stdout)["comparison"]
    assert told["shared"] == [{"source": "timber", "target": "tree", "our_families": 1, "their_families": 50}]
    shown = cli("map", table, "--compare", "clics4", "--comparison", tmp_path / "c.tsv").stdout
    assert "1 shared, 1 ours only, 1 theirs only" in shown and "birch bark box: no concept is stated" in shown
    assert "no concept there\tbirch bark box" in (tmp_path / "c.tsv").read_text()


@pytest.mark.parametrize("name", ["m.tsv", "m.xlsx", "m.graphml"])
def test_a_map_agrees_with_its_own_file(table, tmp_path, name):
    found = infer_map(read_table(table), resamples=0)
    write_map(found, tmp_path / name)
    compared = compare_map(found, tmp_path / name)
    assert len(compared.shared) == 3 and not compared.ours_only + compared.theirs_only + compared.not_compared


def test_the_nouns_of_an_adjective_are_not_taken_for_concepts(tmp_path, clics):
    (tmp_path / "t.csv").write_text("language,lexeme,tree,wood\nEnglish,thick,1,1\n")
    compared = compare_map(infer_map(read_table(tmp_path / "t.csv"), resamples=0), clics)
    assert not compared.matched and "perhaps 1244 THICK" in compared.missing["tree"]


@pytest.mark.parametrize(("name", "text"), [("a.zip", "cut"), ("a.csv", "x,y\n1,2\n"), ("a.graphml", "<")])
def test_other_files_are_refused(table, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(FramekitError, match=name):
        compare_map(infer_map(read_table(table), resamples=0), tmp_path / name)


def test_clics_itself(data):
    found = infer_map(read_table(data / "affinity/cldf-dravlex", concepts=["BARK", "SKIN", "TREE"]), resamples=0)
    compared = compare_map(found, data / "catalogues")
    strongest = max(compared.shared + compared.theirs_only, key=lambda edge: edge.their_families)
    assert set(strongest[:2]) == {"bark", "skin"} and not compared.missing
