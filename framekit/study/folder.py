"""A study's folder, and which of its files are as framekit wrote them."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from framekit.errors import FramekitError
from framekit.files import SHEET_FORMATS, inside, move, write_bytes, write_text
from framekit.files.places import BACKUPS, PRIVATE

RECORD, ANSWERS, FORMS = "record.json", "answers", "forms"
# Reading more than this on every run would be felt, so larger inputs are known by their sizes and dates.
_MOST_BYTES_READ = 20_000_000


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self.private = path, path / PRIVATE
        self._published: set[Path] = set()
        #: Of an input. A run takes it once, before it reads the input.
        self.fingerprint = cache(fingerprint)
        #: The fingerprints of what framekit wrote under each name: two, while a file is being replaced.
        self._written: dict[str, list[str]] = {}

    @contextmanager
    def locked(self, *, unasked: bool = False) -> Iterator[None]:
        """Keep other runs out. An ``unasked`` run, as the workbench's are, waits for its turn and is waited for."""
        if self.path.is_file():
            raise FramekitError("A study's results are a folder, and this is a file. Rename one.", path=self.path)
        self.private.mkdir(parents=True, exist_ok=True)
        with ExitStack() as held:
            turn = held.enter_context(FileLock(self.private / "turn"))
            try:
                held.enter_context(FileLock(self.private / "lock", blocking=unasked))
            except Timeout as error:
                busy = "Another run is working in this folder. Wait for it to end."
                raise FramekitError(busy, path=self.path) from error
            if not unasked:
                turn.release()
            self.recognise()
            yield

    def recognise(self) -> None:
        """Without the hidden list, the record tells the unedited files. Without either, all count as a person's."""
        with suppress(OSError, ValueError):
            self._written = json.loads((self.private / "written.json").read_bytes())
            return
        with suppress(OSError, ValueError, KeyError, TypeError):
            record = (self.path / RECORD).read_bytes()
            files = (step["files"].items() for step in json.loads(record)["steps"])
            named = {name: [mark] for own in files for name, mark in own if ".." not in Path(name).parts}
            self._written = {name: marks for name, marks in named.items() if not Path(name).anchor}
            self._written[RECORD] = [digest(record)]

    def mark(self, path: Path) -> str:
        """Return the fingerprint of what framekit last wrote to a path."""
        return self._written.get(self.name(path), [""])[-1]

    def name(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()

    def is_edited(self, path: Path) -> bool:
        return path.is_file() and digest(path.read_bytes()) not in self._written.get(self.name(path), ())

    def versions(self, name: str) -> list[Path]:
        """Return ``NAME.EXT``, ``NAME.2.EXT`` and so on, in order. A sheet counts in any format that it is saved in."""
        path = self.path / name
        suffixes = SHEET_FORMATS if path.suffix in SHEET_FORMATS else (path.suffix,)
        pattern = re.compile(rf"{re.escape(path.stem)}(\.\d+)?({'|'.join(map(re.escape, suffixes))})")
        found = [one for one in path.parent.glob("*") if pattern.fullmatch(one.stem + one.suffix.lower())]
        return sorted(found, key=lambda one: (len(one.stem), one.name))

    def publish(self, name: str, source: Path) -> Path:
        """Copy a result into the folder, and return its place: ``name``, or the next version beside an edited one."""
        path, content = self.path / name, source.read_bytes()
        places = (path.with_stem(f"{path.stem}.{number}") if number > 1 else path for number in count(1))
        self.replace(place := next(one for one in places if _has(one, content) or not self.is_edited(one)), content)
        return place

    def replace(self, path: Path, content: bytes) -> bool:
        """Write a file, and tell whether that was possible. One that was edited goes to the backups first."""
        self.keep(path)
        name, mark = self.name(path), digest(content)
        if not _has(path, content):
            edited = self.is_edited(path)
            self._note(name, [mark, *self._written.get(name, ())[-1:]])
            try:
                write_bytes(path, content, private=not edited)
            except FramekitError:
                write_bytes(path, content)  # it is held open, so the result gets another name
            if not _has(path, content):
                return False
        self._note(name, [mark])
        return True

    def keep(self, path: Path) -> None:
        """Count a file among this run's results."""
        self._published.add(path)

    def published(self) -> dict[str, str]:
        """Return the fingerprints of this run's results, by name."""
        return {self.name(path): self.mark(path) for path in self._published}

    def put_away(self, path: Path) -> None:
        """Move a sheet whose edits have become decisions to the backups."""
        places = (self.path / BACKUPS / f"{path.stem}.{number}{path.suffix}" for number in count(1))
        (self.path / BACKUPS).mkdir(exist_ok=True)
        try:
            move(path, next(one for one in places if not one.exists()))
        except PermissionError as error:
            raise FramekitError("This file is open in another program. Close it and run again.", path=path) from error

    def tidy(self) -> None:
        """Remove unedited results that this run did not make."""
        for path in [self.path / name for name in self._written]:
            if path not in self._published and not self.is_edited(path):
                with suppress(OSError):
                    path.unlink()

    def _note(self, name: str, marks: list[str]) -> None:
        if self._written.get(name) != marks:
            self._written[name] = marks
            write_text(self.private / "written.json", json.dumps(self._written))


def digest(content: str | bytes) -> str:
    data = content.encode(errors="surrogateescape") if isinstance(content, str) else content  # as a path may need
    return hashlib.sha256(data).hexdigest()[:16]


def fingerprint(path: Path) -> str:
    """Return a text that changes when a file does, or any file in a folder."""
    found = inside(path) if path.is_dir() else [path]
    files = [(one, one.stat()) for one in found if one.is_file()]
    small = sum(facts.st_size for _, facts in files) <= _MOST_BYTES_READ
    marks = [
        (
            one.name,
            one.parent.name * (path not in (one, one.parent)),
            digest(one.read_bytes()) if small else (facts.st_size, facts.st_mtime_ns),
        )
        for one, facts in files
    ]
    return digest(repr(marks))


def _has(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
