import csv
import json
import shutil
import warnings
import zipfile
from unittest.mock import Mock

import pycldf
import pytest

from framekit import Argument, Context, Evidence, FramekitError, Lexeme, Table, read_table, read_wordlist, write_table


def rows(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as text:
        return {row["ID"]: row for row in csv.DictReader(text)}


def validated(metadata):
    log = Mock()
    with warnings.catch_warnings(action="error", category=UserWarning):
        assert pycldf.Dataset.from_metadata(metadata).validate(log=log)
    assert not log.method_calls
    return metadata.parent


@pytest.fixture
def word_list(tmp_path):
    dataset = pycldf.Wordlist.in_dir(tmp_path / "list")
    dataset.add_component("LanguageTable", "Family")
    link = {"name": "Concepticon_ID", "propertyUrl": "http://cldf.clld.org/v1.0/terms.rdf#concepticonReference"}
    dataset.add_component("ParameterTable", link)
    dataset.add_component("CognateTable")
    dataset.add_sources("@book{Doe1999, title = {Words}, year = {1999}}")
    uses = [("a", "h", "ka"), ("a", "h", "ka"), ("a", "r", "ka"), ("b", "h", "=mi"), ("c", "r", "lo"), ("d", "t", "po")]
    dataset.write(
        LanguageTable=[
            {"ID": "a", "Name": "Norwegian", "Glottocode": "norw1258", "Family": "Germanic"},
            {"ID": "b", "Name": "Norwegian Bokmål", "Glottocode": "norw1259", "Latitude": 0, "Longitude": 180},
            {"ID": "c", "Name": "Koro", "Glottocode": "koro1318"},
            {"ID": "d", "Name": "Koro", "Glottocode": "zzzz9999"},
        ],
        ParameterTable=[
            {"ID": "h", "Name": "the hand", "Concepticon_ID": "1277"},
            {"ID": "r", "Name": "arm", "Concepticon_ID": "1673"},
            {"ID": "t", "Name": "new thing", "Concepticon_ID": "99999"},
        ],
        FormTable=[
            {"ID": f"w{n}", "Language_ID": a, "Parameter_ID": b, "Form": c, "Source": ["Doe1999[12]"] * (n % 2)}
            for n, (a, b, c) in enumerate(uses)
        ],
        CognateTable=[{"ID": "k", "Form_ID": "w1", "Cognateset_ID": "hand-1"}],
    )
    return tmp_path / "list"


def assert_round_trip(folder, tmp_path, by_way_of):
    table = read_table(folder)
    if by_way_of:
        write_table(table, tmp_path / by_way_of)
        table = read_table(tmp_path / by_way_of)
    write_table(table, tmp_path / "out/Wordlist-metadata.json")
    out = validated(tmp_path / "out/Wordlist-metadata.json")
    kept = {
        "languages": "Name Glottocode ISO639P3code Family Latitude Longitude",
        "parameters": "Name Concepticon_ID",
        "forms": "Language_ID Parameter_ID Form Value Segments Comment Source",
        "cognates": "Form_ID Cognateset_ID",
    }
    for name, columns in kept.items():
        before, after = rows(folder, name), rows(out, name)
        assert before.keys() == after.keys()
        for key, row in before.items():
            for column in filter(row.get, columns.split()):
                same = float if column.endswith("itude") else str.split
                assert same(after[key][column]) == same(row[column])
    old, new = (pycldf.Dataset.from_metadata(next(one.glob("*metadata.json"))).sources for one in (folder, out))
    assert [source.id for source in old if new[source.id]["title"] != source["title"]] == []
    assert read_table(out).rows == table.rows


@pytest.mark.parametrize("by_way_of", ["", "long.tsv", "long.xlsx"])
def test_a_word_list_comes_back_with_its_ids(word_list, tmp_path, by_way_of):
    assert_round_trip(word_list, tmp_path, by_way_of)


def test_dravlex_comes_back_with_its_ids(data, tmp_path):
    assert_round_trip(data / "affinity/cldf-dravlex", tmp_path, "long.tsv")


def test_suggestions_are_not_links_until_confirmed(tmp_path, cli):
    knife = Context.of("острый", Argument("нож"), frame="edge", language="ru")
    cells = [
        (Lexeme("English", "sharp"), knife.id, Evidence(True, "attested", source="Корпус {1}; 100% [new]")),
        (Lexeme("English", "sharp"), knife.id, Evidence(True, "speaker", source="Ann")),
    ]
    write_table(Table.from_cells([knife], cells), tmp_path / "t.tsv")
    cli("concepts", tmp_path / "t.tsv", "-o", tmp_path / "c.tsv")
    metadata = tmp_path / "out/Wordlist-metadata.json"
    cli("table", tmp_path / "t.tsv", "--concepticon", tmp_path / "c.tsv", "-o", metadata)
    row = rows(validated(metadata), "parameters")["c0"]
    assert (row["Concepticon_ID"], row["Noun_Concepticon_ID"]) == ("", "")
    assert (row["Suggested_Concept"], row["Suggested_Noun_Concept"]) == ("1396 SHARP", "1352 KNIFE")
    assert not read_table(metadata).contexts[0].concepticon
    assert rows(metadata.parent, "languages")["l1"]["Glottocode"] == "stan1293"
    bibliography = (metadata.parent / "sources.bib").read_text("utf-8")
    assert "Корпус" in bibliography and "Ann" not in bibliography

    (tmp_path / "c.tsv").write_text("frame\tnoun\tconcepticon\nEdge\t\t1396 SHARP\n\tнож\tknife\n", "utf-8")
    cli("table", tmp_path / "t.tsv", "--concepticon", tmp_path / "c.tsv", "-o", metadata)
    assert rows(validated(metadata), "parameters")["c0"]["Concepticon_Gloss"] == "SHARP"
    assert [(one.concepticon, one.noun_concepticon) for one in read_table(metadata).contexts] == [("1396", "1352")]
    (tmp_path / "c.tsv").write_text("frame\tconcepticon\nedge\tSHRAP\n", "utf-8")
    with pytest.raises(FramekitError, match=r"line 2.*Did you mean: SHARP"):
        read_table(tmp_path / "t.tsv", concepticon=tmp_path / "c.tsv")


def test_a_folder_with_two_datasets_opens(word_list):
    alone = read_table(word_list)
    pycldf.StructureDataset.in_dir(word_list).write(ValueTable=[])
    assert read_table(word_list) == alone and len(read_wordlist(word_list).languages) == 4
    other = json.loads((word_list / "Wordlist-metadata.json").read_text("utf-8").replace("forms.csv", "more.csv"))
    (word_list / "more-metadata.json").write_text(json.dumps(other), "utf-8")
    (word_list / "more.csv").write_text((word_list / "forms.csv").read_text("utf-8").replace("po", "pu"), "utf-8")
    assert {one.form for one in read_table(word_list).lexemes} == {"ka", "=mi", "lo", "po", "pu"}


@pytest.mark.parametrize("concepts", [["the hand", "ARM"], ["HAND, 1673"], ["h", "r"]])
def test_chosen_concepts_of_a_zipped_list(word_list, concepts):
    whole = read_table(word_list).select(frames=["the hand", "arm"])
    with zipfile.ZipFile(word_list / "forms.csv.zip", "w") as archive:
        archive.write(shutil.move(word_list / "forms.csv", word_list.parent), "forms.csv")
    assert read_table(word_list, concepts=concepts) == whole
    with pytest.raises(FramekitError, match="Did you mean: arm"):
        read_table(word_list, concepts=["amr"])


def test_concepts_are_suggested_for_a_questionnaire(tmp_path, cli):
    (tmp_path / "q.csv").write_text("predicate,noun,frame,language\nscharf,Messer,edge,de\n")
    told = json.loads(cli("concepts", tmp_path / "q.csv", "--json").stdout)
    assert [(row["noun"], row["concepticon"], row["suggested"]) for row in told][-1] == ("Messer", "", "1352 KNIFE")
