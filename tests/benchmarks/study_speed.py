"""A study of 200 contexts in four languages, from nothing and after each kind of edit, beside another framekit.

Usage: FRAMEKIT_TEST_DATA=FOLDER python tests/benchmarks/study_speed.py MODELS [--other FRAMEKIT ITS_MODELS]

MODELS is a folder with the built models ru, en, fr and de, and FRAMEKIT is the other's command. Every run is a whole
process on one core. "first run" starts with an empty cache, so it indexes the dictionaries and aligns the models.
"from nothing" has that cache and an empty folder. The ratios are of CPU time, to the other's run from nothing.
"""

import argparse
import json
import os
import shutil
import tempfile
from pathlib import Path

from processes import FRAMEKIT, measure

from framekit.table.sheets import read_sheets, write_rows

FIELDS = {
    "size": ["толстый", "тонкий", "широкий", "узкий"],
    "motion": ["падать", "лететь", "плыть", "качаться", "дрожать"],
    "breaking": ["ломать", "рвать", "резать", "бить", "рубить", "тянуть"],
}
LANGUAGES = {"en": "eng", "fr": "fra", "de": "deu"}


def study_text(field, models, data, tables):
    lines = [f'field = "{field}"', f'tables = "{tables}"', "[questionnaire]", "length = 200", "items = 7"]
    lines += ["[languages.ru]", f"words = {json.dumps(FIELDS[field])}", f"model = {json.dumps(str(models / 'ru'))}"]
    for code, name in LANGUAGES.items():
        both = [str(data / "dictionaries/tei" / f"{pair}.tei.xz") for pair in (f"rus-{name}", f"{name}-rus")]
        lines += [f"[languages.{code}]", f"model = {json.dumps(str(models / code))}"]
        lines += [f"dictionaries = {json.dumps(both)}"]
    return "\n".join(lines)


def rows_of(path):
    header, *rows = (row.cells for row in read_sheets(path)[0].rows)
    return [dict(zip(header, row, strict=True)) for row in rows]


def save(path, rows):
    saved = path.with_name(f".saved{path.suffix}")
    write_rows(saved, list(rows[0]), (list(row.values()) for row in rows))
    saved.replace(path)


def answer_cell(sheet, *, changes_frame):
    """Say yes in an unknown cell, where the word has the frame already or where it has not."""
    rows = rows_of(sheet("table"))
    had = {(row["lexeme"], row["frame"]) for row in rows if row["answer"] == "1" and row["count"] != "1"}
    unknown = (row for row in rows if row["language"] == "French" and row["answer"] not in ("0", "1"))
    next(row for row in unknown if ((row["lexeme"], row["frame"]) not in had) == changes_frame)["answer"] = "1"
    save(sheet("table"), rows)


def rename_frame(sheet):
    rows = rows_of(sheet("questionnaire-ru"))
    save(sheet("questionnaire-ru"), [row | {"frame": "mine"} if row["cluster"] == "2" else row for row in rows])


def move_context(sheet):
    rows = rows_of(sheet("questionnaire-ru"))
    rows[0] |= {"cluster": rows[-1]["cluster"]}
    save(sheet("questionnaire-ru"), rows)


def delete_context(sheet):
    save(sheet("questionnaire-ru"), rows_of(sheet("questionnaire-ru"))[:-1])


def add_context(sheet):
    rows = rows_of(sheet("questionnaire-ru"))
    kept = {name: rows[-1][name] for name in ("cluster", "predicate", "relation")}
    save(sheet("questionnaire-ru"), [*rows, dict.fromkeys(rows[0], "") | kept | {"noun": "корзина"}])


def accept_word(sheet):
    rows = rows_of(sheet("translation-fr"))
    next(row for row in rows if row["predicate"] and row["use"] == "no")["use"] = "yes"
    save(sheet("translation-fr"), rows)


def correct_translation(sheet):
    rows = rows_of(sheet("translation-fr"))
    next(row for row in rows if row["source_noun"])["noun"] = "charrette"
    save(sheet("translation-fr"), rows)


def add_speaker(sheet):
    rows = [row for row in rows_of(sheet("table")) if row["language"] == "French"][:400]
    cells = ([row["language"], row["lexeme"], row["context"], int(row["answer"] == "1"), "Ada"] for row in rows)
    write_rows(sheet("answers/Ada"), ["language", "lexeme", "context", "answer", "speaker"], cells)


EDITS = {
    "no change": lambda sheet: None,
    "a cell, its frame as before": lambda sheet: answer_cell(sheet, changes_frame=False),
    "a cell that changes its frame": lambda sheet: answer_cell(sheet, changes_frame=True),
    "a frame renamed": rename_frame,
    "a context moved": move_context,
    "a translation corrected": correct_translation,
    "a new speaker's file": add_speaker,
    "a cell, with speakers": lambda sheet: answer_cell(sheet, changes_frame=False),
    "a context deleted": delete_context,
    "a context added": add_context,
    "a word accepted": accept_word,
}


def from_nothing(name, framekit, models, home, options, *, peer=None):
    """Run a study twice in an empty folder, and return its command and the second run's cost."""
    study, results = home / f"{options.field}.toml", home / f"{options.field}-results"
    home.mkdir(parents=True, exist_ok=True)
    data = Path(os.environ["FRAMEKIT_TEST_DATA"]).resolve()
    study.write_text(study_text(options.field, models.resolve(), data, options.tables), "utf-8")
    os.environ["FRAMEKIT_CACHE"], command = str(home / "cache"), [*framekit, "study", study]
    if not options.warm:
        shutil.rmtree(home / "cache", ignore_errors=True)
    for label in ("first run", "from nothing")[options.warm :]:
        shutil.rmtree(results, ignore_errors=True)
        cost = measure(command, one_core=True)
        size = (results / "report.html").stat().st_size / 1e6
        show(f"{name}, {label}", cost, peer if label == "from nothing" else None, f"report {size:.1f} MB")
    return command, cost


def show(label, cost, peer, note=""):
    print(f"  {label:32}{cost}  {f'{peer.cpu / cost.cpu:5.1f}x' if peer else '':6}  {note}", flush=True)


def main(options):
    peer = None
    if options.other:
        _, peer = from_nothing("other", [options.other[0], "-q"], options.other[1], options.work / "other", options)
    command, _ = from_nothing("framekit", FRAMEKIT, options.models, options.work / "own", options, peer=peer)
    for label, edit in EDITS.items():
        edit(lambda stem: options.work / "own" / f"{options.field}-results" / f"{stem}.{options.tables}")
        show(label, measure(command, one_core=True), peer)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("models", type=Path)
    parser.add_argument("--other", type=Path, nargs=2, metavar=("FRAMEKIT", "ITS_MODELS"))
    parser.add_argument("--field", choices=FIELDS, default="size")
    parser.add_argument("--tables", choices=("tsv", "xlsx"), default="tsv")
    parser.add_argument("--warm", action="store_true", help="keep the caches of the last time, and skip the first run")
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "framekit-benchmarks", "study"))
    main(parser.parse_args())
