"""Rows that carry a stamp of what framekit wrote in them, so that a sheet alone shows what a person changed.

A stamp reads ``s1:EDITION:RANK/TOTAL:BEFORE:ROW:AFTER:CELLS``. ``ROW`` is a fingerprint of the row's key, and ``CELLS``
has one for each cell. The rows are ranked by ``ROW``, and each names its neighbours, so deleted rows leave a gap.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import filterfalse, product, repeat
from typing import Any, NamedTuple

from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.table._formulas import NAME_ERRORS
from framekit.table.marks import read_mark
from framekit.table.sheets import write_rows
from framekit.text import tidy

STAMP = "stamp"
FORMAT_VERSION = 1
_STAMP = re.compile(r"s(\d+):(\w+):(\d+)/(\d+):(\w*):(\w+):(\w*):(\w*)")
_CONTROL = re.compile("[\x00-\x1f\ufffe\uffff]")
_WHOLE, _NUMBER = re.compile(r"(-?\d+)[.,]0+"), re.compile(r"-?\d+(\.\d+)?")
_NUMBERS = ("answer", "count", "score", "confidence", "centrality", "stability", "membership")
_COLUMN, _CELL = 3, 8
# Base 32, two letters at a time. The standard library's is four times as slow.
_PAIRS = list(map("".join, product("abcdefghijklmnopqrstuvwxyz234567", repeat=2)))

Row = Mapping[str, str]


class Layout(NamedTuple):
    """What makes a row the same row, which columns only inform, and which parts of its key may be respelt."""

    key: Callable[[Row], str]
    informing: Collection[str]
    names: Sequence[str] = ()

    def editable(self, columns: Iterable[str]) -> list[str]:
        return [column for column in columns if column != STAMP and column not in self.informing]


class Stamp(NamedTuple):
    edition: str
    rank: int
    total: int
    before: str
    row: str
    after: str
    cells: str


class Edited(NamedTuple):
    """A row, the id that it was written under (none if a person added it), and the columns that they changed."""

    row: Row
    was: str
    changed: tuple[str, ...]


@dataclass(frozen=True)
class Gaps:
    """The runs of rows that were deleted from a sheet: the first id, the last, and the number of rows."""

    runs: tuple[tuple[str, str, int], ...] = ()

    def among(self, ids: Iterable[str]) -> set[str]:
        """Return those of ``ids`` that were deleted. Where newer rows crowd a gap, only its ends are certain."""
        ordered, found = sorted(ids := set(ids)), set[str]()
        for first, last, size in self.runs:
            inside = set(ordered[bisect_right(ordered, first) : bisect_left(ordered, last)])
            ends = {first, last} - {"", "~"}
            found |= (ends & ids) | (inside if len(inside) <= size - len(ends) else set())
        return found


class Comparison(NamedTuple):
    edition: str
    rows: list[Edited]
    gaps: Gaps


@lru_cache(maxsize=100_000)
def mark(text: str, length: int = 8) -> str:
    """Return a short fingerprint."""
    bits = int.from_bytes(blake2b(text.encode(), digest_size=5).digest())
    return f"{_PAIRS[bits >> 30]}{_PAIRS[bits >> 20 & 1023]}{_PAIRS[bits >> 10 & 1023]}{_PAIRS[bits & 1023]}"[:length]


def as_text(row: Mapping[str, object]) -> dict[str, str]:
    return {column: "" if value is None else str(value) for column, value in row.items()}


def stamped(rows: Sequence[Row], layout: Layout) -> list[dict[str, str]]:
    """Return the rows with their stamps."""
    _, stamps = chained(*marks_of(rows, layout))
    return [{**row, STAMP: stamp} for row, stamp in zip(rows, stamps, strict=True)]


def marks_of(rows: Sequence[Row], layout: Layout) -> tuple[list[str], list[str]]:
    """Return the fingerprints of the rows' keys, and those of their cells."""
    columns = _columns(rows)
    marks = (_marks(name, columns[name]) for name in layout.editable(columns))
    return [mark(layout.key(row)) for row in rows], list(map("".join, zip(repeat("", len(rows)), *marks, strict=True)))


def chained(ids: list[str], cells: list[str], *, salt: object = "") -> tuple[str, list[str]]:
    """Return the edition and the stamps of rows with these fingerprints. Another ``salt`` makes another edition."""
    total = len(ids)
    edition = mark.__wrapped__("\t".join([str(salt), *ids, *cells]))
    order = sorted(range(total), key=ids.__getitem__)
    chain, stamps = ["", *map(ids.__getitem__, order), ""], [""] * total
    start, of_all = f"s{FORMAT_VERSION}:{edition}:", f"/{total}:"
    for rank, at in enumerate(order):
        stamps[at] = f"{start}{rank}{of_all}{chain[rank]}:{chain[rank + 1]}:{chain[rank + 2]}:{cells[at]}"
    return edition, stamps


def _columns(rows: Sequence[Row]) -> dict[str, Sequence[str]]:
    """Return the cells of the columns that the first row has."""
    names = list(rows[0]) if rows else []
    cells = (row.values() if list(row) == names else [row.get(name, "") for name in names] for row in rows)
    return dict(zip(names, zip(*cells, strict=True), strict=True))


def _marks(name: str, texts: Sequence[str]) -> Iterator[str]:
    return map({text: cell_mark(name, text) for text in set(texts)}.__getitem__, texts)


def write_stamped(path: StrPath, rows: Sequence[Row], columns: Sequence[str] = ()) -> None:
    """Write rows of text that have the same columns. ``columns`` is the header of a sheet that has no rows."""
    write_rows(path, list(rows[0]) if rows else columns, typed_rows(rows))


def typed_rows(rows: Sequence[Row], *more: Iterable[str]) -> Iterator[Sequence[object]]:
    """Yield each row's cells with its numbers as numbers, and after them its cells in some ``more`` columns."""
    numbers = [at for at, name in enumerate(rows[0] if rows else ()) if name in _NUMBERS]
    for row, *others in zip(rows, *more, strict=True):
        cells: list[Any] = [*row.values(), *others]
        for at in numbers:
            cells[at] = _number(cells[at])
        yield cells


@lru_cache(maxsize=10_000)
def _number(text: str) -> object:
    return float(text) if _NUMBER.fullmatch(text) else text


def stamp_of(row: Row) -> Stamp | None:
    version, stamp = _parsed(row.get(STAMP, ""))
    if version > FORMAT_VERSION:
        path = getattr(row, "path", None)
        raise FramekitError("This file was written by a newer framekit. Upgrade framekit.", path=path)
    return stamp


@lru_cache(maxsize=100_000)
def _parsed(text: str) -> tuple[int, Stamp | None]:
    if not (found := _STAMP.fullmatch(text.lower())):
        return 0, None
    version, edition, rank, total, before, row, after, cells = found.groups()
    return int(version), Stamp(edition, int(rank), int(total), before, row, after, cells)


def edition_of(rows: Iterable[Row]) -> str:
    """Return the edition that most rows are from; nothing if the stamps were deleted."""
    return _commonest_edition(map(stamp_of, rows))


def _commonest_edition(stamps: Iterable[Stamp | None]) -> str:
    editions = Counter([stamp.edition for stamp in stamps if stamp])
    return max(editions, key=editions.__getitem__, default="")


def compare(rows: Sequence[Row], layout: Layout, written: Sequence[Row] = ()) -> Comparison:
    """Tell what was changed in a sheet. A row with no stamp borrows that of its like among the ``written`` rows."""
    own, lent = list(map(stamp_of, rows)), [(stamp, row) for row in written if (stamp := stamp_of(row))]
    edition, known = _commonest_edition(own) or edition_of(written), {stamp.row for stamp, _ in lent}
    found: dict[int, tuple[Stamp, tuple[str, ...]]] = {}
    taken: set[Stamp] = set()

    def match(offers: Callable[[int], Iterable[Stamp | None]]) -> None:
        left = filterfalse(found.__contains__, range(len(rows)))
        pairs = [(_changed(rows[at], one, layout), at, one) for at in left for one in offers(at) if one]
        # Of a row and its copy, the one with fewer changes is the original.
        for changed, at, stamp in sorted(pairs, key=lambda pair: len(pair[0])):
            if at not in found and stamp not in taken:
                found[at] = stamp, changed
                taken.add(stamp)

    untouched, ids = dict(lent), {}
    for at, (stamp, row) in enumerate(zip(own, rows, strict=True)):
        if stamp and stamp not in taken and untouched.get(stamp) == row:
            found[at] = stamp, ()
            taken.add(stamp)
        else:
            ids[at] = mark(layout.key(row))
    match(lambda at: [stamp for stamp in [own[at]] if stamp and stamp.row == ids[at]])
    if len(found) < len(rows):
        # A sort that left out the last column parts the stamps from their rows.
        strays = _grouped((stamp.row, stamp) for stamp in own if stamp and stamp not in taken)
        match(lambda at: strays[ids[at]])
        match(lambda at: [own[at]])
        present = {stamp.row for stamp in taken}
        lent = [(stamp, row) for stamp, row in lent if stamp.row not in present]
        spare = _grouped((stamp.row, stamp) for stamp, _ in lent)
        match(lambda at: spare[ids[at]])
        for name in layout.names:
            alike = _grouped((_without(row, name, rows[0], layout), stamp) for stamp, row in lent if stamp not in taken)
            match(lambda at: alike[_without(rows[at], name, rows[0], layout)][:9] * (not own[at]))  # noqa: B023
    edited = []
    for at, row in enumerate(rows):
        stamp, changed = found.get(at, (None, ()))
        # A row that was pasted back from an older edition is an added one.
        if stamp and (stamp.edition == edition or stamp.row in known or not written):
            edited.append(Edited(row, stamp.row, changed))
        elif stamp or not (twin := own[at]) or twin.row != mark(layout.key(row)) or _changed(row, twin, layout):
            edited.append(Edited(row, "", tuple(name for name in layout.editable(row) if row[name])))
    return Comparison(edition, edited, _gaps(sorted(stamp for stamp in taken if stamp.edition == edition)))


@lru_cache(maxsize=100_000)
def cell_mark(column: str, text: str) -> str:
    """Return a cell's fingerprint, the same however a spreadsheet respells it. An empty cell has none."""
    text = tidy(text if text.isprintable() else _CONTROL.sub(" ", text))
    text = whole[1] if text[-1:] == "0" and (whole := _WHOLE.fullmatch(text)) else text
    if column in ("answer", "use") and (said := read_mark(text)) and not said.comment:
        text = str(said.answer)
    return mark(column, _COLUMN) + mark.__wrapped__(text, _CELL - _COLUMN) if text else ""


def _changed(row: Row, stamp: Stamp, layout: Layout) -> tuple[str, ...]:
    was = {stamp.cells[at : at + _CELL] for at in range(0, len(stamp.cells), _CELL)}
    filled = {cell[:_COLUMN] for cell in was}
    return tuple(
        name
        for name in layout.editable(row)
        if row[name] not in NAME_ERRORS
        if (now not in was if (now := cell_mark(name, row[name])) else mark(name, _COLUMN) in filled)
    )


def _without(row: Row, name: str, model: Row, layout: Layout) -> str:
    """Return a row's key but for one name, with what shows that it is no new row: its informing cells."""
    informing = (row.get(column, "") for column in ("count", "basis", "reason") if column in model)
    return "\t".join([layout.key({**row, name: ""}), *(cell_mark("", text) for text in informing)])


def _grouped(pairs: Iterable[tuple[str, Stamp]]) -> dict[str, list[Stamp]]:
    groups = defaultdict(list)
    for key, stamp in pairs:
        groups[key].append(stamp)
    return groups


def _gaps(stamps: Sequence[Stamp]) -> Gaps:
    if not stamps:
        return Gaps()
    lows = [(-1, ""), *((stamp.rank, stamp.after) for stamp in stamps)]
    highs = [*((stamp.rank, stamp.before) for stamp in stamps), (stamps[0].total, "~")]
    runs = ((first, last, high - low - 1) for (low, first), (high, last) in zip(lows, highs, strict=True))
    return Gaps(tuple(run for run in runs if run[2] > 0))
