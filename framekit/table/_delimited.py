"""The CSV and TSV side of :mod:`framekit.table.sheets`."""

import csv
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

from framekit import files
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.table._formulas import guarded

REMEMBERED = 1 << 14  # distinct cells whose written form is kept, as most cells repeat
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?\n')
_BREAKS = re.compile(r"[\t\r\n]+")

Rows = list[tuple[int, list[str]]]
Value = str | float | None


def with_separator(text: str, path: StrPath) -> tuple[str, str]:
    """Return a table's text, less the marks that tell how to read it, and its separator."""
    text = text.replace("\ufeff", "")
    if declared := _SEPARATOR_LINE.match(text):
        return text[declared.end() - 1 :], declared[1]
    return text, _separator(text[:100_000], "," if files.suffix(path) == ".csv" else "\t")


def text_rows(text: str, separator: str, path: StrPath) -> Rows:
    """Return each row's first line and its cells."""
    lines = [f"{line}\n" for line in text.split("\n")]
    try:
        return _split(lines, separator, path)
    except FramekitError:
        if separator != "\t":
            raise
        # Tab-separated files are often written with no quoting, so that a quotation mark is just a character.
        return [(line, row.split("\t")) for line, row in enumerate(lines, 1)]


def write_text_rows(path: Path, rows: Iterable[Sequence[object]], value: Callable[[object], Value]) -> int:
    """Write each cell's ``value``: CSV if the name ends in .csv, and otherwise TSV. Return the number of characters."""
    separator, end = (",", "\r\n") if path.suffix.lower() == ".csv" else ("\t", "\n")
    lines = (line + end for line in map(line_writer(separator, value), rows))
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark. Scripts that read .tsv expect none.
    with path.open("w", encoding="utf-8" if path.suffix.lower() == ".tsv" else "utf-8-sig", newline="") as stream:
        return sum(map(stream.write, lines))


def line_writer(separator: str, value: Callable[[object], Value]) -> Callable[[Sequence[object]], str]:
    """Return a function that gives a row's line, without its end."""

    # The csv module would go through every letter of a text each time that it comes.
    @lru_cache(REMEMBERED)
    def written(cell: object) -> str:
        if not isinstance(text := value(cell), str):
            return "" if text is None else repr(text)
        if not (text[:1].isalnum() and text.isprintable()):
            # A cell of several lines could pass for rows that a stray quotation mark has swallowed.
            text = guarded(_BREAKS.sub(" ", text))
        return '"' + text.replace('"', '""') + '"' if '"' in text or separator in text else text

    def line(row: Sequence[object]) -> str:
        text = separator.join(map(written, row))
        # In a single column, punctuation would be taken for the separator.
        return f'"{text}"' if len(row) == 1 and re.match('$|[^"]*[;|,]', text) else text

    return line


def _split(lines: list[str], separator: str, path: StrPath) -> Rows:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_rows(cells, lines[line - 1 : reader.line_num], separator):
                raise csv.Error(f"it runs on to line {reader.line_num}")
            if cells:
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise FramekitError(
            f"A quotation mark is unpaired, or a cell is too long ({error}). Mend this row.", path=path, line=line
        ) from error
    return rows


def _swallows_rows(cells: list[str], lines: list[str], separator: str) -> bool:
    """Tell two stray quotation marks, such as dittos, from those around a cell of several lines."""
    even = len({line.count(separator) for line in lines if line.strip()}) == 1
    quoted = [cell for cell in cells if "\n" in cell and separator in cell]
    return any(
        (separator == "\t" and (even or cell.count("\t") > 1)) or (even and cell[0] in (separator, "\n"))
        for cell in quoted
    )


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
