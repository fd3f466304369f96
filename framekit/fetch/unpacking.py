"""Taking the wanted files out of a downloaded archive."""

import lzma
import shutil
import tarfile
import zlib
from fnmatch import fnmatchcase
from gzip import BadGzipFile
from pathlib import Path, PurePosixPath

from framekit.corpus.sources import check_unpacked_size
from framekit.errors import FramekitError
from framekit.fetch.catalogue import PLAIN_NAME

_TERMS = ("LICENSE", "LICENCE", "COPYING", "README")


def unpack(archive: Path, wanted: str, data: Path, terms: Path) -> None:
    """Copy a tar archive's files that match ``wanted`` into ``data``, and its licence and README into ``terms``.

    Only plain files are taken, each under its last name alone, so no path or link leads out of these folders.
    """
    try:
        with tarfile.open(archive) as members:
            for member in members:
                check_unpacked_size(archive, member.offset_data + member.size)
                path = PurePosixPath(member.name)
                # Treebanks keep drafts of the same sentences in subfolders.
                if not member.isreg() or len(path.parts) > 2 or not PLAIN_NAME.fullmatch(path.name):
                    continue
                folder = data if fnmatchcase(path.name, wanted) else terms if path.name.startswith(_TERMS) else None
                if folder and (source := members.extractfile(member)):
                    with (folder / path.name).open("wb") as target:
                        shutil.copyfileobj(source, target)
    except (tarfile.TarError, EOFError, lzma.LZMAError, zlib.error, BadGzipFile) as error:
        raise FramekitError(
            "This is not a tar archive, or it is cut short. Get it again.", path=archive.name
        ) from error
    if not any(data.iterdir()):
        raise FramekitError(f"The archive holds no {wanted} file.", path=archive.name)
