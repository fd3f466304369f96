"""Typological against distributional similarity, over all pairs of a field's contexts (Ryzhova 2018, chapter 2)."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framekit.core.context import DIRECT, Context
from framekit.core.language import language_code
from framekit.core.table import Table
from framekit.core.trust import chat_note
from framekit.corpus.languages import Grammar, get_language
from framekit.correlation.mapping import Phrase, phrase_key, tie
from framekit.correlation.result import Correlation
from framekit.correlation.similarity import Cosines, Matrix, cosines, typological_similarity
from framekit.correlation.statistics import MIN_CONTEXTS, Agreement, compare
from framekit.errors import FramekitError, check_choice
from framekit.model.phrase_names import label
from framekit.model.phrases import DEFAULT_COMPOSITION, LABELLED, Composer
from framekit.model.settings import Settings
from framekit.model.words import Words, WordSource
from framekit.progress import log
from framekit.space.labels import Labels
from framekit.space.space import Space, unit
from framekit.text import first_few, name_key

PRESETS: dict[str, dict[str, Any]] = {
    "default": {"compose": DEFAULT_COMPOSITION, "unknown": "skip"},
    "thesis": {"compose": "plf", "unknown": "zero", "weighting": "ppmi", "dimensions": 300, "power": 1.0},
}
MAX_CONTEXTS = 2000

_PART_OF_SPEECH = re.compile(r"_(ADJ|NOUN|VERB)$")


def correlate(
    table: Table,
    source: WordSource,
    *,
    preset: str = "default",
    compose: str | None = None,
    weighting: str | None = None,
    dimensions: int | None = None,
    power: float | None = None,
    **options: Any,
) -> Correlation:
    """Measure how well the similarity of phrases' vectors agrees with the similarity of their contexts in ``table``.

    ``source`` is a model, or vectors of words or of phrases labelled ``predicate_noun``. ``compose``, ``weighting``,
    ``dimensions`` and ``power`` override the ``preset``, and it overrides the model's own settings. The other
    ``options`` are those of :class:`Experiment`.
    """
    experiment = Experiment(table, source, preset=preset, **options)
    experiment.note_twins()
    space = experiment.space(weighting=weighting, dimensions=dimensions, power=power)
    result = experiment.run(space, compose)
    if result.settings["compose"] == DEFAULT_COMPOSITION and experiment.has_lexicon:
        result = replace(result, with_lexicon=experiment.run(space, LABELLED).overall)
    result.note_omissions()
    return result


class Experiment:
    """A table tied to the phrases of one source, ready to be compared with vectors made in several ways.

    ``counts`` says that a :class:`Space` holds raw counts, and ``language`` names its language. ``mapping`` gives
    contexts their phrases, and ``only`` keeps the listed phrases or contexts.
    ``unknown`` cells are left out pair by pair (``skip``), or count as no (``zero``). ``relation``, ``observed`` and
    ``hold_out`` are as in :func:`~framekit.model.phrases.phrase_vectors`.
    """

    def __init__(
        self,
        table: Table,
        source: WordSource,
        *,
        preset: str = "default",
        counts: bool = False,
        language: str | None = None,
        mapping: Mapping[str, str] | None = None,
        only: Collection[str] | None = None,
        unknown: str | None = None,
        relation: str | None = None,
        observed: Space | None = None,
        hold_out: bool = False,
        resamples: int = 999,
        seed: int = 0,
    ) -> None:
        check_choice("preset", preset, PRESETS)
        self._preset, self._unknown = PRESETS[preset], unknown or PRESETS[preset]["unknown"]
        check_choice("treatment of unknown cells", self._unknown, ("skip", "zero"))
        if not 99 <= resamples <= 100_000:
            raise FramekitError(f"resamples must be between 99 and 100,000, not {resamples}.")
        self._resamples, self._seed = resamples, seed
        words = Words.of(source)
        self._words = words if words.model else Words.of(_untagged(words.space))
        self._counts = counts
        self._tie(table, mapping or {}, only, words.language or language)
        pairs = [pair for phrase in self._phrases if phrase for pair in phrase.pairs]
        self._composer = Composer(self._words, pairs, relation=relation, observed=observed, hold_out=hold_out)

    @property
    def has_lexicon(self) -> bool:
        return self._composer.labels is not None

    def _tie(self, table: Table, mapping: Mapping[str, str], only: Collection[str] | None, code: str | None) -> None:
        language = get_language(code) if code else None
        phrases = tie(table.contexts, mapping, language)
        answers, self._chat_note = table.answers(), chat_note(table)
        wanted = np.ones(len(phrases), bool) if only is None else _listed(table, phrases, only, language)
        covered = self._covered(answers)
        self._uncovered = [table.contexts[at].id for at in np.flatnonzero(wanted & ~covered)]
        kept = np.flatnonzero(wanted & covered)
        if len(kept) > MAX_CONTEXTS:
            raise FramekitError(f"{len(kept):,} contexts are over the limit of {MAX_CONTEXTS:,}. Choose one field.")
        if len(kept) < MIN_CONTEXTS:
            raise FramekitError(
                f"A correlation needs {MIN_CONTEXTS} contexts that some lexeme covers, and there are {len(kept)}."
            )
        self._contexts, self._phrases = [table.contexts[at] for at in kept], [phrases[at] for at in kept]
        bare = [table.contexts[at] for at in kept if not (phrases[at] or self._labelled(table.contexts[at]))]
        if len(kept) - len(bare) < MIN_CONTEXTS:
            raise FramekitError(
                f"{len(bare)} of the {len(kept)} contexts, such as {bare[0].label!r}, are not a predicate with its "
                "noun in the language of the vectors. Give each its phrase with --mapping: "
                "a table with the columns context and phrase."
            )
        answers = np.nan_to_num(answers[:, kept]) if self._unknown == "zero" else answers[:, kept]
        twins = self._twins()
        self._twinned = [self._contexts[at].label for at in np.flatnonzero(twins.any(axis=0))]
        self._typological = np.where(twins, np.nan, typological_similarity(answers))
        own = _own_lexemes(table, code, {name_key(phrase.predicate) for phrase in phrases if phrase})
        self._foreign = None
        if own is not None:
            covered = self._covered(answers[~own])
            self._foreign = np.where(covered[:, None] & covered & ~twins, typological_similarity(answers[~own]), np.nan)

    def _labelled(self, context: Context) -> bool:
        """Tell whether imported vectors have a row for this very context."""
        return not self._words.model and context.id in self._words.space

    def _twins(self) -> NDArray[np.bool_]:
        """Mark the pairs of contexts that have the same words, and so differ in a way that no vector can show."""
        twins = np.zeros((len(self._phrases),) * 2, bool)
        sharing = defaultdict(list)
        for at, phrase in enumerate(self._phrases):
            if phrase and not self._labelled(self._contexts[at]):
                sharing[frozenset(map(self._spelling, (phrase.predicate, *phrase.nouns)))].append((at, phrase.own))
        for group in sharing.values():
            for (one, own), (other, others) in combinations(group, 2):
                # Two phrases may have one translation, and then it is right that they are alike.
                twins[one, other] = twins[other, one] = not (own and others) or own[:2] == others[:2]
        return twins

    def note_twins(self) -> None:
        """Warn of the contexts that are not compared with each other, as they have the same words."""
        if self._twinned:
            log.warning(f"Not compared with the contexts that have the same words: {'; '.join(self._twinned)}.")

    def _covered(self, answers: Matrix) -> NDArray[np.bool_]:
        """Mark the contexts that count: those with a yes, or in the thesis's manner all."""
        return np.any(answers == 1, axis=0) | (self._unknown == "zero")

    def space(
        self, *, weighting: str | None = None, dimensions: int | None = None, power: float | None = None
    ) -> Space:
        """Return the source's space, weighted and reduced anew only if it has to be."""
        model = self._words.model
        asked = {"weighting": weighting, "dimensions": dimensions, "power": power}
        asked = {name: value for name, value in asked.items() if value is not None}
        own = model.settings if model else Settings()
        preset = {name: value for name, value in self._preset.items() if hasattr(own, name)}
        wanted = replace(own, **preset | asked)  # type: ignore[arg-type]
        if "weighting" in preset:
            wanted = replace(wanted, smoothing=1.0, shift=1.0)
        if model and model.has_corpus:
            if replace(wanted, power=own.power) == own:
                return model.space.with_power(wanted.power)
            counts = model.counts
        elif self._counts:
            counts = self._words.space.vectors
            if counts.min() < 0:
                raise FramekitError("Counts cannot be negative. If these are vectors, give them with --vectors.")
        elif asked.keys() - {"power"} or (asked and self._words.space.singular_values is None):
            raise FramekitError("These vectors do not come with their counts, so they cannot be weighted or reduced.")
        else:
            return self._words.space.with_power(wanted.power)
        names = ("weighting", "smoothing", "shift", "dimensions", "power", "seed")
        return Space.from_counts(self._words.space.words, counts, **{name: getattr(wanted, name) for name in names})

    def run(self, space: Space, compose: str | None = None) -> Correlation:
        """Compare the table with the phrases as composed in ``space``, or as they stand in it."""
        return self.compare(self.cosines(space, compose))

    def compare(self, found: Cosines) -> Correlation:
        """Compare the table with its contexts' cosines, which may be among those of further contexts."""
        rows = {name: row for row, name in enumerate(found.ids)}
        places = np.array([rows.get(context.id, -1) for context in self._contexts])
        kept, absent = np.flatnonzero(places >= 0), np.flatnonzero(places < 0)
        missing = [phrase.label if (phrase := self._phrases[at]) else self._contexts[at].name for at in absent]
        if len(kept) < MIN_CONTEXTS:
            raise FramekitError(
                f"Only {len(kept)} of the {len(places)} contexts have a vector ({found.settings['compose']}); "
                f"there is none for {'; '.join(missing[:3])}. Name the contexts as predicate_noun in the language "
                "of the vectors, or give their phrases with --mapping."
            )
        contexts = [self._contexts[at] for at in kept]
        used = [self._phrases[at] or Phrase(self._contexts[at].id, ()) for at in kept]
        pairs = [(self._spelling(one.predicate), "_".join(one.nouns)) for one in used]
        predicates = np.array([predicate for predicate, _ in pairs])
        distributional = found.matrix[np.ix_(places[kept], places[kept])]

        def agreement(among: NDArray[np.intp]) -> Agreement:
            cells = np.ix_(kept[among], kept[among])
            return compare(
                self._typological[cells],
                distributional[np.ix_(among, among)],
                predicates[among, None] == predicates[among],
                foreign=None if self._foreign is None else self._foreign[cells],
                resamples=self._resamples,
                seed=self._seed,
            )

        direct = np.flatnonzero([context.meaning == DIRECT for context in contexts])
        return Correlation(
            overall=agreement(np.arange(len(kept))),
            direct=agreement(direct) if MIN_CONTEXTS <= len(direct) < len(kept) else None,
            settings=found.settings | {"unknown": self._unknown},
            missing=list(dict.fromkeys(missing)),
            uncovered=self._uncovered,
            chat_note=self._chat_note,
            contexts=contexts,
            phrases=pairs,
            typological=self._typological[np.ix_(kept, kept)],
            distributional=distributional,
        )

    def cosines(self, space: Space, compose: str | None = None) -> Cosines:
        """Compose the phrases, and compare them with each other."""
        labels = [phrase.label if phrase else "" for phrase in self._phrases]
        own_rows = [
            next((row for row in map(space.words.find, (context.id, name)) if row is not None), None)
            for name, context in zip(labels, self._contexts, strict=True)
            if not self._words.model
        ]
        whole = sum(row is not None for row in own_rows)
        as_they_stand = whole > self._composer.composable if compose is None else compose == "observed" and whole
        if as_they_stand and not self._words.model:
            phrases, rows, compose = space, [[row] for row in own_rows], "observed"
        else:
            compose = compose or self._preset["compose"]
            phrases = self._composer.vectors(compose, space)
            rows = [[phrases.words.find(label(pair)) for pair in one.pairs] if one else [] for one in self._phrases]
        # A context with several nouns is the sum of its predicate's phrases with each.
        parts = {at: phrases.take(np.array(own)) for at, own in enumerate(rows) if own and None not in own}
        found = {at: unit(own.astype(float)).sum(axis=0) for at, own in parts.items() if own.any(axis=1).all()}
        settings = {"compose": compose, "weighting": space.weighting and space.weighting.name}
        power = None if space.singular_values is None else space.power
        return Cosines(
            [self._contexts[at].id for at in found],
            cosines(np.array(list(found.values()))) if found else np.zeros((0, 0)),
            settings | {"dimensions": space.vectors.shape[1], "power": power},
        )

    def _spelling(self, predicate: str) -> str:
        row = self._words.row(predicate)
        return name_key(predicate) if row is None else self._words.space.words[row]


def _untagged(space: Space) -> Space:
    """Take the parts of speech off labels such as ``нож_NOUN``."""
    if not any(map(_PART_OF_SPEECH.search, space.words[:1000])):
        return space
    return replace(space, words=Labels(_PART_OF_SPEECH.sub("", word) for word in space.words))


def _listed(
    table: Table, phrases: list[Phrase | None], only: Collection[str], language: Grammar | None
) -> NDArray[np.bool_]:
    keys = [
        {name_key(context.id), name_key(context.pair_name), name_key(phrase.label if phrase else "")}
        for context, phrase in zip(table.contexts, phrases, strict=True)
    ]
    known = set().union(*keys)
    wanted = {name_key(name) if name_key(name) in known else phrase_key(name, language): name for name in only}
    if absent := [name for key, name in wanted.items() if key not in known]:
        log.warning(f"The table has no context for {len(absent)} of the listed phrases: {first_few(absent, 10)}.")
    return np.array([not key.isdisjoint(wanted) for key in keys], bool)


def _own_lexemes(table: Table, code: str | None, predicates: set[str]) -> NDArray[np.bool_] | None:
    """Mark the lexemes of the corpus's language: the one named, or the one whose words the phrases have."""
    own = {lexeme.language for lexeme in table.lexemes if name_key(lexeme.form) in predicates}
    if code:
        own = {name for name in table.languages if language_code(name) == language_code(code)} or own
    # A table that names no languages may hide the corpus's own among them.
    if not any(table.languages) or not (own or code):
        return None
    return np.array([lexeme.language in own for lexeme in table.lexemes])
