"""A bundle's place, a folder or a zip, and what the last bundle there has left."""

import json
import zipfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from framekit import files
from framekit.errors import FramekitError
from framekit.study.folder import digest


def is_zip(output: Path) -> bool:
    return output.suffix.lower() == ".zip"


class Edition:
    """Files that are gathered in ``work`` and then go to ``place``. What is known of them is kept in ``private``."""

    def __init__(self, work: Path, place: Path, private: Path) -> None:
        self.work, self._place = work, place
        self._ledger = private / "bundles" / digest(str(place.resolve()))
        self._recipes = self._ledger.with_suffix(".made")
        self._made_before = _kept(self._recipes)
        self._version = version("framekit")
        self._sources: dict[str, str] = {}

    def reuse(self, path: Path, source: object) -> bool:
        """Take over a slow file, if the last bundle made it from the same ``source`` and nobody has changed it."""
        name = path.relative_to(self.work).as_posix()
        self._sources[name] = key = digest(repr((source, self._version)))
        if same := self._made_before.get(name) == [key, digest(earlier := self._earlier(name))]:
            files.write_bytes(path, earlier)
        return same

    def publish(self, *, reusable: bool) -> list[Path]:
        names = sorted(one.relative_to(self.work).as_posix() for one in self.work.rglob("*") if one.is_file())
        (self._pack if is_zip(self._place) else self._copy)(names)
        slow = [name for name in names if name in self._sources and reusable]
        made = {name: [self._sources[name], digest((self.work / name).read_bytes())] for name in slow}
        files.write_text(self._recipes, json.dumps(made))
        return [self._place / name for name in names]

    def _earlier(self, name: str) -> bytes:
        member = name if is_zip(self._place) else None
        with (
            suppress(OSError, KeyError, FramekitError),
            files.open_bytes(self._place if member else self._place / name, member=member) as stream,
        ):
            return stream.read()
        return b""

    def _pack(self, names: list[str]) -> None:
        """Write the files at the top of an archive, where Overleaf looks for them. They bear no dates."""
        with files.replacing(self._place) as scratch, zipfile.ZipFile(scratch, "w") as archive:
            for name in names:
                member = zipfile.ZipInfo(name)
                member.external_attr = 0o100644 << 16
                archive.writestr(member, (self.work / name).read_bytes(), zipfile.ZIP_DEFLATED)

    def _copy(self, names: list[str]) -> None:
        """Take away the files of the last bundle that are out of date, unless a person has changed them."""
        written = {}
        for name in names:
            files.write_bytes(self._place / name, content := (self.work / name).read_bytes())
            written[name] = digest(content)
        for name, mark in _kept(self._ledger).items():
            if name not in written and (old := self._place / name).is_file() and digest(old.read_bytes()) == mark:
                old.unlink()
        files.write_text(self._ledger, json.dumps(written))


def _kept(path: Path) -> dict[str, Any]:
    with suppress(FileNotFoundError, ValueError):
        return json.loads(path.read_bytes())
    return {}
