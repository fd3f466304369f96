"""A study's folder, in which framekit replaces only what it wrote itself and nobody has changed since.

``.framekit/written`` holds a copy of each file as it was written. A file that differs from its copy is a person's.
"""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from framekit.errors import FramekitError
from framekit.files import replacing

_SHEETS = (".tsv", ".csv", ".xlsx", ".txt")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self.private = path, path / ".framekit"
        self._published: set[Path] = set()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out, and finish what a killed one left half done."""
        if self.path.is_file():
            raise FramekitError("A study's results are a folder, and this is a file. Rename one.", path=self.path)
        self.private.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.private / "lock", blocking=False)
        try:
            lock.acquire()
        except Timeout as error:
            raise FramekitError("Another run is working in this folder. Wait for it to end.", path=self.path) from error
        try:
            self._settle()
            yield
        finally:
            lock.release()

    def original(self, path: Path) -> Path | None:
        """Return a file as framekit wrote it, if it did."""
        copy = self._in("written", path)
        return copy if copy.is_file() else None

    def is_edited(self, path: Path) -> bool:
        original = self.original(path)
        return path.exists() and not (original and _same(path, original))

    def versions(self, name: str) -> list[Path]:
        """Return ``NAME.EXT``, ``NAME.2.EXT`` and so on, in order. A sheet counts in any format that it is saved in."""
        path = self.path / name
        suffixes = _SHEETS if path.suffix in _SHEETS else (path.suffix,)
        pattern = re.compile(rf"{re.escape(path.stem)}(\.\d+)?({'|'.join(map(re.escape, suffixes))})")
        found = [one for one in path.parent.glob("*") if pattern.fullmatch(one.stem + one.suffix.lower())]
        return sorted(found, key=lambda one: (_number(one), not self.original(one), one.suffix))

    def publish(self, name: str, source: Path) -> Path:
        """Copy a result into the folder, and return its place: ``name``, or the next version beside an edited one."""
        target = self.path / name
        if versions := self.versions(name):
            target = _version(target, _number(versions[-1]))
            if any(self.is_edited(one) and not _same(one, source) for one in versions if one.stem == target.stem):
                target = _version(self.path / name, _number(versions[-1]) + 1)
        if self.is_edited(target) or not _same(target, source):
            self._replace(target, source)
        self.keep(target)
        return target

    def adopt(self, path: Path) -> None:
        """Take a file for one that framekit wrote, unless it is a later version, which may carry edits."""
        if _number(path) == 1:
            with replacing(self._in("written", path)) as scratch:
                shutil.copyfile(path, scratch)

    def keep(self, path: Path) -> None:
        """Count a file among this run's results."""
        self._published.add(path)

    def tidy(self) -> None:
        """Remove unedited results that this run did not make. Later versions stay, since they may carry edits."""
        written = self.private / "written"
        for copy in [one for one in written.rglob("[!.]*") if one.is_file()]:
            path = self.path / copy.relative_to(written)
            if path not in self._published and _number(path) == 1 and not self.is_edited(path):
                path.unlink(missing_ok=True)
                copy.unlink()

    def _replace(self, target: Path, source: Path) -> None:
        """Replace a file and its copy so that, wherever a kill falls, :meth:`_settle` can tell which copy is true."""
        staged = self._in("staged", target)
        for path in (staged, self._in("pending", target)):
            with replacing(path) as scratch:
                shutil.copyfile(source, scratch)
        target.parent.mkdir(exist_ok=True)
        staged.replace(target)
        self._settle()

    def _settle(self) -> None:
        pending = self.private / "pending"
        for copy in [one for one in pending.rglob("[!.]*") if one.is_file()]:
            path = self.path / copy.relative_to(pending)
            if self._in("staged", path).exists():
                copy.unlink()
            else:
                self._in("written", path).parent.mkdir(parents=True, exist_ok=True)
                copy.replace(self._in("written", path))

    def _in(self, part: str, path: Path) -> Path:
        return self.private / part / path.relative_to(self.path)


def _same(one: Path, other: Path) -> bool:
    return one.is_file() and one.read_bytes() == other.read_bytes()


def _number(path: Path) -> int:
    number = Path(path.stem).suffix[1:]
    return int(number) if number.isdecimal() else 1


def _version(path: Path, number: int) -> Path:
    return path if number == 1 else path.with_stem(f"{path.stem}.{number}")
