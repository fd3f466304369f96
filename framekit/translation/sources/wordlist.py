"""Plain word lists: a pair a line, or a column a language."""

import re
from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path

from framekit.errors import FramekitError
from framekit.table.sheets import TITLE_ROWS, Row, read_sheets
from framekit.translation.sources.entries import Entry, known_language, named_direction, word_class

_DASH = re.compile(r" [-–—=] |\s*(?:→|->|=)\s*")
_HEADS = {"source", "target", "word", "translation", "слово", "перевод"}


def read_wordlist(path: Path) -> Iterator[Entry]:
    """Yield the pairs. A list has no senses, so all of a word's translations count as basic."""
    named = named_direction(path.name)
    for sheet in read_sheets(path):
        rows = [row for row in sheet.rows if not row.cells[0].startswith("#")]
        if len(sheet.columns) == 1:
            rows = [Row(row.line, _halves(row.cells[0])) for row in rows]
        at = next((at for at, row in enumerate(rows[:TITLE_ROWS]) if len(set(row.cells) - {""}) > 1), None)
        if at is None:
            continue
        heads = [cell.lower() for cell in rows[at].cells]
        languages = {
            column: code for column, head in enumerate(heads) if head != "pos" and (code := known_language(head))
        }
        # A first pair such as "to de" only looks like two languages, which the file's name gives away.
        if len(set(languages.values())) > 1 and set(named) <= {"", *languages.values()}:
            # The list is also read backwards, so one order of each two languages is enough.
            pairs = [
                (a, b, (languages[a], languages[b]))
                for a, b in combinations(languages, 2)
                if languages[a] != languages[b]
            ]
            at += 1
        else:
            pairs = [(0, 1, named)]
            at += heads[0] in _HEADS and heads[1] in _HEADS
        for line, cells in rows[at:]:
            if len(sheet.columns) == 1 and len(cells) != 2 and " " in " ".join(cells):
                raise FramekitError(
                    "Which words are the translation? Put a tab between a word and its translation.",
                    path=path,
                    line=line,
                )
            pos = word_class(cells[heads.index("pos")]) if "pos" in heads[: len(cells)] else ""
            for one, other, direction in pairs if cells[1:] else ():
                for word, translation in product(_words(cells[one]), _words(cells[other])):
                    yield Entry(direction, word, pos, [translation], 1.0)


def _halves(line: str) -> list[str]:
    halves = _DASH.split(line, maxsplit=1) if _DASH.search(line) else line.split(" ")
    if len(halves) > 2:
        # Where the alphabet changes once, that is the border.
        cyrillic = [bool(re.search("[\u0400-\u04ff]", word)) for word in halves]
        borders = [at for at in range(1, len(halves)) if cyrillic[at] != cyrillic[at - 1]]
        if len(borders) == 1:
            return [" ".join(halves[: borders[0]]), " ".join(halves[borders[0] :])]
    return halves


def _words(cell: str) -> list[str]:
    return [word.strip() for word in re.split("[,;]", cell) if word.strip()]
