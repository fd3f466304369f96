"""The workbench's main paths, on the tutorial's texts and in the tutorial's order. The tests share one study."""

import json
import re
import shutil
from importlib.resources import files
from pathlib import Path

import pytest

from framekit.decisions import DecisionLog
from framekit.study import run_study
from framekit.table import Lexeme

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def served(workbench, tmp_path_factory):
    samples = Path(str(files("framekit._corpora"))) / "samples" / "tutorial"
    served = workbench(shutil.copytree(samples, tmp_path_factory.mktemp("workbench") / "tutorial"))
    works = "shard\tfirst_line\tlines\tauthor\ttitle\ngeschichten.txt\t1\t999\tN. N.\tGeschichten\n"
    (served.home / "texts" / "de" / "works.tsv").write_text(works, "utf-8")
    served.log = DecisionLog(served.home / "sharp-results")
    yield served
    served.kill()


def card(page, phrase):
    return page.locator("article").filter(has=page.get_by_role("checkbox", name=phrase))


def told(page, text):
    expect(page.locator("#told")).to_contain_text(text)


def settled(page):
    page.wait_for_function("() => all('[data-load]').every(part => part.shownFor) && !sending.size && !refreshing")
    return page


def test_starting_a_study(served, visit, barriers):
    page = visit(served)
    typed = {"field": "sharp", "words": "sharp, pointed", "language0": "English", "corpus0": "texts/en"}
    typed |= {"language1": "German", "corpus1": "texts/ge", "language2": "Finnish", "dictionaries": "words.tsv"}
    for name, text in typed.items():
        page.fill(f"[name={name}]", text)
    page.get_by_role("button", name="Check").click()
    told(page, "Did you mean: de")
    page.fill("[name=corpus1]", "texts/de")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#forecast tr")).to_contain_text(["Share", "%", "%", "It has no corpus"])
    assert not list(served.home.glob("*.toml"))
    assert barriers(page) == []
    page.get_by_role("button", name="Start the study").click()
    expect(page.locator("#doing-large")).to_contain_text("…")
    expect(card(page, "sharp knife")).to_be_visible(timeout=120_000)


def test_frames_by_mouse_and_keyboard_and_in_a_second_tab(served, visit):
    page, other = visit(served, "frames"), visit(served, "frames")
    draft = card(other, "sharp knife").get_by_label("Definition of")
    draft.fill("half a thought")
    for phrase, name in (("sharp knife", "cutting edge"), ("pointed nose", "tapering shape")):
        card(page, phrase).get_by_label("Name of the frame").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#side svg")).to_contain_text(name.split()[0])
    expect(card(other, "sharp knife").get_by_label("Name of the frame")).to_have_value("cutting edge")
    expect(draft).to_have_value("half a thought")
    draft.press("Escape")
    assert sum(change.by == "the workbench" for change in served.log.read().history) == 2

    page.get_by_text("sharp knife").drag_to(card(page, "pointed nose").locator(".contexts"))
    told(page, "Moved ‘sharp knife’ to ‘tapering shape’")
    knife = page.get_by_role("checkbox", name="sharp knife")
    knife.press("m")
    page.select_option("#target", label="cutting edge")
    page.keyboard.press("Enter")
    told(page, "to ‘cutting edge’")
    knife.press("Shift+ArrowRight" if "knife" not in page.inner_text("article >> nth=-2") else "Shift+ArrowLeft")
    expect(card(page, "sharp knife")).not_to_have_attribute("aria-label", "cutting edge")
    expect(knife).to_be_focused()
    page.keyboard.press("u")
    expect(card(page, "sharp knife")).to_have_attribute("aria-label", "cutting edge")

    knife.check()
    page.fill("#split-name", "knives")
    page.keyboard.press("Enter")
    expect(card(page, "sharp knife")).to_have_attribute("aria-label", "knives")
    card(page, "sharp knife").locator("summary").click()
    card(page, "sharp knife").get_by_label("Frame to merge").select_option(label="cutting edge")
    card(page, "sharp knife").get_by_role("button", name="Merge").click()
    told(page, "Merged ‘knives’ into ‘cutting edge’")

    knife.press("Delete")
    page.click("#discarded summary")
    page.locator("#discarded").get_by_role("button", name="sharp knife").click()
    card(page, "sharp knife").locator("summary").click()
    card(page, "sharp knife").get_by_label("A new situation").fill("glass that cuts the foot")
    page.keyboard.press("Enter")
    expect(card(other, "glass that cuts")).to_have_attribute("aria-label", "cutting edge")


def test_a_new_word_is_looked_for_in_the_corpus(served, visit):
    page = visit(served, "words?language=German")
    expect(page.locator("#words li").filter(has=page.get_by_label("Spelling of spitz"))).to_contain_text("pointed")
    page.get_by_label("Another word").fill("stumpf")
    page.keyboard.press("Enter")
    told(page, "Accepted stumpf (German)")
    served.wait()
    assert "corpus" in served.get("review?language=German&word=stumpf&context=sharp_knife").text.split("voices")[1]
    page.get_by_role("button", name="Reject stumpf").click()
    expect(page.get_by_role("button", name="Accept stumpf")).to_be_visible()
    page.get_by_role("button", name="Accept all").click()
    expect(page.locator("#nouns .tag").first).to_have_text("accepted")
    assert served.log.read().of("noun", "de", "sharp_knife")["noun"] == "Messer"
    page.get_by_role("textbox", name="Noun for sharp knife").fill("Klinge")
    page.keyboard.press("Enter")
    told(page, "as ‘Klinge’")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("textbox", name="Noun for sharp knife")).to_have_value("Messer")


def test_review_by_keys_until_the_map_is_settled(served, visit):
    page = visit(served.wait(), "table")
    page.get_by_label("scharf, sharp_knife").click()
    page.get_by_role("link", name="Decide this cell").click()
    expect(page.locator(".sentences mark").first).to_have_text(re.compile("scharf|Messer"))
    expect(page.locator(".sentences cite").first).to_have_text("N. N., Geschichten")
    expect(page.locator("#voices")).to_contain_text("The corpus has it")
    page.keyboard.press("o")
    told(page, "Answered ‘other sense’ for scharf")
    settled(page).keyboard.press("u")
    expect(page.locator("#asked")).to_have_text("scharf + Messer")
    settled(page).keyboard.press("y")
    first = settled(page).inner_text("#asked")
    page.keyboard.press("s")
    expect(page.locator("#asked")).not_to_have_text(first)
    for _ in range(60):
        if settled(page).is_visible("#rest"):
            if "can no longer" in page.inner_text("#left"):
                break
            page.locator("#rest").get_by_text("Go through").click()
            page.wait_for_selector("#cell")
        else:
            is_seen = "The corpus has it" in page.inner_text("#voices")
            page.keyboard.press("y" if is_seen else "a" if page.is_visible("[data-key=a]") else "n")
    assert "The rest can no longer change the map" in page.inner_text("#left")
    assert served.log.read().of("cell", "de", "scharf", "sharp_knife") == {"answer": "yes"}


def test_a_form_goes_out_and_its_answers_come_back(served, visit, open_page, tmp_path):
    page = visit(served.wait(), "ask")
    with page.expect_download() as download:
        page.get_by_role("link", name="Form for German").click()
    download.value.save_as(tmp_path / "form.html")
    form = open_page(tmp_path / "form.html")
    form.fill("#speaker", "S1")
    question = form.locator("section").filter(has_text="Messer").first
    question.get_by_role("group", name="scharf", exact=True).locator("[value=no]").click()
    with form.expect_download() as download:
        form.click("#save")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    page.set_input_files("[type=file]", saved)
    expect(page.locator("#disagreements")).to_contain_text("A speaker says no (S1) decides")
    page.set_input_files("[type=file]", {"name": "big.csv", "mimeType": "text/csv", "buffer": b"x" * 20_000_001})
    told(page, "over the limit")


def test_a_prompt_is_copied_and_its_reply_pasted(served, visit):
    page = visit(served, "ask")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Write the prompts").click()
    first = page.locator("#chat form.box").first
    first.get_by_role("button", name="Copy the prompt").click()
    expect(first.locator("[data-copy]")).to_have_text("Copied")
    prompt = page.evaluate("navigator.clipboard.readText()")
    first.get_by_label("The reply").fill("Sorry, I cannot help.")
    first.get_by_role("button", name="Use the reply").click()
    told(page, "This text")
    questions = re.findall(r"^([a-z]{4}\d+) (\{.*)$", prompt, re.MULTILINE)
    first.get_by_label("The reply").fill("\n".join(f"{tag}: F1" for tag, data in questions if json.loads(data)))
    first.get_by_role("button", name="Use the reply").click()
    told(page, "Added the chat model’s")
    assert len(list((served.home / "sharp-chat").glob("*.reply.txt"))) == 1
    page.goto(served.address + "history")
    for said in ("Added the chat model’s", "Changed sharp.toml"):
        page.locator(".history li").filter(has_text=said).get_by_role("button").click()
        told(page, f"Undone: {said}")
    assert not list((served.home / "sharp-chat").glob("*.reply.txt"))


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_every_page_fits_and_is_accessible(served, visit, barriers, screen):
    page = visit(served.wait(), "", screen)
    cell = "review?language=German&word=scharf&context=sharp_knife"
    for name in ("frames", "words", cell, "review", "ask", "table", "map", "history", "study"):
        page.goto(served.address + name)
        settled(page).evaluate("all('details').forEach(one => { one.open = true; })")
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], name
        assert barriers(page) == [], name


def test_the_report_and_the_command_line_have_it_all(served, visit):
    page = visit(served, "study")
    served.post(do="run")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open the report").click(timeout=120_000)
    expect(opened.value.locator("#questionnaire")).to_contain_text("glass that cuts the foot")
    table = run_study(served.home / "sharp.toml").table
    assert {"cutting edge", "tapering shape"} <= set(table.frames)
    assert {one.basis for one in table.evidence(Lexeme("German", "scharf"), "sharp_knife")} == {"decided", "speaker"}
