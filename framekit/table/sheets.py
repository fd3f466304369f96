"""Rows of text in CSV, TSV, TXT and XLSX files, as people save them."""

import csv
import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, compress, count
from numbers import Real
from pathlib import Path
from typing import NamedTuple

from framekit import files
from framekit.core.table import MAX_CELLS
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.table._delimited import Value, line_writer, text_rows, with_separator, write_text_rows
from framekit.table._formulas import NAME_ERRORS, unguarded
from framekit.text import tidy

MAX_BYTES = 200_000_000  # unpacked
MAX_LINES = 2_000_000
TITLE_ROWS = 30  # how far down a header is looked for
FORMATS = files.SHEET_FORMATS

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.]\d{3})+")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def is_varied(self) -> bool:
        """Whether it has several texts. A title has one, though merged cells may repeat it."""
        return len(set(self.cells) - {""}) > 1


class Sheet(NamedTuple):
    """Rows of equal length. ``columns`` holds the place that each column had before empty ones were dropped.

    A text file also has its ``separator``, and by line the ``lengths`` that its rows were written with.
    """

    name: str
    rows: list[Row]
    columns: list[int]
    separator: str
    lengths: Mapping[int, int]


class Record(dict[str, str]):
    """A row's cells by lower-case column name."""

    __slots__ = ("line", "path")

    def __init__(self, cells: Iterable[tuple[str, str]], path: object, line: int) -> None:
        self.update(cells)
        self.path = path
        self.line = line

    def number(self, column: str) -> float | None:
        """Return a cell as a number, with a decimal point or comma; ``None`` if it is empty, NA or absent."""
        text = self.get(column, "")
        if text.lower() in ("", "na", "n/a", "#n/a", "nan"):
            return None
        with suppress(ValueError):
            if math.isfinite(number := float(text.replace(" ", "").replace(",", ".").replace("−", "-"))):
                return number
        raise FramekitError(f"The {column} {text!r} is not a number.", path=self.path, line=self.line)

    def integer(self, column: str) -> int | None:
        """Return a cell as a whole number, perhaps with its thousands set off; ``None`` if it is empty or absent."""
        if _THOUSANDS.fullmatch(self.get(column, "")):
            return int(re.sub("[,.]", "", self[column]))
        number = self.number(column)
        if number is not None and not number.is_integer():
            raise FramekitError(f"The {column} {self[column]!r} is not a whole number.", path=self.path, line=self.line)
        return None if number is None else int(number)


def read_sheets(path: StrPath) -> list[Sheet]:
    """Return the sheets that hold anything: cleaned text, merged cells filled, empty rows and columns dropped."""
    suffix = files.suffix(path)
    if suffix in (".xls", ".ods", ".numbers"):
        raise FramekitError(f"{suffix} workbooks cannot be read. Save it as .xlsx or .csv.", path=path)
    if suffix in (".xlsx", ".xlsm"):
        from framekit.table._workbook import workbook_rows

        sheets = [_tidy(name, rows, path) for name, rows in workbook_rows(path, MAX_BYTES)]
    else:
        text, separator = with_separator(files.read_text(path, limit=MAX_BYTES), path)
        if text.count("\n") > MAX_LINES:
            raise FramekitError(f"The table is over the limit of {MAX_LINES:,} lines. Split it.", path=path)
        if text.count(separator) + text.count("\n") > 2 * MAX_CELLS:
            raise _too_many_cells(path)
        sheets = [_tidy(Path(path).name, text_rows(text, separator, path), path, separator)]
    return [sheet for sheet in sheets if sheet.rows]


def read_records(path: StrPath, required: Sequence[str], *or_else: Sequence[str]) -> list[Record]:
    """Return the rows under the first header, on any sheet, that has the ``required`` columns in any letter case.

    ``or_else`` are other sets of columns that serve as well.
    """
    wanted = [name.lower() for name in required]
    heads = [(sheet, at) for sheet in read_sheets(path) for at in range(min(TITLE_ROWS, len(sheet.rows)))]
    if not heads:
        raise FramekitError(f"The file is empty. It needs the columns: {', '.join(wanted)}.", path=path)

    def missing(head: tuple[Sheet, int]) -> list[str]:
        names = {cell.lower() for cell in head[0].rows[head[1]].cells}
        return [] if any(map(names.issuperset, or_else)) else [name for name in wanted if name not in names]

    sheet, at = min(heads, key=lambda head: len(missing(head)))
    header = sheet.rows[at]
    if absent := missing((sheet, at)):
        needed = "; or else ".join(map(", ".join, [wanted, *or_else]))
        raise FramekitError(
            f"No column is named {', '.join(absent)}. The header needs: {needed}; "
            f"this row has: {', '.join(filter(None, header.cells[:12]))[:200]}.",
            path=path,
            line=header.line,
        )
    return records_under(sheet, at, [cell.lower() for cell in header.cells], path=path)


def records_under(sheet: Sheet, at: int, names: Sequence[str], *, path: object) -> list[Record]:
    """Return the rows below row ``at``, keyed by ``names``. See :func:`rows_under`."""
    header = sheet.rows[at]
    for name, times in Counter(filter(None, names)).items():
        if times > 1:
            raise FramekitError(f"Two columns are named {name!r}. Rename one.", path=path, line=header.line)
    found = [Record(zip(names, cells, strict=True), path, line) for line, cells in rows_under(sheet, at, path=path)]
    for record in found if "" in names else ():
        del record[""]
    return found


def rows_under(sheet: Sheet, at: int, *, path: object) -> Iterator[Row]:
    """Yield the rows below a header. Where files were joined, it comes again, perhaps in another order."""
    header = sheet.rows[at]
    heads = [cell.lower() for cell in header.cells]
    named, order = set(heads) - {""}, None
    opening = [column for column, head in enumerate(heads) if head][:2] or [0]
    # An unquoted comma in a cell shifts the rest of its row past the header's end.
    end = bisect_left(sheet.columns, sheet.lengths[header.line]) if sheet.separator in (",", ";") else len(heads)
    for row in sheet.rows[at + 1 :]:
        if row.cells[opening[0]].lower() in named:
            again = [cell.lower() for cell in row.cells]
            if sorted(again) == sorted(heads):
                order = None if again == heads else _places(heads, again)
                continue
            if opening[1:] and all(again[column] == heads[column] for column in opening):
                raise FramekitError(
                    "A second header begins here, with other columns. Save each table in its own file.",
                    path=path,
                    line=row.line,
                )
        if any(row.cells[end:]):
            raise FramekitError(
                f"This row has more cells than the header. Put text that holds '{sheet.separator}' in quotation "
                "marks, or name the last column.",
                path=path,
                line=row.line,
            )
        yield Row(row.line, [row.cells[column] for column in order]) if order else row


def _places(wanted: list[str], given: list[str]) -> list[int]:
    places = defaultdict(list)
    for at, name in reversed(list(enumerate(given))):
        places[name].append(at)
    return [places[name].pop() for name in wanted]


def write_rows(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table, whole or not at all, in the format that the extension names. ``None`` and NaN are empty cells.

    A table that :func:`read_sheets` would refuse for its size is not written.
    """
    suffix = files.check_format(path, FORMATS)

    def readable() -> Iterator[Sequence[object]]:
        width = 0
        for number, row in enumerate(chain([header] if header else [], rows), 1):
            width = max(width, len(row))
            if number > MAX_LINES:
                raise _unreadable(f"{MAX_LINES:,} lines", path)
            if number * (width + 1) > MAX_CELLS:
                raise _unreadable(f"{MAX_CELLS:,} cells", path)
            yield row

    value = _value(path)
    with files.replacing(path) as scratch:
        if suffix == ".xlsx":
            from framekit.table._workbook_writing import write_workbook

            size = write_workbook(scratch, readable(), value, shown_as=path)
        else:
            size = write_text_rows(scratch, readable(), value)
        check_written_size(size, path)


def tsv_lines(rows: Iterable[Sequence[object]], path: StrPath) -> Iterator[bytes]:
    """Yield the lines that :func:`write_rows` makes of rows in a TSV file at ``path``, without their ends."""
    return map(str.encode, map(line_writer("\t", _value(path)), rows))


def check_written_size(size: int, path: StrPath) -> None:
    if size > MAX_BYTES:
        raise _unreadable(f"{MAX_BYTES // 10**6} MB", path)


def _value(path: StrPath) -> Callable[[object], Value]:
    longest = csv.field_size_limit()

    def value(cell: object) -> Value:
        if cell is None:
            return None
        if type(cell) is not str and isinstance(cell, (float, int, Real)):
            return int(real) if (real := float(cell)).is_integer() else real if math.isfinite(real) else None
        if len(text := str(cell)) >= longest:
            raise _unreadable(f"{longest:,} characters in a cell ({text[:30]!r}…)", path)
        return text if text.isprintable() else without_controls(text)

    return value


def without_controls(text: str) -> str:
    """Put spaces for the characters that a workbook cannot hold."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def _unreadable(limit: str, path: StrPath) -> FramekitError:
    return FramekitError(
        f"The table would be over the limit of {limit}, and could not be read again, so it was not written. "
        "Write a part of it, such as fewer languages or frames.",
        path=path,
    )


@lru_cache(1 << 16)  # most cells repeat
def cleaned(cell: str) -> str:
    """Return a cell's text as it is read."""
    return tidy(cell if cell[:1] != "'" and cell.isprintable() else without_controls(unguarded(cell)))


def _tidy(name: str, raw: Iterable[tuple[int, list[str]]], path: StrPath, separator: str = "") -> Sheet:
    rows, used, lengths = [], set[int](), {}
    unbroken = 0  # so many columns from the first are known to be in use
    for line, cells in raw:
        cells[:] = map(cleaned, cells)
        if any(cells):
            if len(cells) > unbroken:
                used.update(compress(count(), cells))
                while unbroken in used:
                    unbroken += 1
            rows.append(Row(line, cells))
            lengths[line] = len(cells)
            if len(rows) * len(used) > MAX_CELLS:
                raise _too_many_cells(path)
    if lost := [line for line, cells in rows if not NAME_ERRORS.isdisjoint(cells)]:
        log.warning(
            f"{path}, line {lost[0]}: a spreadsheet took text for a formula and lost it (rows: {len(lost)}). "
            "Type it again behind an apostrophe."
        )
    columns = sorted(used)
    for _, cells in rows:
        if not len(cells) == len(columns) == columns[-1] + 1:
            cells[:] = [cells[at] if at < len(cells) else "" for at in columns]
    return Sheet(name, rows, columns, separator, lengths if separator else {})


def _too_many_cells(path: StrPath) -> FramekitError:
    return FramekitError(f"The table is over the limit of {MAX_CELLS:,} cells. Split it.", path=path)
