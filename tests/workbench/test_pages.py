"""Forms that the browser tests do not reach, sent as their pages give them."""

import signal
import sys
from urllib.parse import urlsplit

import pytest
from lxml import html


def press(served, page, button):
    """Send the form of the first button with this text."""
    found = html.fromstring(served.wait().get(page).text).xpath("//button[contains(., $text)]", text=button)[0]
    fields = [*next(found.iterancestors("form")).form_values(), (found.get("name"), found.get("value"))]
    response = served.session.post(served.address + "frames", [pair for pair in fields if pair[0]])
    assert response.ok, response.text


def cards(served):
    articles = html.fromstring(served.get("frames").text).xpath("//article[.//li]")
    return {one.get("aria-label"): one.xpath(".//li//input/@value") for one in articles}


def test_a_proposed_split_takes_one_click(served):
    served.post(do="answer", language="Komi", word="a", context="märkä_koira", answer="no")
    assert "soaked</b> may be two frames" in served.get("part/proposals").text
    press(served, "part/proposals", "Split it")
    assert sorted(cards(served).values()) == [["märkä_koira"], ["märkä_liha"], ["märkä_paita"], ["märkä_seinä"]]
    assert "no merge and no split" in served.get("part/proposals").text


def test_a_discarded_frame_comes_back(served):
    before = cards(served)
    press(served, "frames", "Discard the frame")
    assert len(cards(served)) == len(before) - 1
    press(served, "frames", "+ the frame")
    assert cards(served) == before


def test_joined_words_pool_their_answers_and_a_rejected_one_can_be_accepted(served):
    press(served, "words?language=Komi", "with b")
    assert "3 yes, 1 no" in served.get("words?language=Komi").text
    press(served, "words?language=Komi", "Reject")
    assert "3 yes" not in served.get("words?language=Komi").text
    press(served, "words?language=Komi", "Accept")
    assert "3 yes, 1 no" in served.get("words?language=Komi").text


def test_a_study_file_that_breaks_is_shown_and_its_mending_noticed(served):
    text = (path := served.home / "s.toml").read_text("utf-8")
    path.write_text(text + "secnds = 1\n", "utf-8")
    served.wait(lambda _: "Did you mean: seconds" in served.get("frames").text)
    assert cards(served)
    path.write_text(text, "utf-8")
    served.wait(lambda _: "The run stopped" not in served.get("frames").text)


def test_a_port_that_is_taken_is_named(served, cli):
    assert "Choose another" in cli("open", "--no-browser", "--port", urlsplit(served.address).port, fails=True).output


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C would reach the tests too")
def test_ctrl_c_closes_it(served):
    served.process.send_signal(signal.SIGINT)
    assert served.process.wait(30) == 0
