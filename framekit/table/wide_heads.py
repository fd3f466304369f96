"""Finding a wide table's heads, and turning it so that its lexemes are rows."""

from typing import NamedTuple

from framekit.errors import FramekitError
from framekit.progress import log
from framekit.table.clues import names_languages, place_of_lexemes
from framekit.table.marks import CROSSES, are_marks, column_name, is_meaning, is_prose, note_prose, read_mark
from framekit.table.sheets import TITLE_ROWS, Row, Sheet, rows_under

OF_LEXEMES = ("language", "family", "lexeme")
OF_CONTEXTS = ("context", "microframe", "frame", "meaning", "field", "text")


class Grid(NamedTuple):
    """A wide table with its lexemes in rows. ``lines`` follow the rows, or the columns if it was turned."""

    cells: list[list[str]]
    lines: list[int]
    turned: bool

    def line(self, row: int, column: int) -> int:
        return self.lines[column if self.turned else row]


def names_its_axes(sheet: Sheet, *, lexemes: bool = False) -> bool:
    """Tell whether a head such as ``context`` (or, if asked, ``lexeme`` itself) shows that a sheet is a table."""
    at = _header(sheet.rows)
    return at is not None and (not lexemes or "lexeme" in map(column_name, sheet.rows[at].cells))


def _header(rows: list[Row]) -> int | None:
    for at, row in enumerate(rows[:TITLE_ROWS]):
        if {"language", "lexeme"} <= set(map(column_name, row.cells[:4])):
            return at
    for at, row in enumerate(rows[:TITLE_ROWS]):
        if sum(cell in ("0", "1", "+", "-") for cell in row.cells) * 2 > len(row.cells) and not any(
            column_name(cell) in OF_LEXEMES for cell in row.cells[:2]
        ):
            return None  # the answers have begun
        if row.is_varied and any(column_name(c) in OF_LEXEMES + OF_CONTEXTS for c in row.cells[:4]):
            return at
    return None


def find_grid(sheet: Sheet, path: object, lexemes_in: str | None) -> Grid:
    start = _header(sheet.rows)
    if start is None:
        start = next((at for at, row in enumerate(sheet.rows) if row.is_varied or not row.cells[0]), 0)
    elif start and column_name(sheet.rows[start].cells[0]) in OF_CONTEXTS:
        above = sheet.rows[start - 1].cells
        start -= not above[0] and any(above[1:])  # languages above their lexemes
    rows = _with_frames(_with_corner(sheet, start), start, path)
    used = [at for at in range(len(sheet.columns)) if any(row.cells[at] for row in rows)]
    cells = [[row.cells[at] for at in used] for row in rows]
    lines = [row.line for row in rows]
    across, down = ([column_name(cell) for cell in side[:6]] for side in (cells[0], [row[0] for row in cells]))
    if len(cells) < 2 or len(used) < 2:
        raise FramekitError(
            "There are no answers. A table needs lexemes, contexts and marks.", path=path, line=lines[0]
        )
    if lexemes_in is None:
        if "lexeme" in down[1:] and (down[0] in OF_LEXEMES or not down[0]):
            lexemes_in = "columns"
        elif "lexeme" in across or "language" in across:
            lexemes_in = "rows"
        elif {across[0], across[1], down[1]} & set(OF_CONTEXTS):
            lexemes_in = "columns"
        else:
            lexemes_in = _by_content(cells, path, lines[0])
    two_labels = not any(cells[0][:2]) and cells[0][2:] and not any(read_mark(row[1]) for row in cells)
    if lexemes_in == "rows":
        if two_labels and names_languages(row[0] for row in cells):
            cells[0][:2] = "language", "lexeme"
        elif "lexeme" not in across and "language" not in across:
            cells[0][0] = "lexeme"
        return Grid(cells, lines, turned=False)
    return _turned(cells, lines, path)


def _with_corner(sheet: Sheet, start: int) -> Sheet:
    """R writes no cell above the names of the rows."""
    header, *body = sheet.rows[start:]
    extra = {sheet.lengths.get(row.line, 0) - sheet.lengths.get(header.line, 0) for row in body}
    if extra != {1} or header.cells[-1] or not are_marks(row.cells[-1] for row in body):
        return sheet
    if column_name(header.cells[0]) in OF_LEXEMES + OF_CONTEXTS and not all(row.cells[0].isdecimal() for row in body):
        return sheet
    rows = [*sheet.rows[:start], Row(header.line, ["", *header.cells[:-1]]), *body]
    return sheet._replace(rows=rows, lengths={**sheet.lengths, header.line: sheet.lengths[header.line] + 1})


def _with_frames(sheet: Sheet, start: int, path: object) -> list[Row]:
    """Return the rows from the header on. Frames that span their contexts from above get a row under it."""
    header = sheet.rows[start]
    names = list(map(column_name, header.cells))
    first = max((at + 1 for at, name in enumerate(names[:4]) if name in OF_LEXEMES), default=0)
    # The heads `language` and `lexeme` stand in the lower row, in the upper, or in both.
    for lower in (start, start + 1) if "lexeme" in names[:first] else ():
        if not 0 < lower < len(sheet.rows):
            continue
        above, below = sheet.rows[lower - 1 : lower + 1]
        margin = zip((above if lower == start else below).cells, header.cells[:first], strict=False)
        alone = all(cell in ("", head) or column_name(cell) in ("frame", "meaning") for cell, head in margin)
        spans = _spans(above.cells[first:], below.cells[first:])
        if alone and spans and not are_marks(below.cells[first:]):
            kind = "meaning" if all(map(is_meaning, spans)) else "frame"
            log.warning(f"{path}: line {above.line} is read as the {kind}s of the contexts under it.")
            return [
                Row(below.line, header.cells[:first] + below.cells[first:]),
                Row(above.line, [kind] * first + spans),
                *rows_under(sheet, lower, path=path),
            ]
    # In a turned table the rows under the first are heads too, and merged cells repeat them.
    return [header, *(rows_under(sheet, start, path=path) if "lexeme" in names else _unrepeated(sheet, start))]


def _unrepeated(sheet: Sheet, start: int) -> list[Row]:
    return [row for row in sheet.rows[start + 1 :] if row.cells != sheet.rows[start].cells]


def _spans(groups: list[str], members: list[str]) -> list[str]:
    """Return each member's group, if there are several groups and they are written once or merged; else nothing."""
    named = set(groups) - {""}
    if not (groups and groups[0] and 1 < len(named) < len(set(members) - {""})) or all(map(str.isdecimal, named)):
        return []
    group = groups[0]
    return [group := written or group for written in groups]


def _by_content(cells: list[list[str]], path: object, line: int) -> str:
    if not any(read_mark(cell) or cell in CROSSES for row in cells[1:] for cell in row[1:]):
        raise FramekitError(
            "There is no header of a typological table, and no marks such as + or 1. If a row is a use of a word, "
            "name the columns in a first row: language, lexeme, and frame or context.",
            path=path,
            line=line,
        )
    if not (found := place_of_lexemes([row[0] for row in cells[1:]], cells[0][1:])):
        raise FramekitError(
            "Nothing tells whether the lexemes are the rows or the columns. Write 'lexeme' or 'context' above the "
            "first column, or give --lexemes-in rows or columns.",
            path=path,
            line=line,
        )
    log.warning(f"{path}: the {found[0]} are read as lexemes, as {found[1]}. --lexemes-in says otherwise.")
    return found[0]


def _turned(cells: list[list[str]], lines: list[int], path: object) -> Grid:
    """Turn a table whose lexemes are columns, and name its head rows."""
    depth = 1
    while depth < min(3, len(cells) - 1) and (
        column_name(cells[depth][0]) in OF_LEXEMES + OF_CONTEXTS or not cells[depth][0]
    ):
        if not cells[depth][0] and any(map(read_mark, cells[depth])):
            break
        depth += 1
    # Columns that describe the contexts become rows under the header, where their names are looked for.
    heads = [next((row[at] for row in reversed(cells[:depth]) if row[at]), "") for at in range(len(cells[0]))]
    columns = [[row[at] for row in cells[depth:]] for at in range(len(heads))]
    if not any(heads[:2]) and not are_marks(columns[1]) and _spans(columns[0], columns[1]):
        heads[:2] = "frame", "context"
    names = next((at for at, head in enumerate(heads) if column_name(head) in ("context", "microframe")), 0)
    about = [at for at, head in enumerate(heads[:5]) if at != names and column_name(head) in OF_CONTEXTS]
    for at in (at for at in about if at < names):
        for below, group in zip(cells[depth:], _spans(columns[at], columns[names]), strict=False):
            below[at] = group
    others = [at for at in range(len(heads)) if at != names and at not in about]
    prose = [at for at in others if is_prose(columns[at]) or (heads[at].count(" ") > 3 and not any(columns[at]))]
    if prose and prose != others:
        note_prose([heads[at] for at in prose], path)
        others = [at for at in others if at not in prose]
    order = [names, *about, *others]
    turned = [[row[at] for row in cells] for at in order]
    for row, at in enumerate(about, 1):
        turned[row][:depth] = [heads[at]] * depth
    for at, usual in enumerate(["family", "language", "lexeme"][-depth:]):
        if column_name(turned[0][at]) not in OF_LEXEMES or depth == 1:
            turned[0][at] = usual
    return Grid(turned, lines, turned=True)
