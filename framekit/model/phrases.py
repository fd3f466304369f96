"""Vectors for phrases of a predicate and a noun, by any composition model."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import zip_longest
from typing import TYPE_CHECKING

import numpy as np
import scipy

from framekit import lexicon
from framekit.errors import FramekitError, check_choice
from framekit.model.noun_labels import NounLabels, likeliest_language, rarity
from framekit.model.phrase_names import Pair, label, parse_phrase
from framekit.model.words import Words, WordSource
from framekit.progress import log
from framekit.space.compose import MIN_PHRASES, MODELS, Blend, Composition, LexicalFunction, Parts
from framekit.space.enrichment import enriched_nouns
from framekit.space.labels import Labels
from framekit.space.space import Space, Vectors, unit

if TYPE_CHECKING:
    from scipy.sparse import csr_array

COMPOSITIONS = ("enriched", *MODELS, "observed")
DEFAULT_COMPOSITION = "enriched"
#: The one composition that is not purely distributional: ``enriched``, and beside it the noun's labels, at this length.
LABELLED, LABELS_LENGTH = "labelled", 0.3

#: A predicate is trained on its commonest phrases: this many at most, each seen at least ``TRAINING_COUNT`` times.
TRAINING_PHRASES, TRAINING_COUNT = 500, 2
#: A model that all predicates share is trained on this many, taken from each predicate in turn.
POOLED_PHRASES = 1000

Rows = tuple[int, int]


def phrase_vectors(
    source: WordSource,
    phrases: Sequence[Pair],
    *,
    compose: str = DEFAULT_COMPOSITION,
    relation: str | None = None,
    power: float | None = None,
    observed: Space | None = None,
    hold_out: bool = False,
) -> Space:
    """Return a dense row for each (predicate, noun) that can be composed, in order, labelled ``predicate_noun``.

    The others are left out. ``power`` replaces the space's power on Σ; the thesis has 1. Trained models learn from the
    phrases of a model's corpus in ``relation`` (by default each predicate's usual one), or from ``observed``, which
    holds phrases' counts or vectors. ``hold_out`` keeps ``phrases`` themselves out of the training.

    >>> words = Space(Labels(["sharp", "knife"]), np.array([[1.0, 0.0], [0.0, 2.0]]))
    >>> composed = phrase_vectors(words, [("sharp", "knife"), ("sharp", "wit")], compose="additive")
    >>> composed.words, composed.vectors
    (('sharp_knife',), array([[1., 2.]]))
    """
    composer = Composer(source, phrases, relation=relation, observed=observed, hold_out=hold_out)
    return composer.vectors(compose, composer.space if power is None else composer.space.with_power(power))


class Composer:
    """Phrases, looked up and counted once, to be composed in many ways and in any space over the same words."""

    def __init__(
        self,
        source: WordSource,
        phrases: Sequence[Pair],
        *,
        relation: str | None = None,
        observed: Space | None = None,
        hold_out: bool = False,
    ) -> None:
        self._words = Words.of(source)
        self.model, self.space = self._words.model, self._words.space
        self._relation, self._given, self._hold_out = relation, observed, hold_out
        self._asked = list(phrases)
        found = [(label(pair), rows) for pair in phrases if (rows := self._rows(pair))]
        self._labels, self._phrases = [name for name, _ in found], [rows for _, rows in found]
        self._reported: set[str] = set()

    @property
    def composable(self) -> int:
        """How many of the phrases have vectors for both words."""
        return len(self._phrases)

    def vectors(self, compose: str, space: Space | None = None) -> Space:
        """Compose the phrases in ``space``, by default the source's own."""
        check_choice("composition", compose, (*COMPOSITIONS, LABELLED))
        space = space or self.space
        if compose == LABELLED:
            return self._labelled(self.vectors("enriched", space))
        if compose == "observed":
            self._require_phrases(compose)
        if compose == "observed" and self._given:
            places = {label(pair): self._given_place(pair) for pair in self._asked}
            names = [name for name in map(label, self._asked) if places[name] is not None]
            return _filled(names, self._embed(space, self._given.vectors[np.array([places[n] for n in names], int)]))
        if not self._phrases:
            return _filled([], space.take([]))
        if compose == "observed":
            places_of, counts = self._observed
            return _filled(self._labels, self._embed(space, counts[[places_of[rows] for rows in self._phrases]]))
        parts = _parts(space, self._phrases)
        known = np.any(parts.u, axis=1) & np.any(parts.v, axis=1)
        if compose == "enriched":
            predicates, nouns = np.array(self._phrases).T
            modifiers = self.model.pairs("modifier") if self.model and self.model.has_tags else None
            is_own = space.vectors is self.space.vectors
            recall = partial(self.model.memory.recall, "kin") if self.model and is_own else None
            composed = Blend().compose(parts._replace(v=enriched_nouns(space, predicates, nouns, modifiers, recall)))
        else:
            composed = self._trained(compose, space).compose(parts)
        return _filled(self._labels, composed * known[:, None])

    @cached_property
    def labels(self) -> NounLabels | None:
        """The noun lexicon, if it has the phrases' language."""
        language = self._words.language or likeliest_language([noun for _, noun in self._asked])
        return NounLabels(self._words, language) if language in lexicon.LANGUAGES else None

    def _labelled(self, phrases: Space) -> Space:
        if not self.labels:
            raise FramekitError(
                f"The noun lexicon has only {', '.join(lexicon.LANGUAGES)}. Choose another composition."
            )
        nouns = {label(pair): pair[1] for pair in self._asked}
        described = unit(self.labels.rows([nouns[name] for name in phrases.words]) * rarity())
        return Space(phrases.words, np.hstack([unit(phrases.rows(phrases.words)), LABELS_LENGTH * described]))

    def _trained(self, compose: str, space: Space) -> Composition:
        composition = MODELS[compose]()
        if not composition.learns:
            return composition
        if composition.must_learn:
            self._require_phrases(compose)
        examples = self._examples
        if not (self._given or isinstance(composition, LexicalFunction)):
            examples = examples[:POOLED_PHRASES]
        if examples:
            places, counts = self._observed
            targets = self._embed(space, counts[[places[rows] for rows in examples]])
            composition = composition.train(_parts(space, examples), targets)
        elif composition.must_learn:
            raise FramekitError(f"There are no observed phrases to train the {compose} model on. Choose another.")
        if isinstance(composition, LexicalFunction) and compose not in self._reported:
            self._reported.add(compose)
            untrained = sorted({space.words[predicate] for predicate, _ in self._phrases} - {*composition.functions})
            if untrained:
                effect = "left out" if composition.must_learn else "composed by addition"
                log.warning(
                    f"{compose}: {effect}, with under {MIN_PHRASES} phrases to train on: {', '.join(untrained)}."
                )
        return composition

    def _require_phrases(self, compose: str) -> None:
        if not (self._given or self._words.has_corpus):
            raise FramekitError(
                f"The {compose} model needs observed phrases. Give a model built from a corpus, "
                "or the phrases' counts with --observed."
            )

    def _rows(self, pair: Pair | None) -> Rows | None:
        predicate, noun = map(self._words.row, pair) if pair else (None, None)
        return None if predicate is None or noun is None else (predicate, noun)

    def _given_place(self, pair: Pair) -> int | None:
        assert self._given
        place = self._given.words.find(label(pair))
        rows = self._rows(pair)
        return self._observed[0].get(rows) if place is None and rows else place

    @cached_property
    def _examples(self) -> list[Rows]:
        if not (self._given or self._frequent):
            return []
        held_out = set(self._phrases) if self._hold_out else set()
        return [rows for rows in (self._observed[0] if self._given else self._frequent) if rows not in held_out]

    @cached_property
    def _relations(self) -> dict[int, str]:
        assert self.model
        predicates = dict.fromkeys(predicate for predicate, _ in self._phrases)
        return {predicate: self._relation or self.model.usual_relation(predicate) for predicate in predicates}

    @cached_property
    def _frequent(self) -> list[Rows]:
        if not (self.model and self.model.has_corpus):
            return []
        phrases = []
        for predicate, relation in self._relations.items():
            nouns = self.model.pairs(relation)[[predicate]][:, : len(self.space.words)]
            best = np.argsort(-nouns.data, kind="stable")[:TRAINING_PHRASES]
            phrases.append([(predicate, int(nouns.indices[at])) for at in best if nouns.data[at] >= TRAINING_COUNT])
        return [rows for turn in zip_longest(*phrases) for rows in turn if rows]

    @cached_property
    def _observed(self) -> tuple[dict[Rows, int], csr_array | Vectors]:
        """Return each observed phrase's place in a matrix, and the matrix."""
        if self._given:
            found = map(self._rows, map(parse_phrase, self._given.words))
            return {rows: place for place, rows in enumerate(found) if rows}, self._given.vectors
        assert self.model
        groups = defaultdict(list)
        for rows in dict.fromkeys(self._phrases + self._frequent):
            groups[self._relations[rows[0]]].append(rows)
        counts = [self.model.corpus.count_around(group, relation) for relation, group in groups.items()]
        order = (rows for group in groups.values() for rows in group)
        return {rows: place for place, rows in enumerate(order)}, scipy.sparse.vstack(counts, format="csr")

    def _embed(self, space: Space, rows: csr_array | Vectors) -> Vectors:
        """Put observed rows into the space: counts are weighted and projected, vectors are there already."""
        width, columns = rows.shape[1], len(space.weighting.column_sums) if space.weighting else None
        if width == columns:
            return space.embed(scipy.sparse.csr_array(rows))
        if width != self.space.vectors.shape[1]:
            counts = f"counts over the words' {columns:,} contexts, or " if columns else ""
            raise FramekitError(
                f"The observed phrases have {width:,} columns. They must be {counts}"
                f"vectors of the words' {self.space.vectors.shape[1]:,} dimensions."
            )
        if space.basis is not self.space.basis or space.weighting is not self.space.weighting:
            raise FramekitError("Observed vectors fit only the space that they were made in. Give the phrases' counts.")
        vectors = replace(self.space, vectors=rows).with_power(space.power)
        return vectors.take(np.arange(rows.shape[0]))


def _parts(space: Space, phrases: Sequence[Rows]) -> Parts:
    predicates, nouns = np.array(phrases).T
    return Parts([space.words[row] for row in predicates], space.take(predicates), space.take(nouns))


def _filled(labels: Sequence[str], vectors: Vectors) -> Space:
    kept = np.flatnonzero(vectors.any(axis=1))
    return Space(Labels(labels[row] for row in kept.tolist()), vectors[kept])
