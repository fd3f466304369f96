"""The one rule for every writer: a result appears whole or not at all, and never costs a person's file."""

import hashlib
import os
import shutil
import sys
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from framekit.errors import FramekitError
from framekit.files import windows
from framekit.files.places import BACKUPS, PRIVATE, StrPath, cache_folder
from framekit.progress import log

SHEET_FORMATS = (".tsv", ".csv", ".txt", ".xlsx")
PICTURE_FORMATS = (".svg", ".png", ".pdf")


def check_format(path: StrPath, formats: Collection[str]) -> str:
    """Return a result's extension in lower case, or say which are possible."""
    suffix = Path(path).suffix.lower()
    if suffix not in formats:
        raise FramekitError(f"The name must end in one of: {', '.join(formats)}.", path=path)
    return suffix


def check_output(path: StrPath, *, folder: bool = False) -> None:
    """Refuse a place where a file, or a ``folder``, cannot be written. It leaves nothing behind."""
    if windows.IS_WINDOWS and (bad := next(filter(windows.is_refused, _own_parts(path)), None)):
        raise FramekitError(f"Windows allows no file or folder named {bad!r}. Choose another name.", path=path)
    try:
        target = _followed(path)
        with suppress(FileNotFoundError, NotADirectoryError):
            target.stat()  # from Python 3.14, exists() hides a name that is too long
        if target.exists() and not (target.is_dir() if folder else target.is_file()):
            wanted = "This is a file. Give a folder's name." if folder else "This is no file. Give a file name."
            raise FramekitError("This is a folder. Give a file name." if target.is_dir() else wanted, path=path)
        if not (home := next((one for one in [target, *target.parents][not folder :] if one.exists()), None)):
            raise FramekitError(f"There is no drive {target.anchor}. Choose another place.", path=path)
        if not home.is_dir():
            raise FramekitError(f"It cannot be written, since {home} is a file. Choose another place.", path=path)
        # On Windows, tempfile would try two billion names in a folder that may not be written to.
        (probe := home / _scratch_name()).touch(exist_ok=False)
        windows.remove(probe)
    except OSError as error:
        raise _unwritable(path, error) from error


@contextmanager
def replacing(path: StrPath, *, private: bool = False) -> Iterator[Path]:
    """Yield a scratch path with the same extension, and move it to ``path`` if the block succeeds.

    A file that a person edited or made is first copied into ``framekit-backups`` beside it. If the file cannot be
    replaced, as when Excel holds it, the result gets another name. A warning tells of either. Neither happens to a
    ``private`` file, such as a cache or a part of a model, nor to any in a study's hidden folder.
    """
    # A study has tried its hidden folder already, and writes many small files there.
    if PRIVATE not in (target := Path(path)).parent.parts:
        check_output(path)
        target = _followed(path)
    scratch = target.with_name(_scratch_name() + Path(path).suffix)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        if private or PRIVATE in target.parent.parts:
            windows.move(scratch, target)
        else:
            _publish(scratch, target)
    except OSError as error:
        # The block may also read files, whose errors name them rightly.
        if error.filename and Path(os.fsdecode(error.filename)) not in (scratch, target, *target.parents):
            raise
        raise _unwritable(path, error) from error
    except Exception as error:
        # lxml, which writes GraphML, has its own class for a full disk. Importing it would slow every command.
        if type(error).__name__ != "SerialisationError":
            raise
        raise _unwritable(path, OSError(f"the disk may be full ({error})")) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_bytes(path: StrPath, content: bytes, *, private: bool = False) -> None:
    """Write a file; see :func:`replacing`."""
    with replacing(path, private=private) as scratch:
        scratch.write_bytes(content)


def write_text(path: StrPath, text: str, *, private: bool = False) -> None:
    """Write UTF-8 text; see :func:`replacing`."""
    write_bytes(path, text.encode(), private=private)


def _publish(scratch: Path, target: Path) -> None:
    digest = _digest(scratch)
    try:
        if target.exists():
            _inherit_access(scratch, target)
            if _digest(target) == digest:
                # No receipt is made, since a rerun that keeps a person's corrections may give their very file.
                with suppress(OSError):
                    target.touch()
                return
        with _kept(target):
            windows.move(scratch, target)
    except OSError as error:
        if not target.exists():
            raise
        names = (target.with_stem(f"{target.stem}-new{number if number > 1 else ''}") for number in count(1))
        held, target = target, next(name for name in names if _moved(scratch, name))
        cause = "it may be open in another program" if isinstance(error, PermissionError) else error.strerror
        log.warning(f"{_shown(held)} could not be replaced ({cause}) and is unchanged. The result is {_shown(target)}.")
    with suppress(OSError):
        _receipt(target).write_bytes(digest)


def _moved(scratch: Path, spare: Path) -> bool:
    """Move a result to a spare name, unless a person's file has that name or it too is held open."""
    if not os.path.lexists(spare):
        windows.move(scratch, spare)
        return True
    with suppress(OSError):
        if _is_untouched(spare):
            scratch.replace(spare)
            return True
    return False


@contextmanager
def _kept(target: Path) -> Iterator[None]:
    """Around a block that replaces a file, keep it if it is a person's. The same bytes are kept once."""
    if not target.exists() or not target.stat().st_size or _is_untouched(target):
        yield
        return
    size, digest = target.stat().st_size, _digest(target)
    names = (target.parent / BACKUPS / f"{target.stem}.{number}{target.suffix}" for number in count(1))
    copy = next(one for one in names if not one.exists() or (one.stat().st_size == size and _digest(one) == digest))
    is_new = not copy.exists()
    try:
        if is_new:
            copy.parent.mkdir(exist_ok=True)
            shutil.copy2(target, copy)
        yield
    except OSError:
        if is_new:
            with suppress(OSError):
                copy.unlink(missing_ok=True)
                copy.parent.rmdir()
        raise
    log.warning(f"{_shown(target)} may have held your own work. A copy of it as it was is {_shown(copy)}.")


def _is_untouched(path: Path) -> bool:
    with suppress(OSError):
        return _receipt(path).read_bytes() == _digest(path)
    return False


def _receipt(path: Path) -> Path:
    """Return the file with the digest of what framekit last wrote to a path. Losing it costs only a needless copy."""
    return cache_folder("written") / hashlib.sha256(os.fsencode(path)).hexdigest()


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _inherit_access(scratch: Path, target: Path) -> None:
    if sys.platform != "win32":  # there a read-only scratch file could not be deleted
        with suppress(OSError):  # some disks have no permissions
            shutil.copymode(target, scratch)
            os.chown(scratch, -1, target.stat().st_gid)
            os.chown(scratch, target.stat().st_uid, -1)


def _scratch_name() -> str:
    """It is short, as a whole path may have only 260 characters on Windows."""
    return f".{uuid.uuid4().hex[:12]}"


def _own_parts(path: StrPath) -> tuple[str, ...]:
    return Path(path).parts[bool(Path(path).anchor) :]


def _followed(path: StrPath) -> Path:
    return Path(os.path.realpath(path))


def _shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _unwritable(path: StrPath, error: OSError) -> FramekitError:
    return FramekitError(f"It cannot be written: {error.strerror or error}. Choose another place or name.", path=path)
