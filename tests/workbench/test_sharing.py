"""Tabs, sheets, the command line and a kill lose nothing of each other's."""

import csv
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from framekit.study import run_study
from framekit.table import Lexeme

CONTEXTS = ["märkä_paita", "märkä_koira", "märkä_seinä", "märkä_liha"]


def answer(served, word, context, said):
    return served.post("review", do="answer", language="Komi", word=word, context=context, answer=said)


def sheet(served):
    with (served.home / "out" / "table.tsv").open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


@pytest.fixture
def served(served_alone):
    for word in "cd":
        assert served_alone.post(do="add word", language="Komi", new=word).ok
    return served_alone


def test_two_tabs_at_once(served):
    cells = [(word, context) for word in "cd" for context in CONTEXTS]
    with ThreadPoolExecutor(4) as tabs:
        assert all(tabs.map(lambda cell: answer(served, *cell, "yes").ok, cells))
    assert {key[1:] for key in served.log.read().about("cell")} == set(cells)


def test_a_sheet_that_was_open_meanwhile_and_a_run_beside(served, cli):
    assert all(answer(served, word, context, "yes").ok for word in "cd" for context in CONTEXTS)
    cli("study", served.home / "s.toml", "-o", served.home / "out")
    rows = sheet(served)
    assert answer(served, "c", "märkä_paita", "no").ok
    assert served.post(do="rename", frame="raw", name="uncooked").ok
    assert served.post(do="run").ok
    cli("study", served.home / "s.toml", "-o", served.home / "out")
    next(row for row in rows if (row["lexeme"], row["context"]) == ("d", "märkä_liha"))["answer"] = "0"
    with (served.home / "out" / "table.tsv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter="\t").writerows([rows[0], *(row.values() for row in rows)])
    served.wait(lambda _: "in table.tsv" in served.get("history").text)
    table = run_study(served.home / "s.toml", served.wait().home / "out").table
    assert [table.cell(Lexeme("Komi", word), name).answer for word in "cd" for name in CONTEXTS[::3]] == [
        *(False, True, True, False)
    ]
    assert "uncooked" in table.frames


def test_files_are_undone_and_redone_also_from_the_command_line(served, cli):
    text, path = "language,lexeme,context,answer\nUdmurt,u,märkä_liha,1\n", served.home / "out" / "answers" / "u.csv"
    assert served.post(do="upload", files={"files": ("u.csv", text)}).ok
    assert "Udmurt" in served.wait().get("table").text
    cli("study", served.home / "s.toml", "-o", served.home / "out", "--undo")
    assert "Udmurt" not in served.wait().get("table").text
    assert served.post(do="undo", change=served.log.read().history[-1].number).ok
    assert path.read_text("utf-8") == text
    before = (served.home / "s.toml").read_bytes()
    assert served.post(do="add language", name="Mari").ok
    assert "Mari" in served.wait().get("words").text
    assert served.post(do="undo").ok
    assert (served.home / "s.toml").read_bytes() == before


def test_a_kill_loses_nothing_and_leaves_nothing_running(served):
    others = psutil.Process(served.process.pid).children(recursive=True)
    assert served.post(do="add", frame="damp", text="a cellar in spring").ok
    time.sleep(0.7)
    assert answer(served, "c", "a cellar in spring", "yes").ok
    served.kill()
    for _ in range(100):
        if not (others := [one for one in others if one.is_running() and one.status() != psutil.STATUS_ZOMBIE]):
            break
        time.sleep(0.1)
    assert not others
    table = run_study(served.home / "s.toml", served.home / "out").table
    assert table.cell(Lexeme("Komi", "c"), "a cellar in spring").answer is True
