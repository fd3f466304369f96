"""A killed run resumes with every edit, and two runs do not meet."""

import subprocess
import sys
from pathlib import Path

from framekit.study.steps import Steps
from framekit.table import Lexeme

# Pauses inside the lattice's step, until it is killed.
PAUSED = """
import sys
from framekit.study import analysing, run_study
analysing.Analysis._lattice = lambda *_: (print("paused", flush=True), sys.stdin.read())
run_study(sys.argv[1])
"""


def edit_everywhere(desk):
    return {
        "questionnaire-en.tsv": desk.rename("knife", "edge"),
        "translation-de.tsv": desk.edit("translation-de.tsv", {"source_noun": "knife"}, noun="Axt"),
        "table.tsv": desk.edit("table.tsv", {"lexeme": "spitz", "context": "sharp_knife"}, answer="1"),
    }


def results(desk):
    return {path.name: path.read_bytes() for path in desk.out.glob("*.[ts]*")}


def test_a_kill_at_any_write_of_the_data_loses_nothing(quick, tmp_path, monkeypatch):
    """A copy of the folder after each renaming is exactly what a kill would leave there."""
    mine, killed, replace = edit_everywhere(quick), [], Path.replace

    def replace_and_copy(path, target):
        replace(path, target)
        if target.name != "written.json" and "steps" not in target.parts and target.is_relative_to(quick.home):
            killed.append(quick.copy(tmp_path / str(len(killed))))

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace_and_copy)
        expected = quick.run().table
    assert expected.cell(Lexeme("German", "spitz"), "sharp_knife").answer
    assert len(killed) > 12
    for desk in killed:
        assert desk.run().table == expected
        assert results(desk) == results(quick)
        assert set(mine.values()) <= {path.read_bytes() for path in desk.out.glob("framekit-backups/*")}


def test_a_kill_in_any_later_step_is_resumed_there(desk, monkeypatch):
    edit_everywhere(desk)
    run, done = Steps.run, []

    def dying(self, name, title, inputs, make):
        def make_and_die(work):
            done.append(name)
            if done.count(name) == 1:
                (work / "half.tsv").write_text("half")
                raise KeyboardInterrupt
            return make(work)

        return run(self, name, title, inputs, make_and_die)

    monkeypatch.setattr(Steps, "run", dying)
    for _ in range(20):
        try:
            result = desk.run()
            break
        except KeyboardInterrupt:
            continue
    assert {name: done.count(name) for name in done} == {
        name: 2 for name in result.steps if not name.startswith(("model", "questionnaire", "translation", "filled-en"))
    }
    assert not (desk.out / "half.tsv").exists()
    assert "edge" in (desk.out / "map.tsv").read_text("utf-8")


def test_a_second_run_is_refused_until_the_first_is_killed(quick, cli):
    edit_everywhere(quick)
    command = [sys.executable, "-c", PAUSED, quick.home / "study.toml"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as first:
        try:
            assert first.stdout.readline() == "paused\n"
            assert "Another run" in cli("study", quick.home / "study.toml", fails=True).output
        finally:
            first.kill()
    result = quick.run()
    assert result.summary()["redone"] == ["report"]
    assert result.table.cell(Lexeme("German", "spitz"), "sharp_knife").translation == "Axt"
