"""Reading XLSX (ECMA-376) for :mod:`framekit.table.sheets`. openpyxl would take three times as long."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import chain
from typing import cast
from xml.etree.ElementTree import Element, XMLPullParser, fromstring

from framekit import files
from framekit.core.table import MAX_CELLS
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.table._delimited import Rows
from framekit.table._formulas import NAME_ERRORS

_DIGITS, _BLOCK = "0123456789", 1 << 18
#: A shared text, a number or an empty cell, as spreadsheets write them: its column, style, kind and value.
_PLAIN_CELL = re.compile(rb'<c r="([A-Z]+)[0-9]+"(?: s="([0-9]+)")?(?: t="([sn])")?(?:><v>([-+.0-9E]+)</v></c>|/>)')


def workbook_rows(path: StrPath, max_bytes: int) -> list[tuple[str, Rows]]:
    """Return each sheet's name and rows, visible sheets first."""
    with files.open_bytes(path) as stream:
        packed = io.BytesIO(stream.read(max_bytes))
    try:
        if sum(member.file_size for member in zipfile.ZipFile(packed).infolist()) > max_bytes:
            raise FramekitError(f"Unpacked, it is over the limit of {max_bytes // 10**6} MB. Split it.", path=path)
        return list(_Book(zipfile.ZipFile(packed), path).sheets())
    except FramekitError:
        raise
    except Exception as error:  # a damaged part may raise anything
        raise FramekitError(
            f"This workbook is damaged, locked with a password, or not XLSX ({error}). Save it again as .xlsx.",
            path=path,
        ) from error


class _Book:
    def __init__(self, archive: zipfile.ZipFile, path: StrPath) -> None:
        self._archive, self._path = archive, path
        main = dict(self._links("").values())["officeDocument"]
        self._root, self._parts = fromstring(archive.read(main)), self._links(main)
        # Each part's elements are in this namespace, which differs between the standard's two forms.
        self._space = self._root.tag.removesuffix("workbook")
        self._v, self._t, self._r = (self._space + name for name in "vtr")
        named = {kind: part for kind, part in self._parts.values() if part in archive.namelist()}
        shared = self._elements(self._blocks(named["sharedStrings"]), "si") if "sharedStrings" in named else ()
        self._texts = [self._text(one).replace("_x005F_", "_") for one in shared]
        styles = fromstring(archive.read(named["styles"])) if "styles" in named else Element("")
        codes = {one.get("numFmtId"): one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/*")}
        formats = (one.get("numFmtId", "0") for one in styles.iterfind("{*}cellXfs/*"))
        #: By style, a number format's code, or the number of a built-in one.
        self._formats = {b"%d" % at: codes.get(one, one) for at, one in enumerate(formats)}
        self._from_1904 = any(one.get("date1904") in ("1", "true") for one in self._root)
        self._number = cache(self._shown_number)

    def sheets(self) -> Iterator[tuple[str, Rows]]:
        listed = self._root.findall("{*}sheets/*")
        for sheet in sorted(listed, key=lambda sheet: sheet.get("state", "visible") != "visible"):
            link = next((value for name, value in sheet.items() if name.endswith("}id")), "")
            kind, part = self._parts.get(link, ("", ""))
            if kind == "worksheet" and part in self._archive.namelist():
                yield (name := sheet.get("name", "")), self._rows(part, name)

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """Return the kind and the name of each part that this one refers to, by id."""
        folder, name = posixpath.split(part)
        return {
            one.attrib["Id"]: (
                posixpath.basename(one.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, one.attrib["Target"])).lstrip("/"),
            )
            for one in fromstring(self._archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
        }

    def _blocks(self, part: str) -> Iterator[bytes]:
        with self._archive.open(part) as stream:
            yield from iter(partial(stream.read, _BLOCK), b"")

    def _elements(self, blocks: Iterable[bytes], *names: str) -> Iterator[Element]:
        tags = {self._space + name for name in names}
        parser: XMLPullParser[Element] = XMLPullParser()
        for block in chain(blocks, [b""]):
            parser.feed(block) if block else parser.close()
            for _, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
                if element.tag in tags:
                    yield element
                    element.clear()

    def _rows(self, part: str, name: str) -> Rows:
        rows: dict[int, list[str]] = {}
        line, size, merged, runs = 0, 0, [], dict[str, list[bytes]]()
        for element in self._elements((_without_runs(one, runs) for one in self._blocks(part)), "row", "mergeCell"):
            if element.tag.endswith("mergeCell"):
                merged.append(element.get("ref", ""))
                continue
            own = element.findall(f"{self._space}c")
            columns, texts = [cell.get("r", "").rstrip(_DIGITS).encode() for cell in own], list(map(self._value, own))
            if (found := element.find(f"{self._space}run")) is not None:
                run = runs.pop(found.attrib["key"])
                columns += run[0::5]
                texts += map(self._plain, run[1::5], run[2::5], run[3::5])
            texts.append("")
            cells = rows[line := int(float(element.get("r", line + 1)))] = [texts[at] for at in _order(*columns)]
            if (size := size + len(cells) + 1) > MAX_CELLS:
                raise FramekitError(f"The sheet {name!r} is over the limit of {MAX_CELLS:,} cells.", path=self._path)
        if not _fill_merged(rows, merged, 2 * MAX_CELLS - size):
            raise FramekitError(f"The sheet {name!r} has too many merged cells.", path=self._path)
        return sorted(rows.items())

    def _value(self, cell: Element) -> str:
        if (kind := cell.get("t", "n")) == "inlineStr":
            return "".join(map(self._text, cell.findall(f"{self._space}is")))
        if not (value := cell.findtext(self._v)) or kind in ("s", "n"):
            return self._plain(cell.get("s", "").encode(), kind.encode(), (value or "").encode())
        if kind == "d":
            return value.replace("T", " ").removesuffix("Z").removesuffix(".000").removesuffix(" 00:00:00")
        # A spreadsheet stores -ся as the formula =-ся, and shows an error.
        if value in NAME_ERRORS and (formula := cell.findtext(f"{self._space}f", "")).startswith(("-", "+")):
            return formula
        return str(value in ("1", "true")) if kind == "b" else value

    def _plain(self, style: bytes | None, kind: bytes | None, value: bytes | None) -> str:
        """Return a shared text or a number."""
        return "" if not value else self._texts[int(value)] if kind == b"s" else self._number(value, style)

    def _text(self, element: Element) -> str:
        """Join a text's runs, but for its phonetic guides."""
        if len(element) == 1 and element[0].tag == self._t:
            return element[0].text or ""
        return "".join([part.findtext(self._t, "") for part in (element, *element.findall(self._r))])

    def _shown_number(self, value: bytes, style: bytes | None) -> str:
        number = int(value) if value.lstrip(b"-").isdigit() else float(value)
        if (code := self._formats.get(style or b"0", "0")) not in ("0", "49", "General", "@"):
            from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
            from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

            if is_date_format(code := BUILTIN_FORMATS.get(int(code), "") if code.isdecimal() else code):
                epoch = MAC_EPOCH if self._from_1904 else WINDOWS_EPOCH
                try:
                    return str(from_excel(number, epoch, is_timedelta_format(code))).removesuffix(" 00:00:00")
                except (OverflowError, ValueError):
                    return "#VALUE!"
        return str(int(number) if isinstance(number, float) and number.is_integer() else number)


def _without_runs(block: bytes, runs: dict[str, list[bytes]]) -> bytes:
    """Take out the plain cells that end a row, and leave a ``run`` element with their key in ``runs``.

    The parser would take longer over them than all the rest takes. It still reads whatever is written otherwise.
    """
    pieces = block.split(b"</row>")
    for at, piece in enumerate(pieces[:-1]):
        start, *run = _PLAIN_CELL.split(piece)
        if run and not any(run[4::5]):
            runs[key := str(id(run))] = run
            pieces[at] = b'%s<run key="%s"/>' % (start, key.encode())
    return b"</row>".join(pieces)


@lru_cache(256)
def _order(*columns: bytes) -> list[int]:
    """Return for each place in a row which of its cells stands there, or -1. A cell with no column is the next."""
    order: list[int] = []
    for number, at in enumerate(_column(letters.decode()) for letters in columns):
        at = len(order) if at < 0 else at
        order += [-1] * (at + 1 - len(order))
        order[at] = number
    return order


@cache
def _column(letters: str) -> int:
    """Return the place of a column, from 0 for A; -1 for no name."""
    if len(letters) > 3:
        raise ValueError(f"no column is named {letters[:10]}")
    return sum((int(letter, 36) - 9) * 26**at for at, letter in enumerate(letters[::-1])) - 1


def _fill_merged(rows: dict[int, list[str]], ranges: list[str], room: int) -> bool:
    """Give all cells of each range its value, unless they are more than there is ``room`` for."""
    width, last = max(map(len, rows.values()), default=0), max(rows, default=0)
    for corners in (one.replace("$", "").split(":") for one in ranges if one.count(":") == 1):
        left, right = (_column(corner.rstrip(_DIGITS)) for corner in corners)
        top, bottom = (int("".join(filter(str.isdecimal, corner)) or 0) for corner in corners)
        if 0 <= left < len(rows.get(top, ())):
            value, end, lines = rows[top][left], min(right + 1, width), range(top, min(bottom, last) + 1)
            if (room := room - end * len(lines)) < 0:
                return False
            for cells in (rows.setdefault(line, []) for line in lines):
                cells += [""] * (end - len(cells))
                cells[left:end] = [value] * (end - left)
    return True
