"""A noun as it is understood beside a predicate: itself, its kin that suit the predicate, and its adjectives."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import scipy
from numpy.typing import NDArray

from framekit.space.panels import panels, rows_of
from framekit.space.space import Space, Vectors, unit
from framekit.space.weighting import Weighting

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Rows = NDArray[np.integer]
Phrases = list[tuple[int, int]]
Recall = Callable[[Phrases, Callable[[Phrases], Iterable[list[int]]]], list[list[int]]]

#: Kin are the best ``KIN`` of the ``CANDIDATES`` commonest words. A small vocabulary has fewer close words to offer.
KIN, CANDIDATES, _WORDS_PER_KIN = 50, 20_000, 200
_PHRASES_AT_ONCE = 256


def enriched_nouns(
    space: Space, predicates: Rows, nouns: Rows, modifiers: csr_array | None = None, recall: Recall | None = None
) -> Vectors:
    """Return v + k + a for each phrase, each term of length 1, or 0 where there is nothing to make it from.

    k is the mean of the words w with the highest cos(w, v) √cos(w, u), as in Kintsch's (2001) predication. a is the
    mean of the noun's adjectives, weighted by PPMI; ``modifiers`` counts each adjective (row) with each noun.
    ``recall`` may know some phrases' kin already, and looks up the rest with the function that it is given.
    """
    enriched = unit(space.take(nouns)) + _kin(space, predicates, nouns, recall)
    if modifiers is not None:
        weights = adjective_weights(space, modifiers, nouns)
        used = np.unique(weights.indices)
        enriched += _direction(weights[:, used], unit_rows(space.vectors[used]))
    return enriched


def adjective_weights(space: Space, modifiers: csr_array, nouns: Rows) -> csr_array:
    """Return a row for each noun, with its PPMI with each adjective that has a vector."""
    counts = modifiers[: len(space.words), : len(space.words)]
    return Weighting("ppmi", counts.sum(axis=1).astype(np.float64), 0.75).apply(counts[:, nouns].T.tocsr())


def _kin(space: Space, predicates: Rows, nouns: Rows, recall: Recall | None) -> Vectors | float:
    if not (count := min(KIN, len(space.words) // _WORDS_PER_KIN)):
        return 0.0
    phrases, choose = list(zip(predicates.tolist(), nouns.tolist(), strict=True)), partial(_choose_kin, space, count)
    kin = recall(phrases, choose) if recall else list(choose(phrases))
    used, columns = np.unique(np.concatenate(kin).astype(np.intp), return_inverse=True)
    chosen = scipy.sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, kin)])), (len(kin), len(used))
    )
    return _direction(chosen, unit_rows(space.vectors[used]))


def _choose_kin(space: Space, count: int, phrases: Phrases) -> Iterator[list[int]]:
    first, vectors = slice(0, CANDIDATES), space.vectors
    candidates = unit_rows(vectors[first] if isinstance(vectors, np.ndarray) else rows_of(vectors, first))
    for start in range(0, len(phrases), _PHRASES_AT_ONCE):
        words, places = np.unique(np.ravel(batch := phrases[start : start + _PHRASES_AT_ONCE]), return_inverse=True)
        closeness = np.ascontiguousarray(unit(space.take(words)) @ candidates.T)
        np.maximum(closeness, 0, out=closeness)
        own = np.flatnonzero(words < candidates.shape[0])
        closeness[own, words[own]] = 0
        roots = {predicate: np.sqrt(closeness[predicate]) for predicate in set(places[::2].tolist())}
        for predicate, noun in places.reshape(len(batch), 2).tolist():
            scores = closeness[noun] * roots[predicate]
            yield np.flatnonzero((scores >= np.partition(scores, -count)[-count]) & (scores > 0)).tolist()


def unit_rows(vectors: Vectors | csr_array) -> Vectors | csr_array:
    if isinstance(vectors, np.ndarray):
        return unit(vectors)
    scaled = np.empty(vectors.nnz, np.result_type(vectors.dtype, np.float32))
    for rows in panels(vectors.indptr):
        lengths = np.sqrt((part := rows_of(vectors, rows)).power(2).sum(axis=1))
        scales = np.repeat(1 / np.where(lengths > 0, lengths, 1), np.diff(part.indptr))
        scaled[vectors.indptr[rows.start] : vectors.indptr[rows.stop]] = scales * part.data
    return scipy.sparse.csr_array((scaled, vectors.indices, vectors.indptr), vectors.shape)


def _direction(weights: csr_array, vectors: Vectors | csr_array) -> Vectors:
    total = weights @ vectors
    return unit(total if isinstance(total, np.ndarray) else total.toarray())
