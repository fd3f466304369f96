"""The copies that a study keeps of its sheets. They are TSV, in which a line is a row and every tab ends a cell.

An edit leaves most rows as they were. So a row whose cells spell a known line is not read, stamped or written again.
"""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from pathlib import Path

from framekit.files import write_bytes
from framekit.table.sheets import check_written_size, cleaned, tsv_lines, write_rows
from framekit.table.stamps import STAMP, Layout, Row, chained, marks_of, typed_rows
from framekit.translation.rows import TELLING_COLUMNS

#: With this share of its rows known, the others are written sooner than the last edition is read.
_MOST = 0.9
_QUOTE, _APOSTROPHE = b"\"'"

#: A row as it is written, up to its stamp, and the fingerprints of its key and of its cells.
Line = tuple[bytes, str, str]


def spelt(rows: Sequence[Row]) -> list[bytes]:
    """Return each row's cells with tabs between them, which for most rows is their line."""
    return ["\t".join(row.values()).encode() for row in rows]


class Press:
    """Stamps and writes the editions of one run, in which a table's rows are mostly those of the filled sheets."""

    def __init__(self) -> None:
        #: By the header, and by what a row spells.
        self._known: dict[bytes, dict[bytes, Line]] = defaultdict(dict)

    def write(
        self, home: Path, rows: Sequence[Row], texts: Sequence[bytes], layout: Layout, *, salt: str, last: Path | None
    ) -> str:
        """Write rows that spell these ``texts`` as the edition after the ``last``, and return its name."""
        (header,) = tsv_lines([_header(rows)], home)
        known = self._known[header]
        if last and sum(map(known.__contains__, texts)) < _MOST * len(texts):
            known.update(_recalled(last, header))
        new = {text: row for text, row in zip(texts, rows, strict=True) if text not in known}
        fresh = list(new.values())
        made = zip(tsv_lines(typed_rows(fresh), home), *marks_of(fresh, layout), strict=True)
        known.update(zip(new, made, strict=True))
        own = list(map(known.__getitem__, texts))
        name, stamps = chained([line[1] for line in own], [line[2] for line in own], salt=salt)
        lines = (b"\t".join((line[0], stamp.encode())) for line, stamp in zip(own, stamps, strict=True))
        _write(home / f"{name}.tsv", [header, *lines])
        return name


def _header(rows: Sequence[Row]) -> list[str]:
    """Only a translation may have no rows."""
    return [*(rows[0] if rows else TELLING_COLUMNS), STAMP]


def _recalled(path: Path, header: bytes) -> Iterator[tuple[bytes, Line]]:
    head, *lines = _lines(path)
    for line in filter(_is_plain, lines) if head == header else ():
        text, _, stamp = line.rpartition(b"\t")
        *_, key, _, cells = stamp.decode().split(":")
        yield text, (text, key, cells)


def copy_edition(edition: Path, rows: Sequence[Row], path: Path, changed: Mapping[int, Row]) -> None:
    """Write an edition, whose ``rows`` these are, in any format. The ``changed`` rows keep their stamps."""
    header, *lines = _lines(edition)
    places = changed if path.suffix == edition.suffix else range(len(rows))
    stamps = (lines[at].rpartition(b"\t")[2].decode() for at in places)
    cells = typed_rows([changed.get(at, rows[at]) for at in places], stamps)
    if path.suffix != edition.suffix:
        return write_rows(path, _header(rows), cells)
    for at, line in zip(places, tsv_lines(cells, path), strict=True):
        lines[at] = line
    return _write(path, [header, *lines])


def edition_rows(path: Path, *, like: Sequence[Row] = (), last_by: str = "") -> list[Row]:
    """Return the rows as any reader of sheets would. That is quicker if most are ``like`` some that have been read.

    With ``last_by``, only the last row is returned for each text in that column, if there is such a column.
    """
    header, *lines = _lines(path)
    names = [name.lower() for name in _cells(header)]
    if last_by in names:
        at = names.index(last_by)
        lines = list({line.split(b"\t", at + 1)[at]: line for line in lines}.values())
    if like and list(like[0]) != names:
        cells = map(itemgetter(*names), like) if like[0].keys() >= set(names) else ()
        like = [dict(zip(names, own, strict=True)) for own in cells]
    known = dict(zip(spelt(like), like, strict=True))
    return [dict((_is_plain(line) and known.get(line)) or zip(names, _cells(line), strict=True)) for line in lines]


def _lines(path: Path) -> list[bytes]:
    # Git may have changed the ends of the lines.
    return path.read_bytes().splitlines()


def _write(path: Path, lines: Iterable[bytes]) -> None:
    content = b"\n".join([*lines, b""])
    check_written_size(len(content), path)
    write_bytes(path, content)


def _cells(line: bytes) -> list[str]:
    return list(map(cleaned, next(csv.reader([line.decode()], delimiter="\t"))))


def _is_plain(line: bytes) -> bool:
    """A quotation mark or an apostrophe that opens a cell is not part of its text."""
    return _QUOTE not in line and (_APOSTROPHE not in line or b"\t'" not in b"\t" + line)
