"""A rerun does little, and leaves what a run from nothing would."""

import json
import shutil

import pytest

from framekit import translation
from framekit.study import run_study

HEADER = "language\tlexeme\tcontext\tanswer\tspeaker\n"
ANSWERS = HEADER + "German\tspitz\tsharp_knife\t1\tAda\n"


def results(desk):
    """Return the files' contents. A stamp tells of a sheet's history, and a workbook of the time."""
    found = {path.name: path.read_bytes() for path in [*desk.out.glob("*.svg"), *desk.out.glob("forms/*.html")]}
    return found | {path.name: [row | {"stamp": ""} for row in desk.rows(path.name)] for path in desk.out.glob("*.tsv")}


def other_frame(desk, noun):
    rows = desk.rows("questionnaire-en.tsv")
    own = next(row["cluster"] for row in rows if row["noun"] == noun)
    return next(row["cluster"] for row in rows if row["cluster"] != own)


def add_context(desk, predicate, noun):
    rows = desk.rows("questionnaire-en.tsv")
    desk.save("questionnaire-en.tsv", [*rows, {"cluster": rows[0]["cluster"], "predicate": predicate, "noun": noun}])


def test_a_new_or_reworded_context_is_translated_and_changes_no_other_row(quick, monkeypatch):
    before = quick.run().translations["de"]
    reworded = before.nouns[1].context
    monkeypatch.setattr(translation, "translate", lambda *_, **__: pytest.fail("The draft was translated again."))
    add_context(quick, "sharp", "window")
    quick.edit("questionnaire-en.tsv", {"predicate": reworded.predicate, "noun": reworded.noun}, noun="horse")
    after = quick.run().translations["de"]
    new = [one for one in after.choices if one not in before.choices]
    assert {one.context.noun: one.word for one in new} == {"window": "Fenster", "horse": "Pferd"}
    assert [one.context.id for one in before.choices if one not in after.choices] == [reworded.id]


def test_a_context_with_a_new_word_brings_that_words_translations(quick):
    assert "nass" not in quick.run().translations["de"].predicates
    with (quick.home / "words.tsv").open("a", encoding="utf-8") as words:
        words.write("wet\tnass\n")
    add_context(quick, "wet", "window")
    assert "nass" in quick.run().translations["de"].predicates


def test_after_each_kind_of_edit_the_results_are_those_of_a_new_folder(desk, tmp_path):
    # Starter models, so that affinity is measured too, and a new folder builds nothing.
    desk.change('corpus = "texts/en"', "")
    desk.change('corpus = "texts/de"', "")
    desk.change("[map]", "[questionnaire]\nlength = 12\n[map]")
    contexts = [one.id for one in desk.run().table.contexts]
    rows = (
        f"Komi\t{word}\t{name}\t{at >> bit & 1}\tBo\n"
        for at, name in enumerate(contexts)
        for bit, word in enumerate("abc")
    )
    (desk.out / "answers/Bo.tsv").write_text(HEADER + "".join(rows), "utf-8")
    steps = desk.run().steps
    assert not (steps["affinity"].obstacle or steps["correlation-en"].obstacle)
    cell = next(row for row in desk.rows("table.tsv") if row["language"] == "German" and row["answer"] == "1")
    noun = next(row["noun"] for row in desk.rows("questionnaire-en.tsv"))
    speaker = ANSWERS.replace("sharp_knife", cell["context"])
    edits = [
        (lambda: desk.edit("table.tsv", {"stamp": cell["stamp"]}, comment="seen"), {"lattice", "map", "affinity"}),
        (lambda: desk.rename(noun, "mine"), {"translation-de", "filled-de", "correlation-en"}),
        (
            lambda: desk.edit("questionnaire-en.tsv", {"noun": noun}, cluster=other_frame(desk, noun)),
            {"translation-de"},
        ),
        (lambda: desk.edit("table.tsv", {name: cell[name] for name in ("lexeme", "context")}, answer="0"), {"form-de"}),
        (lambda: desk.edit("translation-de.tsv", {"source_noun": noun}, noun="Wagen"), {"filled-en", "form-en"}),
        (lambda: (desk.out / "answers/Ada.tsv").write_text(speaker, "utf-8"), {"filled-de"}),
        (lambda: desk.save("questionnaire-en.tsv", desk.rows("questionnaire-en.tsv")[:-1]), {"translation-de"}),
        (lambda: add_context(desk, "sharp", "window"), {"questionnaire-en"}),
    ]
    for number, (edit, spared) in enumerate(edits):
        edit()
        redone = {name for name, step in desk.run().steps.items() if step.redone}
        assert redone and not redone & spared
        if number in (1, 3, 6, 7):
            fresh = type(desk)(tmp_path / str(number))
            shutil.copytree(desk.out / "answers", fresh.out / "answers")
            for name in ("study.toml", "words.tsv", "study-results/decisions.jsonl"):
                shutil.copy(desk.home / name, fresh.home / name)
            fresh.run()
            assert results(fresh) == results(desk)


def test_a_comment_on_a_speakers_answer_redraws_nothing(desk):
    (desk.out / "answers/Ada.tsv").write_text(ANSWERS + "German\tspitz\tsharp_needle\t1\tAda\n", "utf-8")
    desk.run()
    first, _ = (row for row in desk.rows("table.tsv") if row["source"] == "Ada")
    desk.edit("table.tsv", {"stamp": first["stamp"]}, comment="seen")
    assert [name for name, step in desk.run().steps.items() if step.redone] == ["report"]


@pytest.fixture
def runs(desk, cli, monkeypatch):
    """Run the command, and tell whether it had to open the study."""

    def run(*options):
        opened = []
        monkeypatch.setattr("framekit.study.run.run_study", lambda *a, **k: opened.append(1) or run_study(*a, **k))
        run.said = cli("study", desk.home / "study.toml", *options)
        return bool(opened)

    assert run()
    return run


def test_with_no_change_the_command_opens_nothing_and_says_the_same(desk, runs):
    assert not runs("--json")
    sealed = runs.said
    (desk.out / ".framekit/seal.json").unlink()
    assert runs("--json")
    assert (json.loads(sealed.stdout), sealed.stderr) == (json.loads(runs.said.stdout), runs.said.stderr)


def test_any_change_is_noticed_once(desk, runs):
    for change in (
        lambda: desk.edit("table.tsv", {"context": "sharp_knife"}, comment="seen"),
        lambda: shutil.copy(desk.out / "table.tsv", desk.out / "from a colleague.tsv"),
        lambda: (desk.out / "decisions.jsonl").unlink(),
        lambda: (desk.out / "map.svg").unlink(),
        lambda: (desk.out / "answers/Ada.tsv").write_text(ANSWERS, "utf-8"),
        lambda: desk.change("Messer", "Dolch", "words.tsv"),
        lambda: desk.change('field = "sharp"', 'field = "keen"'),
    ):
        change()
        assert runs() and not runs()


def test_a_sheet_that_is_saved_during_a_run_is_read_by_the_next(desk, runs, monkeypatch):
    with monkeypatch.context() as during:
        save = lambda self: desk.edit("table.tsv", {"context": "sharp_knife"}, comment="late")  # noqa: E731
        during.setattr("framekit.study.analysing.Analysis.analyse", save)
        during.setattr("framekit.study.run.report_html", lambda report: "")
        desk.run()
    assert runs() and "late" in (desk.out / "decisions.jsonl").read_text("utf-8")
