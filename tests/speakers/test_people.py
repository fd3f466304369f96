"""Which files are read, and whose answers they are."""

import json
from pathlib import Path

import pytest

from framekit.speakers import add_answers, read_answers
from framekit.table import Lexeme, read_table, write_table

HUMIDE, WALL = Lexeme("French", "humide"), "сырой_стена"
#: Model-labelled answers, in files that version 0.1 made.
V1 = Path(__file__).parents[1] / "fixtures/v1/answers"
LATER = "2026-01-02T10:00:00.000Z"


def votes(table):
    return [(cell.source, cell.answer) for cell in table.evidence(HUMIDE, WALL) if cell.basis == "speaker"]


def notes(path, answer):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"language,lexeme,{WALL}\nfr,humide,{answer}\n", "utf-8")
    return path


def test_subfolders_are_read_and_unused_files_named(cli, tmp_path):
    for name in ("Anna/notes.csv", "Boris/notes.csv", "May/Anna/notes.csv", ".git/notes.csv"):
        notes(tmp_path / "in" / name, 1)
    unused = ["form.html", "Anna/empty.txt", *(f"Boris/{at}.jpg" for at in range(12))]
    for name in unused:
        (tmp_path / "in" / name).touch()
    result = cli("answers", tmp_path / "in", "--json")
    assert json.loads(result.stdout)["speakers"] == ["Anna/notes.csv", "Boris/notes.csv", "May/Anna/notes.csv"]
    assert [name for name in unused if str(Path(name)) not in result.stderr] == []
    assert "outside" in cli("answers", tmp_path / "in", "-o", tmp_path / "in/Anna/all.tsv", fails=True).stderr


def test_files_of_one_name_are_two_speakers_also_when_merged_in_turn(filled, tmp_path):
    anna, boris = notes(tmp_path / "Anna/notes.csv", 1), notes(tmp_path / "Boris/notes.csv", 0)
    assert votes(read_answers([anna, boris])) == [("Anna/notes.csv", True), ("Boris/notes.csv", False)]
    table = add_answers(add_answers(filled, anna), boris)
    assert votes(table) == [("notes.csv", True), ("notes.csv (2)", False)]
    assert votes(add_answers(table, notes(boris, 1))) == [("notes.csv", True), ("notes.csv (2)", True)]


def test_namesakes_are_two_unless_said_to_be_one(cli, saved, caplog, tmp_path):
    paths = [saved("a.json", "AB", "no"), saved("b.json", "AB", "no")]
    assert votes(read_answers(paths)) == [("AB", False), ("AB (2)", False)]
    assert "Same person?" in caplog.text
    assert json.loads(cli("answers", *paths, "--same-person", "ab", "--json").stdout)["speakers"] == ["AB"]
    paths[0].parent.rename(tmp_path / "AB")
    assert votes(read_answers(tmp_path / "AB")) == [("AB", False)]


def test_a_saved_table_knows_its_sittings(filled, saved, tmp_path):
    write_table(add_answers(filled, saved("a.json", "Ana", "no")), tmp_path / "table.tsv")
    table = read_table(tmp_path / "table.tsv")
    assert votes(add_answers(table, saved("b.json", "Anna", "yes", sitting="a.json"))) == [("Anna", True)]
    namesake = saved("c.json", "Ana", "yes")
    assert votes(add_answers(table, namesake)) == [("Ana", False), ("Ana (2)", True)]
    assert votes(add_answers(table, namesake, same_person=["Ana"])) == [("Ana", True)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Ana", [("Ana", False)]), ("Anna K.", [("Anna K.", False)]), ("Boris", [("Ana", True), ("Boris", False)])],
)
def test_version_1_saves_under_a_changed_name(saved, name, expected):
    paths = [saved("b.json", name, "no", sitting="one", saved=LATER), saved("a.json", "Ana", "yes", sitting="one")]
    assert votes(read_answers(paths)) == expected


def test_a_later_save_that_lacks_an_answer_does_not_drop_it(saved):
    paths = [
        saved("a.json", "A", "no", sitting="one"),
        saved("b.json", "A", "no", sitting="one", saved=LATER, replies=[]),
    ]
    assert votes(read_answers(paths)) == [("A", False)]


@pytest.mark.parametrize(("name", "speaker"), [("saved.json", "S1"), ("workbook.xlsx", "S2")])
def test_version_1_files_open_whole(name, speaker):
    table = read_answers(V1 / name)
    assert [(one.id, one.frame, one.noun) for one in table.contexts] == [
        ("мокрый_рубашка", "soaked", "рубашка"),
        ("сырой_стена", "damp", "стена"),
        ("сырой_мясо", "raw", "мясо"),
    ]
    assert [(word.form, c.translation, c.answer, c.example, c.comment) for word, _, c in table.cells()] == [
        ("mouillé", "chemise", True, "Ma chemise est mouillée.", ""),
        ("mouillé", "mur", None, "", "not sure; en hiver"),
        ("humide", "chemise", False, "", ""),
        ("humide", "mur", True, "", "en hiver"),
        ("cru", "viande", True, "", ""),
    ]
    assert {(cell.source, cell.basis) for _, _, cell in table.cells()} == {(speaker, "speaker")}
