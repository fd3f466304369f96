"""Letters that a spreadsheet lost by saving in a narrow encoding, which must not pass for a person's edits."""

import unicodedata
from collections.abc import Mapping, Sequence

from framekit.errors import FramekitError
from framekit.table.sheets import Record

# A person may take the accent off a word or two.
_LEAST_UNACCENTED = 3


def check_letters(rows: Sequence[Record], original: Sequence[Mapping[str, str]]) -> None:
    """Refuse a sheet in which a letter of the ``original`` has everywhere become a question mark or lost its accent."""
    after, before = (set[str]().union(*(row.values() for row in own)) for own in (rows, original))
    text, changed = "".join(after), "".join(before - after)
    lost = {letter for letter in set(changed) if letter.isalpha() and not letter.isascii() and letter not in text}
    marks = dict.fromkeys(map(ord, lost), "?")
    bare = {ord(letter): base for letter in lost if (base := unicodedata.normalize("NFD", letter)[0]).isascii()}
    damaged = {
        saved: cell
        for cell in before - after
        for saved in (cell.translate(marks), cell.translate(marks | bare))
        if saved in after and saved not in before
    }
    if len(damaged) >= _LEAST_UNACCENTED or any("?" in saved for saved in damaged):
        lines = {cell: row.line for row in rows for cell in row.values()}
        saved = min(damaged, key=lambda one: (lines[one], one))
        raise FramekitError(
            f"Letters were lost when this sheet was saved: {damaged[saved]!r:.60} became {saved!r:.60}. Type them in "
            "again and save it as UTF-8 or XLSX, or delete it to have it written anew, without its last edits.",
            path=rows[0].path,
            line=lines[saved],
        )
