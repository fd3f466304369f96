"""The workbook with drop-down answers, as it is written.

Hidden cells tell what the rest means, in any language: the first column names each row, and one row each column.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path

from framekit.files import StrPath
from framekit.speakers.interview import Interview, Question
from framekit.speakers.sitting import FORMAT, FORMAT_VERSION, stored_target
from framekit.speakers.wording import ANSWERS, is_right_to_left
from framekit.table.sheets import without_controls
from framekit.table.xlsx import Style, column_letters, write_xlsx

HIDDEN = ("frame", "meaning", "question")
WIDTHS = {"prompt": 26, "hint": 24, "noun": 20, "word": 14, "sentence": 42, "comment": 32}
_SPARE_WORDS, _SPARE_WITHOUT_WORDS = 3, 8
_HEAD = 6  # the row of the visible heads
_TO_FILL, _HEADS, _NOT_ASKED = "FFF6D6", "DCE6F0", "EEEEEE"
_ANSWER_COLOURS = ("CDEBD3", "F6D3CF", "FBE9B7")
_FIRST = 1 + len(HIDDEN)  # the place of the first visible column
_WRAPPED = 'vertical="center" wrapText="1"'
# What the speaker types stays text, even if it starts with a hyphen.
_PLAIN = Style(is_text=True)


def write_workbook(interview: Interview, path: Path, *, shown_as: StrPath) -> None:
    """Write a row a context and a column a word, with spare columns for the speaker's own words."""
    text, questions = interview.wording, interview.questions
    words = [*interview.words, *[""] * (_SPARE_WORDS if interview.words else _SPARE_WITHOUT_WORDS)]
    keys = ["prompt", "hint", "noun", *["word"] * len(words), "sentence", "comment"]
    margin = [""] * len(HIDDEN)
    rows = [
        ["#task", *margin, f"{text['task']} {text['sheet_task']}"],
        ["#speaker", *margin, text["speaker"]],
        ["#language", *margin, interview.heading],
        ["#choices", *(text[answer] for answer in ANSWERS), interview.language],
        [f"{FORMAT} {FORMAT_VERSION}", *HIDDEN, *keys],
        ["#words", *margin, text["thing"], text["hint"], text["noun"], *words, text["sentence"], text["comment"]],
        *([q.context.id, q.context.frame, q.context.meaning, _stored(q), q.prompt, q.hint, q.noun] for q in questions),
    ]
    letters = list(islice(column_letters(), _FIRST + len(keys)))
    looks = _looks(questions, keys, rows[_HEAD - 1][_FIRST:])
    texts: dict[str, int] = {}
    styles, lines = {Style(): 0}, []
    for line, (row, own, shape) in enumerate(zip(rows, looks, _row_shapes(questions), strict=True), 1):
        cells = []
        for letter, cell, look in zip_longest(letters, row, own):
            start = f'<c r="{letter}{line}" s="{styles.setdefault(look or _PLAIN, len(styles))}"'
            number = texts.setdefault(without_controls(cell), len(texts)) if cell else None
            cells.append(f'{start} t="s"><v>{number}</v></c>' if cell else f"{start}/>")
        lines.append(f'<row r="{line}"{shape}>{"".join(cells)}</row>')
    sheet = _sheet(lines, letters, keys, right_to_left=is_right_to_left(questions[0].prompt))
    write_xlsx(
        path, "answers", [sheet], texts, list(styles), shown_as=shown_as, highlights=_ANSWER_COLOURS, printed_head=_HEAD
    )


def _stored(question: Question) -> str:
    stored = vars(question) | {"targets": list(map(stored_target, question.targets))}
    return json.dumps(stored, ensure_ascii=False)


def _looks(questions: Sequence[Question], keys: list[str], heads: list[str]) -> Iterator[list[Style]]:
    """Yield the styles of each row's cells, up to the last that is not plain."""
    margin, boxed = [_PLAIN] * _FIRST, _PLAIN._replace(border=True)
    columns = [boxed._replace(alignment=_WRAPPED + ' horizontal="center"' * (key == "word")) for key in keys]
    yield [*margin, _PLAIN._replace(alignment=_WRAPPED)]
    yield [*margin, _PLAIN, boxed._replace(fill=_TO_FILL)]
    yield from [margin] * (_HEAD - 3)
    headed = list(zip(keys, heads, columns, strict=True))
    yield margin + [look._replace(bold=True, fill=_HEADS if head else _TO_FILL) for _, head, look in headed]
    for question in questions:
        yield margin + [
            look._replace(fill=_NOT_ASKED) if key == "word" and head and head not in question.words else look
            for key, head, look in headed
        ]


def _row_shapes(questions: Sequence[Question]) -> list[str]:
    """Return each row's attributes: its height, or that it is hidden."""
    high, hidden, room = ' ht="{}" customHeight="1"'.format, ' hidden="1"', WIDTHS["prompt"]
    sizes = (len(question.prompt) for question in questions)
    asked = (high(15 * (1 + size // (room - 4))) if size > room else "" for size in sizes)
    return [high(64), "", "", hidden, hidden, high(32), *asked]


def _sheet(lines: list[str], letters: list[str], keys: list[str], *, right_to_left: bool) -> str:
    """Put the rows between what lays them out. Excel wants these elements in this order."""
    shapes = ['width="13" hidden="1"'] * _FIRST + [f'width="{WIDTHS[key]}"' for key in keys]
    columns = "".join(f'<col min="{at}" max="{at}" {shape} customWidth="1"/>' for at, shape in enumerate(shapes, 1))
    shown = letters[_FIRST:]
    answers = f"{shown[keys.index('word')]}{_HEAD + 1}:{shown[keys.index('sentence') - 1]}{len(lines)}"
    colours = "".join(
        f'<cfRule type="cellIs" priority="{at + 1}" operator="equal" dxfId="{at}"><formula>${choice}$4</formula>'
        "</cfRule>"
        for at, choice in enumerate("BCD")
    )
    return (
        f'<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><dimension ref="A1:{letters[-1]}{len(lines)}"/>'
        f'<sheetViews><sheetView rightToLeft="{right_to_left:d}" workbookViewId="0">'
        f'<pane xSplit="{_FIRST + 1}" ySplit="{_HEAD}" topLeftCell="{shown[1]}{_HEAD + 1}" activePane="bottomRight" '
        'state="frozen"/></sheetView></sheetViews><sheetFormatPr defaultRowHeight="15"/>'
        f"<cols>{columns}</cols><sheetData>{''.join(lines)}</sheetData>"
        f'<mergeCells count="1"><mergeCell ref="{shown[0]}1:{shown[5]}1"/></mergeCells>'
        f'<conditionalFormatting sqref="{answers}">{colours}</conditionalFormatting>'
        f'<dataValidations count="1"><dataValidation type="list" allowBlank="1" sqref="{answers}">'
        "<formula1>$B$4:$D$4</formula1></dataValidation></dataValidations>"
        '<pageMargins left="0.75" right="0.75" top="1" bottom="1" header="0.5" footer="0.5"/>'
        '<pageSetup orientation="landscape" fitToHeight="0"/>'
    )
