"""Reading a workbook that a speaker has filled in."""

import json
import re

from framekit.core.evidence import NO, YES, Evidence
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.speakers.interview import Question, Target
from framekit.speakers.sitting import (
    AMBIGUOUS_YES,
    DOUBT,
    FORMAT,
    TEXTS,
    Reply,
    Sitting,
    check_version,
    read_context,
)
from framekit.speakers.wording import SEPARATORS
from framekit.speakers.workbook import HIDDEN, WIDTHS
from framekit.table.marks import read_mark
from framekit.table.sheets import TITLE_ROWS, Row, Sheet, read_sheets
from framekit.text import fold

_MARKER = re.compile(rf"{FORMAT} (\d+)", re.IGNORECASE)
_KEYS = {"name", "phrase", *HIDDEN, *WIDTHS}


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
    # Version 1 had the source phrase where the whole question is now.
    hidden = (*HIDDEN[:2], "phrase") if "phrase" in keys else HIDDEN
    *choices, language = (settings.get(key, "") for key in (*hidden, "prompt"))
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
    rows = [dict(zip(keys, row.cells, strict=True)) for row in body]
    questions = [_question(cells, path, row.line) for cells, row in zip(rows, body, strict=True)]
    # A spreadsheet or a phone may capitalise what is typed.
    offered = dict.fromkeys(word for question in questions for word in question.words)
    spelt = {word[0].upper() + word[1:]: word for word in offered} | {word: word for word in offered}
    head = Row(head.line, [spelt.get(text, text) for text in head.cells])
    intact = {one.context.id for one, cells in zip(questions, rows, strict=True) if one.prompt == cells["prompt"]}
    replies = []
    for row, cells, question in zip(body, rows, questions, strict=True):
        marks = {spelt.get(word, word): mark for word, mark in _marks(row, head, columns, known, path).items()}
        if question.prompt != cells["prompt"] and question.context.id in intact:
            # A row that was copied for a new thing brings its hidden cells along.
            question = _question({"prompt": cells["prompt"]}, path, row.line)
        if marks and not question.context.id:
            raise FramekitError("These answers are about no thing. Name it in this row.", path=path, line=row.line)
        cells["comment"] = "; ".join(filter(None, (row.cells[at] for at in remarks)))
        texts = {key: cells[key] for key in TEXTS if cells.get(key) and (key, cells[key]) != ("noun", question.noun)}
        for context, yes_for in question.targets if question.context.id else ():
            unsure = [
                word for word, mark in marks.items() if mark.answer and yes_for is not None and word not in yes_for
            ]
            replies.append(Reply(context, marks | dict.fromkeys(unsure, AMBIGUOUS_YES), texts, question.noun))
    about = zip(keys, named["#speaker"].cells, strict=True) if "#speaker" in named else ()
    beside = (text for key, text in about if key in WIDTHS and key != "prompt")
    words = [head.cells[at] for at in columns if head.cells[at]]
    return Sitting(next(filter(None, beside), ""), language, words, replies)


def _question(cells: dict[str, str], path: StrPath, line: int) -> Question:
    """Return what a row asked. One of version 1, or one that the speaker added, holds no stored question."""
    prompt, noun = cells["prompt"], cells.get("noun", "")
    if not cells.get("question"):
        context = read_context(
            {key: cells.get(key, "") for key in ("frame", "meaning", "phrase")}
            | {"name": cells.get("name") or prompt or noun},
            path,
        )
        return Question((Target(context),), prompt, "", noun if noun == prompt else "", ())
    try:
        stored = json.loads(cells["question"])
        targets = tuple(Target(read_context(one["context"], path), one.get("yes_for")) for one in stored["targets"])
        return Question(**stored | {"targets": targets})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise FramekitError(
            "A hidden cell of this row was changed. Copy the answers into a fresh workbook.", path=path, line=line
        ) from error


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
            marks |= dict.fromkeys(filter(None, map(str.strip, re.split(SEPARATORS, text))), YES)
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
