"""The speakers' form, clicked through."""

import json

import pytest

from framekit.speakers import read_answers
from framekit.table import Lexeme

QUESTIONNAIRE = "frame,predicate,noun,language\nsoaked,wet,shirt,en\ndamp,wet,wall,en\nraw,wet,meat,en\n"
MARKUP = "</script><img src=x onerror=alert(1)>&amp"


@pytest.fixture
def ask(cli, tmp_path):
    def write(*options, questionnaire=QUESTIONNAIRE):
        (tmp_path / "q.csv").write_text(questionnaire, "utf-8")
        cli("ask", tmp_path / "q.csv", *options, "-o", tmp_path / "анкета 1.html")
        return tmp_path / "анкета 1.html"

    return write


def card(page, prompt):
    return page.locator("section").filter(has=page.get_by_role("heading", name=prompt))


def button(page, prompt, word, answer):
    return card(page, prompt).get_by_role("group", name=word, exact=True).locator(f"[value={answer}]")


def add(page, prompt, word):
    card(page, prompt).locator("[name=word]").fill(word)
    card(page, prompt).get_by_role("button", name="Add").click()


def pressed(page):
    return page.locator("[aria-pressed=true]").all_inner_texts()


def save(page, folder):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_from_the_form_to_a_changed_map(ask, cli, open_page, tmp_path):
    def edges(table):
        return {(edge["source"], edge["target"]) for edge in json.loads(cli("map", table, "--json").stdout)["edges"]}

    (table := tmp_path / "table.csv").write_text(
        "language,lexeme,wet_shirt,wet_wall,wet_meat\n,frame,soaked,damp,raw\nOne,a,1,1,0\nTwo,b,0,1,1\nKomi,c,1,,1\n"
    )
    assert edges(table) == {("soaked", "damp"), ("damp", "raw")}
    cli("gaps", table, "-o", tmp_path / "gaps.tsv")
    page = open_page(ask("--lang", "Komi", "--gaps", tmp_path / "gaps.tsv"), "phone")
    assert page.locator("h2").all_inner_texts() == ["wall"]
    page.fill("#speaker", "S1")
    button(page, "wall", "c", "no").tap()
    cli("answers", save(page, tmp_path), "--table", table, "-o", tmp_path / "merged.tsv")
    assert edges(tmp_path / "merged.tsv") == {("soaked", "damp"), ("damp", "raw"), ("soaked", "raw")}


def test_answers_outlast_the_tab_and_reach_the_table(ask, open_page, tmp_path):
    page = open_page(form := ask("--lang", "Komi"), "phone")
    add(page, "shirt", "кӧтасьӧм")
    button(page, "wall", "кӧтасьӧм", "doubt").tap()
    button(page, "meat", "кӧтасьӧм", "no").tap()
    card(page, "shirt").locator("summary").tap()
    for name, text in {"noun": "дӧрӧм", "sentence": "=a sentence", "comment": "after\nrain"}.items():
        card(page, "shirt").locator(f"[name={name}]").fill(text)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.close()
    page = open_page(form, "phone")
    assert (pressed(page), page.inner_text("#count")) == (["yes", "not sure", "no"], "3 / 3")
    page.click("#save")
    assert page.evaluate("document.activeElement.id") == "speaker"
    page.fill("#speaker", "S/1")
    card(page, "meat").locator("[name=word]").fill("уль")  # typed, but not added
    table = read_answers(save(page, tmp_path))
    cell = table.cell(word := Lexeme("Komi", "кӧтасьӧм"), "wet_shirt")
    assert (cell.answer, cell.basis, cell.source) == (True, "speaker", "S/1")
    assert (cell.translation, cell.example, cell.comment) == ("дӧрӧм", "=a sentence", "after rain")
    assert (table.cell(word, "wet_wall").comment, table.cell(word, "wet_meat").answer) == ("not sure", False)
    assert [table.cell(Lexeme("Komi", "уль"), one.name).answer for one in table.contexts] == [None, None, True]


def test_markup_stays_text(ask, open_page, tmp_path):
    form = ask("--lang", MARKUP, "--word", MARKUP, questionnaire=QUESTIONNAIRE.replace("shirt", MARKUP))
    page = open_page(form)
    add(page, "wall", "<b>__proto__</b>")
    page.fill("#speaker", MARKUP)
    button(page, "wall", MARKUP, "no").click()
    page.reload()
    assert page.locator("img, b").count() == 0
    assert page.locator("h2").first.inner_text() == MARKUP
    assert set(read_answers(save(page, tmp_path)).lexemes) == {
        Lexeme(MARKUP, MARKUP),
        Lexeme(MARKUP, "<b>__proto__</b>"),
    }


def test_one_device_serves_several_speakers(ask, open_page, tmp_path):
    page = open_page(form := ask())
    page.fill("#speaker", "S1")
    button(page, "wall", "wet", "yes").click()
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("#new")
    assert pressed(page) == ["yes"]
    first = save(page, tmp_path)
    page.click("#new")
    assert (pressed(page), page.input_value("#speaker")) == ([], "")
    page.set_input_files("#file", form)
    page.get_by_text("does not hold answers").wait_for()
    page.set_input_files("#file", first)
    page.wait_for_selector("[aria-pressed=true]")
    button(page, "wall", "wet", "no").click()
    second = save(page, tmp_path / "later")
    assert [cell.answer for _, _, cell in read_answers([second, first]).cells()] == [False]


def test_slips_can_be_undone_and_tabs_agree(ask, open_page):
    page, other = open_page(form := ask()), open_page(form)
    button(page, "wall", "wet", "yes").dblclick()
    add(page, "meat", "rwa")
    page.once("dialog", lambda dialog: dialog.accept())
    card(page, "meat").get_by_role("button", name="Remove").click()
    button(page, "meat", "wet", "no").click()
    other.wait_for_selector("[value=no][aria-pressed=true]")
    assert pressed(page) == pressed(other) == ["no"]
    assert other.locator("bdi").all_inner_texts() == ["wet"] * 3


def test_a_browser_that_keeps_nothing_says_so(ask, open_page, tmp_path):
    page = open_page(ask())
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.fill("#speaker", "S1")
    button(page, "wall", "wet", "yes").click()
    assert "Save the file" in page.inner_text("#no-storage")
    assert page.is_visible("#no-storage")
    assert read_answers(save(page, tmp_path)).summary()["yes"] == 1
