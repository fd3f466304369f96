"""The XLSX side of writing :mod:`framekit.table.sheets`."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import islice
from operator import call
from pathlib import Path

from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.table._delimited import Value
from framekit.table._formulas import guarded
from framekit.table.xlsx import MAX_COLUMNS, MAX_ROWS, Style, column_letters, write_xlsx

#: Plain, text that looks like a formula, and the header.
_STYLES = (Style(), Style(quoted=True), Style(bold=True, quoted=True))
#: Stands for the row's number in a cell's XML, which then serves its whole column.
_LINE = "#"


def write_workbook(
    path: Path, rows: Iterable[Sequence[object]], value: Callable[[object], Value], *, shown_as: StrPath
) -> int:
    """Write one sheet whose first row is a bold, frozen header. Return its unpacked size."""
    texts: dict[str, int] = {}
    sheet = _sheet(rows, value, texts, shown_as)
    return write_xlsx(path, "data", sheet, list(map(_kept, texts)), _STYLES, shown_as=shown_as)


def _sheet(
    rows: Iterable[Sequence[object]], value: Callable[[object], Value], texts: dict[str, int], path: StrPath
) -> str:
    """Return the sheet, and number its distinct texts in ``texts``."""

    def xml(letter: str, cell: object, style: str = "") -> str:
        if (shown := value(cell)) is None or shown == "":
            return ""
        if not isinstance(shown, str):
            return f'<c r="{letter}{_LINE}"{style}><v>{shown:.16g}</v></c>'
        style = style or (' s="1"' if shown[0] in "=+-@#" else "")
        return f'<c r="{letter}{_LINE}"{style} t="s"><v>{texts.setdefault(shown, len(texts))}</v></c>'

    names, letters, lines, first = column_letters(), list[str](), list[str](), list[list[object]]()
    columns: list[Callable[[object], str]] = []
    for line, row in enumerate(rows, 1):
        if line > MAX_ROWS or len(row) > MAX_COLUMNS:
            raise FramekitError("The table is larger than a worksheet. Write it as .tsv.", path=path)
        if len(row) > len(letters):
            letters += islice(names, len(row) - len(letters))
            columns += (cache(partial(xml, letter)) for letter in letters[len(columns) :])
        if line <= 200:
            first.append(list(row))
        cells = map(call, columns, row) if lines else map(partial(xml, style=' s="2"'), letters, row)
        lines.append(f'<row r="{line}">{"".join(cells).replace(_LINE, str(line))}</row>')
    widths = "".join(
        f'<col min="{at}" max="{at}" width="{min(50, 3 + max(len(str(c or 0)) for c in column))}" customWidth="1"/>'
        for at, column in enumerate(zip(*first, strict=False), 1)
    )
    return (
        f'<dimension ref="A1:{letters[-1] if letters else "A"}{len(lines) or 1}"/><sheetViews>'
        '<sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        f"</sheetView></sheetViews>{widths and f'<cols>{widths}</cols>'}<sheetData>{''.join(lines)}</sheetData>"
    )


def _kept(text: str) -> str:
    """A workbook marks text as such, but an apostrophe of the text's own must outlast reading."""
    return guarded(text) if text.startswith("'") else text
