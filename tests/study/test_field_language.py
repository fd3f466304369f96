import shutil
from pathlib import Path

from framekit import run_study

STUDY = """field = "sharp"
[languages.en]
questionnaire = "sharp.tsv"
[languages."Our village"]
dictionaries = "lexicon.lift"
contact = "en"
"""
ROWS = "predicate\tnoun\tframe\nsharp\tknife\tblade\nsharp\tarrow\tpoint\nsharp\tpain\tpain\n"


def test_a_language_with_only_a_lexicon_and_speakers(tmp_path):
    import openpyxl

    shutil.copy(Path(__file__).parents[1] / "fixtures" / "field" / "lexicon.lift", tmp_path)
    (tmp_path / "sharp.tsv").write_text(ROWS, encoding="utf-8")
    (tmp_path / "sharp.toml").write_text(STUDY, encoding="utf-8")
    run_study(tmp_path / "sharp.toml", tmp_path / "out")

    [path] = (tmp_path / "out" / "forms").glob("*village.xlsx")
    book = openpyxl.load_workbook(path)
    rows = [row for sheet in book for row in sheet.iter_rows()]
    heads = next([cell.value for cell in row] for row in rows if "tiku" in [cell.value for cell in row])
    said = {"sala": ("yes", "no"), "pirʷa": ("no", "yes"), "pain": ("no", "no")}
    for shown, answers in said.items():
        row = next(row for row in rows if any(shown in str(cell.value) for cell in row))
        for word, answer in zip(("tiku", "mawé"), answers, strict=True):
            row[heads.index(word)].value = answer
    book.save(tmp_path / "out" / "answers" / "first.xlsx")

    table = run_study(tmp_path / "sharp.toml", tmp_path / "out").table
    found = {
        (lexeme.form, context.noun): table.cell(lexeme, context.id).answer
        for lexeme in table.lexemes
        for context in table.contexts
        if lexeme.form != "sharp"
    }
    assert {pair for pair, answer in found.items() if answer} == {("tiku", "knife"), ("mawé", "arrow")}
    assert len(found) == 6 and None not in found.values()
    assert "mawé" in (tmp_path / "out" / "report.html").read_text("utf-8")


def test_a_lexicon_given_to_all_is_not_taken_for_any_language(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "field" / "lexicon.lift", tmp_path)
    (tmp_path / "sharp.tsv").write_text(ROWS, encoding="utf-8")
    study = 'dictionaries = "lexicon.lift"\n' + STUDY + '[languages."Next valley"]\ncontact = "en"\n'
    (tmp_path / "sharp.toml").write_text(study, encoding="utf-8")
    translations = run_study(tmp_path / "sharp.toml", tmp_path / "out").translations
    assert "tiku" in translations["our village"].predicates
    assert "next valley" not in translations
