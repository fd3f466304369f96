"""A study's report, clicked through."""

import shutil
from itertools import product
from statistics import median

import pytest
from lxml import etree

from framekit.maps import read_edges
from framekit.study import run_study

MARKUP = "</script><img src=x onerror=alert(1)>'&amp"
STUDY = """\
field = "<b>wet</b>"
[languages.fi]
questionnaire = "q.csv"
[languages.Komi]
[map]
resamples = 0
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    home = tmp_path_factory.mktemp("report")
    (home / "q.csv").write_text(
        "frame,predicate,noun,example\nsoaked,märkä,paita,A <i>wet</i> shirt.\ndamp,märkä,seinä,\nraw,märkä,liha,\n",
        "utf-8",
    )
    (home / "s.toml").write_text(STUDY, "utf-8")
    (home / "out" / "answers").mkdir(parents=True)
    (home / "out" / "answers" / "a.csv").write_text(
        "language,lexeme,context,answer,example\n"
        f"One,{MARKUP},märkä_paita,1,{MARKUP}\nOne,{MARKUP},märkä_seinä,1,\nOne,{MARKUP},märkä_liha,0,\n"
        "Two,b,märkä_paita,0,\nTwo,b,märkä_seinä,1,\nTwo,b,märkä_liha,1,\nKomi,c,märkä_paita,1,\nKomi,c,märkä_liha,1,\n",
        "utf-8",
    )
    run_study(home / "s.toml", home / "out")
    return home / "out"


def lit(page, figure):
    return sorted(page.locator(f"#{figure} .node.lit title").all_text_contents())


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_cells_lights_and_zoom(results, open_page, screen):
    page = open_page(results / "report.html", screen)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert page.inner_text("h1") == "‘<b>wet</b>’"
    assert page.inner_text("#questionnaire q") == "A <i>wet</i> shirt."
    assert "8 are given by speakers" in page.inner_text("#cells")
    assert "no model of Finnish" in page.inner_text("#statistics")

    page.locator("[data-cell]").first.click()
    assert page.inner_text("#evidence h3") == page.inner_text("#evidence q") == MARKUP
    assert "A speaker says yes" in page.inner_text("#evidence")
    page.get_by_label("Close").click()
    assert page.is_hidden("#evidence")

    page.locator("#map").get_by_role("button", name=MARKUP).click()
    assert lit(page, "map") == ["damp", "soaked"]
    assert any(MARKUP in title for title in lit(page, "lattice"))
    for expected in (["damp", "raw"], []):
        page.locator("#lattice").get_by_role("button", name="Two").click()
        assert lit(page, "map") == expected
    assert page.locator("img").count() == 0

    for figure in ("#lattice", "#map"):
        widths = []
        for button in ("Fit", "Zoom in", "Fit", "Zoom out"):
            page.locator(figure).get_by_role("button", name=button).click()
            widths.append(page.locator(f"{figure} svg").bounding_box()["width"])
        assert widths[3] < widths[0] == widths[2] < widths[1]


def test_every_figure_and_table_downloads(results, open_page):
    page = open_page(results / "report.html")
    offered = set(page.locator("a[download]").all_inner_texts())
    written = {path.name for pattern in ("*.tsv", "*.svg", "forms/*") for path in results.glob(pattern)}
    assert offered == written | {"questionnaire-fi.tsv"}
    saved = {}
    for name in ("table.tsv", "map.svg", "lattice.png"):
        with page.expect_download() as download:
            page.get_by_text(name, exact=True).click()
        saved[download.value.suggested_filename] = download.value.path().read_bytes()
    assert saved.pop("lattice.png").startswith(b"\x89PNG")
    assert saved["map.svg"] == (results / "map.svg").read_bytes()
    assert saved["table.tsv"] == (results / "table.tsv").read_bytes().replace(b"\ta.csv\t", b"\tS1\t")


def test_from_the_studys_form_to_its_changed_map(results, open_page, tmp_path):
    home = shutil.copytree(results.parent, tmp_path / "copy")
    page = open_page(home / "out" / "forms" / "form-kv.html", "phone")
    page.fill("#speaker", "S1")
    card = page.locator("section").filter(has_text="seinä")
    card.get_by_role("group", name="c", exact=True).locator("[value=no]").tap()
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(home / "out" / "answers" / download.value.suggested_filename)
    run_study(home / "s.toml", home / "out")
    assert [len(read_edges(folder / "map.tsv")) for folder in (results, home / "out")] == [2, 3]


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """The report of 25 frames in a chain, and six languages with a word for each of three stretches."""
    home, rows = tmp_path_factory.mktemp("large"), ["language,lexeme,context,answer"]
    for language, word, frame in product(range(6), range(3), range(25)):
        answer = "?" if frame == 24 and not language else int(0 <= frame - 8 * word - language % 2 <= 8)
        rows.append(f"Language {language},word{language}{word},wet_noun{frame},{answer}")
    (home / "a.csv").write_text("\n".join(rows), "utf-8")
    (home / "q.csv").write_text(
        "frame,predicate,noun\n" + "".join(f"f{at},wet,noun{at}\n" for at in range(25)), "utf-8"
    )
    (home / "s.toml").write_text('published = "a.csv"\n' + STUDY, "utf-8")
    return run_study(home / "s.toml").report


def test_lights_tell_a_language_from_others_and_unknown_from_no(large, open_page):
    page = open_page(large)
    assert page.locator(".overview tbody tr").count() == 25
    style = "(group) => ['stroke', 'strokeDasharray'].map(name => getComputedStyle(group.querySelector('path'))[name])"
    edge = page.locator("#map-f0-f1")
    before = edge.evaluate(style)
    page.locator("#map").get_by_role("button", name="Language 0").click()
    assert "lit" in edge.get_attribute("class")
    assert edge.evaluate(style) == before
    bright = """() => all('#lattice text[data-form]')
        .filter(one => getComputedStyle(one).opacity * getComputedStyle(one.parentNode).opacity == 1)
        .map(one => one.dataset.language)"""
    assert set(page.evaluate(bright)) == {"Language 0"}
    page.locator("#map").get_by_role("button", name="word00").click()
    with page.expect_download() as download:
        page.get_by_text("map.svg", exact=True).click()
    groups = {group.get("id"): group for group in etree.parse(download.value.path()).getroot()}
    yes, no, unknown = (groups[f"map-f{at}"] for at in (0, 12, 24))
    assert float(no.get("opacity")) < float(yes.get("opacity")) == float(unknown.get("opacity"))
    assert yes[1].get("stroke-dasharray") != unknown[1].get("stroke-dasharray")


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_the_table_is_one_stop_and_the_focus_is_never_covered(large, open_page, barriers, screen):
    page = open_page(large, screen)
    assert barriers(page) == []
    (first := page.locator("[data-cell][tabindex='0']")).click()
    on_top = """() => {
        const box = document.activeElement.getBoundingClientRect();
        const seen = [box.top + 2, box.bottom - 2].map(y => document.elementFromPoint(box.x + 6, y));
        return seen.every(one => one === document.activeElement);
    }"""
    for key in ("PageDown", "PageDown", "End", "PageDown", "ArrowUp", "Home", "PageUp", "PageUp", "ArrowRight"):
        page.keyboard.press(key)
        assert page.evaluate(on_top), key
    assert first.get_attribute("aria-label").startswith("word01, wet_noun3:")
    assert "word01" in page.inner_text("#evidence h3")


def test_a_phone_has_legible_figures_that_keep_their_place_and_shows_more_to_the_side(large, open_page):
    page = open_page(large, "phone")
    sizes = "() => all('.node text').map(one => one.getAttribute('font-size') * one.getScreenCTM().a)"
    assert median(page.evaluate(sizes)) > 9
    page.locator("#table .jumps").get_by_role("button", name="Language 5").click()
    assert 0 < page.locator(".filled").get_by_text("word50").bounding_box()["x"] < 375
    view = page.locator("#map .view")
    middle = "(view) => (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth"
    view.evaluate("(view) => view.scrollTo(120, 0)")
    before = view.evaluate(middle)
    page.locator("#map").get_by_role("button", name="Zoom in").click()
    assert view.evaluate(middle) == pytest.approx(before, abs=0.01)
