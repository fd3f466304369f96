"""Taking the wanted files out of a downloaded archive."""

import lzma
import shutil
import tarfile
import zlib
from fnmatch import fnmatchcase
from gzip import BadGzipFile
from pathlib import Path, PurePosixPath

from framekit.corpus.source import check_unpacked_size
from framekit.errors import FramekitError
from framekit.fetch.catalogue import PLAIN_NAME

_TERMS = ("LICENSE", "LICENCE", "COPYING", "README")


def unpack(archive: Path, wanted: str, data: Path, terms: Path) -> None:
    """Copy a tar archive's files that match ``wanted`` into ``data``, and its licence and README into ``terms``.

    ``wanted`` has patterns with spaces between them, and one may name a subfolder. Only plain files with plain names
    are taken, so no path or link leads out of these folders.
    """
    try:
        with tarfile.open(archive) as members:
            for member in members:
                check_unpacked_size(archive, member.offset_data + member.size)
                parts = PurePosixPath(member.name).parts
                inner = parts[1:] or parts
                if not member.isreg() or not all(map(PLAIN_NAME.fullmatch, inner)):
                    continue
                # Treebanks keep drafts of the same sentences in subfolders.
                name, patterns = "/".join(inner), [one for one in wanted.split() if one.count("/") == len(inner) - 1]
                is_terms = len(inner) == 1 and name.startswith(_TERMS)
                folder = data if any(fnmatchcase(name, one) for one in patterns) else terms if is_terms else None
                if folder and (source := members.extractfile(member)):
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    with (folder / name).open("wb") as target:
                        shutil.copyfileobj(source, target)
    except (tarfile.TarError, EOFError, lzma.LZMAError, zlib.error, BadGzipFile) as error:
        raise FramekitError(
            "This is not a tar archive, or it is cut short. Get it again.", path=archive.name
        ) from error
    if not any(data.iterdir()):
        raise FramekitError(f"The archive holds no {wanted.split()[0]} file.", path=archive.name)
