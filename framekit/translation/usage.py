"""What a corpus of the target language says about predicates and nouns."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from framekit.core.language import language_name
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.model.model import Model
from framekit.space.space import unit

if TYPE_CHECKING:
    from framekit.translation.sources.bitext import Side

#: How many nearest nouns stand in for a noun.
NEIGHBOURS = 30


class Usage:
    """Counts of predicates with nouns in some relations, from a model or from one side of a parallel corpus."""

    def __init__(self, corpus: "Model | Side", relations: Sequence[str]) -> None:
        self.corpus = corpus
        self.relations = list(relations) if corpus.has_tags else ["adjacent"]
        self._pairs = [corpus.pairs(relation) for relation in self.relations]
        #: How often each noun has any predicate.
        self.totals = np.sum([pairs.sum(axis=0) for pairs in self._pairs], axis=0, dtype=float)
        self._total = max(float(self.totals.sum()), 1)
        self._near: dict[int, tuple[NDArray[np.intp], NDArray]] = {}

    def counts(self, predicate: str) -> tuple[NDArray, NDArray]:
        """Return how often a predicate has each noun, and how often it would by chance."""
        row = self.corpus.find(predicate)
        seen = np.zeros(len(self.totals))
        for pairs in self._pairs if row is not None else ():
            seen += pairs[[row]].toarray()[0]
        return seen, self.totals * (seen.sum() / self._total)

    def head(self, noun: str) -> int | None:
        """Return the id of a noun, or of the head of a phrase such as *knitting needle* or *aiguille à tricoter*."""
        found = self.corpus.find(noun) if noun else None
        if found is None and " " in noun:
            return self.corpus.find(noun.split()[-1 if self.corpus.language.adjective_steps[0] > 0 else 0])
        return found

    def vector(self, noun: int | None) -> NDArray | None:
        """Return a word's unit vector, if it has one."""
        if noun is None or not isinstance(self.corpus, Model) or noun >= len(self.corpus.space.words):
            return None
        return unit(self.corpus.space.take([noun])[0])

    def around(self, nouns: Iterable[int | None]) -> NDArray:
        """Return a weight for every noun: 1 for these, and their cosine for the nearest neighbours of these."""
        weights = np.zeros(len(self.totals))
        for noun in nouns:
            if noun is not None:
                near, cosines = self._neighbours(noun)
                weights[near] = np.maximum(weights[near], cosines)
                weights[noun] = 1
        return weights

    def _neighbours(self, noun: int) -> tuple[NDArray[np.intp], NDArray]:
        if noun not in self._near:
            self._near[noun] = np.empty(0, np.intp), np.empty(0)
            if (vector := self.vector(noun)) is not None and isinstance(self.corpus, Model):
                cosines = self.corpus.space.similarities(vector)[self._nouns]
                best = np.argsort(-cosines, kind="stable")[: NEIGHBOURS + 1]
                self._near[noun] = self._nouns[best], np.maximum(cosines[best], 0)
        return self._near[noun]

    @cached_property
    def _nouns(self) -> NDArray[np.intp]:
        assert isinstance(self.corpus, Model)
        return np.flatnonzero(np.isin(self.corpus.tags[: len(self.corpus.space.words)], [Tag.NOUN, Tag.WORD]))


def relations_for(asked: Iterable[str], verbs: bool) -> list[str]:
    """Return the relations to count: the questionnaire's own, or else the usual ones of adjectives or of verbs."""
    own = [relation for relation in ("subject", "object") if any(relation in text for text in asked)]
    return own or (["subject"] if verbs else ["modifier", "predicative"])


def target_model(path: StrPath | None, language: str) -> Model | None:
    """Open the model at ``path``, or else the language's starter model if there is one."""
    if path:
        return Model(path)
    try:
        return Model.starter(language)
    except FramekitError:
        return None


def check_language(model: Model | None, language: str) -> None:
    """Refuse a model of another language."""
    if model and language and model.language.code not in (None, language):
        raise FramekitError(
            f"The model is of {language_name(model.language.code or '')}, but {language_name(language)} is needed.",
            path=model.path,
        )
