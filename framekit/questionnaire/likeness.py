"""How alike two phrases are, as uses of a field's words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from framekit.model.model import Model
from framekit.space.enrichment import adjective_weights, enriched_nouns
from framekit.space.space import Vectors, unit

Rows = NDArray[np.integer]

#: The share of the likeness that comes from having the same predicate.
PREDICATE_WEIGHT = 1 / 3


def likeness(views: Sequence[Vectors], predicates: Rows, rng: np.random.Generator | None = None) -> Vectors:
    """Return the mean cosine over ``views`` of the nouns, mixed with "the two phrases have the same predicate".

    Each view is centred first: what all of a field's nouns share tells none of its frames apart. ``rng``
    weights the dimensions at random, as another corpus might have, which chance resemblances do not survive.
    """
    alike = np.float32(PREDICATE_WEIGHT) * (predicates[:, None] == predicates)
    share = (1 - PREDICATE_WEIGHT) / len(views)
    for vectors in views:
        scale = np.sqrt(rng.gamma(2, size=vectors.shape[1])) if rng else 1
        rows = unit(np.multiply(vectors, scale, dtype=np.float32))
        rows = unit(rows - rows.mean(axis=0))
        alike += share * (rows @ rows.T)
    return alike


def phrase_view(phrases: Vectors, predicates: Rows) -> Vectors:
    """Return what the nouns add to phrases' vectors: each one less the mean of its predicate's phrases."""
    rest = unit(phrases)
    for predicate in np.unique(predicates):
        own = predicates == predicate
        if own.sum() > 1:
            rest[own] -= rest[own].mean(axis=0)
    return rest


def noun_views(model: Model, predicates: Rows, nouns: Rows) -> list[Vectors]:
    """Describe each noun by its window and its kin and, if the model has tags, by its adjectives."""
    window = enriched_nouns(model.space, predicates, nouns)
    return [window, _adjectives(model, np.unique(predicates), nouns)] if model.has_tags else [window]


def by_rank(similarities: Vectors, reach: float) -> Vectors:
    """Replace each row's similarities by e^(−rank / reach), so that a rare word's faint neighbours count in full."""
    weights = np.empty(similarities.shape, np.float32)
    falling = np.exp(-np.minimum(np.arange(similarities.shape[1]) / reach, 30))  # no slow subnormal numbers
    np.put_along_axis(weights, np.argsort(-similarities, axis=1, kind="stable"), falling[None], axis=1)
    return weights


def _adjectives(model: Model, field: Rows, nouns: Rows) -> Vectors:
    """Sum the vectors of each noun's other adjectives, weighted by PPMI and by their closeness to the field."""
    weights = adjective_weights(model.space, model.pairs("modifier") + model.pairs("predicative"), nouns)
    used = np.setdiff1d(weights.indices, field)
    vectors = unit(model.space.take(used))
    relevance = (vectors @ unit(model.space.take(field)).T).max(axis=1, initial=0)
    return weights[:, used] @ (vectors * relevance[:, None])
