"""A study's report, clicked through."""

import shutil

import pytest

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
