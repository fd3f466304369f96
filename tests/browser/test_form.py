"""The speakers' form, clicked through."""

import json
from pathlib import Path

import pytest

from framekit.speakers import read_answers
from framekit.table import Lexeme

QUESTIONNAIRE = "frame,predicate,noun,language\nsoaked,wet,shirt,en\ndamp,wet,wall,en\nraw,wet,meat,en\n"
V1 = Path(__file__).parents[1] / "fixtures/v1/answers"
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


def votes(*paths):
    return {(cell.source, lexeme.form, name): cell.answer for lexeme, name, cell in read_answers(paths).cells()}


def type_name(page, name, reply=None):
    page.fill("#speaker", name)
    page.press("#speaker", "Enter")
    if reply:
        page.get_by_role("dialog").get_by_role("button", name=reply).click()
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def test_a_name_that_is_typed_over_is_asked_about(ask, open_page, tmp_path):
    page = open_page(ask())
    type_name(page, "Ana")
    button(page, "wall", "wet", "yes").click()
    first = save(page, tmp_path)
    type_name(page, "Anna", "Same person")
    second = save(page, tmp_path)
    page.fill("#speaker", "Boris")
    button(page, "wall", "wet", "no").dispatch_event("click")  # a tap that leaves the focus in the name
    page.get_by_role("button", name="Another person").click()
    page.locator("#earlier").wait_for()
    assert (pressed(page), page.input_value("#speaker")) == ([], "Boris")
    button(page, "meat", "wet", "no").click()
    assert votes(first, second, save(page, tmp_path)) == {
        ("Anna", "wet", "wet_wall"): True,
        ("Boris", "wet", "wet_meat"): False,
    }


def test_namesakes_are_asked_about(ask, open_page, tmp_path):
    page = open_page(ask(), "phone")
    for name in ("#new", "#open", "#save"):
        assert 0 < page.locator(name).bounding_box()["y"] < 720 - 44
    type_name(page, "AB")
    button(page, "wall", "wet", "yes").tap()
    first = save(page, tmp_path / "1")
    page.tap("#new")
    type_name(page, "AB", "Same person")
    assert pressed(page) == ["yes"]
    page.tap("#new")
    type_name(page, "AB", "Another person")
    button(page, "wall", "wet", "no").tap()
    assert votes(first, save(page, tmp_path)) == {("AB", "wet", "wet_wall"): True, ("AB (2)", "wet", "wet_wall"): False}


def test_an_older_save_loses_no_newer_answer(ask, open_page, tmp_path):
    page = open_page(form := ask())
    type_name(page, "S1")
    button(page, "wall", "wet", "yes").click()
    add(page, "meat", "rwa")
    older = save(page, tmp_path / "1")
    button(page, "wall", "wet", "no").click()
    page.once("dialog", lambda dialog: dialog.accept())
    card(page, "meat").get_by_role("button", name="Remove").click()
    button(page, "meat", "wet", "no").click()
    newer = save(page, tmp_path / "2")
    page.click("#new")
    phone = open_page(form, "phone")
    for one in (page, phone):
        one.set_input_files("#file", older)
        one.wait_for_selector("[aria-pressed=true]")
    assert pressed(page) == ["no", "no"]
    button(phone, "shirt", "wet", "yes").tap()
    assert votes(save(phone, tmp_path), newer, older) == {
        ("S1", "wet", name): name == "wet_shirt" for name in ("wet_shirt", "wet_wall", "wet_meat")
    }


def test_a_failed_download_loses_nothing(ask, open_page, tmp_path):
    page = open_page(ask())
    page.evaluate("() => { HTMLAnchorElement.prototype.click = () => {} }")
    type_name(page, "S1")
    button(page, "wall", "wet", "yes").click()
    page.click("#save")
    assert page.inner_text("#notice").startswith("Look for the file")
    page.click("#fallback summary")
    (pasted := tmp_path / "message.txt").write_text(page.input_value("#fallback textarea"), "utf-8")
    page.click("#new")
    page.reload()
    assert (pressed(page), page.input_value("#speaker")) == ([], "")
    page.click("#earlier summary")
    page.get_by_role("button", name="Continue").click()
    assert votes(save(page, tmp_path)) == votes(pasted) == {("S1", "wet", "wet_wall"): True}
    page.click("#new")
    page.click("#earlier summary")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    assert "S1" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_remade_form_shows_the_work_in_progress(ask, open_page, tmp_path):
    page = open_page(ask())
    type_name(page, "S1")
    button(page, "wall", "wet", "yes").click()
    button(page, "meat", "wet", "no").click()
    ask(questionnaire=QUESTIONNAIRE.replace("meat", "sand"))
    page.reload()
    assert pressed(page) == ["yes"]
    assert votes(save(page, tmp_path)) == {("S1", "wet", "wet_wall"): True, ("S1", "wet", "wet_meat"): False}


def test_version_1_work_is_recovered(cli, open_page, tmp_path):
    (tmp_path / "fr.csv").write_text(
        "source_predicate,source_noun,predicate,noun,language\nмокрый,рубашка,mouillé,chemise,fr\n"
        "сырой,стена,humide,mur,fr\nсырой,мясо,,viande,fr\n",
        "utf-8",
    )
    cli("ask", tmp_path / "fr.csv", "-o", tmp_path / "form.html")
    page = open_page(tmp_path / "form.html")
    page.evaluate(
        "(old) => { localStorage.clear(); Object.assign(localStorage, old) }",
        json.loads((V1 / "storage.json").read_text("utf-8")),
    )
    page.reload()
    assert pressed(page) == ["oui", "non", "j’hésite", "oui", "non", "oui"]
    button(page, "chemise", "humide", "yes").click()
    page.reload()
    changes = {("S1", "humide", "мокрый_рубашка"): True, ("S1", "mouillé", "сырой_мясо"): False}
    assert votes(save(page, tmp_path)) == votes(V1 / "saved.json") | changes


def test_another_questionnaire_s_file_is_refused(ask, open_page, tmp_path):
    options = ("--lang", "Komi", "--word", "усьны")
    page = open_page(ask(*options, questionnaire="id,text\n1,a stone fell\n2,rain fell\n"))
    type_name(page, "S1")
    button(page, "rain fell", "усьны", "no").click()
    other = save(page, tmp_path)
    form = ask(*options, questionnaire="id,text\n1,a wet shirt\n2,a damp wall\n")
    page.reload()
    assert pressed(page) == []
    button(page, "a wet shirt", "усьны", "yes").click()
    for wrong in (other, form):
        page.evaluate("document.getElementById('notice').textContent = ''")
        page.set_input_files("#file", wrong)
        page.get_by_text("does not hold answers").wait_for()
        assert pressed(page) == ["yes"]


def test_twins_share_a_card(ask, open_page, tmp_path):
    page = open_page(ask(questionnaire=QUESTIONNAIRE + "cold,damp,wall,en\nsoaked,damp,shirt,en\n"))
    assert page.locator("h2").all_inner_texts() == ["shirt", "wall", "meat"]
    type_name(page, "S1")
    button(page, "shirt", "wet", "yes").click()
    button(page, "wall", "damp", "yes").click()
    button(page, "wall", "wet", "no").click()
    said = {key[1:]: answer for key, answer in votes(save(page, tmp_path)).items()}
    assert said == {
        **{("wet", "wet_shirt"): True, ("wet", "damp_shirt"): True},
        **{("wet", "wet_wall"): False, ("wet", "damp_wall"): False},
        **{("damp", "wet_wall"): None, ("damp", "damp_wall"): True},
    }


def test_situations_and_spellings_stay_apart(ask, open_page, tmp_path):
    texts = ["камень упал на асфальт", "камень упал в воду"]
    rows = "".join(f"упасть,камень,{text},ru\n" for text in texts)
    page = open_page(ask(questionnaire="predicate,noun,text,language\n" + rows))
    assert page.locator("h2").all_inner_texts() == texts
    type_name(page, "S1")
    card(page, texts[1]).locator("[name=word]").fill("Упасть, за́мок, замо́к, arm, Arm")
    table = read_answers(save(page, tmp_path))
    assert [lexeme.form for lexeme in table.lexemes] == ["упасть", "за́мок", "замо́к", "arm", "Arm"]
    assert [(one.text, table.cell(table.lexemes[0], one.id).answer) for one in table.contexts] == [
        (texts[0], None),
        (texts[1], True),
    ]


def test_arabic_runs_from_the_right_and_splits_words(ask, open_page):
    page = open_page(ask(questionnaire="predicate,noun,language\nحاد,سكين,ar\n"), "phone")
    page.fill("[name=word]", "قاطع، مسنون؛ ماضٍ")
    page.press("[name=word]", "Enter")
    assert page.locator("section bdi").all_inner_texts() == ["حاد", "قاطع", "مسنون", "ماضٍ"]
    word, choices = (page.locator(part).first.bounding_box()["x"] for part in ("section bdi", "section .choices"))
    assert choices < word
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_slips_can_be_undone_and_tabs_agree(ask, open_page):
    page, other = open_page(form := ask()), open_page(form)
    button(page, "wall", "wet", "yes").dblclick()
    add(page, "meat", "rwa")
    page.once("dialog", lambda dialog: dialog.accept())
    card(page, "meat").get_by_role("button", name="Remove").click()
    button(page, "meat", "wet", "no").click()
    other.wait_for_selector("[value=no][aria-pressed=true]")
    assert pressed(page) == pressed(other) == ["no"]
    assert other.locator("section bdi").all_inner_texts() == ["wet"] * 3


def test_a_browser_that_keeps_nothing_says_so(ask, open_page, tmp_path):
    page = open_page(ask())
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.fill("#speaker", "S1")
    button(page, "wall", "wet", "yes").click()
    assert "Save the file" in page.inner_text("#no-storage")
    assert page.is_visible("#no-storage")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("#new")
    assert read_answers(save(page, tmp_path)).summary()["yes"] == 1
