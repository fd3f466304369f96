"""A model's folder: a manifest that names a subfolder of arrays. Replacing the manifest replaces the model at once.

``manifest.json`` has the format's version, the language and its tagger's ``tables``, the settings, the sources with
their digests, library versions and the size of every file. Nothing is pickled. In ``data-N/``:

- ``words``, ``frequency``, ``tags``: content lemmas by falling frequency, their counts and commonest classes;
- ``counts.*``: co-occurrences, as the ``data``, ``indices`` and ``indptr`` of a CSR matrix;
- ``modifier.*``, ``predicative.*``, ``subject.*``, ``object.*``: predicate-by-noun counts, likewise;
- ``clauses.*``, ``slots``, ``totals.*``, ``forms``, ``genders``: each verb's participants, clause by clause; their
  roles and markers; their counts over all verbs; the forms that word them;
- ``vectors``, ``basis``, ``singular_values``, ``column_sums``: the space, and what puts new rows into it;
- ``corpus/readings.arrow``: each distinct form with a lemma, a tag and features;
- ``corpus/NNNNNN.tokens``, ``.arcs``, ``.participants``: a shard, with a row of the readings for each token, its
  dependency if there is one, and where the verbs' nouns stand.

These are ``.npy`` files. A starter has them in one ``arrays.npz``.
"""

import errno
import json
import shutil
import traceback
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from framekit.errors import FramekitError
from framekit.files import move, remove, replacing, write_text
from framekit.files.columns import map_columns, write_columns
from framekit.strings import Strings

FORMAT = "framekit model"
FORMAT_VERSION = 2
MANIFEST = "manifest.json"
#: A starter model keeps its arrays in one compressed file.
PACKED = "arrays.npz"
_SPARSE_PARTS = ("data", "indices", "indptr")
# NumPy reads a header with Python's parser, which before 3.11.8 may fail if two threads use it at once.
_reading_header = Lock()


def shard_path(corpus: Path, shard: int, part: str = "tokens") -> Path:
    return corpus / f"{shard:06}.{part}.npy"


def works_path(corpus: Path, shard: int) -> Path:
    return corpus / f"{shard:06}.works.json"


def save_array(path: Path, array: NDArray) -> None:
    with replacing(path, private=True) as scratch:
        np.save(scratch, array, allow_pickle=False)


def load_array(path: Path) -> NDArray:
    with _intact(path), _reading_header:
        return np.asarray(np.load(path, mmap_mode="r"))


def save_columns(path: Path, columns: Mapping[str, Strings | NDArray]) -> None:
    with replacing(path, private=True) as scratch:
        write_columns(scratch, columns)


def load_columns(path: Path) -> dict[str, Any]:
    with _intact(path):
        return map_columns(path)


@contextmanager
def _intact(path: Path) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, EOFError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise FramekitError(f"The model is damaged ({error}). Build it again.", path=path) from error


def pack_words(words: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> list[str]:
    return str(packed.data, "utf-8").split("\n")


def sparse_parts(name: str, matrix: Any) -> dict[str, NDArray]:
    """Return the arrays that store a CSR matrix under a name."""
    return {f"{name}.{part}": getattr(matrix, part) for part in _SPARSE_PARTS}


def packed_parts(name: str, matrix: Any) -> dict[str, NDArray]:
    """Return the same for a starter, in the form that compresses best."""
    gaps = np.diff(matrix.indices, prepend=0).astype(np.uint16)
    return sparse_parts(name, matrix) | {f"{name}.data": narrowed(matrix.data), f"{name}.indices": gaps}


def narrowed(counts: NDArray[np.integer]) -> NDArray[np.integer]:
    return counts.astype(np.min_scalar_type(counts.max(initial=0)))


def save_sparse(folder: Path, name: str, panels: Iterable[Any]) -> None:
    """Save the CSR matrix whose rows come in ``panels``, without holding all of it."""
    lengths = [np.zeros(1, np.int32)]
    with appending(folder / f"{name}.data.npy") as data, appending(folder / f"{name}.indices.npy") as indices:
        for panel in panels:
            data(panel.data)
            indices(panel.indices.astype(np.int32, copy=False))
            lengths.append(np.diff(panel.indptr))
    starts = np.cumsum(np.concatenate(lengths), dtype=np.int64)
    save_array(folder / f"{name}.indptr.npy", starts.astype(np.int32) if starts[-1] < 2**31 else starts)


@contextmanager
def appending(path: Path) -> Iterator[Callable[[NDArray], None]]:
    """Yield a function that adds to a saved array. NumPy leaves room in the header for its length to grow."""
    header: dict[str, Any] = {}

    def append(part: NDArray) -> None:
        if not header:
            header.update(npy.header_data_from_array_1_0(part[:0]))
            npy.write_array_header_1_0(file, header)
        file.write(part.data)
        header["shape"] = (header["shape"][0] + len(part),)

    with replacing(path, private=True) as scratch, scratch.open("wb") as file:
        yield append
        file.seek(0)
        npy.write_array_header_1_0(file, header)


class Arrays:
    """The named arrays of a model, read on demand."""

    def __init__(self, folder: Path, names: Sequence[str]) -> None:
        self.folder, self._names = folder, set(names)

    def __contains__(self, name: str) -> bool:
        return name in self._names or f"{name}.data" in self._names

    def __getitem__(self, name: str) -> NDArray:
        if not (self.folder / PACKED).exists():
            return load_array(self.folder / f"{name}.npy")
        with _intact(self.folder / PACKED), np.load(self.folder / PACKED) as packed:
            return packed[name]

    def sparse(self, name: str, shape: tuple[int, int]) -> "Sparse":
        data, indices, indptr = (self[f"{name}.{part}"] for part in _SPARSE_PARTS)
        if indices.dtype == np.uint16:
            # A starter stores the gaps between indices, modulo 2¹⁶, which compress better.
            data, indices = data.astype(np.int64), np.cumsum(indices, dtype=np.uint16).astype(np.int32)
        with _intact(self.folder):
            if not (len(indptr) == shape[0] + 1 and indptr[-1] == len(indices) == len(data)):
                raise ValueError(f"the arrays of {name} do not fit together")
        return Sparse(data, indices, indptr, shape)


@dataclass(frozen=True, eq=False)
class Sparse:
    """The arrays of a CSR matrix. They serve to read rows, and SciPy takes longer to import than a study to fill."""

    data: NDArray
    indices: NDArray
    indptr: NDArray
    shape: tuple[int, int]

    @classmethod
    def of(cls, matrix: Any) -> "Sparse":
        return cls(matrix.data, matrix.indices, matrix.indptr, matrix.shape)

    def row(self, at: int) -> tuple[NDArray, NDArray]:
        """Return a row's columns and their values."""
        own = slice(*self.indptr[at : at + 2])
        return self.indices[own], self.data[own]

    @cached_property
    def matrix(self) -> Any:
        from scipy.sparse import csr_array

        return csr_array((self.data, self.indices, self.indptr), shape=self.shape)


def read_manifest(folder: Path) -> dict[str, Any]:
    """Return a model's manifest, having checked its version and that its files are all there."""
    if not (folder / MANIFEST).is_file():
        raise FramekitError(f"This is not a model: it has no {MANIFEST}. Make one with framekit build.", path=folder)
    with _intact(folder / MANIFEST):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if not isinstance(manifest, dict) or manifest["format"] != FORMAT:
            raise ValueError("its manifest is not framekit's")
        version = int(manifest["format_version"])
    if version > FORMAT_VERSION:
        raise FramekitError(
            f"This model has format {version}, from a newer framekit; this one reads format {FORMAT_VERSION}. "
            "Upgrade framekit.",
            path=folder,
        )
    with _intact(folder):
        for name, size in manifest["files"].items():
            if (folder / manifest["data"] / name).stat().st_size != size:
                raise ValueError(f"{name} has changed in size")
    return manifest


def check_destination(folder: Path) -> None:
    """Refuse to put a model where it would mix with, or replace, anything but a model."""
    if folder.is_file():
        raise FramekitError("A model is a folder, and this is a file. Choose another name.", path=folder)
    if folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir()):
        manifest = folder / MANIFEST
        if not manifest.is_file() or FORMAT.encode() not in manifest.read_bytes():
            raise FramekitError("This folder holds other files, and is not a model. Choose a new one.", path=folder)


def publish(data: Path, manifest: Mapping[str, Any], folder: Path) -> None:
    """Make the files in ``data``, which lies on the same disk, the model in ``folder``."""
    earlier = [path for path in folder.glob("data-*") if path.name[5:].isdecimal() and path.is_dir()]
    name = f"data-{max((int(path.name[5:]) for path in earlier), default=0) + 1}"
    files = {path.relative_to(data).as_posix(): path.stat().st_size for path in sorted(data.rglob("[!.]*.*"))}
    complete = {"format": FORMAT, "format_version": FORMAT_VERSION, **manifest, "data": name, "files": files}
    # A first model is put together aside, so that its folder too appears whole.
    home = folder if (folder / MANIFEST).exists() or any(folder.glob("*")) else data.with_name("whole")
    home.mkdir(exist_ok=True)
    try:
        move(data, home / name)
    except PermissionError:  # on Windows, a worker of a cluster may still have an array mapped
        shutil.copytree(data, home / name)
    write_text(home / MANIFEST, json.dumps(complete, indent=1) + "\n", private=True)
    if home != folder:
        if folder.exists():
            folder.rmdir()
        move(home, folder)
    # On Windows the files of a model that is in use stay until the next build.
    _discard(*earlier)


@contextmanager
def workspace(folder: Path, plan: object) -> Iterator[Path]:
    """Yield a locked folder beside a model for making it. It survives a kill, for a run with the same ``plan``.

    Its subfolder ``data`` is for the model's files. Once that has been taken away, the rest is of no use.
    """
    from filelock import FileLock, Timeout

    check_destination(folder)
    home, stamp = folder.with_name(f".{folder.name}.unfinished"), json.dumps([FORMAT_VERSION, plan], default=str)
    work = home / "work"
    home.mkdir(parents=True, exist_ok=True)
    is_spent = is_lock_left = False
    try:
        with FileLock(home / "lock", blocking=False):
            planned = (work / "plan.json").exists() and (work / "plan.json").read_text("utf-8") == stamp
            if not (planned and (work / "data").is_dir()):
                remove(work)
                write_text(work / "plan.json", stamp, private=True)
                (work / "data").mkdir(exist_ok=True)
            remove(work / "whole")
            try:
                yield work
            except FramekitError as error:
                # Once faulty input is mended the plan will differ, while after a full disk the work can go on.
                is_spent = getattr(error.__cause__, "errno", None) not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
                if is_spent:
                    traceback.clear_frames(error.__traceback__)  # they hold mapped arrays
                raise
            else:
                is_spent = True
            finally:
                if is_spent:
                    _discard(work / "plan.json", work)
                    shutil.rmtree(home, ignore_errors=True)
                    is_lock_left = home.exists()
    except Timeout as error:
        raise FramekitError(
            "Another run is making this model. Wait for it, or choose another name.", path=folder
        ) from error
    finally:
        # Windows deletes no lock that is held: not ours above, and not another run's here.
        if is_lock_left:
            with suppress(OSError):
                (home / "lock").unlink(missing_ok=True)
                home.rmdir()


def _discard(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            remove(path)
