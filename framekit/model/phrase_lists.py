"""Lists of phrases, as ``--only`` and gold mark-up have them."""

from itertools import takewhile

from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.model.phrase_names import parse_phrase
from framekit.progress import log
from framekit.table.sheets import Row, read_sheets
from framekit.text import fold

_HEADERS = ("predicate_noun", "adjective_noun", "adj_noun", "verb_noun")


def phrase_rows(path: StrPath) -> list[Row]:
    """Return a file's rows without its titles and headers: those above the first ``predicate_noun``, if it has one."""
    rows = [row for sheet in read_sheets(path) for row in sheet.rows if fold(row.cells[0]) not in _HEADERS]
    labelled = any("_" in row.cells[0] for row in rows)
    titles = list(takewhile(lambda row: "_" not in row.cells[0] if labelled else " " not in row.cells[0], rows))
    for row in titles:
        if parse_phrase(row.cells[0]):
            log.warning(
                f"{path}, line {row.line}: {row.cells[0]!r} is taken for a title. In a phrase, put _ for the space."
            )
    return rows[len(titles) :]


def read_phrase_list(path: StrPath) -> list[str]:
    """Return the phrase that begins each row: ``predicate_noun``, or its words as a speaker would write them."""
    rows = phrase_rows(path)
    for row in rows:
        if "_" not in row.cells[0].strip("_") and " " not in row.cells[0]:
            raise FramekitError(f"Expected predicate_noun, not {row.cells[0]!r}.", path=path, line=row.line)
    if not rows:
        raise FramekitError("There are no phrases. Write one predicate_noun on each line.", path=path)
    return [row.cells[0] for row in rows]
