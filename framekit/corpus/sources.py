"""Finding the files of a corpus, in folders and archives."""

import re
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import IO

from framekit.corpus.works import Starts, WorksTables, is_works_table
from framekit.errors import FramekitError
from framekit.files import StrPath, decoded, open_bytes, open_text, stated_encoding, suffix
from framekit.files.encodings import codec_name
from framekit.progress import log

#: What a folder or an archive is searched for. A file that is named outright is read whatever its extension.
EXTENSIONS = ("", ".txt", ".text", ".conllu", ".conll", ".vrt", ".vert", ".xml", ".xhtml", ".tei", ".fb2")
#: Text packs to a third of its size, and the most repetitive XML to a thirtieth. Small archives may exceed the ratio.
MAX_UNPACKING_RATIO = 200
ALWAYS_UNPACKED_BYTES = 250_000_000

_NOT_TEXTS = {"readme", "license", "licence", "copying"}
# The other files of a Leipzig download are word lists and indexes.
_LEIPZIG_INDEX = re.compile(r"_\d+[km]?-(words|sources|inv_w|inv_so|co_n|co_s|meta)\w*$")
_TAR = (".tar", ".tgz")
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_HEAD_BYTES = 100_000


@dataclass(frozen=True)
class Source:
    """A file, or a member of an archive."""

    path: Path
    size: int
    member: str | None = None
    encoding: str | None = None
    #: Shared by the files of a corpus, so that a thousand of one kind do not give a thousand notes.
    announced: set[str] = field(default_factory=set, compare=False, repr=False)
    #: What a table beside the corpus says of the works in this file.
    works: Starts = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.path}:{self.member}" if self.member else str(self.path)

    @property
    def suffix(self) -> str:
        return suffix(self.member or self.path)

    @property
    def work(self) -> str:
        """The citation that a table gives to the whole file. It outranks the file's own metadata."""
        return self.works[0][1] if len(self.works) == 1 and self.works[0][0] <= 1 else ""

    def announce(self, guess: str) -> None:
        """Tell the user of a guess about this file, unless it was made about an earlier one."""
        if guess not in self.announced:
            self.announced.add(guess)
            log.warning("%s, and any file like it: %s", self, guess)

    def text(self) -> AbstractContextManager[IO[str]]:
        if suffix(self.path) in _TAR:
            return decoded(lambda: _open_leipzig(self.path), self, self.encoding)
        return open_text(self.path, member=self.member, encoding=self.encoding or _declared_encoding(self))

    def unpacked(self) -> AbstractContextManager[IO[bytes]]:
        return _open_leipzig(self.path) if suffix(self.path) in _TAR else open_bytes(self.path, member=self.member)

    def head(self) -> bytes:
        """Return the first bytes, unpacked."""
        with self.unpacked() as stream:
            return stream.read(_HEAD_BYTES)


def check_unpacked_size(archive: Path, size: int) -> None:
    """Refuse an archive that unpacks to far more than any text does."""
    if size > ALWAYS_UNPACKED_BYTES and size > MAX_UNPACKING_RATIO * archive.stat().st_size:
        raise FramekitError(
            f"This unpacks to over {MAX_UNPACKING_RATIO} times its size, as no real text does. "
            "If you trust it, unpack it yourself.",
            path=archive,
        )


def find_sources(paths: Iterable[StrPath], *, encoding: str | None = None) -> list[Source]:
    """List the files under ``paths`` in a fixed order, each once, and say which were passed over."""
    encoding = codec_name(encoding) if encoding else stated_encoding()
    sources: dict[Source, Starts] = {}
    skipped: list[str] = []
    tables = WorksTables()
    for given in map(Path, paths):
        if not given.exists():
            raise FramekitError("No such file or folder.", path=given)
        files = [given] if given.is_file() else _texts_in(given, skipped)
        top = given.parent if given.is_file() else given
        for named in files:
            if (file := named.resolve()).suffix.lower() == ".zip":
                found = _members(file, encoding, skipped)
            else:
                found = [Source(file, file.stat().st_size, None, encoding)]
            sources |= {source: tables.of(named, source.member, top) for source in found}
    if skipped:
        shown = ", ".join(skipped[:5]) + (f" and {len(skipped) - 5} more" if len(skipped) > 5 else "")
        log.warning("Not read, as they do not look like texts: %s. Name a file to have it read.", shown)
    if not sources:
        raise FramekitError(f"The corpus is empty: found no files ending in {', '.join(EXTENSIONS[1:])} or .zip.")
    announced: set[str] = set()
    return [replace(source, announced=announced, works=works) for source, works in sources.items()]


def _texts_in(folder: Path, skipped: list[str]) -> Iterator[Path]:
    for file in sorted(folder.rglob("*"), key=Path.as_posix):
        name = file.relative_to(folder).as_posix()
        archive = file.suffix.lower() == ".zip" or suffix(file) in _TAR
        if file.is_file() and ((archive and not _hidden(name)) or _is_text(name, skipped)):
            yield file


def _members(archive: Path, encoding: str | None, skipped: list[str]) -> list[Source]:
    with open_bytes(archive) as stream:
        members = sorted(zipfile.ZipFile(stream).infolist(), key=lambda member: member.filename)
    members = [member for member in members if not member.is_dir() and _is_text(member.filename, skipped)]
    check_unpacked_size(archive, sum(member.file_size for member in members))
    if any(member.flag_bits & 1 or member.compress_type not in _ZIP_METHODS for member in members):
        raise FramekitError("The archive has a password, or a rare kind of compression. Unpack it first.", path=archive)
    if len({member.filename for member in members}) < len(members):
        raise FramekitError("The archive has two files of the same name. Unpack it first.", path=archive)
    return [Source(archive, member.file_size, member.filename, encoding) for member in members]


@contextmanager
def _open_leipzig(archive: Path) -> Iterator[IO[bytes]]:
    """Stream the sentences of a Leipzig download. A tar archive has no index, so it is not searched for other texts."""
    try:
        with open_bytes(archive) as packed, tarfile.open(fileobj=packed) as members:
            for member in members:
                check_unpacked_size(archive, member.offset_data + member.size)
                wanted = member.isfile() and member.name.endswith("-sentences.txt") and not _hidden(member.name)
                if wanted and (stream := members.extractfile(member)):
                    yield stream
                    return
    except tarfile.TarError as error:
        raise FramekitError("The archive is damaged or cut short. Get it again.", path=archive) from error
    raise FramekitError(
        "Of tar archives only Leipzig downloads are read, and this has no *-sentences.txt. Unpack it first.",
        path=archive,
    )


def _declared_encoding(source: Source) -> str | None:
    """Return the encoding that XML names. Editors that save a file anew leave its declaration as it was."""
    declaration = _DECLARATION.match(source.head())
    return declaration[1].decode() if declaration and not declaration[1].lower().startswith(b"utf") else None


def _hidden(name: str) -> bool:
    return any(part.startswith(".") and part != ".." for part in PurePosixPath(name).parts)


def _is_text(name: str, skipped: list[str]) -> bool:
    if _hidden(name) or is_works_table(name):
        return False
    stem = PurePosixPath(name).name.lower().split(".")[0]
    if suffix(name) in EXTENSIONS and stem not in _NOT_TEXTS and not _LEIPZIG_INDEX.search(stem):
        return True
    skipped.append(name)
    return False
