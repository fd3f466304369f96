"""Telling whether a sheet is a long table, and what its columns are."""

import re
from itertools import pairwise

from framekit.errors import FramekitError
from framekit.progress import log
from framekit.table.clues import names_languages
from framekit.table.long import HEADER
from framekit.table.marks import are_marks, column_name, is_meaning, note_prose, read_mark
from framekit.table.sheets import TITLE_ROWS, Record, Sheet, records_under

_QUESTIONS = ("context", "microframe", "frame")
_CONCEPTS = ("concept", "concepts")
_MOST_STRAY_FIELDS = 5
_MOSCOW = (
    "lexeme",
    "language",
    "microframe",
    "translation",
    "frame",
    "class",
    "field",
    "meaning",
    "example",
    "comment",
)


def long_records(sheet: Sheet, path: object) -> list[Record] | None:
    """Return a sheet's rows under framekit's column names, or ``None`` if its layout is not long."""
    for at, row in enumerate(sheet.rows[:TITLE_ROWS]):
        names = [column_name(cell) for cell in row.cells]
        if "microframe" in names and "language" in names[1:2] and "lexeme" not in names:
            names[0] = "lexeme"  # the database's first column, whatever was typed over its head
        if "lexeme" in names and {*_QUESTIONS, "meaning"} & set(names) and (names := _named(sheet, at, names, path)):
            # A word list is known by its concepts.
            heads = map(str.lower, row.cells)
            names = ["concept" if name and head in _CONCEPTS else name for name, head in zip(names, heads, strict=True)]
            return _repeating(records_under(sheet, at, names, path=path))
    return _headless(sheet, path) or _headless_uses(sheet, path)


def _named(sheet: Sheet, at: int, names: list[str], path: object) -> list[str]:
    """Settle a header's names by what stands under them. Return none if the table turns out to be wide."""
    header = sheet.rows[at]
    # Of `lexeme` and `form`, or `context` and `noun`, the one with framekit's own name is meant.
    exact = {cell.lower() for cell in header.cells}
    names = ["" if n in exact and c.lower() != n else n for n, c in zip(names, header.cells, strict=True)]
    if "source_phrase" in exact and "concept" in exact:
        names[[cell.lower() for cell in header.cells].index("concept")] = "context"
    below = [[row.cells[column] for row in sheet.rows[at + 1 :]] for column in range(len(names))]
    marked = [column for column, cells in enumerate(below) if "answer" not in exact and are_marks(cells)]
    if "meaning" in names and not any(map(is_meaning, below[names.index("meaning")])):
        is_list = set(names).isdisjoint(_QUESTIONS) and all(names[column] == "answer" for column in marked)
        names[names.index("meaning")] = "frame" if is_list else "gloss"
    if "field" in names and "source_phrase" not in names:
        fields = list(filter(None, below[names.index("field")]))
        # A field is named on every row. Varied text on a few rows is remarks, which must not split contexts.
        if 2 * len(fields) < len(below[0]) and len(set(fields)) > _MOST_STRAY_FIELDS:
            note_prose([header.cells[names.index("field")]], path)
            names[names.index("field")] = ""
    questions = [column for column, name in enumerate(names) if name in _QUESTIONS]
    # A wide table may have a frame that is called `sense` or `function`.
    if not questions or (marked[1:] and all(read_mark(cell) for at in questions for cell in below[at] if cell)):
        return []
    if {"answer", "microframe", "source_phrase"} & set(names):
        return names
    for column in marked:
        answers = {mark.answer for mark in map(read_mark, below[column]) if mark}
        if names[column] not in HEADER and answers >= {True, False}:
            raise FramekitError(
                f"The column {header.cells[column]!r} holds marks. Name it 'answer', or else remove it.",
                path=path,
                line=header.line,
            )
    words, asked = below[names.index("lexeme")], below[questions[0]]
    if len(set(words)) == len(words) > 1 and 2 * sum(bool(re.fullmatch(r"[^(]+[,;].+", one)) for one in asked) > len(
        asked
    ):
        raise FramekitError(
            f"Each lexeme has one row, and {header.cells[questions[0]]!r} seems to hold lists. Give each use its own "
            "row; if these are single names, add a column 'answer'.",
            path=path,
            line=header.line,
        )
    return names


def _repeating(records: list[Record]) -> list[Record]:
    """Fill a row's first empty cells from the row above: people write a language or a lexeme once."""
    if not records or {"basis", "source_phrase", "microframe"} & records[0].keys():
        return records  # here an empty cell has its own meaning
    asked = next((name for name in ("context", "concept") if name in records[0]), "frame")
    keys = [name for name in records[0] if name in ("speaker", "language", "lexeme", asked)]
    outer = keys[: -2 if keys[-1] == "speaker" else -1]
    for above, record in pairwise(records):
        for name in outer:
            if record[name]:
                break
            record[name] = above[name]
    return records


def _headless(sheet: Sheet, path: object) -> list[Record] | None:
    """The database is exported with no header, and known by its eighth column of и and п."""
    rows = [row for row in sheet.rows if row.is_varied]
    for at, place in enumerate(sheet.columns):
        first = sheet.columns[0]
        if place - first == 7 and 2 * sum(row.cells[at].lower() in ("и", "п") for row in rows) > len(rows):
            names = dict(enumerate(_MOSCOW, first))
            return [
                Record(zip((names.get(c, "") for c in sheet.columns), row.cells, strict=True), path=path, line=row.line)
                for row in rows
            ]
    return None


def _headless_uses(sheet: Sheet, path: object) -> list[Record] | None:
    """A list of uses is known by its languages and its lack of marks: language, lexeme, perhaps a gloss, frame."""
    rows = [row for row in sheet.rows if row.is_varied]
    columns = list(zip(*(row.cells for row in rows), strict=True))
    if len(columns) < 3 or not rows[0].cells[0] or not names_languages(columns[0]):
        return None
    if {"language", "lexeme"} & set(map(column_name, rows[0].cells[:2])):
        return None
    if any(map(are_marks, columns)):
        return None
    # Frames recur, and more than glosses do. A column that tells only of the language, such as a source, has none.
    recurring = [
        at
        for at, column in enumerate(columns[2:4], 2)
        if 2 * sum(map(bool, column)) > len(rows)
        and len(set(columns[0])) < len(set(zip(columns[0], column, strict=True)))
        and len(set(column)) < len(rows)
        and not any(map(is_meaning, column))
    ]
    if not recurring:
        return None
    frame = min(reversed(recurring), key=lambda at: len(set(columns[at])))
    names = {0: "language", 1: "lexeme", 2: "translation"} | {frame: "frame"}
    names |= {at: "meaning" for at, column in enumerate(columns) if 2 * sum(map(is_meaning, column)) > len(rows)}
    log.warning(
        f"{path} has no header, and is read as a list of uses: language, lexeme, and the frame in column "
        f"{sheet.columns[frame] - sheet.columns[0] + 1}. To read it otherwise, or to keep examples, name the columns."
    )
    return [Record(((name, row.cells[at]) for at, name in names.items()), path=path, line=row.line) for row in rows]
