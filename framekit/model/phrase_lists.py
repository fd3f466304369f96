"""Lists of phrases, as ``--only`` takes them."""

from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.table.sheets import read_sheets


def read_phrase_list(path: StrPath) -> list[str]:
    """Return the ``predicate_noun`` that begins each row. A title or header above them is passed over."""
    phrases: list[str] = []
    for row in (row for sheet in read_sheets(path) for row in sheet.rows):
        predicate, _, noun = row.cells[0].partition("_")
        if predicate and noun:
            phrases.append(row.cells[0])
        elif phrases:
            raise FramekitError(f"Expected predicate_noun, not {row.cells[0]!r}.", path=path, line=row.line)
    if not phrases:
        raise FramekitError("There are no phrases. Write one predicate_noun on each line.", path=path)
    return phrases
