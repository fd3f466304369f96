"""Edits are never lost, and reach every later step."""

import csv
import shutil

import openpyxl
import pytest

from framekit.errors import FramekitError
from framekit.table import Lexeme
from framekit.table.letters import check_letters
from framekit.table.sheets import read_records, write_rows

SPITZ, SCHARF = Lexeme("German", "spitz"), Lexeme("German", "scharf")
KNIFE = {"source_noun": "knife"}
SPITZ_KNIFE = {"lexeme": "spitz", "context": "sharp_knife"}


def frames(result):
    return {context.name: context.frame for context in result.table.contexts}


def noun(result, context="sharp_knife"):
    return result.table.cell(SCHARF, context).translation


def test_renamed_and_merged_frames_reach_the_map_and_the_forms(desk):
    desk.rename("knife", "edge")
    desk.rename("needle", "point")
    mine = desk.rename("chin", "point ")
    result = desk.run()
    assert frames(result)["pointed_chin"] == frames(result)["sharp_needle"] == "point"
    nodes = {row[end] for row in desk.rows("map.tsv") for end in ("source", "target")}
    assert nodes == {"edge", "point", frames(result)["sharp_reply"]}
    assert ">edge<" in (desk.out / "lattice.svg").read_text("utf-8")
    assert '"edge"' in (desk.out / "forms" / "form-de.html").read_text("utf-8")
    assert [path.read_bytes() for path in desk.out.glob("framekit-backups/*")] == [mine]
    assert not result.steps["questionnaire-en"].redone


def test_a_changed_cluster_moves_a_context_and_a_new_row_joins_the_one_above(quick):
    quick.rename("knife", "edge")
    quick.rename("needle", "point")
    rows = quick.rows("questionnaire-en.tsv")
    by_noun = {row["noun"]: row for row in rows}
    by_noun["chin"]["cluster"] = by_noun["needle"]["cluster"]
    rows.insert(rows.index(by_noun["knife"]) + 1, {"predicate": "sharp", "noun": "stone"})
    quick.save("questionnaire-en.tsv", [row for row in rows if row["noun"] != "reply"])
    found = frames(quick.run())
    assert found["pointed_chin"] == found["sharp_needle"] != found["pointed_beard"]
    assert found["sharp_stone"] == found["sharp_knife"]
    assert "sharp_reply" not in found


def test_an_edited_questionnaire_stands_when_the_settings_change(quick):
    quick.rename("knife", "edge")
    quick.change("[map]", "[questionnaire]\nitems = 1\n[map]")
    result = quick.run()
    assert frames(result)["sharp_knife"] == "edge"
    assert len(quick.rows("draft-en.tsv")) < len(result.table.contexts)
    assert "draft-en.tsv" in " ".join(result.steps["questionnaire-en"].notes)
    (quick.out / "questionnaire-en.tsv").unlink()
    assert quick.run().table == result.table
    assert len(quick.run(redraft=True).table.contexts) < len(result.table.contexts)
    assert not (quick.out / "draft-en.tsv").exists()


def test_a_corrected_translation_is_filled_and_makes_no_new_version(quick):
    quick.edit("translation-de.tsv", KNIFE, noun="Axt")
    result = quick.run()
    cell = result.table.cell(SCHARF, "sharp_knife")
    assert (cell.translation, cell.count) == ("Axt", 2)
    assert {name for name, step in result.steps.items() if step.redone} - {"report"} == {"filled-de"}
    assert len(list(quick.out.glob("translation-de*"))) == 1


def test_a_noun_that_was_typed_in_or_deleted_is_no_longer_said_to_be_missing(quick):
    def missing():
        return " ".join(note for note in quick.run().steps["translation-de"].notes if "No translation" in note)

    rows = quick.rows("questionnaire-en.tsv")
    added = [{"cluster": rows[0]["cluster"], "predicate": "sharp", "noun": noun} for noun in ("ulu", "kukri")]
    quick.save("questionnaire-en.tsv", [*rows, *added])
    assert "ulu, kukri" in missing()
    quick.edit("translation-de.tsv", {"source_noun": "ulu"}, noun="Messer")
    assert "ulu" not in missing() and "kukri" in missing()
    quick.save("questionnaire-en.tsv", [row for row in quick.rows("questionnaire-en.tsv") if row["noun"] != "kukri"])
    assert "kukri" not in missing()


def test_corrections_outlast_changes_before_them_and_the_deletion_of_their_file(quick):
    quick.edit("translation-de.tsv", KNIFE, noun="Axt", comment="asked a cook")
    quick.rename("knife", "edge")
    quick.change("blade\tKlinge", "blade\tSchneide", "words.tsv")
    result = quick.run()
    assert (noun(result), noun(result, "sharp_blade"), frames(result)["sharp_knife"]) == ("Axt", "Schneide", "edge")
    row = next(row for row in quick.rows("translation-de.tsv") if row["source_noun"] == "knife")
    assert (row["noun"], row["frame"], row["comment"]) == ("Axt", "edge", "asked a cook")

    quick.edit("translation-de.tsv", {"source_noun": "pin"}, noun="Nagel")
    assert noun(quick.run(), "sharp_pin") == "Nagel"
    (quick.out / "translation-de.tsv").unlink()
    quick.rename("knife", "blade")
    result = quick.run()
    assert (noun(result), noun(result, "sharp_pin")) == ("Axt", "Nagel")
    quick.edit("translation-de.tsv", KNIFE, noun="Messer")
    assert noun(quick.run()) == "Messer"
    (quick.out / "decisions.jsonl").unlink()
    assert noun(quick.run(), "sharp_pin") == "Stecknadel"


def test_predicates_can_be_added_switched_off_and_deleted(quick):
    rows = [row for row in quick.rows("translation-de.tsv") if row["predicate"] != "spitz"]
    quick.save("translation-de.tsv", [*rows, {"predicate": "dünn"}])
    quick.rename("knife", "edge")
    assert quick.run().translations["de"].predicates == ("scharf", "dünn")
    quick.edit("translation-de.tsv", {"predicate": "scharf"}, use="no")
    assert [one.form for one in quick.run().table.lexemes if one.language == "German"] == ["dünn"]


def test_a_correction_returns_with_its_context(quick):
    quick.edit("translation-de.tsv", KNIFE, noun="Axt")
    rows = quick.rows("questionnaire-en.tsv")
    quick.save("questionnaire-en.tsv", [row for row in rows if row["noun"] != "knife"])
    result = quick.run()
    assert "sharp_knife" not in frames(result)
    quick.save("questionnaire-en.tsv", [*quick.rows("questionnaire-en.tsv"), {"predicate": "sharp", "noun": "knife"}])
    assert noun(quick.run()) == "Axt"


@pytest.mark.parametrize(
    ("name", "where"), [("translation-de.tsv", KNIFE), ("filled-de.tsv", SPITZ_KNIFE), ("table.tsv", SPITZ_KNIFE)]
)
def test_a_frame_changed_in_one_row_of_a_later_file_holds_for_all_languages(quick, name, where):
    quick.edit(name, where, frame="cutlery")
    result = quick.run()
    assert frames(result)["sharp_knife"] == "cutlery"
    assert sum("knife" in context.name for context in result.table.contexts) == 1


@pytest.mark.parametrize("name", ["filled-de.tsv", "table.tsv"])
def test_a_changed_answer_outlasts_a_changed_setting(quick, name):
    quick.edit(name, SPITZ_KNIFE, answer="+")
    quick.change('field = "sharp"', 'field = "sharp"\nseed = 5')
    quick.rename("knife", "edge")
    result = quick.run()
    cell = result.table.cell(SPITZ, "sharp_knife")
    assert (cell.answer, cell.basis, frames(result)["sharp_knife"]) == (True, "decided", "edge")


def test_a_deleted_noun_comes_back_switched_off(quick):
    rows = quick.rows("translation-de.tsv")
    quick.save("translation-de.tsv", [row for row in rows if row["source_noun"] != "knife"])
    assert not noun(quick.run())
    quick.edit("translation-de.tsv", KNIFE | {"use": "no"}, noun="Axt", use="yes")
    assert noun(quick.run()) == "Axt"


def test_a_respelt_word_keeps_its_evidence_and_an_added_one_is_stated(quick):
    quick.edit("table.tsv", {"lexeme": "scharf"}, lexeme="sharf")
    added = {"language": "German", "lexeme": "spitzig", "context": "sharp_pin", "answer": "1"}
    quick.save("table.tsv", [*quick.rows("table.tsv"), added])
    quick.rename("knife", "edge")
    table = quick.run().table
    assert table.cell(Lexeme("German", "sharf"), "sharp_knife").basis == "attested"
    assert table.cell(Lexeme("German", "spitzig"), "sharp_pin").basis == "decided"
    assert (len(table.contexts), len(table.lexemes)) == (12, 5)


def test_an_undone_edit_pins_nothing(quick, cli):
    quick.edit("translation-de.tsv", KNIFE, noun="Axt")
    quick.run()
    assert "translation-de.tsv" in cli("study", quick.home / "study.toml", "--undo").output
    quick.change("knife\tMesser", "knife\tDolch", "words.tsv")
    assert noun(quick.run()) == "Dolch"


@pytest.mark.parametrize("suffix", [".xlsx", ".CSV", ".txt"])
def test_a_sheet_saved_in_another_format_counts(quick, suffix):
    for name, old, new in [("translation-de", "Messer", "Axt"), ("questionnaire-en", "thorn", "nail")]:
        rows = read_records(quick.out / f"{name}.tsv", ["noun"])
        cells = [[new if cell == old else cell for cell in row.values()] for row in rows]
        write_rows(quick.out / f"{name}{suffix}", list(rows[0]), cells)
    for _ in range(2):
        result = quick.run()
        assert (noun(result), noun(result, "sharp_nail")) == ("Axt", "Nagel")


def test_a_sheet_that_another_program_respells_changes_nothing(quick, finished):
    text = (quick.out / "filled-de.tsv").read_text("utf-8")
    (quick.out / "filled-de.tsv").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    rows = quick.rows("table.tsv")
    floats = {"1": "1.0", "0": "0.0"}
    respelt = [
        {"score": row["score"].replace(".", ","), "answer": floats.get(row["answer"], row["answer"])} for row in rows
    ]
    quick.save("table.tsv", [row | cells for row, cells in zip(rows, respelt, strict=True)][::-1])
    assert quick.run().table == finished.result.table
    assert not list(quick.out.glob("*.2.*"))


def test_a_resaved_sheet_with_a_column_of_notes_has_only_its_real_edit(quick, finished):
    quick.edit("translation-de.tsv", KNIFE, noun="Axt")
    rows = [{"my notes": "seen"} | dict(reversed(row.items())) for row in quick.rows("translation-de.tsv")]
    with (quick.out / "translation-de.tsv").open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream, delimiter=";").writerows([rows[0], *(row.values() for row in rows)])
    before, after = (result.translations["de"].nouns for result in (finished.result, quick.run()))
    assert [new.word for old, new in zip(before, after, strict=True) if old.word != new.word] == ["Axt"]


def test_letters_lost_in_saving_are_no_edits(quick):
    quick.change("Messer", "Mäßer", "words.tsv")
    quick.run()
    path = quick.out / "translation-de.tsv"
    path.write_bytes(path.read_text("utf-8").encode("cp1251", "replace"))
    with pytest.raises(FramekitError, match=r"translation-de.tsv, line \d+: Letters were lost"):
        quick.run()
    path.unlink()
    assert noun(quick.run()) == "Mäßer"


def test_accents_lost_in_saving_are_told_from_a_correction(tmp_path):
    for name, words in {
        "written": "épée tête fumée",
        "corrected": "epee tête fumée",
        "saved": "epee tete fumee",
    }.items():
        write_rows(tmp_path / f"{name}.tsv", ["noun"], ([word] for word in words.split()))
    written, corrected, saved = (
        read_records(tmp_path / f"{n}.tsv", ["noun"]) for n in ("written", "corrected", "saved")
    )
    check_letters(corrected, written)
    with pytest.raises(FramekitError, match=r"line 2: .*'épée' became 'epee'"):
        check_letters(saved, written)


def test_edits_follow_a_change_to_workbooks(quick):
    quick.edit("translation-de.tsv", KNIFE, noun="Axt")
    quick.change('field = "sharp"', 'field = "sharp"\ntables = "xlsx"')
    assert noun(quick.run()) == "Axt"
    book = openpyxl.load_workbook(quick.out / "questionnaire-en.xlsx")
    column = [cell.value for cell in book.active[1]].index("frame") + 1
    book.active.cell(2, column, "mine")
    book.save(quick.out / "questionnaire-en.xlsx")
    result = quick.run()
    assert noun(result) == "Axt"
    assert "mine" in frames(result).values()
    assert sorted(path.name for path in quick.out.glob("[qt]*-*")) == [
        "questionnaire-en.xlsx",
        "translation-de.tsv",
        "translation-de.xlsx",
    ]


def test_edits_outlast_the_loss_of_the_hidden_folder(quick):
    quick.rename("knife", "edge")
    quick.run()
    quick.edit("translation-de.tsv", KNIFE, noun="Axt")
    shutil.rmtree(quick.out / ".framekit")
    result = quick.run()
    assert (noun(result), frames(result)["sharp_knife"]) == ("Axt", "edge")
    assert result.table.cell(SCHARF, "sharp_knife").count == 2


def test_a_mistake_in_an_edited_file_is_named_and_nothing_changes(quick):
    quick.edit("translation-de.tsv", KNIFE, use="perhaps so")
    before = {path: path.read_bytes() for path in quick.out.glob("*.*") if path.is_file()}
    with pytest.raises(FramekitError, match=r"translation-de\.tsv, line \d+: Write yes or no"):
        quick.run()
    assert before == {path: path.read_bytes() for path in before}


def test_a_retouched_picture_and_a_file_of_ones_own_are_left_alone(desk):
    (desk.out / "map.svg").write_text("mine")
    (desk.out / "notes.tsv").write_text("mine")
    for frame in ("edge", "blade"):
        desk.rename("knife", frame)
        desk.run()
    assert (desk.out / "map.svg").read_text() == (desk.out / "notes.tsv").read_text() == "mine"
    assert ">blade<" in (desk.out / "map.2.svg").read_text("utf-8")
    assert not (desk.out / "map.3.svg").exists()


def test_speakers_outrank_the_corpus_and_follow_their_contexts(quick):
    for speaker, marks in {"a": "0,1", "b": "0,1", "c": "1,1"}.items():
        sheet = f"language,lexeme,sharp_knife,sharp_reply\nde,scharf,{marks}\n"
        (quick.out / "answers" / f"{speaker}.csv").write_text(sheet)
    quick.rename("knife", "edge")
    quick.save("questionnaire-en.tsv", [row for row in quick.rows("questionnaire-en.tsv") if row["noun"] != "reply"])
    result = quick.run()
    cell = result.table.cell(SCHARF, "sharp_knife")
    assert (cell.answer, cell.basis, frames(result)["sharp_knife"]) == (False, "speaker", "edge")
    assert [one[:2] for one in result.table.disagreements()] == [(SCHARF, "sharp_knife")]
    assert "sharp_reply" not in frames(result)
    assert "sharp_reply" in " ".join(result.steps["table"].notes)


def test_a_workbook_filled_in_where_it_lies_is_read_and_kept(desk):
    book = openpyxl.load_workbook(path := desk.out / "forms" / "workbook-de.xlsx")
    rows = {row[0].value: row for row in book.active.rows}
    rows["sharp_knife"][[cell.value for cell in rows["#words"]].index("spitz")].value = rows["#choices"][1].value
    book.save(path)
    mine = path.read_bytes()
    desk.rename("knife", "edge")
    cell = desk.run().table.cell(SPITZ, "sharp_knife")
    assert (cell.answer, cell.basis, path.read_bytes()) == (True, "speaker", mine)


def test_a_glottocode_typed_into_the_table_is_kept(quick):
    quick.edit("table.tsv", SPITZ_KNIFE, glottocode="bava1246")
    assert quick.run().table.language("German").glottocode == "bava1246"
    assert {row["glottocode"] for row in quick.rows("table.tsv") if row["language"] == "German"} == {"bava1246"}


@pytest.mark.parametrize("name", ["table2.tsv", "my corrections.tsv"])
def test_a_copy_counts_whatever_it_is_called(quick, name):
    rows = quick.rows("table.tsv")
    quick.save(name, [row | {"answer": "1"} if SPITZ_KNIFE.items() <= row.items() else row for row in rows])
    quick.save("shopping.tsv", [{"bread": "1"}])
    assert quick.run().table.cell(SPITZ, "sharp_knife").basis == "decided"


@pytest.mark.parametrize("context", ["sharp_knife", "pointed_chin"])
def test_a_cell_changed_back_in_a_window_that_stayed_open_is_handed_back(quick, finished, context):
    rows = [row | {"answer": "0"} if row["lexeme"] == "sharp" else row for row in quick.rows("table.tsv")]
    quick.save(
        "table.tsv",
        [row | {"answer": "0"} if (row["lexeme"], row["context"]) == ("spitz", context) else row for row in rows],
    )
    assert quick.run().table.cell(SPITZ, context).basis == "decided"
    quick.save("table.tsv", rows)
    table = quick.run().table
    assert table.cell(SPITZ, context) == finished.result.table.cell(SPITZ, context)
    assert table.cell(Lexeme("English", "sharp"), "sharp_knife").answer is False


def test_the_source_retyped_in_a_translation_changes_the_questionnaire(quick, finished):
    quick.edit("translation-de.tsv", KNIFE, source_noun="axe", noun="Axt")
    quick.edit("translation-de.tsv", {"source_noun": "pin"}, source_phrase="a sharp pin")
    result = quick.run()
    assert frames(result)["sharp_axe"] == frames(finished.result)["sharp_knife"]
    assert "sharp_knife" not in frames(result)
    assert (noun(result, "sharp_axe"), result.table.cell(SCHARF, "sharp_axe").count) == ("Axt", 2)
    texts = {one.id: one.text for one in result.table.contexts}
    assert texts["sharp_pin"] == "a sharp pin" and "knife" not in texts["sharp_axe"]


def test_a_deleted_context_is_mentioned_only_if_speakers_answered_it(quick):
    quick.save("questionnaire-en.tsv", [row for row in quick.rows("questionnaire-en.tsv") if row["noun"][0] != "r"])
    quick.save("answers/A.tsv", [{"language": "de", "lexeme": "spitz", "sharp_reply": "1", "sharp_pin": "0"}])
    assert "are not used: sharp_reply." in " ".join(quick.run().steps["table"].notes)
    assert "sharp_remark" not in " ".join(quick.run().steps["table"].notes)


def test_an_answer_typed_with_a_speakers_name_is_theirs_and_the_report_codes_it(desk):
    desk.edit("table.tsv", SPITZ_KNIFE, answer="1", speaker="Olga")
    cell = desk.run().table.cell(SPITZ, "sharp_knife")
    assert (cell.answer, cell.basis, cell.source) == (True, "speaker", "Olga")
    assert "speaker" not in desk.rows("table.tsv")[0]
    assert "Olga" not in (desk.out / "report.html").read_text("utf-8")
