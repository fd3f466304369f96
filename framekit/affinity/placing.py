"""A questionnaire's words in a common space. It is all that scoring needs of the space, and small enough to keep."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.affinity.common_space import CommonSpace
from framekit.affinity.peers import log_ranks
from framekit.affinity.statistics import Floats
from framekit.core.language import language_code
from framekit.core.lexeme import lemmas_of
from framekit.model.model import Model
from framekit.space.space import Vectors
from framekit.translation.types import Translation
from framekit.translation.usage import Usage


class Placed(NamedTuple):
    """One language's ``words``, sorted. Those with no vector, or too rare to be scored (``withheld``), have zeros."""

    words: NDArray[np.str_]
    vectors: Vectors
    withheld: NDArray[np.bool_]
    ranks: Floats

    @classmethod
    def of(cls, space: CommonSpace, language: str, words: Iterable[str], model: Model | None) -> "Placed":
        lemmas = _lemmas(written := sorted({"", *words}), model)
        withheld = space.too_rare(language, lemmas)
        vectors = space.lookup(language, lemmas) * ~withheld[:, None]
        return cls(np.array(written), vectors, withheld, log_ranks(space, language, lemmas))

    def take(self, words: Sequence[str]) -> "Placed":
        rows = self.words.searchsorted(words)
        return Placed(self.words[rows], self.vectors[rows], self.withheld[rows], self.ranks[rows])


def studied_words(
    translations: Sequence[Translation], models: Mapping[str, Model], languages: Iterable[str]
) -> dict[str, list[str]]:
    """Return each language's studied words, as written and as its model has them."""
    words = {code: set[str]() for code in languages}
    for translation in translations:
        own = [*translation.predicates, *(choice.word for choice in translation.nouns)]
        words.get(language_code(translation.language), set()).update(own)
        for context in (choice.context for choice in translation.nouns if choice.context):
            words.get(language_code(context.language), set()).update([context.predicate, context.noun])
    return {code: sorted({*own, *_lemmas(own, models.get(code))}) for code, own in words.items()}


def word_vectors(space: CommonSpace, language: str, words: Sequence[str]) -> Vectors:
    """Look up words in the common space. A model also knows inflected forms, and the head of *knitting needle*."""
    model = space.members[space.code(language)].vectors.model
    return space.lookup(language, _lemmas(words, model))


def _lemmas(words: Iterable[str], model: Model | None) -> list[str]:
    """Return each word as the model has it. Of an aspect pair, the first verb stands for both."""
    words = [lemmas_of(word)[0] for word in words]
    if model is None:
        return words
    heads = Usage(model, ()).head
    return model.memory.recall(
        "head", words, lambda new: ["" if at is None else model.vocabulary[at] for at in map(heads, new)]
    )
