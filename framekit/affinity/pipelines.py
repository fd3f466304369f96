"""The vectors in a spaCy pipeline's folder, read without spaCy."""

import importlib.util
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy
from numpy.typing import NDArray

from framekit.errors import FramekitError, import_extra
from framekit.space.space import Vectors

# spaCy keys these strings by number, from 398 on, and not by hash. Its other symbols are in capitals.
_FIRST_SYMBOL = 398
_SYMBOLS = (
    "acomp advcl advmod agent amod appos attr aux auxpass cc ccomp complm conj cop csubj csubjpass dep det dobj expl "
    "hmod hyph infmod intj iobj mark meta neg nmod nn npadvmod nsubj nsubjpass num number oprd obj obl parataxis "
    "partmod pcomp pobj poss possessive preconj prep prt punct quantmod relcl rcmod root xcomp acl"
)


def find_pipeline(name: Path) -> Path | None:
    """Return the ``vocab`` folder of a pipeline given by its folder, its package's folder or its package's name."""
    package = None if name.exists() or not str(name).isidentifier() else importlib.util.find_spec(str(name))
    home = Path(package.origin).parent if package and package.origin else name
    found = (path.parent for pattern in ("", "vocab/", "*/vocab/") for path in home.glob(f"{pattern}key2row"))
    return next(found, None) if home.is_dir() else None


def read_keys(vocab: Path) -> tuple[list[str], NDArray[np.int64]]:
    """Return the words and their rows, in the order of the table. In a pruned table many words share a row."""
    msgpack = import_extra("msgpack", "affinity")
    rows = msgpack.unpackb((vocab / "key2row").read_bytes(), strict_map_key=False)
    strings = json.loads((vocab / "strings.json").read_bytes())
    names = dict(zip(string_hashes(strings).tolist(), strings, strict=True))
    names.update(enumerate(_SYMBOLS.split(), _FIRST_SYMBOL))
    keys = [key for key in rows if key in names]
    if not keys:
        raise FramekitError("This pipeline has no word vectors. Take its md or lg size.", path=vocab.parent)
    return [names[key] for key in keys], np.array([rows[key] for key in keys])


def string_hashes(strings: Sequence[str]) -> NDArray[np.uint64]:
    """Return spaCy's keys: Appleby's MurmurHash64A with seed 1, computed for all strings of a length at once."""
    encoded = [string.encode(errors="surrogatepass") for string in strings]
    places = defaultdict(list)
    for at, data in enumerate(encoded):
        places[len(data)].append(at)
    factor, shift = np.uint64(0xC6A4A7935BD1E995), np.uint64(47)
    hashes = np.empty(len(strings), np.uint64)
    for length, group in places.items():
        size = length // 8 * 8 + 8
        blocks = np.frombuffer(b"".join(encoded[at].ljust(size, b"\0") for at in group), "<u8").reshape(len(group), -1)
        state = np.full(len(group), length, np.uint64) * factor ^ np.uint64(1)
        for block in blocks.T[:-1] * factor:
            state = (state ^ (block ^ block >> shift) * factor) * factor
        if length % 8:
            state = (state ^ blocks[:, -1]) * factor
        state = (state ^ state >> shift) * factor
        hashes[group] = state ^ state >> shift
    return hashes


@dataclass(frozen=True)
class Subwords:
    """A floret table: a string's vector is the mean of the hashed rows of itself and its character n-grams."""

    minn: int
    maxn: int
    hash_count: int
    hash_seed: int
    bow: str
    eow: str

    @classmethod
    def read(cls, vocab: Path) -> "Subwords | None":
        """Return a pipeline's floret settings, or None if its table is an ordinary one."""
        path = vocab / "vectors.cfg"
        settings = json.loads(path.read_bytes()) if path.exists() else {}
        if settings.get("mode") != "floret":
            return None
        return cls(**{name: settings[name] for name in cls.__dataclass_fields__})

    def vectors(self, words: Sequence[str], table: Vectors) -> Vectors:
        digest = import_extra("mmh3", "affinity").mmh3_x64_128_digest
        pieces = [self._pieces(self.bow + word + self.eow) for word in words]
        digests = b"".join([digest(piece.encode(), self.hash_seed) for group in pieces for piece in group])
        rows = np.frombuffer(digests, "<u4").reshape(-1, 4)[:, : self.hash_count].ravel() % len(table)
        sizes = np.array([len(group) * self.hash_count for group in pieces], int)
        weights = np.repeat(1 / sizes, sizes).astype(np.float32)
        return scipy.sparse.csr_array((weights, rows, np.cumsum([0, *sizes])), shape=(len(words), len(table))) @ table

    def _pieces(self, word: str) -> list[str]:
        sizes = range(self.minn, self.maxn + 1)
        return [word, *(word[start : start + size] for size in sizes for start in range(len(word) - size + 1))]
