"""The parts of a workbook of one sheet (ECMA-376). openpyxl takes ten times as long to write a cell."""

import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from html import escape
from itertools import chain, islice, product
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from framekit.errors import FramekitError
from framekit.files import StrPath

MAX_ROWS, MAX_COLUMNS, _MAX_CHARACTERS = 1_048_576, 16_384, 32_767
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN, _LINKS = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"', f"{_SCHEMAS}/officeDocument/2006/relationships"
_PARTS = {"worksheet": "worksheets/sheet1.xml", "styles": "styles.xml", "sharedStrings": "sharedStrings.xml"}
_FONT, _SIDES = '<sz val="11"/><name val="Calibri"/></font>', ("left", "right", "top", "bottom")


class Style(NamedTuple):
    """A cell's look. ``alignment`` is the attributes of that element, and ``fill`` a colour such as ``FFF6D6``."""

    bold: bool = False
    fill: str = ""
    border: bool = False
    alignment: str = ""
    #: What is typed into the cell stays text.
    is_text: bool = False
    #: What it holds stays text when it is edited, as behind an apostrophe.
    quoted: bool = False


def column_letters() -> Iterator[str]:
    return ("".join(name) for size in (1, 2, 3) for name in product(ascii_uppercase, repeat=size))


def write_xlsx(
    path: Path,
    name: str,
    sheet: Iterable[str],
    texts: Collection[str],
    styles: Sequence[Style],
    *,
    shown_as: StrPath,
    highlights: Sequence[str] = (),
    printed_head: int = 0,
) -> int:
    """Write a workbook, and return its unpacked size.

    ``sheet`` is the worksheet's XML in pieces. It refers by number to the ``texts``, the ``styles`` and the
    ``highlights``, which are the colours of conditional formats. The row ``printed_head`` is printed on every page.
    """
    if max(map(len, texts), default=0) > _MAX_CHARACTERS:
        raise FramekitError("A text is longer than a worksheet's cell. Choose another format.", path=shown_as)
    types = "".join(
        f'<Override PartName="/xl/{part}" '
        f'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
        for kind, part in {"sheet.main": "workbook.xml", **_PARTS}.items()
    )
    titles = (
        '<definedNames><definedName name="_xlnm.Print_Titles" localSheetId="0">'
        f"'{name}'!${printed_head}:${printed_head}</definedName></definedNames>"
    )
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _links({"officeDocument": "xl/workbook.xml"}),
        "xl/_rels/workbook.xml.rels": _links(_PARTS),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINKS}"><bookViews><workbookView/></bookViews>'
        f'<sheets><sheet name="{name}" sheetId="1" r:id="rId1"/></sheets>{titles if printed_head else ""}</workbook>',
        "xl/styles.xml": _style_sheet(styles, highlights),
    }
    large = {
        "xl/worksheets/sheet1.xml": chain([f"<worksheet {_MAIN}>"], sheet, ["</worksheet>"]),
        "xl/sharedStrings.xml": _shared(texts),
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for part, pieces in ({part: [xml] for part, xml in parts.items()} | large).items():
            with book.open(part, "w") as stream:
                for piece in chain(['<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'], pieces):
                    stream.write(piece.encode())
        return sum(member.file_size for member in book.infolist())


def _shared(texts: Iterable[str]) -> Iterator[str]:
    start, end, left = '<si><t xml:space="preserve">', "</t></si>", iter(texts)
    yield f"<sst {_MAIN}>"
    while some := list(islice(left, 500)):
        # No text holds a null, as XML cannot.
        joined = escape("\0".join(some), quote=False).replace("\r", "&#13;").replace("\0", end + start)
        yield start + joined + end
    yield "</sst>"


def _style_sheet(styles: Sequence[Style], highlights: Sequence[str]) -> str:
    colours = list(dict.fromkeys(style.fill for style in styles if style.fill))
    # Excel keeps the first two fills for itself.
    fills = [f'<fill><patternFill patternType="{kind}"/></fill>' for kind in ("none", "gray125")]
    thin = "".join(f'<{side} style="thin"><color rgb="FFBBBBBB"/></{side}>' for side in _SIDES)
    borders = [f"<border>{sides}<diagonal/></border>" for sides in ("".join(f"<{side}/>" for side in _SIDES), thin)]

    def cell_format(style: Style) -> str:
        fill = 2 + colours.index(style.fill) if style.fill else 0
        used = {"NumberFormat": style.is_text, "Font": style.bold, "Fill": fill, "Border": style.border}
        applied = "".join(f' apply{name}="1"' for name, on in (used | {"Alignment": style.alignment}).items() if on)
        return (
            f'<xf numFmtId="{49 * style.is_text}" fontId="{style.bold:d}" fillId="{fill}" borderId="{style.border:d}" '
            f'xfId="0" quotePrefix="{style.quoted:d}"{applied}>'
            f"{style.alignment and f'<alignment {style.alignment}/>'}</xf>"
        )

    lists = {
        "fonts": [f"<font>{_FONT}", f"<font><b/>{_FONT}"],
        "fills": fills + list(map(_fill, colours)),
        "borders": borders,
        "cellStyleXfs": ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'],
        "cellXfs": list(map(cell_format, styles)),
        "cellStyles": ['<cellStyle name="Normal" xfId="0" builtinId="0"/>'],
        "dxfs": [f"<dxf>{_fill(colour)}</dxf>" for colour in highlights],
    }
    listed = "".join(f'<{tag} count="{len(own)}">{"".join(own)}</{tag}>' for tag, own in lists.items())
    return f"<styleSheet {_MAIN}>{listed}</styleSheet>"


def _fill(colour: str) -> str:
    both = f'<fgColor rgb="FF{colour}"/><bgColor rgb="FF{colour}"/>'
    return f'<fill><patternFill patternType="solid">{both}</patternFill></fill>'


def _links(targets: dict[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{at}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for at, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'
