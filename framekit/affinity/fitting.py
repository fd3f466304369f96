"""The map of one language onto the pivot: orthogonal Procrustes, its refinement, and its precision."""

import hashlib
import json
import zipfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.affinity.retrieval import csls, mutual_neighbours
from framekit.affinity.spelling import word_key
from framekit.affinity.vectors import WordVectors
from framekit.errors import FramekitError, check_choice
from framekit.files import cache_folder, replacing
from framekit.model.store import pack_words, unpack_words
from framekit.space.space import Vectors, unit

#: How many frequent words are candidates for a translation, give the mean and covariance, and measure hubness.
CANDIDATES, SAMPLE, RIVALS = 50_000, 20_000, 10_000
#: 1 would give every direction the same variance.
WHITENING = 0.35
RIDGE = 0.3
MAX_ROUNDS = 20
_CACHE_VERSION = 3

#: A word, and its translation into the pivot language.
Pair = tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Settings:
    preset: str = "default"
    refine: int = 0
    ridge: bool = False

    def __post_init__(self) -> None:
        check_choice("preset", self.preset, ("default", "paper"))
        if not 0 <= self.refine <= MAX_ROUNDS:
            raise FramekitError(f"Ask for 0 to {MAX_ROUNDS} rounds of refinement, not {self.refine}.")


class Precision(NamedTuple):
    """The share of ``tested`` words whose first choice is a right translation, after training on ``pairs``."""

    pairs: int
    tested: int
    nearest: float
    csls: float


class Map(NamedTuple):
    """Scale to length 1, subtract ``mean``, multiply by ``matrix`` and scale again. Zeros stay zeros."""

    mean: Vectors
    matrix: Vectors

    def __call__(self, vectors: Vectors) -> Vectors:
        lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
        return unit((vectors - lengths[:, None] * self.mean) @ self.matrix)


@dataclass(frozen=True, eq=False)
class Member:
    """A language with its word pairs. No pair with a key in ``held_out``, on either side, is trained on."""

    code: str
    vectors: WordVectors
    training: Sequence[Pair] = ()
    test: Sequence[Pair] = ()
    held_out: frozenset[str] = frozenset()

    def trainable(self, pivot: "Member") -> list[Pair]:
        barred = self.held_out | {word_key(word) for word, _ in self.test}
        return [(a, b) for a, b in self.training if word_key(a) not in barred and word_key(b) not in pivot.held_out]


class Fitted(NamedTuple):
    map: Map
    precision: Precision


class Fitter:
    """Fits languages to one pivot.

    The sums over all of a language's pairs are kept in the cache. To hold out other words only takes their pairs away.
    """

    def __init__(self, pivot: Member, settings: Settings) -> None:
        self._pivot, self._settings, self._paper = pivot, settings, settings.preset == "paper"

    @cached_property
    def pivot(self) -> Fitted:
        normalise = Map(*cached_arrays(self._name(self._pivot), "normaliser", lambda: self._normaliser(self._pivot)))
        return Fitted(normalise, Precision(0, 0, np.nan, np.nan))

    def fit(self, member: Member, precision: Precision | None = None) -> Fitted:
        """A ``precision`` that is given spares the test, which takes longer than the fit."""
        name, asked = self._name(member), [sorted(member.held_out), sorted(self._pivot.held_out), precision]
        mean, matrix, figures = cached_arrays(name, asked, lambda: self._fit(member, name, precision))
        pairs, tested, *shares = figures.tolist()
        return Fitted(Map(mean, matrix), Precision(int(pairs), int(tested), *shares))

    def _fit(self, member: Member, name: str, precision: Precision | None) -> list[NDArray]:
        mean, scaling, sums, usable, keys = cached_arrays(name, "sums", lambda: self._all_sums(member))
        normalise, words = Map(mean, scaling), iter(unpack_words(keys))
        held = [a in member.held_out or b in self._pivot.held_out for a, b in zip(words, words, strict=False)]
        if (given := len(held) - sum(held)) < (needed := min(len(mean), len(self.pivot.map.mean))):
            raise FramekitError(
                f"Only {given} of the {len(member.training):,} pairs from {member.code} to {self._pivot.code} "
                f"have both vectors and are not held out, and {needed} dimensions need {needed} or more. "
                "Give a larger dictionary, and check the languages of its columns and of the vectors."
            )
        x, y = self._vectors(member, usable[held].tolist())
        sums = all_sums = sums - self._sums(normalise(x), self.pivot.map(y))
        width, count = y.shape[1], given
        rivals = cache(lambda: normalise(_frequent(member, RIVALS)))
        matrix = nearest_rotation(sums[:, :width])
        if self._settings.refine:
            free = rivals()[_free(member, RIVALS)], self._pool[_free(self._pivot, RIVALS * 3 // 2)]
            for _ in range(self._settings.refine):
                rows, columns = mutual_neighbours(unit(free[0] @ matrix), free[1])
                all_sums, count = sums + self._sums(free[0][rows], free[1][columns]), given + len(rows)
                matrix = nearest_rotation(all_sums[:, :width])
        if self._settings.ridge:
            penalty = RIDGE * count / len(mean) * np.eye(len(mean))
            matrix = np.linalg.solve(all_sums[:, width:] + penalty, all_sums[:, :width]).astype(np.float32)
        mapped = Map(mean, scaling @ matrix)
        tested = precision[1:] if precision else self._test(member, mapped, unit(rivals() @ matrix))
        return [*mapped, np.array([given, *tested])]

    def _all_sums(self, member: Member) -> list[NDArray]:
        """Return the normaliser, the sums, and the places and keys of the pairs that have vectors and no test word."""
        normalise, tested = self._normaliser(member), {word_key(word) for word, _ in member.test}
        keys = [(word_key(a), word_key(b)) for a, b in member.training]
        untested = np.flatnonzero([key not in tested for key, _ in keys])
        x, y = self._vectors(member, untested.tolist())
        usable = untested[known := x.any(axis=1) & y.any(axis=1)]
        sums = self._sums(normalise(x[known]), self.pivot.map(y[known]))
        return [*normalise, sums, usable, pack_words([key for at in usable.tolist() for key in keys[at]])]

    def _sums(self, x: Vectors, y: Vectors) -> Vectors:
        """Return XᵀY, and for a ridge XᵀX beside it."""
        return (x.T @ (np.hstack([y, x]) if self._settings.ridge else y)).astype(float)

    def _vectors(self, member: Member, pairs: Sequence[int]) -> tuple[Vectors, Vectors]:
        # Dictionaries are often in lower case, and a rare "haus" has a worse vector than "Haus".
        x, y = (
            one.vectors.lookup([member.training[at][side] for at in pairs], exact=False, borrowed=self._paper)
            for side, one in enumerate((member, self._pivot))
        )
        return x, y

    def _name(self, member: Member) -> str:
        """Return what stands for a language's vectors and pairs in the cache; nothing if they are only in memory."""
        both = [(one.code, one.vectors.source, one.vectors.stamp) for one in (member, self._pivot)]
        made_from = [_CACHE_VERSION, astuple(self._settings), both, *map(_spelt, (member.training, member.test))]
        return _digest(made_from) if member.vectors.stamp and self._pivot.vectors.stamp else ""

    def _normaliser(self, member: Member) -> Map:
        """Centre the words, and shrink the few directions that hold most of their variance."""
        width = member.vectors.matrix.shape[1]
        if self._paper:
            return Map(np.zeros(width, np.float32), np.eye(width, dtype=np.float32))
        sample = unit(_frequent(member, SAMPLE))
        mean = sample.mean(axis=0)
        if member.vectors.model:  # its power on the singular values has shrunk them already
            return Map(mean, np.eye(width, dtype=np.float32))
        sample -= mean
        variances, axes = np.linalg.eigh((sample.T @ sample).astype(float))
        scales = np.maximum(variances / max(variances[-1], 1e-30), 1e-4) ** (-WHITENING / 2)
        return Map(mean, (axes * scales @ axes.T).astype(np.float32))

    def _test(self, member: Member, mapped: Map, rivals: Vectors) -> tuple[int, float, float]:
        right = defaultdict(set)
        for word, translation in member.test:
            if (row := self._pool_rows.get(word_key(translation))) is not None:
                right[word].add(row)
        # Borrowed rows are tested too, so that every preset is scored on the same words.
        queries = mapped(member.vectors.lookup(list(right), exact=False, borrowed=True))
        known = np.any(queries, axis=1)
        if not known.any():
            return 0, np.nan, np.nan
        rows, scores = csls(queries[known], self._pool, rivals)
        answers = [answer for answer, has in zip(right.values(), known, strict=True) if has]
        hits = np.array(
            [[row in answer for row in found] for found, answer in zip(rows.tolist(), answers, strict=True)]
        )
        return len(hits), float(hits[:, 0].mean()), float(hits[np.arange(len(hits)), scores.argmax(axis=1)].mean())

    @cached_property
    def _pool(self) -> Vectors:
        return self.pivot.map(_frequent(self._pivot, CANDIDATES))

    @cached_property
    def _pool_rows(self) -> dict[str, int]:
        vectors = self._pivot.vectors
        return {key: row for row, key in enumerate(vectors.words(vectors.frequent(CANDIDATES), "key"))}


def cached_arrays(name: str, part: object, make: Callable[[], Sequence[NDArray]]) -> Sequence[NDArray]:
    """Return the arrays that ``make`` gives, kept with the alignments unless ``name`` is empty."""
    if not name:
        return make()
    path = cache_folder("alignments") / f"{_digest([name, part])}.npz"
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile), np.load(path) as kept:
        return list(kept.values())
    made = make()
    with replacing(path, private=True) as scratch:
        np.savez(scratch, *made)
    return made


def _spelt(pairs: Sequence[Pair]) -> str:
    return hashlib.sha256("\t".join(chain.from_iterable(pairs)).encode(errors="surrogatepass")).hexdigest()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]


def nearest_rotation(matrix: Vectors) -> Vectors:
    """Given XᵀY, return the orthogonal W that brings XW nearest to Y. If their widths differ, it is semi-orthogonal.

    >>> nearest_rotation(np.array([[0.0, 2.0], [-2.0, 0.0]])).round() + 0
    array([[ 0.,  1.],
           [-1.,  0.]], dtype=float32)
    """
    left, _, right = np.linalg.svd(matrix.astype(float), full_matrices=False)
    return (left @ right).astype(np.float32)


def _frequent(member: Member, count: int) -> Vectors:
    return member.vectors.take(member.vectors.frequent(count))


def _free(member: Member, count: int) -> NDArray[np.intp]:
    """Return which of the commonest words refinement may pair up."""
    keys = member.vectors.words(member.vectors.frequent(count), "key")
    return np.flatnonzero([key not in member.held_out for key in keys])
