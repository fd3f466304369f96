"""The wide layout: a row a lexeme and a column a context, or the other way round."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from framekit.errors import FramekitError
from framekit.progress import log
from framekit.table.cells import YES, Cell, Context, Lexeme, name_key
from framekit.table.clues import names_languages, place_of_lexemes, split_labels
from framekit.table.contradictions import Placed, report_contradictions
from framekit.table.marks import CROSSES, column_name, is_meaning, read_mark, read_meaning
from framekit.table.model import Table
from framekit.table.sheets import TITLE_ROWS, Row, Sheet

_OF_LEXEMES = ("language", "family", "lexeme")
_OF_CONTEXTS = ("context", "microframe", "frame", "meaning", "field")
_TOTALS = ("total", "sum", "итого", "всего", "сумма")


class _Grid(NamedTuple):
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


def read_wide(sheet: Sheet, *, path: object, lexemes_in: str | None = None) -> Table:
    """Read a wide table. ``lexemes_in`` (rows or columns) is needed only where nothing tells which way round it is."""
    grid = _grid(sheet, path, lexemes_in)
    heads = [column_name(head) for head in grid.cells[0]]
    labels = {name: heads.index(name) for name in _OF_LEXEMES if name in heads}
    if "lexeme" not in labels:
        raise FramekitError(
            "No column is named lexeme. Name the one that holds the words.", path=path, line=grid.lines[0]
        )
    about = {}  # rows under the header that describe the contexts
    for at, row in enumerate(grid.cells[1:], 1):
        name = column_name(row[labels["lexeme"]] or row[0])
        if name not in _OF_CONTEXTS or any(read_mark(cell) for cell in row if name != "frame" or not grid.turned):
            break
        about[name] = at
    body = [at for at in range(1 + len(about), len(grid.cells)) if grid.cells[at] != grid.cells[0]]
    body = [at for at in body if not _is_total(grid.cells[at])]
    marks = _marks(grid, body, [at for at in range(len(heads)) if at not in labels.values()], path)
    contexts = _contexts(grid, about, list(marks), path)
    lexemes, families = _lexemes(grid, body, labels, list(marks), path)
    placed = [
        Placed(lexeme, contexts[column].name, cell, grid.line(row, column))
        for row, lexeme in lexemes.items()
        for column, cells in marks.items()
        if (cell := cells.get(row))
    ]
    if len(set(lexemes.values())) < len(lexemes) or len(set(contexts.values())) < len(contexts):
        report_contradictions(placed, path)
    return Table.from_cells(
        dict.fromkeys(contexts.values()), (one[:3] for one in placed), lexemes=lexemes.values(), families=families
    )


def wide_rows(table: Table, *, predictions: bool) -> tuple[list[str], Iterator[list[object]]]:
    """Return the header and rows of the wide layout, which keeps the answers and drops their evidence."""
    answers = table.answers(predictions=predictions)
    # With no 0 anywhere, an empty cell would read back as a no.
    unknown = None if (answers == 0).any() else "?"
    header = ["language", *(["family"] if table.families else []), "lexeme"]
    rows = (
        [lexeme.language, *([table.families.get(lexeme.language)] if table.families else []), lexeme.form]
        + [mark if mark == mark else unknown for mark in row]
        for lexeme, row in zip(table.lexemes, answers.tolist(), strict=True)
    )
    return header + [context.name for context in table.contexts], rows


def _header(rows: list[Row]) -> int | None:
    for at, row in enumerate(rows[:TITLE_ROWS]):
        if sum(cell in ("0", "1", "+", "-") for cell in row.cells) * 2 > len(row.cells) and not any(
            column_name(cell) in _OF_LEXEMES for cell in row.cells[:2]
        ):
            return None  # the answers have begun
        if len(set(row.cells) - {""}) > 1 and any(column_name(c) in _OF_LEXEMES + _OF_CONTEXTS for c in row.cells[:4]):
            return at
    return None


def _grid(sheet: Sheet, path: object, lexemes_in: str | None) -> _Grid:
    start = _header(sheet.rows)
    if start is None:
        start = next((at for at, row in enumerate(sheet.rows) if len(set(row.cells) - {""}) > 1 or not row.cells[0]), 0)
    elif start and column_name(sheet.rows[start].cells[0]) in _OF_CONTEXTS:
        above = sheet.rows[start - 1].cells
        start -= not above[0] and any(above[1:])  # languages above their lexemes
    used = [at for at in range(len(sheet.columns)) if any(row.cells[at] for row in sheet.rows[start:])]
    cells = [[row.cells[at] for at in used] for row in sheet.rows[start:]]
    lines = [row.line for row in sheet.rows[start:]]
    across, down = ([column_name(cell) for cell in side[:6]] for side in (cells[0], [row[0] for row in cells]))
    if len(cells) < 2 or len(used) < 2:
        raise FramekitError(
            "There are no answers. A table needs lexemes, contexts and marks.", path=path, line=lines[0]
        )
    if lexemes_in is None:
        if "lexeme" in down[1:] and (down[0] in _OF_LEXEMES or not down[0]):
            lexemes_in = "columns"
        elif "lexeme" in across or "language" in across:
            lexemes_in = "rows"
        elif {across[0], across[1], down[1]} & set(_OF_CONTEXTS):
            lexemes_in = "columns"
        else:
            lexemes_in = _by_content(cells, path, lines[0])
    two_labels = not any(cells[0][:2]) and cells[0][2:] and not any(read_mark(row[1]) for row in cells)
    if lexemes_in == "rows":
        if two_labels and names_languages(row[0] for row in cells):
            cells[0][:2] = "language", "lexeme"
        elif "lexeme" not in across and "language" not in across:
            cells[0][0] = "lexeme"
        return _Grid(cells, lines, turned=False)
    return _turned(cells, lines)


def _by_content(cells: list[list[str]], path: object, line: int) -> str:
    if not any(read_mark(cell) or cell in CROSSES for row in cells[1:] for cell in row[1:]):
        raise FramekitError(
            "There is no header, and no marks such as + or 1. If a row is a use of a word, add a first row that names "
            "the columns: language, lexeme, and frame or context.",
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


def _turned(cells: list[list[str]], lines: list[int]) -> _Grid:
    """Turn a table whose lexemes are columns, and name its head rows."""
    depth = 1
    while depth < min(3, len(cells) - 1) and (
        column_name(cells[depth][0]) in _OF_LEXEMES + _OF_CONTEXTS or not cells[depth][0]
    ):
        if not cells[depth][0] and any(map(read_mark, cells[depth])):
            break
        depth += 1
    # Columns that describe the contexts become rows under the header, where their names are looked for.
    heads = [next((row[at] for row in reversed(cells[:depth]) if row[at]), "") for at in range(len(cells[0]))]
    names = next((at for at, head in enumerate(heads) if column_name(head) in ("context", "microframe")), 0)
    about = [at for at, head in enumerate(heads[:5]) if at != names and column_name(head) in _OF_CONTEXTS]
    order = [names, *about, *(at for at in range(len(heads)) if at != names and at not in about)]
    turned = [[row[at] for row in cells] for at in order]
    for row, at in enumerate(about, 1):
        turned[row][:depth] = [heads[at]] * depth
    for at, usual in enumerate(["family", "language", "lexeme"][-depth:]):
        if column_name(turned[0][at]) not in _OF_LEXEMES or depth == 1:
            turned[0][at] = usual
    return _Grid(turned, lines, turned=True)


def _is_total(cells: list[str]) -> bool:
    """Tell a row or column of sums from the word `total`."""
    named = any(cell.lower() in _TOTALS for cell in cells[:3])
    return named and any(cell.isdigit() and not read_mark(cell) for cell in cells)


def _marks(grid: _Grid, body: list[int], columns: list[int], path: object) -> dict[int, dict[int, Cell]]:
    """Return the cells of each column of answers, by row."""
    texts = Counter(text for row in body for at in columns if (text := grid.cells[row][at]))
    known = {text: cell for text in texts if (cell := read_mark(text))}
    if not any(cell.answer for cell in known.values()):
        known |= dict.fromkeys(CROSSES, YES)  # beside ticks, a cross could as well mean no
    marks, strange, prose = {}, [], []
    for at in columns:
        if _is_total([cells[at] for cells in grid.cells]):
            continue
        filled = {row: text for row in body if (text := grid.cells[row][at])}
        if not filled and column_name(grid.cells[0][at]) in ("comment", "example", "translation", "gloss"):
            continue
        words = [row for row, text in filled.items() if text not in known]
        if (2 * len(words) > len(filled) and any(len(filled[row]) > 2 for row in words)) or not (
            filled or grid.cells[0][at]
        ):
            prose.append(grid.cells[0][at] or "(unnamed)")
            continue
        strange += [(grid.line(row, at), filled[row]) for row in words]
        marks[at] = {row: known.get(text) or Cell(None, comment=text) for row, text in filled.items()}
    advice = "Write 1, +, yes or да; 0, -, * or no; and ? or nothing for unknown."
    if not marks or 2 * len(strange) > sum(map(len, marks.values())):
        line, text = min(strange, default=(grid.lines[1], next(iter(texts), "")))
        raise FramekitError(f"{text!r} is not an answer. {advice}", path=path, line=line)
    if prose:
        log.warning(f"{path}: left out for holding text, not answers: {', '.join(prose[:10])}.")
    if strange:
        shown = ", ".join(f"{text!r} on line {line}" for line, text in sorted(strange)[:5])
        log.warning(f"{path}: {len(strange)} marks are read as unknown: {shown}. {advice}")
    return marks


def _contexts(grid: _Grid, about: dict[str, int], columns: list[int], path: object) -> dict[int, Context]:
    contexts: dict[int, Context] = {}
    named: dict[str, Context] = {}
    for at in columns:
        name, line = grid.cells[0][at], grid.line(0, at)
        if not name:
            raise FramekitError("Some answers stand under no context. Name it.", path=path, line=line)
        frame, meaning, field = (
            grid.cells[about[of]][at] if of in about else "" for of in ("frame", "meaning", "field")
        )
        if meaning and not any(map(is_meaning, grid.cells[about["meaning"]])):
            meaning = ""  # a gloss
        if name in named and named[name].frame != frame:
            name = f"{name} ({frame})"
        context = Context(name, frame, read_meaning(meaning, path=path, line=line), field=field)
        contexts[at] = named.setdefault(name, context)
    return contexts


def _lexemes(
    grid: _Grid, body: list[int], labels: dict[str, int], columns: list[int], path: object
) -> tuple[dict[int, Lexeme], dict[str, str]]:
    lexemes, families, language = {}, {}, ""
    spellings: dict[str, str] = {}
    split = split_labels([grid.cells[row][labels["lexeme"]] for row in body])
    for row, both in zip(body, split, strict=True):
        cells = grid.cells[row]
        said, family, form = (cells[labels[name]] if name in labels else "" for name in _OF_LEXEMES)
        if not form and not any(cells[at] for at in columns):
            language = said or language
            continue
        if not form:
            raise FramekitError("Some answers belong to no lexeme. Name it.", path=path, line=grid.line(row, 0))
        if "language" not in labels:
            said, form = both
        # A language is often written once, beside the first of its lexemes.
        if said or "language" not in labels:
            language = spellings.setdefault(name_key(said), said)
        if family:
            families[language] = family
        lexemes[row] = Lexeme(language, form)
    return lexemes, families
