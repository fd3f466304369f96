"""What a corpus of the target language says about predicates and nouns."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import product
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from framekit.core.language import language_name
from framekit.core.lexeme import lemmas_of
from framekit.corpus.languages import Grammar
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.memory import Memory
from framekit.model.model import Model
from framekit.model.store import Sparse
from framekit.space.labels import Labels, PackedLabels
from framekit.space.space import Space, unit

#: How many nearest nouns stand in for a noun.
NEIGHBOURS = 30


class Counted(Protocol):
    """A model, or one side of a parallel corpus, which has no vectors."""

    language: Grammar
    memory: Memory

    @property
    def words(self) -> Labels: ...
    @property
    def vocabulary(self) -> PackedLabels: ...
    @property
    def tags(self) -> NDArray: ...
    @property
    def has_tags(self) -> bool: ...
    @property
    def space(self) -> Space | None: ...
    def find(self, word: str) -> int | None: ...
    def pair_rows(self, relation: str) -> Sparse: ...


class Usage:
    """Counts of predicates with nouns in some relations."""

    def __init__(self, corpus: Counted, relations: Sequence[str]) -> None:
        self.corpus = corpus
        self.relations = list(relations) if corpus.has_tags else ["adjacent"]
        self.pairs = [corpus.pair_rows(relation) for relation in self.relations]
        self.memory = corpus.memory
        self._vectors: dict[int | None, NDArray | None] = {None: None}

    @cached_property
    def totals(self) -> NDArray:
        """How often each noun has any predicate."""
        return np.sum([np.bincount(one.indices, one.data, one.shape[1]) for one in self.pairs], axis=0, dtype=float)

    @cached_property
    def total(self) -> float:
        return float(self.totals.sum())

    def rows(self, predicate: str) -> list[int]:
        """Return the ids of a predicate's lemmas."""
        rows = []
        for lemma in lemmas_of(predicate):
            row = self.corpus.find(lemma)
            # An old spelling, such as naß, may survive as a stray name beside the real lemma.
            if row is not None and self.corpus.language.has_tagger and not self._has_nouns(row):
                other = self.memory.once(f"lemma {lemma}", partial(self._as_analysed, lemma))
                row = row if other is None else other
            rows.append(row)
        return [row for row in dict.fromkeys(rows) if row is not None]

    def seen(self, predicates: Sequence[str]) -> NDArray:
        """Return a row for each predicate, of how often it has each noun."""
        seen = np.zeros((len(predicates), len(self.totals)))
        for counts, predicate in zip(seen, predicates, strict=True):
            for row, pairs in product(self.rows(predicate), self.pairs):
                nouns, times = pairs.row(row)
                np.add.at(counts, nouns, times.astype(float))
        return seen

    def counts(self, predicate: str) -> tuple[NDArray, NDArray]:
        """Return how often a predicate has each noun, and how often it would by chance."""
        seen = self.seen([predicate])[0]
        return seen, self.totals * (seen.sum() / max(self.total, 1))

    def head(self, noun: str) -> int | None:
        """Return the id of a noun, or of the head of a phrase such as *knitting needle* or *aiguille à tricoter*."""
        found = self.corpus.find(noun) if noun else None
        if found is None and " " in noun:
            return self.corpus.find(noun.split()[-1 if self.corpus.language.adjective_steps[0] > 0 else 0])
        return found

    def vector(self, noun: int | None) -> NDArray | None:
        """Return a word's unit vector, if it has one."""
        if noun is not None and noun not in self._vectors:
            space = self.corpus.space
            self._vectors[noun] = unit(space.take([noun])[0]) if space and noun < len(space.words) else None
        return self._vectors[noun]

    def around(self, nouns: Iterable[int | None]) -> NDArray:
        """Return a weight for every noun: 1 for these, and their cosine for the nearest neighbours of these."""
        weights = np.zeros(len(self.totals))
        for noun, near in self.neighbours_of(nouns).items():
            weights[list(near)] = np.maximum(weights[list(near)], list(near.values()))
            weights[noun] = 1
        return weights

    def neighbours(self, noun: int) -> list[tuple[int, float]]:
        """Return the nearest nouns with their cosines, the noun itself among them."""
        return list(self.neighbours_of([noun])[noun].items())

    def neighbours_of(self, nouns: Iterable[int | None]) -> dict[int, dict[int, float]]:
        """Return the same for many nouns, which is far quicker than one by one."""
        known = [noun for noun in nouns if noun is not None]
        found = self.memory.recall("neighbours", known, self._nearest)
        return {noun: dict(zip(*near, strict=True)) for noun, near in zip(known, found, strict=True)}

    def _nearest(self, nouns: list[int]) -> Iterator[tuple[list[int], list[float]]]:
        asked = {noun: vector for noun in nouns if (vector := self.vector(noun)) is not None}
        if not asked or not (space := self.corpus.space) or not len(self._nouns):
            yield from [([], [])] * len(nouns)
            return
        ids = self._nouns
        rough = dict(zip(asked, space.cosines(np.array(list(asked.values())), ids), strict=True))
        for noun in nouns:
            if noun not in asked:
                yield [], []
                continue
            # A product's last digits depend on what else is in it, so the best few are measured again, alone.
            few = np.sort(ids[np.argpartition(rough[noun], -(some := min(2 * NEIGHBOURS, len(ids))))[-some:]])
            cosines = unit(space.take(few)) @ asked[noun]
            best = np.argsort(-cosines, kind="stable")[: NEIGHBOURS + 1]
            yield few[best].tolist(), np.maximum(cosines[best].astype(float), 0).round(6).tolist()

    def nouns_of(self, row: int, place: int) -> set[int]:
        """Return the nouns that a lemma has in the relation at this place of ``relations``."""
        nouns, times = self.pairs[place].row(row)
        return set(nouns[times != 0].tolist())

    def _as_analysed(self, word: str) -> int | None:
        return self.corpus.vocabulary.find(self.corpus.language.analyse(word.lower())[0][0])

    def _has_nouns(self, row: int) -> bool:
        return any(pairs.row(row)[1].any() for pairs in self.pairs)

    @cached_property
    def _nouns(self) -> NDArray[np.intp]:
        assert self.corpus.space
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
