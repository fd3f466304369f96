"""Finding the files of a corpus, in folders and archives."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from framekit.corpus.includes import parts_of
from framekit.corpus.source import TAR, Source, check_unpacked_size, is_hidden
from framekit.corpus.works import Starts, WorksTables, is_works_table
from framekit.errors import FramekitError
from framekit.files import StrPath, open_bytes, stated_encoding, suffix
from framekit.files.encodings import codec_name
from framekit.progress import log
from framekit.text import first_few

#: What a folder or an archive is searched for. A file that is named outright is read whatever its extension.
EXTENSIONS: tuple[str, ...] = (
    "",
    ".txt",
    ".text",
    ".conllu",
    ".conll",
    ".vrt",
    ".vert",
    ".xml",
    ".xhtml",
    ".tei",
    ".fb2",
)
EXTENSIONS += (".eaf", ".flextext", ".tbt", ".sfm")

_NOT_TEXTS = {"readme", "license", "licence", "copying"}
# The other files of a Leipzig download are word lists and indexes.
_LEIPZIG_INDEX = re.compile(r"_\d+[km]?-(words|sources|inv_w|inv_so|co_n|co_s|meta)\w*$")
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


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
        home = top.resolve()
        for named in files:
            if (file := named.resolve()).suffix.lower() == ".zip":
                found = _members(file, encoding, skipped)
            else:
                found = [
                    Source(file, file.stat().st_size, None, encoding, folder=home if home in file.parents else None)
                ]
            sources |= {source: tables.of(named, source.member, top) for source in found}
    if skipped:
        shown = first_few(skipped, 5)
        log.warning("Not read, as they do not look like texts: %s. Name a file to have it read.", shown)
    if not sources:
        raise FramekitError(f"The corpus is empty: found no files ending in {', '.join(EXTENSIONS[1:])} or .zip.")
    # A file that another includes is read in its place there.
    parts = {source: set(parts_of(source)) for source in sources} if len(sources) > 1 else {}
    inner: set[Source] = set()
    for source, own in parts.items():
        inner |= {part for part in own if part != source and not (source in inner and source in parts.get(part, ()))}
    announced: set[str] = set()
    return [replace(one, announced=announced, works=works) for one, works in sources.items() if one not in inner]


def _texts_in(folder: Path, skipped: list[str]) -> Iterator[Path]:
    for file in sorted(folder.rglob("*"), key=Path.as_posix):
        name = file.relative_to(folder).as_posix()
        archive = file.suffix.lower() == ".zip" or suffix(file) in TAR
        if file.is_file() and ((archive and not is_hidden(name)) or _is_text(name, skipped)):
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


def _is_text(name: str, skipped: list[str]) -> bool:
    if is_hidden(name) or is_works_table(name):
        return False
    stem = PurePosixPath(name).name.lower().split(".")[0]
    if suffix(name) in EXTENSIONS and stem not in _NOT_TEXTS and not _LEIPZIG_INDEX.search(stem):
        return True
    skipped.append(name)
    return False
