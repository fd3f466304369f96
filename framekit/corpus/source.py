"""One file of a corpus, and how it is opened."""

import re
import tarfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from framekit.corpus.works import Starts
from framekit.errors import FramekitError
from framekit.files import decoded, is_peoples, open_bytes, open_text, stated_encoding, suffix
from framekit.progress import log

#: Text packs to a third of its size, and the most repetitive XML to a thirtieth. Small archives may exceed the ratio.
MAX_UNPACKING_RATIO = 200
ALWAYS_UNPACKED_BYTES = 250_000_000

TAR = (".tar", ".tgz")
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_HEAD_BYTES, _DECLARATION_BYTES = 100_000, 4000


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
    #: The corpus's folder, outside which no file is included. By default it is the file's own.
    folder: Path | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, path: Path) -> "Source":
        return cls(path.resolve(), path.stat().st_size, None, stated_encoding())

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
        if suffix(self.path) in TAR:
            return decoded(lambda: _open_leipzig(self.path), self, self.encoding)
        return open_text(self.path, member=self.member, encoding=self.encoding or _declared_encoding(self))

    def unpacked(self) -> AbstractContextManager[IO[bytes]]:
        return _open_leipzig(self.path) if suffix(self.path) in TAR else open_bytes(self.path, member=self.member)

    def head(self, size: int = _HEAD_BYTES) -> bytes:
        """Return the first bytes, unpacked."""
        with self.unpacked() as stream:
            return stream.read(size)


def check_unpacked_size(archive: Path, size: int) -> None:
    """Refuse an archive that unpacks to far more than any text does."""
    if size > ALWAYS_UNPACKED_BYTES and size > MAX_UNPACKING_RATIO * archive.stat().st_size:
        raise FramekitError(
            f"This unpacks to over {MAX_UNPACKING_RATIO} times its size, as no real text does. "
            "If you trust it, unpack it yourself.",
            path=archive,
        )


@contextmanager
def _open_leipzig(archive: Path) -> Iterator[IO[bytes]]:
    """Stream the sentences of a Leipzig download. A tar archive has no index, so it is not searched for other texts."""
    try:
        with open_bytes(archive) as packed, tarfile.open(fileobj=packed) as members:
            for member in members:
                check_unpacked_size(archive, member.offset_data + member.size)
                wanted = member.isfile() and member.name.endswith("-sentences.txt") and not is_hidden(member.name)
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
    declaration = _DECLARATION.match(source.head(_DECLARATION_BYTES))
    return declaration[1].decode() if declaration and not declaration[1].lower().startswith(b"utf") else None


def is_hidden(name: str) -> bool:
    return not all(is_peoples(part) or part == ".." for part in PurePosixPath(name).parts)
