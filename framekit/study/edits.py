"""A person's changes to a sheet, kept cell by cell and laid over every later result.

The edited file is never written to. Where it falls behind, the next version, with the changes in it, appears beside it.
"""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from framekit.files import write_text
from framekit.study.folder import Folder
from framekit.study.letters import check_letters
from framekit.study.steps import Step, collected_notes, digest
from framekit.table import read_table
from framekit.table.sheets import read_records, write_rows
from framekit.text import fold
from framekit.translation import read_translation

Row = dict[str, str]
Rows = dict[str, Row]

_NUMBERS = ("count", "score", "confidence", "answer")


class Kind(NamedTuple):
    #: The reader whose messages name a mistake in the edited file.
    check: Callable[[Path], object]
    required: tuple[str, ...]
    #: What makes a row the same row in another run; nothing for a row that is framekit's own business.
    key: Callable[[Row], tuple[str, ...]]
    #: Columns that only inform. A spreadsheet may respell them.
    derived: tuple[str, ...]
    #: Columns that describe a row's context, so that a change in one row holds for all of that context's.
    of_context: tuple[str, ...] = ()


def _translation_key(row: Row) -> tuple[str, ...]:
    if noun := row.get("source_noun") or row.get("noun"):
        return row.get("source_predicate", ""), noun
    return (row["predicate"],) if row.get("predicate") else ()


def _cell_key(row: Row) -> tuple[str, ...]:
    speaker = row.get("source", "") if row.get("basis") == "speaker" else ""
    return row["language"], row["lexeme"], row["context"], speaker


TRANSLATION = Kind(
    read_translation,
    ("predicate", "noun", "source_predicate", "source_noun"),
    _translation_key,
    ("confidence", "status", "source", "reason", "alternatives", "corrected", "count", "record"),
)
TABLE = Kind(
    read_table,
    ("language", "lexeme", "context", "answer"),
    _cell_key,
    ("count", "score", "phrase", "source", "source_phrase"),
    ("frame", "meaning"),
)


@dataclass
class _Ledger:
    #: For each row or context and each column, the value that framekit gave and the one that replaced it.
    changed: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    added: Rows = field(default_factory=dict)
    deleted: list[str] = field(default_factory=list)
    #: Each edited file as it was last read, under its name and the fingerprint of what framekit wrote there.
    seen: dict[str, Rows] = field(default_factory=dict)

    def note(self, before: Rows, after: Rows, fresh: Rows, kind: Kind) -> None:
        for key in (key for key in before if key not in after):
            if self.added.pop(key, None) is None and key not in self.deleted:
                self.deleted.append(key)
        for key, row in after.items():
            if key in self.deleted and key not in before:
                self.deleted.remove(key)
                self._note_cells(key, fresh.get(key, row), row, kind)
            elif key not in before:
                self.added[key] = row
            else:
                self._note_cells(key, before[key], row, kind)

    def _note_cells(self, key: str, before: Row, after: Row, kind: Kind) -> None:
        for column, value in after.items():
            if column in kind.derived or value == before.get(column, ""):
                continue
            if key in self.added:
                self.added[key] = self.added[key] | {column: value} | ({"basis": ""} if column == "answer" else {})
                if column not in kind.of_context:
                    continue
            cells = self.changed.setdefault(after["context"] if column in kind.of_context else key, {})
            cells[column] = [cells.get(column, [before.get(column, "")])[0], value]
            if cells[column][0] == value:
                del cells[column]

    def is_answered(self, key: str) -> bool:
        """Tell whether a row's answer is a person's. An added row that names its basis, as a copy does, keeps it."""
        added = self.added.get(key, {})
        return "answer" in self.changed.get(key, {}) or ("answer" in added and not added.get("basis"))

    def apply(self, fresh: Rows, kind: Kind) -> Rows:
        rows = {key: row for key, row in fresh.items() if key not in self.deleted}
        contexts = {row.get("context"): {name: row[name] for name in kind.of_context} for row in fresh.values()}
        for key, row in self.added.items():
            own = {column: value for column, value in row.items() if value}
            rows[key] = rows.get(key, {}) | own | contexts.get(row.get("context"), {})
        for key, row in rows.items():
            cells = self.changed.get(key, {}) | self.changed.get(row.get("context", ""), {})
            rows[key] = row | {column: value for column, (_, value) in cells.items()}
        return rows


def with_edits(folder: Folder, step: Step, name: str, kind: Kind) -> Path:
    """Show the step's sheet in the folder as ``name``, and return a private copy that has all edits in it."""
    stem = Path(name).stem
    fresh, own_rows = _read(step.work / f"{stem}.tsv", kind)
    ledger = _gathered(folder, name, kind, fresh)
    merged = ledger.apply(fresh, kind)
    answered = filter(ledger.is_answered, merged)
    final = merged | {key: _signed(merged[key], fresh.get(key, {})) for key in answered}
    current = folder.private / "current" / f"{stem}.tsv"
    _write(current, [*final.values(), *own_rows])

    versions = folder.versions(name)
    if versions and _is_current(folder, versions[-1], Path(name).suffix, kind, merged, final):
        place = versions[-1]
        folder.keep(place)
    else:
        _write(shown := current.with_name(name), [*final.values(), *own_rows])
        place = folder.publish(name, shown)
    step.outputs[name] = place

    if edits := sum(map(len, ledger.changed.values())) + len(ledger.added) + len(ledger.deleted):
        later = f" {place.name} is the current version: go on editing there." * (place.stem != stem)
        step.notes.append(f"Edits kept in {stem}: {edits}.{later}")
    present = {*merged, *(row.get("context") for row in merged.values())}
    if idle := [key for key, cells in ledger.changed.items() if cells and key not in present]:
        listed = "; ".join(" ".join(key.split("\t")[:-1]).strip() or key for key in idle[:5])
        step.notes.append(f"Some edited rows have left {stem}. Their edits will return with them: {listed}.")
    return current


def _gathered(folder: Folder, name: str, kind: Kind, fresh: Rows) -> _Ledger:
    """Add to the ledger what has changed in the sheet's versions since they were last read."""
    path, versions = folder.private / "edits" / f"{Path(name).stem}.json", folder.versions(name)
    # To delete every version is to start afresh.
    ledger = _Ledger(**json.loads(path.read_bytes())) if versions and path.is_file() else _Ledger()
    seen: dict[str, Rows] = {}
    for version in versions:
        original = folder.original(version)
        mark = f"{version.name} {digest(original.read_bytes()) if original else ''}"
        edited = folder.is_edited(version)
        if edited:
            with collected_notes():
                kind.check(version)
        elif mark not in ledger.seen:
            continue
        after = _read(version, kind)[0]
        # A file that framekit did not write was saved from one in another format, or has lost its original.
        siblings = (folder.original(one) for one in versions if one.stem == version.stem)
        original = original or next(filter(None, siblings), None)
        if edited and original:
            check_letters(version, original)
        unread = _read(original, kind)[0] if original else fresh if version.stem == versions[-1].stem else after
        ledger.note(ledger.seen.get(mark, unread), after, fresh, kind)
        seen |= {mark: after} if edited else {}
    ledger.seen = seen
    write_text(path, json.dumps(asdict(ledger), ensure_ascii=False))
    return ledger


def _is_current(folder: Folder, path: Path, suffix: str, kind: Kind, merged: Rows, final: Rows) -> bool:
    shown = _read(path, kind)[0]
    edited = folder.is_edited(path)
    # An edited file is not superseded for the sake of a column that it has lost, or that only informs.
    columns = {column for row in (shown if edited else final).values() for column in row}
    columns -= set(kind.derived if edited else ())

    def cells(rows: Rows) -> dict[str, Row]:
        return {key: {column: row.get(column, "") for column in columns} for key, row in rows.items()}

    if edited:
        return cells(shown) in (cells(merged), cells(final))
    return path.suffix == suffix and list(cells(shown).items()) == list(cells(final).items())


def _signed(row: Row, fresh: Row) -> Row:
    """Make an answer that a person gave their statement, which outranks any corpus."""
    if row.get("basis") == "speaker":
        return row
    stale = {"comment": ""} if row.get("comment") == fresh.get("comment") else {}
    return row | stale | {"basis": "stated", "source": "an edit"}


def _read(path: Path, kind: Kind) -> tuple[Rows, list[Row]]:
    """Return the rows by their keys, and those that have none."""
    rows: Rows = {}
    others, times = [], Counter[str]()
    for record in read_records(path, kind.required):
        if key := "\t".join(map(fold, kind.key(record))):
            times[key] += 1
            # A data frame writes 1.0 for 1 in a column that has gaps.
            whole = {column: record[column].removesuffix(".0") for column in ("cluster", "answer") if column in record}
            rows[f"{key}\t{times[key]}"] = record | whole
        else:
            others.append(dict(record))
    return rows, others


def _write(path: Path, rows: list[Row]) -> None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    write_rows(path, columns, ([_typed(column, row.get(column, "")) for column in columns] for row in rows))


def _typed(column: str, text: str) -> object:
    is_number = column in _NUMBERS and text.removeprefix("-").replace(".", "", 1).isdecimal()
    return float(text) if is_number else text or None
