"""The describers that need no more than a model or a file of vectors."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from framekit.core.context import Context
from framekit.core.describer import View
from framekit.model.model import Model
from framekit.model.words import Words
from framekit.space.enrichment import adjective_weights, enriched_nouns
from framekit.space.space import Space, Vectors, unit
from framekit.text import fold

Rows = NDArray[np.integer]


@dataclass(frozen=True)
class SamePredicate:
    """Contexts are alike if the source language has one word for both."""

    weight: float = 0.5

    def describe(self, contexts: Sequence[Context]) -> list[View]:
        return [View.of_groups([fold(context.predicate) or None for context in contexts], self.weight)]


@dataclass(frozen=True)
class PhraseVectors:
    """Contexts are alike by what their nouns add to their vectors: each vector less the mean of its predicate's."""

    phrases: Space
    weight: float = 1.0

    def describe(self, contexts: Sequence[Context]) -> list[View]:
        rest = unit(self.phrases.rows([context.pair_name for context in contexts]).astype(np.float64))
        for own in SamePredicate().describe(contexts)[0].rows.T > 0:
            if own.sum() > 1:
                rest[own] -= rest[own].mean(axis=0)
        return [View(rest, self.weight)]


@dataclass(frozen=True)
class Counts:
    """Contexts are alike if their nouns keep the same company in a corpus: its window and kin, and its adjectives."""

    model: Model
    weight: float = 1.0

    def describe(self, contexts: Sequence[Context]) -> list[View]:
        model, row, views = self.model, Words(self.model).row, []
        for slot in slots(contexts).values():
            found = ((at, row(contexts[at].predicate), row(noun)) for at, noun in slot.items())
            if not (known := [ids for ids in found if None not in ids]):
                continue
            places, predicates, nouns = np.array(known).T
            described = [enriched_nouns(model.space, predicates, nouns)]
            if model.has_tags:
                described.append(self._adjectives(np.unique(predicates), nouns))
            for vectors in described:
                rows = np.zeros((len(contexts), vectors.shape[1]), np.float32)
                rows[places] = vectors
                views.append(View(rows, self.weight / len(described)))
        return views

    def _adjectives(self, field: Rows, nouns: Rows) -> Vectors:
        """Sum the vectors of each noun's other adjectives, weighted by PPMI and by their closeness to the field."""
        model, space = self.model, self.model.space
        weights = adjective_weights(space, model.pairs("modifier") + model.pairs("predicative"), nouns)
        used = np.setdiff1d(weights.indices, field)
        vectors = unit(space.take(used))
        relevance = (vectors @ unit(space.take(field)).T).max(axis=1, initial=0)
        return weights[:, used] @ (vectors * relevance[:, None])


def slots(contexts: Sequence[Context]) -> dict[str, dict[int, str]]:
    """Return the nouns that can be compared, by their contexts' places: all first arguments, and the others by role."""
    found: dict[str, dict[int, str]] = defaultdict(dict)
    for at, context in enumerate(contexts):
        for place, argument in enumerate(context.arguments):
            found[argument.role if place else "first"].setdefault(at, argument.lemma)
    return found
