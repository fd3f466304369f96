import csv

import openpyxl
import pytest

from framekit.errors import FramekitError
from framekit.speakers import plan_interview, read_answers
from framekit.table import Lexeme
from framekit.translation import read_translation


def fill(path, **cells):
    book = openpyxl.load_workbook(path)
    for place, text in cells.items():
        book.active[place] = text
    book.save(path)
    return book.active


def said(table):
    return {(lexeme.form, name.partition("_")[2]): cell.answer for lexeme, name, cell in table.cells()}


@pytest.fixture
def book(cli, french, tmp_path):
    cli("ask", french, "-o", path := tmp_path / "анкета.xlsx")
    return path


def test_answers_are_chosen_from_a_list(book):
    sheet = fill(book)
    (choices,) = sheet.data_validations.dataValidation
    assert [cell.value for cell in sheet[choices.formula1.replace("$", "")][0]] == ["oui", "non", "j’hésite"]
    assert str(choices.sqref) == "H7:L9"
    assert [cell.value for cell in sheet[6][7:12]] == ["mouillé", "humide", None, None, None]


def test_a_filled_workbook_reads_back_also_as_csv(book, tmp_path):
    sheet = fill(
        book, F2="A. B.", H7="oui", I7="j'hésite", H8=" NON", I8="+", J6="cru", J9="oui", I9="rarement", K7="trempé",
        M7="Ma chemise est mouillée.", N8="en hiver", E10="sable", H10=1,
    )  # fmt: skip
    with (tmp_path / "a.csv").open("w", encoding="utf-16", newline="") as stream:
        csv.writer(stream, delimiter=";").writerows(sheet.values)
    table = read_answers(book)
    assert read_answers(tmp_path / "a.csv") == table
    sheet.insert_cols(1)
    sheet["A6"], sheet["A7"] = "checked", "Tuesday"
    sheet.parent.save(tmp_path / "wider.xlsx")
    assert said(read_answers(tmp_path / "wider.xlsx")) == said(table)
    assert said(table) == {
        **{("mouillé", "рубашка"): True, ("humide", "рубашка"): None, ("trempé", "рубашка"): True},
        **{("mouillé", "стена"): False, ("humide", "стена"): True},
        **{("cru", "мясо"): True, ("humide", "мясо"): None, ("mouillé", ""): True},
    }
    cell = table.cell(Lexeme("French", "mouillé"), "мокрый_рубашка")
    assert (cell.source, cell.translation, cell.example) == ("A. B.", "chemise", "Ma chemise est mouillée.")
    assert table.cell(Lexeme("French", "trempé"), "мокрый_рубашка").example == ""
    assert table.cell(Lexeme("French", "humide"), "сырой_стена").comment == "en hiver"
    assert [context.frame for context in table.contexts] == ["soaked", "damp", "raw", ""]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"J8": "oui"}, "line 8.*no word"),
        ({"J6": "humide", "I8": "oui", "J8": "non"}, "line 8.*differ"),
        ({"H12": "oui"}, "line 12.*no thing"),
        ({"A5": "framekit answers 3"}, "newer"),
        ({"A4": None}, "deleted"),
    ],
)
def test_slips_are_named(book, cells, message):
    fill(book, **cells)
    with pytest.raises(FramekitError, match=message):
        read_answers(book)


def test_a_filled_workbook_is_never_overwritten(cli, book, french):
    cli("ask", french, "-o", book)
    fill(book, H7="oui")
    assert "holds answers" in cli("ask", french, "-o", book, fails=True).stderr
    assert said(read_answers(book)) == {("mouillé", "рубашка"): True}


def test_words_stay_text(cli, english, tmp_path):
    words = ["=1+1", "-ся", "NA", "#N/A"]
    cli("ask", english, "--lang", "Aka", *(f"--word={word}" for word in words), "-o", path := tmp_path / "a.xlsx")
    sheet = fill(path, H7="yes", I7="no", J7="yes", K7="no")
    assert {cell.data_type for cell in sheet[6][7:11]} == {"s"}
    assert read_answers(path).lexemes == tuple(Lexeme("Aka", word) for word in words)


def test_a_contact_language(english, french, tmp_path):
    interview = plan_interview(read_translation(english), language="Komi")
    assert (interview.words, interview.wording["yes"]) == ((), "yes")
    assert [(one.prompt, one.hint, one.noun) for one in interview.questions[:2]] == [
        ("shirt", "wet", ""),
        ("wall", "damp", ""),
    ]
    (wording := tmp_path / "wording.csv").write_text("key,text\nyes,ya\n")
    interview = plan_interview(read_translation(french), contact=read_translation(english), wording=wording)
    assert (interview.language, interview.words, interview.wording["yes"]) == ("French", ("mouillé", "humide"), "ya")
    assert (interview.questions[0].prompt, interview.questions[0].noun) == ("shirt", "chemise")


def test_words_keep_their_spelling_but_for_an_added_capital(cli, english, tmp_path):
    words = ["за́мок", "замо́к", "Arm", "arm", "уль"]
    cli("ask", english, "--lang", "Komi", *(f"--word={word}" for word in words), "-o", path := tmp_path / "a.xlsx")
    fill(path, H7="yes", I7="no", J7="yes", K7="no", M7="Уль، Пӧсь؛ кос")
    assert [lexeme.form for lexeme in read_answers(path).lexemes] == [*words, "Пӧсь", "кос"]


def test_a_copied_row_is_a_new_thing(book):
    fill(book, H7="oui", A10="мокрый_рубашка", D10=fill(book)["D7"].value, E10="sable", H10="non")
    assert said(read_answers(book)) == {("mouillé", "рубашка"): True, ("mouillé", ""): False}


def test_what_is_written_beside_no_answer_is_kept(book):
    fill(book, G7="chemisette", M8="Il pleut.", N9="rare")
    table, word = read_answers(book), Lexeme("French", "humide")
    cells = [table.evidence(word, context.id)[0] for context in table.contexts]
    assert [(one.answer, one.translation, one.comment) for one in cells] == [
        (None, "chemisette", ""),
        (None, "mur", "sentence: Il pleut."),
        (None, "viande", "rare"),
    ]


def test_an_arabic_sheet_runs_from_the_right(cli, french, tmp_path):
    french.write_text(french.read_text("utf-8").replace("chemise", "قميص").replace(",fr", ",ar"), "utf-8")
    cli("ask", french, "-o", tmp_path / "a.xlsx")
    assert fill(tmp_path / "a.xlsx").sheet_view.rightToLeft


def test_words_of_an_unnamed_language_are_not_filed_under_another(cli, tmp_path):
    (path := tmp_path / "q.csv").write_text("predicate,noun\nwet,shirt\n")
    assert "--lang" in cli("ask", path, "-o", tmp_path / "a.html", fails=True).stderr
    assert plan_interview(read_translation(path), language="Komi").words == ()


def test_every_language_has_all_the_wording():
    from framekit.speakers.wording import load_wording

    assert len({(*load_wording(code),) for code in ("en", "ru", "fr", "de", "es", "ar")}) == 1
