"""How alike two phrases are, as uses of a field's words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, hstack

from framekit.corpus.tags import Tag
from framekit.model.model import Model
from framekit.space.enrichment import enriched_nouns
from framekit.space.space import Vectors, unit
from framekit.space.weighting import Weighting

Rows = NDArray[np.integer]

#: The share of the likeness that comes from having the same predicate.
PREDICATE_WEIGHT = 1 / 3
#: A noun's peers are sought among this many of the commonest nouns, and about one in a hundred counts.
REFERENCE_NOUNS = 4000


class View(NamedTuple):
    """One description of the phrases' nouns, a row each."""

    vectors: Vectors
    weight: float = 1.0


def likeness(views: Sequence[View], predicates: Rows, rng: np.random.Generator | None = None) -> Vectors:
    """Return the mean cosine over ``views``, mixed with "the two phrases have the same predicate".

    Each view is centred first: what all of a field's nouns share tells none of its frames apart. ``rng``
    weights the dimensions at random, as another corpus might have, which chance resemblances do not survive.
    """
    alike = np.float32(PREDICATE_WEIGHT) * (predicates[:, None] == predicates)
    share = (1 - PREDICATE_WEIGHT) / sum(view.weight for view in views)
    for vectors, weight in views:
        scale = np.sqrt(rng.gamma(2, size=vectors.shape[1])) if rng else 1
        rows = unit(np.multiply(vectors, scale, dtype=np.float32))
        rows = unit(rows - rows.mean(axis=0))
        alike += share * weight * (rows @ rows.T)
    return alike


def phrase_view(phrases: Vectors, predicates: Rows) -> View:
    """Return what the nouns add to phrases' vectors: each one less the mean of its predicate's phrases."""
    rest = unit(phrases)
    for predicate in np.unique(predicates):
        own = predicates == predicate
        if own.sum() > 1:
            rest[own] -= rest[own].mean(axis=0)
    return View(rest)


def noun_views(model: Model, predicates: Rows, nouns: Rows) -> list[View]:
    """Describe each noun by its window and its kin and, if the model has tags, by its adjectives and by its peers."""
    window = View(enriched_nouns(model.space, predicates, nouns))
    if not model.has_tags:
        return [window]
    reference = np.flatnonzero(model.tags[: len(model.space.words)] == Tag.NOUN)[:REFERENCE_NOUNS]
    described = np.concatenate([nouns, reference])
    company = [
        _company(model, counts, described, predicates)
        for counts in (
            model.pairs("modifier") + model.pairs("predicative"),
            model.pairs("subject"),
            model.pairs("object"),
        )
    ]
    adjectives = _adjectives(model, company[0][: len(nouns)], predicates)
    return [window, View(adjectives), View(_peers(hstack(company, "csr"), len(nouns)), 0.5)]


def by_rank(similarities: Vectors, reach: float) -> Vectors:
    """Replace each row's similarities by e^(−rank / reach), so that a rare word's faint neighbours count in full."""
    weights = np.empty(similarities.shape, np.float32)
    falling = np.exp(-np.minimum(np.arange(similarities.shape[1]) / reach, 30))  # no slow subnormal numbers
    np.put_along_axis(weights, np.argsort(-similarities, axis=1, kind="stable"), falling[None], axis=1)
    return weights


def _company(model: Model, counts: csr_array, nouns: Rows, own: Rows) -> csr_array:
    """Return the PPMI of each noun (row) with each predicate but the field's ``own``."""
    counts = counts[: len(model.space.words), : len(model.space.words)]
    weights = Weighting("ppmi", counts.sum(axis=1).astype(np.float64), 0.75).apply(counts.T.tocsr()[nouns])
    weights.data[np.isin(weights.indices, own)] = 0
    return weights


def _adjectives(model: Model, weights: csr_array, predicates: Rows) -> Vectors:
    """Sum the vectors of each noun's other adjectives. Those close to the field count most: *thin* for *sharp*."""
    used = np.unique(weights.indices)
    vectors = unit(model.space.take(used))
    relevance = (vectors @ unit(model.space.take(np.unique(predicates))).T).max(axis=1, initial=0)
    return weights[:, used] @ (vectors * relevance[:, None])


def _peers(company: csr_array, count: int) -> Vectors:
    """Weight the reference nouns, which follow the first ``count`` rows, by how much of its company each row shares."""
    lengths = np.sqrt(company.power(2).sum(axis=1))
    company = csr_array(diags_array(1 / np.where(lengths > 0, lengths, 1)) @ company)
    shared = (company[:count] @ company[count:].T).toarray()
    return by_rank(shared, max(1, shared.shape[1] / 100)) * (shared > 0)
