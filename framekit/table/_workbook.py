"""The XLSX side of :mod:`framekit.table.sheets`."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter, range_boundaries

from framekit import files
from framekit.core.table import MAX_CELLS
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.table._delimited import Rows, Values
from framekit.table._formulas import NAME_ERRORS, guarded

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767


def workbook_rows(path: StrPath, max_bytes: int) -> list[tuple[str, Rows]]:
    """Return each sheet's name and rows, visible sheets first."""
    with files.open_bytes(path) as stream:
        packed = io.BytesIO(stream.read(max_bytes))
    try:
        if sum(member.file_size for member in zipfile.ZipFile(packed).infolist()) > max_bytes:
            raise FramekitError(f"Unpacked, it is over the limit of {max_bytes // 10**6} MB. Split it.", path=path)
        with warnings.catch_warnings(action="ignore"):  # about styles and drop-downs, which are not read
            sheets = _sheets(packed, path, data_only=True)
            if any(not NAME_ERRORS.isdisjoint(cells) for _, rows in sheets for _, cells in rows):
                for (_, rows), (_, typed) in zip(sheets, _sheets(packed, path, data_only=False), strict=True):
                    _restore_text(rows, typed)
            return sheets
    except FramekitError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part raises
        raise FramekitError(
            f"This workbook is damaged, locked with a password, or not XLSX ({error}). Save it again as .xlsx.",
            path=path,
        ) from error


def _sheets(packed: io.BytesIO, path: StrPath, *, data_only: bool) -> list[tuple[str, Rows]]:
    book = openpyxl.load_workbook(packed, read_only=True, data_only=data_only)
    sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
    return [(sheet.title, _rows(sheet, path)) for sheet in sheets]


def _restore_text(rows: Rows, typed: Rows) -> None:
    """A spreadsheet stores ``-ся`` as the formula ``=-ся``, and shows an error."""
    for (_, cells), (_, formulas) in zip(rows, typed, strict=True):
        for at, formula in enumerate(formulas):
            if cells[at] in NAME_ERRORS and formula.startswith(("=-", "=+")):
                cells[at] = formula[1:]


def _rows(sheet: Any, path: StrPath) -> Rows:
    sheet.reset_dimensions()  # some programs write a wrong size
    rows, size = [], 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        size += len(values) + 1
        if size > MAX_CELLS:
            raise FramekitError(f"The sheet {sheet.title!r} is over the limit of {MAX_CELLS:,} cells.", path=path)
        rows.append((line, [_text(value) for value in values]))
    # The streaming reader skips merged ranges, and the other one makes an object for each of their cells.
    with sheet._get_source() as source:
        ranges = _MERGED.findall(source.read())
    width = max((len(cells) for _, cells in rows), default=0)
    for merged in ranges:
        left, top, right, bottom = range_boundaries(merged.decode())
        if top <= len(rows) and left <= len(rows[top - 1][1]):
            value, right = rows[top - 1][1][left - 1], min(right, width)
            for _, cells in rows[top - 1 : bottom]:
                size += right
                if size > 2 * MAX_CELLS:
                    raise FramekitError(f"The sheet {sheet.title!r} has too many merged cells.", path=path)
                cells.extend([""] * (right - len(cells)))
                cells[left - 1 : right] = [value] * (right - left + 1)
    return rows


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def write_workbook(path: Path, values: Iterable[Values], *, shown_as: StrPath) -> int:
    """Write one sheet whose first row is a bold, frozen header. Return its unpacked size."""
    rows = list(values)
    if len(rows) > _EXCEL_ROWS or any(len(row) > _EXCEL_COLUMNS for row in rows):
        raise FramekitError("The table is larger than a worksheet. Write it as .tsv.", path=shown_as)
    if any(isinstance(cell, str) and len(cell) > _EXCEL_CHARACTERS for row in rows for cell in filter(None, row)):
        raise FramekitError("A text is longer than a worksheet's cell. Write the table as .tsv.", path=shown_as)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("data")
    sheet.freeze_panes = "A2"
    for at, column in enumerate(zip(*rows[:200], strict=False), 1):
        sheet.column_dimensions[get_column_letter(at)].width = min(50, 3 + max(len(_text(cell)) for cell in column))

    def marked(value: str | float | None) -> Any:
        text = WriteOnlyCell(sheet, _kept(value) if isinstance(value, str) else value)
        if isinstance(value, str):
            text.data_type, text.quotePrefix = "s", True
        return text

    header = [marked(value) for value in rows[0]] if rows else []
    for cell in header:
        cell.font = Font("Calibri", 11, bold=True)
    sheet.append(header)
    body = _rows_xml(rows[1:], marked("").style_id)
    book.save(packed := io.BytesIO())
    # openpyxl makes the book, but takes ten times as long over a cell as it takes to write it out here.
    with zipfile.ZipFile(packed) as empty, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as whole:
        for name in empty.namelist():
            whole.writestr(name, empty.read(name).replace(b"</sheetData>", body + b"</sheetData>"))
        return sum(member.file_size for member in whole.infolist())


def _kept(text: str) -> str:
    """A workbook marks text as such, but an apostrophe of the text's own must outlast reading."""
    return str(guarded(text)) if text.startswith("'") else text


def _rows_xml(rows: list[Values], text_style: int) -> bytes:
    """Return the rows under the header. Text that looks like a formula gets the style that keeps it text."""

    @cache
    def content(value: str | float) -> str:
        if not isinstance(value, str):
            return f"><v>{value:.16g}</v></c>"
        style = f' s="{text_style}"' * value.startswith(("=", "+", "-", "@", "#"))
        text = escape(_kept(value), {"\r": "&#13;"})
        return f'{style} t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'

    letters = [get_column_letter(at + 1) for at in range(max(map(len, rows), default=0))]
    lines = []
    for line, row in enumerate(rows, 2):
        cells = [f'<c r="{letters[at]}{line}"{content(value)}' for at, value in enumerate(row) if value or value == 0]
        lines.append(f'<row r="{line}">{"".join(cells)}</row>')
    return "".join(lines).encode()
