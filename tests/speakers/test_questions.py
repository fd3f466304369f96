"""What a speaker is shown, and which contexts their answers reach."""

import json
import re

import openpyxl
import pytest

from framekit.core.context import Argument, Context
from framekit.core.evidence import NO, YES
from framekit.errors import FramekitError
from framekit.speakers import add_answers, plan_interview, read_answers
from framekit.speakers.sitting import NO_WORD, Reply, Sitting
from framekit.table import Lexeme, Table, read_table
from framekit.translation import read_translation

TWINS = """frame,source_predicate,source_noun,predicate,noun,source_language,language
,острый,,aigu,,,fr
,острый,,pointu,,,fr
"острый: сабля, нож",острый,сабля,,sabre,ru,fr
"острый: сабля, нож",острый,шашка,,sabre,ru,fr
"острый: подбородок, нос",острый,нос,,nez,ru,fr
"острый: нюх",острый,нюх,,nez,ru,fr
"острый: нюх",острый,словцо,,,ru,fr
"""
STONES = ["камень упал на асфальт", "камень упал в воду"]


@pytest.fixture
def ask(cli, tmp_path):
    """Write a workbook for a questionnaire, fill in some cells, and return its path and visible questions."""

    def run(name, questionnaire, *options, **cells):
        (tmp_path / f"{name}.csv").write_text(questionnaire, "utf-8")
        cli("ask", tmp_path / f"{name}.csv", *options, "-o", path := tmp_path / f"{name}.xlsx")
        sheet = openpyxl.load_workbook(path).active
        for place, text in cells.items():
            sheet[place] = text
        sheet.parent.save(path)
        return path, [" ".join(filter(None, row[4:6])) for row in list(sheet.values)[6:]]

    return run


def test_twins_are_asked_once_and_in_french_alone(ask, caplog):
    path, questions = ask("q", TWINS, H7="oui", H8="non", I8="oui")
    assert questions == ["sabre", "nez"]
    assert re.search("Not asked.*острый_словцо", caplog.text)
    assert {(word.form, name): (cell.answer, cell.guess) for word, name, cell in read_answers(path).cells()} == {
        **dict.fromkeys([("aigu", "острый_сабля"), ("aigu", "острый_шашка")], (True, None)),
        **dict.fromkeys([("aigu", "острый_нос"), ("aigu", "острый_нюх")], (False, None)),
        **dict.fromkeys([("pointu", "острый_нос"), ("pointu", "острый_нюх")], (None, True)),
    }


def test_a_contact_language_tells_twins_apart(ask, tmp_path):
    (tmp_path / "ru.csv").write_text("predicate,noun,language\nострый,нос,ru\nострый,нюх,ru\n", "utf-8")
    _, questions = ask("q", TWINS, "--contact", tmp_path / "ru.csv")
    assert questions == ["sabre", "нос острый нос", "нюх острый нюх", "словцо острый словцо"]


def test_a_noun_does_not_stand_for_a_situation(tmp_path):
    rows = "".join(f"s{at},упасть,камень,{text},tomber,pierre,ru,fr\n" for at, text in enumerate(STONES))
    text = "id,source_predicate,source_noun,source_phrase,predicate,noun,source_language,language\n" + rows
    (path := tmp_path / "fr.csv").write_text(text, "utf-8")
    with pytest.raises(FramekitError, match="--contact"):
        plan_interview(read_translation(path))
    written = ["la pierre est tombée par terre", "la pierre est tombée à l'eau"]
    path.write_text(text.replace(",pierre", f",{written[0]}", 1).replace(",pierre", f",{written[1]}"), "utf-8")
    assert [one.prompt for one in plan_interview(read_translation(path)).questions] == written


def test_ids_and_wording_alone_are_asked_merged_and_mapped(ask, cli, tmp_path):
    texts = {"c1": "a stone fell", "c2": "a tree fell over", "c3": "the roof fell in"}
    questionnaire = "id,text\n" + "".join(f"{name},{text}\n" for name, text in texts.items())
    one, questions = ask("one", questionnaire, "--lang", "Komi", "--word", "a", H7="yes", H8="yes", H9="no")
    two, _ = ask("two", questionnaire, "--lang", "Udmurt", "--word", "b", H7="no", H8="yes", H9="yes")
    assert questions == list(texts.values())
    cli("answers", one, "-o", tmp_path / "first.tsv")
    cli("answers", two, "--table", tmp_path / "first.tsv", "-o", merged := tmp_path / "merged.tsv")
    assert {context.id: context.text for context in read_table(merged).contexts} == texts
    edges = json.loads(cli("map", merged, "--json").stdout)["edges"]
    assert {(edge["source"], edge["target"]) for edge in edges} == {("c1", "c2"), ("c2", "c3")}


@pytest.mark.parametrize(
    "rows",
    [
        ["predicate,noun,text", *(f"упасть,камень,{text}" for text in STONES)],
        ["predicate,noun,arguments", "упасть,камень,oblique (на): асфальт", "упасть,камень,oblique (в): вода"],
        ["id,text", *(f"1,{text}" for text in STONES)],
    ],
)
def test_two_falls_of_a_stone_never_line_up(ask, rows):
    options = ("--lang", "Komi", "--word", "усьны")
    first, [asphalt] = ask("a", f"{rows[0]}\n{rows[1]}\n", *options, H7="yes", G7="из")
    second, [water] = ask("b", f"{rows[0]}\n{rows[2]}\n", *options, H7="no", G7="из")
    assert "асфальт" in asphalt and "вод" in water
    for table in (read_answers([first, second]), add_answers(read_answers(first), second)):
        assert table.answers().tolist() == [[1, 0]]


def test_notes_find_a_situation_by_its_wording_only(tmp_path):
    table = Table.from_cells([Context.of("упасть", Argument("камень"), text=STONES[0])])
    (notes := tmp_path / "n.csv").write_text(f"language,lexeme,{STONES[1]},{STONES[0]}\nKomi,усьны,0,1\n", "utf-8")
    assert add_answers(table, notes).answers().tolist() == [[1, 0]]


def test_an_id_outlasts_rewording(ask):
    path, _ = ask("q", "id,text\nc1,a stone fell\nc2,a tree fell\n", "--lang", "Komi", "--word", "a", H8="yes")
    table = add_answers(Table.from_cells([Context("c1", text="a stone fell"), Context("c2", text="an oak fell")]), path)
    assert table.cell(Lexeme("Komi", "a"), "c2").comment == "asked as 'a tree fell'"


@pytest.mark.parametrize(("language", "known", "typed"), [("de", "arm", "Arm"), ("ru", "за́мок", "замо́к")])
def test_another_spelling_is_another_word(tmp_path, language, known, typed):
    (notes := tmp_path / "n.csv").write_text(f"language,lexeme,wall\n{language},{typed},0\n", "utf-8")
    table = add_answers(Table.from_answers([Lexeme(language, known)], [Context("wall")], [[1]]), notes)
    assert [lexeme.form for lexeme in table.lexemes] == [known, typed]


@pytest.mark.parametrize(
    ("marks", "sentence", "examples"),
    [
        ({"aigu": NO, "pointu": YES}, "Cette aiguille pique.", ["pointu"]),
        ({"aigu": YES, "pointu": YES}, "Des aiguilles pointues.", ["pointu"]),
        ({"aigu": NO, "pointu": YES}, "On ne dit pas aiguë.", []),
        ({"aigu": NO}, "Cette aiguille pique.", []),
        ({}, "Une aiguille pointue.", ["pointu"]),
    ],
)
def test_a_sentence_illustrates_no_rejected_word(marks, sentence, examples):
    reply = Reply(Context("needle"), marks, {"sentence": sentence}, "")
    cells = list(Sitting("A", "French", ["aigu", "pointu"], [reply]).to_table().cells())
    assert [lexeme.form for lexeme, _, cell in cells if cell.example] == examples
    assert any(sentence in cell.example + cell.comment for _, _, cell in cells)


def test_remarks_need_no_word(ask):
    path, _ = ask("q", "id,text\nc1,a stone fell\n", "--lang", "Komi", G7="из")
    assert read_answers(path).evidence(Lexeme("Komi", NO_WORD), "c1")[0].translation == "из"
