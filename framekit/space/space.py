"""Labelled vectors that remember how they were made."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import scipy
from numpy.typing import NDArray

from framekit.errors import FramekitError, did_you_mean
from framekit.space.labels import Labels
from framekit.space.panels import column_sums, panels, rows_of
from framekit.space.weighting import Weighting

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Vectors = NDArray[np.floating]

_NUMBERS_IN_CACHE = 1 << 18


def unit(vectors: Vectors) -> Vectors:
    """Scale each row to length 1; a row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """A vector for each of ``words``: dense, or sparse where counts were not reduced.

    A space made from counts keeps its ``weighting`` and the ``basis`` V and ``singular_values`` Σ of its SVD,
    so that :meth:`embed` can put new rows into it. Its vectors are UΣ to the ``power``.

    >>> space = Space(Labels(["knife", "blade", "pain"]), np.array([[1.0, 0.0], [0.8, 0.6], [0.0, 1.0]]))
    >>> space.neighbours("knife", 1)
    [('blade', 0.8)]
    """

    words: Labels
    vectors: Vectors | csr_array
    weighting: Weighting | None = None
    basis: Vectors | None = None
    singular_values: Vectors | None = None
    power: float = 1.0

    @classmethod
    def from_counts(
        cls,
        words: Sequence[str],
        counts: csr_array | NDArray,
        *,
        weighting: str = "ppmi",
        smoothing: float = 1.0,
        shift: float = 1.0,
        dimensions: int = 300,
        power: float = 0.5,
        seed: int = 0,
        threads: int | None = None,
    ) -> Space:
        """Weight counts and reduce them to ``dimensions``, or to their rank if that is lower; 0 is no reduction."""
        counts = scipy.sparse.csr_array(counts)
        fitted = Weighting(weighting, column_sums(counts), smoothing, shift)
        if not any(fitted.apply(rows_of(counts, rows)).nnz for rows in panels(counts.indptr)):
            raise FramekitError(f"No word has a context left after {weighting} weighting. Give more text.")
        if not dimensions:
            return cls(Labels(words), fitted.apply(counts), fitted)
        from framekit.space.svd import truncated_svd

        vectors, values, basis = truncated_svd(counts, dimensions, weigh=fitted.apply, seed=seed, threads=threads)
        vectors *= values ** (power - 1)
        return cls(Labels(words), vectors, fitted, basis, values, power)

    def __repr__(self) -> str:
        return f"<Space of {len(self.words):,} words in {self.vectors.shape[1]:,} dimensions>"

    def __contains__(self, word: str) -> bool:
        return self.words.find(word) is not None

    def index(self, word: str) -> int:
        """Return a word's row, or raise an error that offers near spellings."""
        row = self.words.find(word)
        if row is None:
            raise FramekitError(f"There is no vector for {word!r}.{did_you_mean(word, self.words)}")
        return row

    def rows(self, words: Sequence[str]) -> Vectors:
        """Return the words' vectors as a dense array."""
        return self.take([self.index(word) for word in words])

    def take(self, rows: Sequence[int] | NDArray[np.integer]) -> Vectors:
        """Return the vectors in these rows as a dense array."""
        taken = self.vectors[np.asarray(rows, np.intp)]
        return np.asarray(taken) if isinstance(taken, np.ndarray) else taken.toarray()

    def embed(self, counts: csr_array) -> Vectors:
        """Weight and project rows of counts, such as those of phrases, as the space's own rows were."""
        if self.weighting is None:
            raise FramekitError("These vectors do not come with their counts, so new counts cannot be put among them.")
        weighted = self.weighting.apply(scipy.sparse.csr_array(counts))
        if self.basis is None or self.singular_values is None:
            return weighted.toarray()
        return weighted @ self.basis * self.singular_values ** (self.power - 1)

    def with_power(self, power: float) -> Space:
        """Return the space with another power on Σ. One that has no SVD comes back unchanged."""
        if self.singular_values is None or power == self.power:
            return self
        return replace(self, vectors=self.vectors * self.singular_values ** (power - self.power), power=power)

    def similarities(self, vector: Vectors) -> Vectors:
        """Return the cosine of every row with ``vector``."""
        return self.vectors @ unit(vector).astype(self.vectors.dtype) / self._lengths

    def cosines(self, units: Vectors, rows: NDArray[np.integer]) -> Vectors:
        """Return the cosine of each of some unit vectors with each of these rows, without copying them all at once."""
        found = np.empty((len(units), len(rows)), units.dtype)
        step = _NUMBERS_IN_CACHE // self.vectors.shape[1] if isinstance(self.vectors, np.ndarray) else len(rows)
        for start in range(0, len(rows), step := max(step, 1)):
            block = self.vectors[rows[start : start + step]]
            np.divide(units @ block.T, _lengths(block), out=found[:, start : start + step])
        return found

    def neighbours(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """Return the nearest other words by cosine."""
        row = self.index(word)
        cosines = self.similarities(self.take([row])[0])
        nearest = [other for other in np.argsort(-cosines, kind="stable")[: count + 1] if other != row]
        return [(self.words[other], round(float(cosines[other]), 6)) for other in nearest[:count]]

    @cached_property
    def _lengths(self) -> Vectors:
        return _lengths(self.vectors)


def _lengths(rows: Vectors | csr_array) -> Vectors:
    squares = np.einsum("ij,ij->i", rows, rows) if isinstance(rows, np.ndarray) else (rows * rows).sum(axis=1)
    return np.sqrt(np.where(squares > 0, squares, 1))
