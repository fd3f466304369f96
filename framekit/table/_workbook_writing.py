"""The XLSX side of writing :mod:`framekit.table.sheets`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, repeat, zip_longest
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
#: So many rows are written at a time, column by column.
_BLOCK = 5000


def write_workbook(
    path: Path, rows: Iterable[Sequence[object]], value: Callable[[object], Value], *, shown_as: StrPath
) -> int:
    """Write one sheet whose first row is a bold, frozen header. Return its unpacked size."""
    texts: dict[str, int] = {}
    sheet = _sheet(rows, value, texts, shown_as)
    # A workbook marks text as such, but an apostrophe of the text's own must outlast reading.
    kept = [guarded(text) if text[0] == "'" else text for text in texts]
    return write_xlsx(path, "data", sheet, kept, _STYLES, shown_as=shown_as)


def _sheet(
    rows: Iterable[Sequence[object]], value: Callable[[object], Value], texts: dict[str, int], path: StrPath
) -> list[str]:
    """Return the sheet's XML in pieces, and number its distinct texts in ``texts``."""

    def xml(letter: str, cells: Sequence[object], style: str) -> Iterator[str]:
        """Yield the XML of some cells of a column."""
        written: dict[object, str] = dict.fromkeys(cells, "")
        start, quoted = (f'<c r="{letter}{_LINE}"{own}' for own in (style, style or ' s="1"'))
        for cell, shown in zip(written, map(value, written), strict=True):
            if shown and isinstance(shown, str):
                number = texts.setdefault(shown, len(texts))
                written[cell] = f'{quoted if shown[0] in "=+-@#" else start} t="s"><v>{number}</v></c>'
            elif shown not in (None, ""):
                written[cell] = f"{start}><v>{shown:.16g}</v></c>"
        return map(written.__getitem__, cells)

    rows, lines, first, last = iter(rows), list[str](), list[list[object]](), 0
    while block := list(map(list, islice(rows, _BLOCK if lines else 1))):
        columns = list(zip_longest(*block))
        if len(lines) + len(block) > MAX_ROWS or len(columns) > MAX_COLUMNS:
            raise FramekitError("The table is larger than a worksheet. Write it as .tsv.", path=path)
        first, last = first + block[: 200 - len(first)], max(last, len(columns) - 1)
        written = map(xml, column_letters(), columns, repeat("" if lines else ' s="2"'))
        for line, cells in enumerate(zip(repeat("", len(block)), *written, strict=True), len(lines) + 1):
            lines.append(f'<row r="{line}">{"".join(cells).replace(_LINE, str(line))}</row>')
    widths = "".join(
        f'<col min="{at}" max="{at}" width="{min(50, 3 + max(len(str(c or 0)) for c in column))}" customWidth="1"/>'
        for at, column in enumerate(zip(*first, strict=False), 1)
    )
    start = (
        f'<dimension ref="A1:{next(islice(column_letters(), last, None))}{len(lines) or 1}"/><sheetViews>'
        '<sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        f"</sheetView></sheetViews>{widths and f'<cols>{widths}</cols>'}<sheetData>"
    )
    return [start, *("".join(lines[at : at + 100]) for at in range(0, len(lines), 100)), "</sheetData>"]
