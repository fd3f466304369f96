"""What the last run started from and left behind, so that a run with nothing to do need open nothing."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from framekit.files import SHEET_FORMATS, no_device, reading_as, stated_encoding, write_text
from framekit.files.places import DECISIONS
from framekit.study.folder import ANSWERS, FORMS, Folder, digest
from framekit.study.plan import Study

_MANIFEST = "manifest.json"


class Told(NamedTuple):
    """What the command says of a run: its summary, a sentence on the table's cells, and the notes."""

    summary: dict[str, Any]
    cells: str
    notes: Sequence[str]


class Seal:
    """A file is noted before the run reads it, so one that is saved meanwhile breaks the seal."""

    def __init__(self, study: Study, folder: Folder) -> None:
        self._study, self._folder, self._path = study, folder, folder.private / "seal.json"
        self._inputs, self._files = "", dict[str, str]()

    def intact(self) -> Told | None:
        """Return what the last run told, if nothing has changed since."""
        with suppress(OSError, ValueError, TypeError):
            inputs, files, told = json.loads(self._path.read_bytes())
            self._folder.recognise()
            # After an edit, the file that was saved last nearly always tells so.
            last = max(self._near(), key=lambda one: one.stat().st_mtime_ns)
            if files.get(self._folder.name(last)) != digest(last.read_bytes()):
                return None
            with reading_as(self._study.encoding or stated_encoding()):
                self.note_files()
            if (inputs, files) == (self._inputs, self._files):
                return Told(*told)
        return None

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)

    def note_files(self) -> None:
        folder = self._folder
        marks = [version("framekit"), stated_encoding(), Path.cwd(), folder.path, self._study, *self._input_marks()]
        self._inputs = digest(repr(marks))
        self._files = {folder.name(one): digest(one.read_bytes()) for one in self._near()}
        self.note_decisions()

    def note_decisions(self) -> None:
        path = self._folder.path / DECISIONS
        self._files[DECISIONS] = digest(path.read_bytes()) if path.is_file() else ""

    def put(self, told: Told) -> None:
        files = {
            name: mark for name, mark in self._files.items() if name == DECISIONS or (self._folder.path / name).exists()
        }
        write_text(self._path, json.dumps([self._inputs, files | self._folder.published(), told]))

    def _near(self) -> list[Path]:
        folder = self._folder
        near = (*folder.path.glob("[!.~]*"), *folder.path.glob(f"{FORMS}/[!.~]*"))
        return [one for one in near if (one.suffix.lower() in SHEET_FORMATS or folder.mark(one)) and one.is_file()]

    def _input_marks(self) -> Iterator[object]:
        study, home, mark = self._study, self._folder.path, self._folder.fingerprint
        given = [*study.dictionaries, *study.answers, *study.published]
        yield mark(home / ANSWERS), study.chat and mark(study.chat["folder"])
        for one in study.languages:
            given += [*one.corpus, *one.dictionaries, *one.counts, *one.answers, *sum(one.parallel, ())]
            given += filter(None, [one.questionnaire])
            yield mark((one.model.path() if one.model else home / "models" / no_device(one.code)) / _MANIFEST)
            if one.corpus:
                from framekit.corpus.languages.table import learned_table

                yield learned_table(one.code)
        yield from (mark(one.path()) for one in given)
