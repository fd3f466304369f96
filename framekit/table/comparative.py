"""The comparative layout: frames against languages, with words in the cells."""

import re
from collections import Counter
from collections.abc import Iterable

from framekit.core.context import Context
from framekit.core.evidence import NO, UNKNOWN, YES
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.table.clues import names_languages
from framekit.table.language_columns import stated_languages
from framekit.table.marks import CROSSES, column_name, read_mark
from framekit.table.sheets import Record, Sheet, rows_under


def read_comparative(sheet: Sheet, *, path: object) -> Table | None:
    """Read a sheet whose cells list a language's words for a frame. Return ``None`` if its layout is another.

    A word is no where its language has other words or a dash, and unknown where the cell is empty.
    """
    start = next((at for at, row in enumerate(sheet.rows) if row.is_varied), None)
    if start is None:
        return None
    header = sheet.rows[start]
    corner, *heads = map(column_name, header.cells)
    body = sheet.rows[start + 1 :]
    if {"lexeme", "context", "frame"} & set(heads) or not _are_words(cell for row in body for cell in row.cells[1:]):
        return None
    across = corner in ("", "frame", "context", "meaning") and names_languages(header.cells[1:])
    down = corner in ("", "language") and names_languages(row.cells[0] for row in body)
    if across == down or (down and len({row.cells[0] for row in body}) < len(body)):
        return None
    said = []
    stated = []
    for row in rows_under(sheet, start, path=path):
        for head, text in zip(header.cells[1:], row.cells[1:], strict=True):
            language, frame = (head, row.cells[0]) if across else (row.cells[0], head)
            if text and not (language and frame):
                raise FramekitError(f"{text!r} has no language or no frame. Name it.", path=path, line=row.line)
            about = column_name(frame) == "glottocode"
            if language and column_name(head) not in ("comment", "example", "translation"):
                stated.append((language, Record([(column_name(frame), text)] * about, path=path, line=row.line)))
                said += [(language, frame, text)] * bool(frame and not about and column_name(head) != "family")
    languages, spelt = stated_languages(stated)
    return _table([(spelt[language], frame, text) for language, frame, text in said]).with_languages(languages)


def _are_words(cells: Iterable[str]) -> bool:
    """Tell whether cells hold words and dashes. A few of the words may look like marks, but none is ``+`` or ``1``."""
    texts = Counter(filter(None, cells))
    marks = {text for text in texts if text in CROSSES or read_mark(text)}
    if any(not text.isalpha() and (read_mark(text) or YES).answer for text in marks):
        return False
    return 3 * sum(texts[text] for text in marks if text.isalpha()) < sum(
        texts[t] for t in texts.keys() - marks if len(t) > 1
    )


def _table(said: list[tuple[str, str, str]]) -> Table:
    words: dict[str, dict[str, None]] = {language: {} for language, _, _ in said}
    answered: dict[tuple[str, str], list[str]] = {}
    for language, frame, text in said:
        # `no` and `ja` are words here, so only signs are marks.
        mark = None if any(map(str.isalpha, text)) else read_mark(text or "?")
        if mark is None or mark.answer is False:
            listed = [] if mark else [word for part in re.split(r"[,;/](?![^(]*\))", text) if (word := part.strip())]
            answered.setdefault((language, frame), []).extend(listed)
            words[language] |= dict.fromkeys(listed)
    frames = dict.fromkeys(frame for _, frame, _ in said)
    lexemes = [Lexeme(language, word) for language, forms in words.items() for word in forms]
    Table(tuple(map(Context, frames)), {lexeme: {} for lexeme in lexemes}).check_size()
    cells = (
        (lexeme, frame, UNKNOWN if listed is None else YES if lexeme.form in listed else NO)
        for lexeme in lexemes
        for frame in frames
        for listed in [answered.get((lexeme.language, frame))]
    )
    return Table.from_cells(map(Context, frames), cells)
