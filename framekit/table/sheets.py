"""Rows of text in CSV, TSV, TXT and XLSX files, as people save them."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from numbers import Real
from pathlib import Path
from typing import NamedTuple

from framekit import files
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.text import clean

MAX_BYTES = 200_000_000  # unpacked
MAX_CELLS = 20_000_000
TITLE_ROWS = 30  # how far down a header is looked for
FORMATS = (".tsv", ".csv", ".txt", ".xlsx")

# A spreadsheet would run these as formulas, so they are written behind an apostrophe, which reading takes off.
_FORMULA = re.compile(r"'*[=+\-@](?!\d*\.?\d*$)|'*=")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n')


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    """Rows of equal length. ``columns`` holds the place that each column had before empty ones were dropped."""

    name: str
    rows: list[Row]
    columns: list[int]


class Record(dict[str, str]):
    """A row's cells by lower-case column name."""

    def __init__(self, cells: Iterable[tuple[str, str]], *, path: object, line: int) -> None:
        super().__init__(cells)
        self.path = path
        self.line = line

    def number(self, column: str) -> float | None:
        """Return a cell as a number, with a decimal point or comma; ``None`` if it is empty or absent."""
        text = self.get(column, "")
        try:
            return float(text.replace(" ", "").replace(",", ".").replace("−", "-")) if text else None
        except ValueError:
            raise FramekitError(f"The {column} {text!r} is not a number.", path=self.path, line=self.line) from None

    def integer(self, column: str) -> int | None:
        """Return a cell as a whole number, perhaps with its thousands set off; ``None`` if it is empty or absent."""
        if re.fullmatch(r"[1-9]\d{0,2}([,.]\d{3})+", self.get(column, "")):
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
        sheets = [_tidy(Path(path).name, _text_rows(path), path)]
    return [sheet for sheet in sheets if sheet.rows]


def read_records(path: StrPath, required: Sequence[str]) -> list[Record]:
    """Return the rows under the first header, on any sheet, that has the ``required`` columns in any letter case."""
    wanted = [name.lower() for name in required]
    heads = [(sheet, at) for sheet in read_sheets(path) for at in range(min(TITLE_ROWS, len(sheet.rows)))]
    if not heads:
        raise FramekitError(f"The file is empty. It needs the columns: {', '.join(wanted)}.", path=path)

    def missing(head: tuple[Sheet, int]) -> list[str]:
        names = {cell.lower() for cell in head[0].rows[head[1]].cells}
        return [name for name in wanted if name not in names]

    sheet, at = min(heads, key=lambda head: len(missing(head)))
    header = sheet.rows[at]
    if absent := missing((sheet, at)):
        raise FramekitError(
            f"No column is named {', '.join(absent)}. The header needs: {', '.join(wanted)}; "
            f"this row has: {', '.join(filter(None, header.cells[:12]))[:200]}.",
            path=path,
            line=header.line,
        )
    return records_under(sheet, at, [cell.lower() for cell in header.cells], path=path)


def records_under(sheet: Sheet, at: int, names: Sequence[str], *, path: object) -> list[Record]:
    """Return the rows below row ``at``, keyed by ``names``. A header repeated by joining files is skipped."""
    header = sheet.rows[at]
    for name, times in Counter(filter(None, names)).items():
        if times > 1:
            raise FramekitError(f"Two columns are named {name!r}. Rename one.", path=path, line=header.line)
    return [
        Record(((name, cell) for name, cell in zip(names, row.cells, strict=True) if name), path=path, line=row.line)
        for row in sheet.rows[at + 1 :]
        if row.cells != header.cells
    ]


def write_rows(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table, whole or not at all, in the format that the extension names. ``None`` and NaN are empty cells."""
    suffix = Path(path).suffix.lower()
    if suffix not in FORMATS:
        raise FramekitError(f"A table's name must end in one of: {', '.join(FORMATS)}.", path=path)
    values = ([_value(cell) for cell in row] for row in chain([header] if header else [], rows))
    with files.replacing(path) as scratch:
        if suffix == ".xlsx":
            from framekit.table._workbook import write_workbook

            write_workbook(scratch, values, shown_as=path)
            return
        # Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark.
        with scratch.open("w", encoding="utf-8-sig" if suffix == ".csv" else "utf-8", newline="") as stream:
            writer = csv.writer(stream) if suffix == ".csv" else csv.writer(stream, delimiter="\t", lineterminator="\n")
            writer.writerows([_guarded(cell) for cell in row] for row in values)


def _value(cell: object) -> str | float | None:
    if isinstance(cell, Real):
        return int(float(cell)) if float(cell).is_integer() else float(cell) if math.isfinite(cell) else None
    return None if cell is None else _CONTROL.sub(" ", str(cell))


def _guarded(cell: str | float | None) -> str | float | None:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell.lstrip()) else cell


def _text_rows(path: StrPath) -> Iterator[Row]:
    with files.open_text(path) as stream:
        text = stream.read(MAX_BYTES + 1)
    if len(text) > MAX_BYTES:
        raise FramekitError(f"The table is over the limit of {MAX_BYTES // 10**6} MB. Split it.", path=path)
    text = text.replace("\ufeff", "")
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = _separator(text[:100_000], "," if files.suffix(path) == ".csv" else "\t")
    if text.count(separator) + text.count("\n") > 2 * MAX_CELLS:
        raise _too_many_cells(path)
    try:
        rows = _split(text, separator, csv.QUOTE_MINIMAL, path)
    except FramekitError:
        if separator != "\t":
            raise
        # Tab-separated files are often written with no quoting, so that a quotation mark is just a character.
        rows = _split(text, separator, csv.QUOTE_NONE, path)
    for line, cells in rows:
        yield Row(line, [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell[1:].lstrip()) else cell for cell in cells])


def _split(text: str, separator: str, quoting: int, path: StrPath) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
    rows, line = [], 1
    try:
        for cells in reader:
            if cells:
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise FramekitError(
            f"A quotation mark is unpaired, or a cell is too long ({error}). Mend this row.", path=path, line=line
        ) from error
    return rows


def _separator(sample: str, usual: str) -> str:
    """Return the separator that cuts the most rows into the same number of cells."""
    lines = [line.strip(" ") for line in sample.splitlines(keepends=True) if line.strip("\t;,| \n")]

    def evenness(separator: str) -> float:
        rows = list(islice(filter(None, csv.reader(lines, delimiter=separator)), 200))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if separator == "\t" and widths and (usual == "\t" or len(rows[-1]) > 1 < len(rows[0])):
            return math.inf  # text holds commas, but hardly tabs
        # A few commas in a one-column list separate nothing.
        return max(widths.values(), default=0) if separator == usual or 2 * widths.total() > len(rows) else -1

    return max("\t;,|", key=lambda separator: (evenness(separator), separator == usual != ",", separator == ";"))


def _tidy(name: str, raw: Iterable[Row], path: StrPath) -> Sheet:
    cleaned = cache(lambda cell: clean(_CONTROL.sub(" ", cell)))
    rows, used = [], set[int]()
    for line, cells in raw:
        cells = list(map(cleaned, cells))
        if filled := [at for at, cell in enumerate(cells) if cell]:
            used.update(filled)
            rows.append(Row(line, cells[: filled[-1] + 1]))
            if len(rows) * len(used) > MAX_CELLS:
                raise _too_many_cells(path)
    columns = sorted(used)
    return Sheet(
        name, [Row(line, [cells[at] if at < len(cells) else "" for at in columns]) for line, cells in rows], columns
    )


def _too_many_cells(path: StrPath) -> FramekitError:
    return FramekitError(f"The table is over the limit of {MAX_CELLS:,} cells. Split it.", path=path)
