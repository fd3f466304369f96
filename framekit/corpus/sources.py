"""Finding the files of a corpus, in folders and zip archives."""

import zipfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from framekit.errors import FramekitError
from framekit.files import StrPath, open_bytes, open_text, suffix
from framekit.progress import log

#: What a folder or an archive is searched for. A file that is named outright is read whatever its extension.
EXTENSIONS = ("", ".txt", ".text", ".conllu", ".conll", ".vrt", ".vert", ".xml", ".xhtml", ".tei", ".fb2")
_NOT_TEXTS = {"readme", "license", "licence", "copying"}
# The other files of a Leipzig download are word lists and indexes.
_LEIPZIG_INDEXES = ("-words", "-sources", "-inv_w", "-inv_so", "-co_n", "-co_s", "-meta")


@dataclass(frozen=True)
class Source:
    """A file, or a member of a zip archive."""

    path: Path
    size: int
    member: str | None = None
    encoding: str | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.member}" if self.member else str(self.path)

    @property
    def suffix(self) -> str:
        return suffix(self.member or self.path)

    def text(self) -> AbstractContextManager[IO[str]]:
        return open_text(self.path, member=self.member, encoding=self.encoding)

    def bytes(self) -> AbstractContextManager[IO[bytes]]:
        return open_bytes(self.path, member=self.member)


def find_sources(paths: Iterable[StrPath], *, encoding: str | None = None) -> list[Source]:
    """List the files under ``paths`` in a fixed order, each once, and say which were passed over."""
    sources: dict[Source, None] = {}
    skipped: list[str] = []
    for given in map(Path, paths):
        if not given.exists():
            raise FramekitError("No such file or folder.", path=given)
        files = [given] if given.is_file() else _texts_in(given, skipped)
        for file in map(Path.resolve, files):
            if file.suffix.lower() == ".zip":
                sources.update(dict.fromkeys(_members(file, encoding, skipped)))
            else:
                sources[Source(file, file.stat().st_size, None, encoding)] = None
    if skipped:
        shown = ", ".join(skipped[:5]) + (f" and {len(skipped) - 5} more" if len(skipped) > 5 else "")
        log.warning("Not read, as they do not look like texts: %s. Name a file to have it read.", shown)
    if not sources:
        raise FramekitError(f"The corpus is empty: found no files ending in {', '.join(EXTENSIONS[1:])} or .zip.")
    return list(sources)


def _texts_in(folder: Path, skipped: list[str]) -> Iterator[Path]:
    for file in sorted(folder.rglob("*"), key=Path.as_posix):
        name = file.relative_to(folder).as_posix()
        if file.is_file() and ((file.suffix.lower() == ".zip" and not _hidden(name)) or _is_text(name, skipped)):
            yield file


def _members(archive: Path, encoding: str | None, skipped: list[str]) -> list[Source]:
    with open_bytes(archive) as stream:
        members = sorted(zipfile.ZipFile(stream).infolist(), key=lambda member: member.filename)
    return [
        Source(archive, member.file_size, member.filename, encoding)
        for member in members
        if not member.is_dir() and _is_text(member.filename, skipped)
    ]


def _hidden(name: str) -> bool:
    return any(part.startswith(".") and part != ".." for part in PurePosixPath(name).parts)


def _is_text(name: str, skipped: list[str]) -> bool:
    if _hidden(name):
        return False
    stem = PurePosixPath(name).name.lower().split(".")[0]
    if suffix(name) in EXTENSIONS and stem not in _NOT_TEXTS and not stem.endswith(_LEIPZIG_INDEXES):
        return True
    skipped.append(name)
    return False
