"""The affinity of a questionnaire's contexts and frames, from phrases composed in each language."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress, product
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from framekit.affinity.common_space import CommonSpace, note_rare
from framekit.affinity.fitting import Precision
from framekit.affinity.peers import Excess, Peers
from framekit.affinity.placing import Placed, studied_words
from framekit.affinity.semaff import semantic_affinity
from framekit.affinity.statistics import Floats, Rows
from framekit.affinity.vectors import VectorSource
from framekit.core.language import language_code, language_name
from framekit.core.table import Table
from framekit.display import Displayed
from framekit.errors import FramekitError
from framekit.model.model import Model
from framekit.model.phrase_names import Pair, label
from framekit.progress import log
from framekit.questionnaire import Item
from framekit.space.space import Vectors, unit
from framekit.translation.types import Translation
from framekit.translation.usage import Usage, relations_for

if TYPE_CHECKING:
    from framekit.affinity.pairs import Dictionary


class ContextScore(NamedTuple):
    """``phrases`` holds the ``predicate_noun`` of each language that has a vector. With under two, the rest is NaN."""

    context: str
    frame: str
    semaff: float
    control: float
    phrases: dict[str, str]


@dataclass(frozen=True, eq=False)
class FrameAffinity(Displayed):
    """The affinity of a questionnaire's ``contexts``, and of its frames, in a common ``space``."""

    contexts: tuple[ContextScore, ...]
    space: CommonSpace
    #: By context, its SemAff if its words were only as alike as dictionary translations of their frequency.
    peers: Mapping[str, Floats]

    @property
    def frames(self) -> dict[str, float]:
        """Each frame's mean SemAff over its measured contexts."""
        return {row["frame"]: row["semaff"] for row in self.tables()["frames"]}

    @property
    def excess(self) -> dict[str, float]:
        """Each frame's SemAff less its frequency-matched control: what colours a lattice or a map."""
        return {row["frame"]: row["excess"] for row in self.tables()["frames"]}

    def tables(self) -> dict[str, Rows]:
        return score_tables(self.contexts, self.peers, self.space.precision, self.space.languages)


def score_tables(
    contexts: Sequence[ContextScore],
    peers: Mapping[str, Floats],
    precision: Mapping[str, Precision],
    languages: Iterable[str],
) -> dict[str, Rows]:
    def scores(own: Sequence[ContextScore]) -> dict[str, float]:
        semaff, control = fmean(one.semaff for one in own), fmean(one.control for one in own)
        matched = np.array([peers[one.context] for one in own])
        known = np.isfinite(matched)
        means = np.where(known, matched, 0).sum(axis=0) / np.where(known.any(axis=0), known.sum(axis=0), np.nan)
        return {"semaff": semaff, "control": control, **Excess.over(semaff, means)._asdict()}

    languages = [code for code in languages if any(code in one.phrases for one in contexts)]
    frames = defaultdict(list)
    for one in contexts:
        if np.isfinite(one.semaff):
            frames[one.frame].append(one)
    return {
        "frames": [{"frame": name, **scores(own), "contexts": len(own)} for name, own in frames.items()],
        "contexts": [
            {"context": one.context, "frame": one.frame, **scores([one])}
            | {code: one.phrases.get(code) for code in languages}
            for one in contexts
        ],
        "alignment": [{"language": code, **own._asdict()} for code, own in precision.items()],
    }


def questionnaire_affinity(
    translations: Iterable[Translation],
    vectors: Mapping[str, VectorSource],
    dictionaries: Iterable["Dictionary"],
    *,
    table: Table | None = None,
    pivot: str | None = None,
    seed: int = 0,
) -> FrameAffinity:
    """Align the languages' models on ``dictionaries``, without the questionnaire's words, and score its frames."""
    from framekit.affinity.alignment import align

    translations = list(translations)
    studied = studied_words(translations, {}, map(language_code, vectors))
    space = align(vectors, dictionaries, pivot=pivot, hold_out=studied, seed=seed)
    return frame_affinity(space, translations, table=table, seed=seed)


def frame_affinity(
    space: CommonSpace, translations: Iterable[Translation], *, table: Table | None = None, seed: int = 0
) -> FrameAffinity:
    """Return the SemAff of each context's phrases: its own, and one in each translation's language.

    Of a language's predicates, that one is taken which a filled ``table``, or else the model, has most often with the
    noun. Where the table says no to all of them, the language has no phrase.
    """
    translations = list(translations)
    if not all(translation.language for translation in translations):
        raise FramekitError("A questionnaire names no language. Give the files that framekit translate wrote.")
    if absent := [t.language for t in translations if language_code(t.language) not in space.members]:
        log.warning(f"The common space has no {', '.join(map(language_name, absent))}, so it is left out.")
    models = {code: member.vectors.model for code, member in space.members.items() if member.vectors.model}
    space = space.without(studied := studied_words(translations, models, space.languages))
    placed = {code: Placed.of(space, code, words, models.get(code)) for code, words in studied.items()}
    scores, peers = context_scores(translations, placed, partial(Peers.of, space), models, table, seed)
    return FrameAffinity(scores, space, peers)


def context_scores(
    translations: Sequence[Translation],
    placed: Mapping[str, Placed],
    peers_in: Callable[[list[str]], Peers],
    models: Mapping[str, Model],
    table: Table | None,
    seed: int,
) -> tuple[tuple[ContextScore, ...], dict[str, Floats]]:
    """Score the contexts, and their peers. This is the quick part, which needs no common space."""
    contexts: dict[str, Item] = {}
    phrases: dict[str, dict[str, Pair]] = {code: {} for code in placed}
    for translation in translations:
        code = language_code(translation.language)
        for context in (choice.context for choice in translation.nouns if choice.context):
            contexts.setdefault(context.id, context)
            phrases.get(language_code(context.language), {})[context.id] = (context.predicate, context.noun)
        if code in phrases:
            phrases[code] = _phrases(translation, models.get(code), table) | phrases[code]
    phrases = {code: own for code, own in phrases.items() if own}
    width = next(iter(placed.values())).vectors.shape[1]
    ranks, parts = np.zeros((2, len(contexts), len(phrases))), np.zeros((2, len(contexts), len(phrases), width), "f4")
    rare = []
    for (at, (code, own)), side in product(enumerate(phrases.items()), range(2)):
        found = placed[code].take([own.get(name, ("", ""))[side] for name in contexts])
        rare += [f"{word} ({code})" for word in found.words[found.withheld]]
        ranks[side, :, at], parts[side, :, at] = found.ranks, found.vectors
    parts *= parts.any(axis=3, keepdims=True).all(axis=0)
    # Unit vectors are added, so that a language with a corpus and one without are treated alike.
    vectors = unit(parts.sum(axis=0))
    note_rare(list(dict.fromkeys(rare)))
    semaff, control = semantic_affinity(vectors, seed=seed)
    if not np.isfinite(semaff).any():
        raise FramekitError(
            f"No context has a phrase with vectors in two of {', '.join(placed)}. "
            "Give translated questionnaires and models of the same languages."
        )
    scores = (
        ContextScore(
            name,
            context.frame or context.cluster or name,
            float(semaff[row]),
            float(control[row]),
            {code: label(own[name]) for at, (code, own) in enumerate(phrases.items()) if vectors[row, at].any()},
        )
        for row, (name, context) in enumerate(contexts.items())
    )
    present = np.any(vectors, axis=2)
    used = present.any(axis=0)
    peers = _peer_phrases(
        peers_in(list(compress(phrases, used))), np.where(present, ranks, np.nan)[..., used], parts, seed
    )
    return tuple(scores), dict(zip(contexts, peers + semaff[:, None], strict=True))


def _peer_phrases(peers: Peers, ranks: Floats, parts: Vectors, seed: int) -> Floats:
    """Return how each context's SemAff would change if its two words were as alike as one pair of peers after another.

    Squares of SemAff are mean cosines, and so add up. Contexts with one predicate share its peers, turn by turn.
    """
    predicates, nouns = map(peers.like, ranks)
    own = np.hypot(*(semantic_affinity(side, shuffles=0)[0] for side in parts))
    return (np.hypot(predicates, np.random.default_rng(seed).permuted(nouns, axis=1)) - own[:, None]) / 2**0.5


def _phrases(translation: Translation, model: Model | None, table: Table | None) -> dict[str, Pair]:
    nouns = [(choice, choice.context) for choice in translation.nouns if choice.word and choice.context]
    relations = relations_for({context.relation for _, context in nouns}, False)
    predicates, origins, words = translation.predicates, translation.origins, [noun.word for noun, _ in nouns]
    seen = dict(zip(words, _counts(model, relations, predicates, words), strict=True)) if model else {}
    code = language_code(translation.language)
    lexemes = {one.form: one for one in (table.lexemes if table else ()) if language_code(one.language) == code}

    def fitness(word: str, count: float, context: Item) -> tuple[int, bool, float]:
        answer = table.cell(lexemes[word], context.id).answer if table and word in lexemes else None
        return {True: 1, None: 0, False: -1}[answer], context.predicate in origins[word], count

    phrases = {}
    for noun, context in nouns:
        counts = seen.get(noun.word) or [0] * len(predicates)
        scores = {word: fitness(word, count, context) for word, count in zip(predicates, counts, strict=True)}
        if scores and scores[best := max(scores, key=scores.__getitem__)][0] >= 0:
            phrases[context.id] = (best, noun.word)
    return phrases


def _counts(model: Model, relations: Sequence[str], predicates: Sequence[str], nouns: list[str]) -> list[list[float]]:
    """Return how often each noun has each of the predicates."""

    def count(new: list[str]) -> list[list[float]]:
        usage = Usage(model, relations)
        seen = usage.seen(predicates)
        return [[0 if row is None else float(own[row]) for own in seen] for row in map(usage.head, new)]

    return model.memory.recall(f"counts {sorted(relations)} {predicates}", nouns, count)
