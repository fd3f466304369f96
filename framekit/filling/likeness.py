"""How far a word takes the same nouns as a context's predicate. The noun lexicon compares them across languages."""

from collections import defaultdict
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from framekit import lexicon
from framekit.core.judge import Inquiry
from framekit.memory import remembered
from framekit.model.model import Model
from framekit.translation.usage import Counted, Usage, relations_for

#: A word with fewer uses with listed nouns cannot be compared.
_COMPARABLE = 30


def overlap(first: NDArray, second: NDArray) -> NDArray:
    """Return the Bhattacharyya coefficient of each row of counts with each row of the second.

    >>> overlap(np.array([[9, 9, 0]]), np.array([[1, 1, 0], [0, 4, 4], [0, 0, 1]])).round(2).tolist()
    [[1.0, 0.5, 0.0]]
    """
    used, totals = np.flatnonzero(first.any(axis=0)), np.outer(first.sum(axis=1), second.sum(axis=1))
    return np.sqrt(first[:, used]) @ np.sqrt(second[:, used]).T / np.sqrt(np.where(totals > 0, totals, 1))


def by_concept(seen: NDArray, usage: Usage | None) -> NDArray:
    """Add up rows of counts by their nouns' concepts. Unlisted nouns and languages count for nothing."""
    if not usage:
        return np.zeros((len(seen), len(lexicon.all_concepts())))
    nouns, concepts, size = usage.memory.once("concepts", lambda: _listed(usage.corpus))
    return np.array([np.bincount(np.array(concepts, int), row, size) for row in seen[:, nouns]], float)


def to_predicates(concepts: NDArray, inquiry: Inquiry, *, verbs: bool) -> NDArray:
    """Return each word's overlap with each context's predicate, as its starter model has it; NaN if it is not known."""
    contexts = [question.context for question in inquiry.questions]
    likeness = np.full((len(concepts), len(contexts)), np.nan)
    rows = np.flatnonzero(concepts.sum(axis=1) >= _COMPARABLE)
    relations = tuple(relations_for({context.relation for context in contexts}, verbs))
    places = defaultdict(list)
    for at, context in enumerate(contexts if len(rows) else ()):
        places[context.predicate, context.language or inquiry.language].append(at)
    for (predicate, language), columns in places.items():
        if predicate and language in lexicon.LANGUAGES:
            used, counts = _concepts_of(predicate, language, relations)
            if sum(counts) >= _COMPARABLE:
                theirs = np.bincount(used, counts, concepts.shape[1])
                likeness[rows[:, None], columns] = overlap(concepts[rows], theirs[None])
    return likeness


@remembered
@lru_cache(256)
def _concepts_of(predicate: str, language: str, relations: tuple[str, ...]) -> tuple[list[int], list[float]]:
    usage = _starter(language, relations)
    counts = by_concept(usage.seen([predicate]), usage)[0]
    return counts.nonzero()[0].tolist(), counts[counts > 0].tolist()


@cache
def _starter(language: str, relations: tuple[str, ...]) -> Usage:
    return Usage(Model.starter(language), relations)


def _listed(corpus: Counted) -> tuple[list[int], list[int], int]:
    """Return the ids of the listed nouns, the place of each one's basic sense among the concepts, and their number."""
    language, places = corpus.language.code or "", {one.id: at for at, one in enumerate(lexicon.all_concepts())}
    nouns = ((corpus.vocabulary.find(word), word) for word in lexicon.words(language))
    concepts = {noun: places[lexicon.concepts(word, language)[0].id] for noun, word in nouns if noun is not None}
    return list(concepts), list(concepts.values()), len(places)
