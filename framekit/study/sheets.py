"""A study's editable sheets: their edits are gathered into decisions, and then they are written anew."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path

from framekit.core.context import Context
from framekit.decisions.frames import draft_of, kept_draft
from framekit.decisions.gathering import contexts_in, gather, nearest
from framekit.decisions.layouts import KINDS, TABLE, Kind
from framekit.decisions.log import FILE, FRAMEKIT, DecisionLog, Decisions
from framekit.errors import FramekitError
from framekit.files import remove, write_text
from framekit.questionnaire import read_questionnaire
from framekit.study.editions import Press, copy_edition, edition_rows, spelt
from framekit.study.folder import Folder, digest
from framekit.table.letters import check_letters
from framekit.table.sheets import FORMATS, Record
from framekit.table.stamps import Row, compare, edition_of, stamp_of

# So many editions of a sheet are kept, to compare one with that has lost its stamps.
_EDITIONS = 8
_KEPT = f"are kept in {FILE}."


class Sheet:
    """One sheet, named by its ``stem``, with the editions that the hidden folder keeps of it."""

    def __init__(self, folder: Folder, stem: str, suffix: str) -> None:
        self.folder, self.stem, self.place = folder, stem, folder.path / f"{stem}.{suffix}"
        first, _, self.language = stem.partition("-")
        self.kind: Kind = KINDS[first]
        self._rows: dict[Path, list[Row]] = {}
        self.home = folder.private / "editions" / stem
        listed = self.home / "list.json"
        #: The fingerprint of each edition's rows, and its name in the stamps, from the oldest.
        self.editions: dict[str, str] = json.loads(listed.read_bytes()) if listed.is_file() else {}

    def edition(self, name: str = "") -> Path | None:
        """Return the file of an edition, by default the last."""
        path = self.home / f"{name or next(reversed(self.editions.values()), '')}.tsv"
        return path if path.is_file() else None

    def rows(self, name: str = "", *, like: Sequence[Row] = ()) -> list[Row]:
        """Return an edition's rows. That is quicker if most are ``like`` some that have been read."""
        if (path := self.edition(name)) and path not in self._rows:
            self._rows[path] = edition_rows(path, like=like)
        return self._rows[path] if path else []

    def contexts(self) -> list[Context]:
        """Return the contexts as the last edition shows them."""
        if not (path := self.edition()):
            return []
        return contexts_in(edition_rows(path, last_by="context" * (self.kind is TABLE)), self.kind)

    def is_own(self, path: Path) -> bool:
        return path in self.folder.versions(self.place.name)

    def is_named(self, path: Path) -> bool:
        """Tell whether a file is called after this sheet, as ``table (1).csv`` and ``table2.xlsx`` are."""
        return bool(re.fullmatch(rf"(.* )?{re.escape(self.stem)}([\W\d_].*)?", path.stem, re.IGNORECASE))

    def is_copy(self, path: Path) -> bool:
        """Tell whether a file bears this sheet's stamps, whatever it is called."""
        try:
            return edition_of(self.kind.read(path)) in self.editions.values()
        except FramekitError:
            return False

    def keep(self, rows: Sequence[Row], salt: object, press: Press) -> Path:
        """Stamp the rows as the last edition, and return its file in the study's format."""
        texts, listed, last = spelt(rows), list(self.editions), self.edition()
        content = digest(b"\n".join([f"{salt}{list(rows[0]) if rows else ''}".encode(), *texts]))
        if not ((name := self.editions.pop(content, "")) and self.edition(name)):
            name = press.write(self.home, rows, texts, self.kind.layout, salt=content, last=last)
        if not (copy := self.home / f"{name}{self.place.suffix}").is_file():
            copy_edition(copy.with_suffix(".tsv"), rows, copy, {})
        self.editions = dict([*self.editions.items(), (content, name)][-_EDITIONS:])
        if list(self.editions) != listed:
            write_text(self.home / "list.json", json.dumps(self.editions))
        for path in self.home.glob("*.*"):
            if path.stem not in ("list", *self.editions.values()):
                remove(path)
        return copy


class Sheets:
    def __init__(self, folder: Folder, stems: Sequence[str], suffix: str) -> None:
        self.folder, self.log = folder, DecisionLog(folder.path)
        self.all = {stem: Sheet(folder, stem, suffix) for stem in stems}
        self.notes: dict[str, list[str]] = defaultdict(list)
        #: The fingerprint of each edited file as it was read. One that was saved since is not replaced.
        self.read: dict[Path, str] = {}
        self._press = Press()
        self._lost = {stem for stem, sheet in self.all.items() if not sheet.edition()}

    @property
    def are_settled(self) -> bool:
        """Whether there is no note that the next run would repeat, or that asks for one."""
        return all(note.endswith(_KEPT) for notes in self.notes.values() for note in notes)

    def need_editions(self) -> bool:
        """Tell whether an edited sheet has nothing to be compared with, as when the hidden folder was lost."""
        return bool(self._edited([self.all[stem] for stem in self._lost]))

    def _edited(self, sheets: Collection[Sheet]) -> list[tuple[Sheet, Path]]:
        """Return the edited files of some sheets, each one's oldest first."""
        files = [one for one in self.folder.path.glob("[!.~]*") if one.suffix.lower() in FORMATS]
        unnamed = [path for path in files if not any(sheet.is_named(path) for sheet in self.all.values())]
        is_edited = cache(self.folder.is_edited)
        found = []
        for sheet in sheets:
            named = [path for path in files if sheet.is_named(path) and is_edited(path)]
            copies = [path for path in unnamed if sheet.editions and is_edited(path) and sheet.is_copy(path)]
            found += [
                (sheet, path) for path in sorted(named + copies, key=lambda one: (one.stat().st_mtime_ns, one.name))
            ]
        return found

    def gather(self) -> None:
        # A mistake in any file stops the run before anything is recorded.
        for sheet, path, rows, written in list(self._saved()):
            self._gather(sheet, path, rows, written)
        for sheet in self.all.values():
            self.keep_draft(sheet, sheet.edition())

    def keep_draft(self, sheet: Sheet, path: Path | None, *, anyway: bool = False) -> bool:
        """Once a person has decided on contexts or frames, go on with the draft that they saw."""
        if not (path and sheet.stem.startswith("questionnaire")):
            return False
        now = self.log.read()
        if keep := not now.of("draft", sheet.language) and bool(anyway or now.about("context") or now.about("frame")):
            self.log.record([kept_draft(sheet.language, draft_of(read_questionnaire(path)))], by=FRAMEKIT)
        return keep

    def shown(self) -> list[Context]:
        contexts = (one.contexts() for stem, one in self.all.items() if stem.startswith(("q", "ta")))
        return list({context.id: context for own in contexts for context in own}.values())

    def show(self, stem: str, rows: Sequence[Row], decisions: Decisions, *, publish: bool = True) -> Path:
        """Write a sheet as it now stands, and return framekit's own copy."""
        sheet = self.all[stem]
        made = [change.number for change in decisions.history if stem in change.by.lower()]
        copy, place = sheet.keep(rows, made, self._press), sheet.place
        if publish and self.folder.is_edited(place) and self.read.get(place) != digest(place.read_bytes()):
            self.notes[stem].append(f"{place.name} was saved during the run, and is left as it is. Run again.")
        elif publish:
            self.folder.replace(place, copy.read_bytes())
        return copy

    def _saved(self) -> Iterator[tuple[Sheet, Path, list[Record], Sequence[Row]]]:
        for sheet, path in self._edited(self.all.values()):
            self.read[path] = digest(path.read_bytes())
            try:
                rows = sheet.kind.read(path)
            except FramekitError:
                if sheet.is_own(path):
                    raise
                continue
            if edition := edition_of(rows):
                written: Sequence[Row] = sheet.rows(edition, like=rows) or sheet.rows(like=rows)
            elif sheet.is_own(path) and rows:
                written = nearest(rows, [sheet.rows(name) for name in sheet.editions.values()] or [[]])
            else:
                self.notes[sheet.stem].append(f"{path.name} has no stamps, so it is not read.")
                continue
            check_letters(rows, written)
            yield sheet, path, rows, written

    def _gather(self, sheet: Sheet, path: Path, rows: list[Record], written: Sequence[Row]) -> None:
        edition, notes, before = edition_of(rows), self.notes[sheet.stem], self.log.read()
        certain = bool(sheet.edition(edition)) and (bool(edition) or sheet.stem not in self._lost)
        if not certain and sheet.stem.startswith("questionnaire"):
            found = compare(rows, sheet.kind.layout)
            # With nothing to compare it with, an edited draft is taken as it stands.
            if (found.gaps.runs or any(one.changed for one in found.rows)) and self.keep_draft(
                sheet, path, anyway=True
            ):
                return self.folder.put_away(path)
        last = sheet.edition(edition) and sheet.home / f"{edition}{path.suffix}"
        stood = last and last.is_file() and self.folder.mark(path) == digest(last.read_bytes())
        result = gather(
            rows,
            written,
            sheet.kind,
            before,
            by=path.name,
            language=sheet.language,
            shown=self.shown(),
            same_file=bool(edition) and (path != sheet.place or bool(stood)),
            whole=sheet.is_own(path) and (certain or bool(edition) or sheet.stem.startswith("questionnaire")),
            certain=certain or sheet.stem.startswith("questionnaire"),
        )
        if result.decisions:
            stamp = next(filter(None, map(stamp_of, written)), None)
            self.keep_draft(sheet, stamp and sheet.edition(stamp.edition), anyway=True)
            self.log.record(result.decisions, by=path.name, edition=result.edition, seen=result.seen)
            notes.append(f"The edits in {path.name} {_KEPT}")
        if replaced := [
            f"{' '.join(key)}: {name} was {old!r}, and is {value!r}"
            for about, key, fields in result.decisions
            for name, value in fields.items()
            if (old := before.of(about, *key).get(name, value)) != value and name != "use"
        ]:
            notes.append(f"{path.name} overrules earlier edits: {'; '.join(dict.fromkeys(replaced[:10]))}.")
        if result.missing:
            notes.append(
                f"{path.name} lacks earlier edits ({result.missing}), which stand. To change them back, close it and "
                "open it anew."
            )
        if result.unplaced:
            notes.append(
                f"{path.name} lacks rows ({result.unplaced}). If you deleted them, do so again in {sheet.place.name}."
            )
        if not (edition or certain):
            notes.append(f"{path.name} has no stamps and nothing to be compared with. Check that your edits are there.")
        if not edition and path != sheet.place:
            self.folder.put_away(path)
        return None
