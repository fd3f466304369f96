"""Opening users' files: packed or plain, as bytes or as text."""

import bz2
import codecs
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

import chardet

from framekit.errors import FramekitError
from framekit.files.places import StrPath

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".dz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "koi8-r", "cp1252"]
_SAMPLE_BYTES = 200_000


def suffix(path: StrPath) -> str:
    """Return the extension that names a file's format, in lower case: ``.tsv`` for ``A.TSV.xz``."""
    name = Path(Path(path).name.lower())
    return Path(name.stem).suffix if name.suffix in _OPENERS else name.suffix


@contextmanager
def open_bytes(path: StrPath, *, member: str | None = None) -> Iterator[IO[bytes]]:
    """Stream a file, or a ``member`` of a zip archive, unpacking gz, dz, bz2 and xz by extension."""
    try:
        with zipfile.ZipFile(path).open(member) if member else Path(path).open("rb") as packed:
            opener = _OPENERS.get(Path(member or path).suffix.lower())
            with opener(packed) if opener else packed as stream:
                yield stream
    except (EOFError, OSError, lzma.LZMAError, zlib.error, zipfile.BadZipFile) as error:
        # gzip and bz2 report bad data as an OSError with no number.
        if not isinstance(error, OSError) or error.errno is None:
            raise FramekitError(f"The archive is damaged or cut short ({error}). Get it again.", path=path) from error
        if error.filename != str(Path(path)):
            raise
        raise FramekitError(f"{error.strerror}.", path=path) from error


@contextmanager
def open_text(
    path: StrPath, *, member: str | None = None, encoding: str | None = None, errors: str = "strict"
) -> Iterator[IO[str]]:
    """Stream a file as text with ``\\n`` line ends: UTF-8, UTF-16, Windows-1251, KOI8-R or Windows-1252."""
    if encoding is None:
        with open_bytes(path, member=member) as stream:
            encoding = chardet.detect(stream.read(_SAMPLE_BYTES), include_encodings=_ENCODINGS)["encoding"]
    place = f"{path}:{member}" if member else path
    # A file that starts as ASCII may go on as UTF-8.
    encoding = "utf-8" if encoding == "ascii" else encoding
    if encoding is None:
        raise FramekitError("This is not a text file. Save it as UTF-8 text.", path=place)
    try:
        codecs.lookup(encoding)
    except LookupError as error:
        raise FramekitError(f"Unknown encoding {encoding!r}. Examples: utf-8, cp1251, koi8-r, cp1250.") from error
    try:
        with open_bytes(path, member=member) as stream:
            yield io.TextIOWrapper(cast(io.BufferedReader, stream), encoding=encoding, errors=errors)
    except UnicodeDecodeError as error:
        before = error.object[max(0, error.start - 60) : error.start].decode(encoding, "ignore")
        raise FramekitError(
            f"The file starts as {encoding}, but the bytes after {before!r} are not. Save all of it as UTF-8.",
            path=place,
        ) from error


def read_text(path: StrPath) -> str:
    """Return a whole text file; see :func:`open_text`."""
    with open_text(path) as stream:
        return stream.read()
