"""The workbook with drop-down answers, written and read back.

Hidden cells tell what the rest means, in any language: the first column names each row, and one row each column.
"""

import re
from pathlib import Path
from typing import Any

from framekit.core.context import Context
from framekit.core.evidence import NO, YES, Evidence
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.speakers.interview import Interview
from framekit.speakers.sitting import DOUBT, FORMAT, FORMAT_VERSION, Reply, Sitting, check_version
from framekit.speakers.wording import ANSWERS
from framekit.table.context_columns import pair_fields
from framekit.table.marks import read_mark, read_meaning
from framekit.table.sheets import TITLE_ROWS, Row, Sheet, read_sheets
from framekit.text import fold

_MARKER = re.compile(rf"{FORMAT} (\d+)", re.IGNORECASE)
_HIDDEN = ("frame", "meaning", "phrase")
_WIDTHS = {"prompt": 26, "hint": 24, "noun": 20, "word": 14, "sentence": 42, "comment": 32}
_KEYS = {"name", *_HIDDEN, *_WIDTHS}
_SPARE_WORDS, _SPARE_WITHOUT_WORDS = 3, 8
_HEAD = 6  # the row of the visible heads
_TO_FILL, _HEADS, _NOT_ASKED = "FFF6D6", "DCE6F0", "EEEEEE"
_ANSWER_COLOURS = ("CDEBD3", "F6D3CF", "FBE9B7")


def write_workbook(interview: Interview, path: Path) -> None:
    """Write a row a context and a column a word, with spare columns for the speaker's own words."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    text, questions = interview.wording, interview.questions
    words = [*interview.words, *[""] * (_SPARE_WORDS if interview.words else _SPARE_WITHOUT_WORDS)]
    keys = ["prompt", "hint", "noun", *["word"] * len(words), "sentence", "comment"]
    margin = [""] * len(_HIDDEN)
    rows = [
        ["#task", *margin, f"{text['task']} {text['sheet_task']}"],
        ["#speaker", *margin, text["speaker"]],
        ["#language", *margin, interview.heading],
        ["#choices", *(text[answer] for answer in ANSWERS), interview.language],
        [f"{FORMAT} {FORMAT_VERSION}", *_HIDDEN, *keys],
        ["#words", *margin, text["thing"], text["hint"], text["noun"], *words, text["sentence"], text["comment"]],
        *(
            [q.context.id, q.context.frame, q.context.meaning, q.context.pair_name, q.prompt, q.hint, q.noun]
            for q in questions
        ),
    ]
    book = Workbook()
    sheet = book.active
    sheet.title = "answers"
    for line, row in enumerate(rows, 1):
        for column in range(len(rows[_HEAD - 1])):
            cell = sheet.cell(line, column + 1)
            # What the speaker types stays text too, even if it starts with a hyphen.
            cell.number_format = "@"
            if column < len(row) and row[column]:
                cell.value, cell.data_type = ILLEGAL_CHARACTERS_RE.sub(" ", row[column]), "s"
    _lay_out(sheet, interview, keys)
    book.save(path)


def _lay_out(sheet: Any, interview: Interview, keys: list[str]) -> None:
    from openpyxl.formatting.rule import CellIsRule
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter as letter
    from openpyxl.worksheet.datavalidation import DataValidation

    def fill(colour: str) -> PatternFill:
        return PatternFill("solid", start_color=colour, end_color=colour)

    first, last_row = 2 + len(_HIDDEN), _HEAD + len(interview.questions)
    border = Border(*[Side("thin", color="BBBBBB")] * 4)
    for column in range(1, first):
        sheet.column_dimensions[letter(column)].hidden = True
    for column, key in enumerate(keys, first):
        head = sheet.cell(_HEAD, column)
        sheet.column_dimensions[letter(column)].width = _WIDTHS[key]
        head.font, head.fill = Font("Calibri", 11, bold=True), fill(_HEADS if head.value else _TO_FILL)
        alignment = Alignment("center" if key == "word" else "left", "center", wrap_text=True)
        for line, question in enumerate([None, *interview.questions], _HEAD):
            cell = sheet.cell(line, column)
            cell.border, cell.alignment = border, alignment
            if question and key == "word" and head.value and head.value not in question.words:
                cell.fill = fill(_NOT_ASKED)
    sheet.merge_cells(start_row=1, end_row=1, start_column=first, end_column=first + 5)
    sheet.cell(1, first).alignment = Alignment(vertical="center", wrap_text=True)
    sheet.cell(2, first + 1).fill, sheet.cell(2, first + 1).border = fill(_TO_FILL), border
    sheet.row_dimensions[1].height, sheet.row_dimensions[_HEAD].height = 64, 32
    sheet.row_dimensions[4].hidden = sheet.row_dimensions[5].hidden = True
    sheet.freeze_panes = f"{letter(first + 1)}{_HEAD + 1}"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.print_title_rows = f"{_HEAD}:{_HEAD}"
    answers = f"{letter(first + keys.index('word'))}{_HEAD + 1}:{letter(first + keys.index('sentence') - 1)}{last_row}"
    choices = DataValidation("list", "$B$4:$D$4", allow_blank=True)
    choices.add(answers)
    sheet.add_data_validation(choices)
    for choice, colour in zip("BCD", _ANSWER_COLOURS, strict=True):
        sheet.conditional_formatting.add(answers, CellIsRule("equal", [f"${choice}$4"], fill=fill(colour)))


def read_workbook(path: StrPath) -> list[Sitting]:
    """Read each sheet that :func:`write_workbook` made, also if it was saved as CSV. Other files give nothing."""
    found = []
    for sheet in read_sheets(path):
        markers = ((row, marker) for row in sheet.rows[:TITLE_ROWS] for marker in map(_MARKER.fullmatch, row.cells))
        for row, marker in markers:
            if marker:
                check_version(int(marker[1]), path)
                found.append(_sitting(sheet, ["name" if key == marker[0] else key.lower() for key in row.cells], path))
                break
    return found


def _sitting(sheet: Sheet, keys: list[str], path: StrPath) -> Sitting:
    named = {row.cells[keys.index("name")].lower(): row for row in sheet.rows}
    settings = dict(zip(keys, named["#choices"].cells, strict=True)) if "#choices" in named else {}
    *choices, language = (settings.get(key, "") for key in (*_HIDDEN, "prompt"))
    if not ("#words" in named and language and all(choices)):
        raise FramekitError(
            "Some hidden rows or columns were deleted. Copy the answers into a fresh workbook.", path=path
        )
    head = named["#words"]
    known = dict(zip(map(_spelling, choices), (YES, NO, DOUBT), strict=True))
    body = [row for row in sheet.rows if row.line > head.line]
    # A column that the speaker inserted has no key. It is a word's if it holds answers.
    columns = [
        at
        for at, key in enumerate(keys)
        if key == "word" or (key not in _KEYS and any(_mark(row.cells[at], known) for row in body if row.cells[at]))
    ]
    remarks = [at for at, key in enumerate(keys) if key == "comment" or (key not in _KEYS and at not in columns)]
    replies = []
    for row in body:
        cells = dict(zip(keys, row.cells, strict=True))
        marks = _marks(row, head, columns, known, path)
        if name := cells["name"] or cells["prompt"] or cells.get("noun"):
            meaning = read_meaning(cells["meaning"], path=path, line=row.line)
            comment = "; ".join(filter(None, (row.cells[at] for at in remarks)))
            context = Context(name, cells["frame"], meaning, **pair_fields(cells["phrase"]))
            replies.append(Reply(context, marks, cells.get("noun", ""), cells.get("sentence", ""), comment))
        elif marks:
            raise FramekitError("These answers are about no thing. Name it in this row.", path=path, line=row.line)
    about = zip(keys, named["#speaker"].cells, strict=True) if "#speaker" in named else ()
    beside = (text for key, text in about if key in _WIDTHS and key != "prompt")
    words = [head.cells[at] for at in columns if head.cells[at]]
    return Sitting(next(filter(None, beside), ""), language, words, replies)


def _marks(row: Row, head: Row, columns: list[int], known: dict[str, Evidence], path: StrPath) -> dict[str, Evidence]:
    marks: dict[str, Evidence] = {}
    for at in columns:
        word, text = head.cells[at], row.cells[at]
        if not text:
            continue
        mark = _mark(text, known)
        if not word and mark:
            raise FramekitError(
                f"The answer {text!r} is in a column with no word. Write it in row {head.line}.",
                path=path,
                line=row.line,
            )
        if not word:
            # Speakers with no words to judge tend to write their own beside the thing.
            marks |= dict.fromkeys(filter(None, map(str.strip, re.split("[,;]", text))), YES)
            continue
        if not mark:
            log.warning(f"{path}, line {row.line}: {text!r} is not on the list of answers; it is kept as a doubt.")
            mark = Evidence(None, comment=text)
        if marks.setdefault(word, mark).answer != mark.answer:
            raise FramekitError(f"{word!r} has two answers that differ. Keep one.", path=path, line=row.line)
    return marks


def _mark(text: str, known: dict[str, Evidence]) -> Evidence | None:
    return known.get(_spelling(text)) or read_mark(text)


def _spelling(text: str) -> str:
    return fold(text).rstrip(".!")
