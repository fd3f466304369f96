"""Keeping a copy of a result that a person has edited, before a rerun replaces it."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from framekit import files
from framekit.progress import log

FOLDER = "framekit-backups"


@contextmanager
def backing_up(path: Path, kind: str) -> Iterator[None]:
    """Around a block that writes ``path``: copy what is there, unless it is an untouched result of this ``kind``."""
    copy = _copy(path) if path.is_file() and path.stat().st_size and not _receipt(path, kind).exists() else None
    yield
    _receipt(path, kind).touch()
    if copy:
        log.warning(f"{path} may have held your own work. A copy of it as it was is {copy}.")


def _receipt(path: Path, kind: str) -> Path:
    """Return the file whose presence says that framekit wrote these bytes. Losing it costs only a needless copy."""
    with path.open("rb") as file:
        return files.cache_folder("written") / f"{kind}-{hashlib.file_digest(file, 'sha256').hexdigest()}"


def _copy(path: Path) -> Path:
    names = (path.parent / FOLDER / f"{path.stem}.{number}{path.suffix}" for number in count(1))
    copy = next(name for name in names if not name.exists())
    with files.replacing(copy) as scratch:
        shutil.copyfile(path, scratch)
    return copy
