"""Finding the edits in a saved sheet that are not yet among the decisions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, cast

from framekit.core.context import Context
from framekit.core.evidence import BASES, FROM_PEOPLE
from framekit.decisions.actions import Actions
from framekit.decisions.edits import Edit, Saved, shown_context
from framekit.decisions.frames import frame_id, framed
from framekit.decisions.layouts import Kind
from framekit.decisions.log import Decision, Decisions
from framekit.table.sheets import Record
from framekit.table.stamps import STAMP, Row, cell_mark, compare, mark, stamp_of
from framekit.text import name_key

_GONE = "-"


class Gathered(NamedTuple):
    decisions: list[Decision]
    edition: str
    seen: dict[str, str]
    #: How many edits were found in this edition before, are not in it now, and stand all the same.
    missing: int
    #: How many rows are absent, and were not taken for deleted.
    unplaced: int


def gather(
    rows: Sequence[Record],
    written: Sequence[Row],
    kind: Kind,
    decisions: Decisions,
    *,
    by: str,
    language: str,
    shown: Iterable[Context],
    same_file: bool = False,
    whole: bool = True,
    certain: bool = True,
) -> Gathered:
    """Compare a sheet with its stamps. ``written`` is what it was made from, and ``shown`` the study's contexts.

    An edit that has gone is taken back in the ``same_file`` as last time, or in one that has others of its edits. Rows
    count as deleted only from a sheet that was saved ``whole``. Unless ``written`` is ``certain``, rows with no stamp
    count only where they agree with it.
    """
    found = compare(rows, kind.layout, written)
    before = {stamp.row: row for row in written if (stamp := stamp_of(row))}
    earlier = [change for change in decisions.history if change.edition == found.edition]
    own = {key: value for change in earlier if change.by == by for key, value in change.seen.items()}
    seen = {key: value for change in earlier for key, value in change.seen.items()} | own
    marks: dict[str, str] = {}
    places = []
    for row, was, changed in found.rows:
        if not (certain or stamp_of(row) or _agrees(row, before.get(was))):
            continue
        place = was or mark(kind.layout.key(row))
        for name in changed:
            marks[place + mark(name, 3)] = cell_mark(name, row[name])[3:] or _GONE
        places.append((cast(Record, row), was, place))
    ends = {one for first, last, _ in found.gaps.runs for one in (first, last)}
    gone = (found.gaps.among(before) if certain else ends & before.keys()) if whole else set()
    unplaced = sum(size for _, _, size in found.gaps.runs) - len(gone)
    gone -= {one.was for one in found.rows}
    marks |= dict.fromkeys(sorted(gone), _GONE)
    new = {key: value for key, value in marks.items() if seen.get(key) != value}
    missing = {key for key in own if own[key]} - marks.keys()
    # A file that has new edits and none of the old ones is another copy under the same name.
    same_window = any(map(stamp_of, rows)) and own.items() & marks.items()
    if same_window or (same_file and (not new or own.keys() & marks.keys())):
        new, missing = new | dict.fromkeys(sorted(missing), ""), set()
    touched = {key[:8] for key in new}
    edits = []
    for row, was, place in places:
        old = before.get(was) or (row if was == mark(kind.layout.key(row)) else {})
        if place not in touched:
            edits.append(Edit(row, old, ()))
        elif new.get(place) == "":
            edits.append(Edit(row, {}, [name for name in kind.layout.editable(row) if row[name]]))
        else:
            changed = tuple(name for name in kind.layout.editable(row) if place + mark(name, 3) in new)
            edits.append(Edit(row, old, changed, [name for name in changed if not new[place + mark(name, 3)]]))
    deleted = [before[key] for key in sorted(gone) if key in new]
    saved = Saved(edits, deleted, language)
    made = list(kind.understand(saved, _actions(decisions, shown, written, kind))) if new else []
    return Gathered(made, found.edition, new, len(missing), unplaced)


def nearest(rows: Sequence[Row], editions: Sequence[Sequence[Row]]) -> Sequence[Row]:
    """Return the edition that a sheet without stamps differs least from; the last of equals."""

    def cells(sheet: Sequence[Row]) -> Counter[tuple[str, ...]]:
        return Counter(tuple(cell_mark(name, row.get(name, "")) for name in columns) for row in sheet)

    columns = [name for name in rows[0] if name != STAMP and any(name in sheet[0] for sheet in editions if sheet)]
    own = cells(rows)
    return min(reversed(editions), key=lambda sheet: ((other := cells(sheet)) - own).total() + (own - other).total())


def contexts_in(rows: Iterable[Row], kind: Kind) -> list[Context]:
    return [shown_context(name, row) for name, row in {kind.context(row): row for row in rows}.items() if name]


def _actions(decisions: Decisions, shown: Iterable[Context], written: Sequence[Row], kind: Kind) -> Actions:
    act = Actions(decisions, framed(shown, decisions))
    # A frame also answers to the name that this sheet showed, and to its name before it was glossed.
    unnamed = {name_key(one): one for one in act.frames.values() if "name" not in decisions.of("frame", one)}
    act.frames = unnamed | {name_key(one.frame): frame_id(one) for one in contexts_in(written, kind)} | act.frames
    return act


def _agrees(row: Row, written: Row | None) -> bool:
    if written is None:
        return row.get("basis", "") not in set(BASES) - set(FROM_PEOPLE) and not row.get("confidence")
    signs: Mapping[str, str] = {name: row[name] for name in ("count", "basis", "reason") if name in row}
    return all(cell_mark(name, text) == cell_mark(name, written.get(name, "")) for name, text in signs.items())
