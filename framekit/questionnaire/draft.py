"""Drafting a questionnaire: collect phrases, compose them, cluster them, and keep each cluster's centre."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from framekit.errors import FramekitError, check_choice
from framekit.model.model import Model
from framekit.model.phrases import DEFAULT_COMPOSITION, Pair, label, phrase_vectors
from framekit.model.quoting import illustrate
from framekit.progress import log
from framekit.questionnaire.clustering import centralities, thesis_clusters, ward_clusters
from framekit.questionnaire.collect import Candidate, collect, listed
from framekit.questionnaire.types import Clustering, Context, Questionnaire
from framekit.space.space import Space, Vectors

PRESETS = ("default", "thesis")
#: Clustering needs memory for every pair of phrases.
MAX_PHRASES = 10_000


def draft_questionnaire(
    source: Model | Space,
    words: str | Sequence[str] = (),
    *,
    preset: str = "default",
    only: Collection[str] | None = None,
    min_count: int | None = None,
    predicative: bool = False,
    objects: bool = False,
    compose: str | None = None,
    observed: Space | None = None,
    hold_out: bool = False,
    items: int = 3,
    min_size: int = 3,
) -> Questionnaire:
    """Group the contexts of a field's ``words`` into candidate frames (Ryzhova 2018, chapter 3).

    ``source`` is a model, or vectors of phrases labelled ``predicate_noun``. ``only`` keeps the listed phrases; with
    no ``words``, it takes them all, attested or not. ``predicative`` adds uses such as *the knife is sharp*, and
    ``objects`` takes a verb's objects in place of its subjects. Clusters under ``min_size`` are dropped, and each
    of the others gives its ``items`` most central contexts.
    """
    check_choice("preset", preset, PRESETS)
    if min(items, min_size, 1 if min_count is None else min_count) < 1:
        raise FramekitError("items, min_size and min_count must be at least 1.")
    thesis, words = preset == "thesis", [words] if isinstance(words, str) else words
    if isinstance(source, Model):
        candidates, notes = collect(
            source, words, only=only, min_count=min_count, adjacent=thesis, predicative=predicative, objects=objects
        )
    else:
        candidates, notes = listed(source, words, only=only), []
    if len(candidates) > MAX_PHRASES:
        raise FramekitError(f"{len(candidates):,} phrases are over the limit of {MAX_PHRASES:,}. Raise --min-count.")

    pairs: list[Pair] = [(candidate.predicate, candidate.noun) for candidate in candidates]
    if isinstance(source, Space) and any(label(pair) in source for pair in pairs):
        phrases = source
    else:
        phrases = phrase_vectors(
            source,
            pairs,
            compose=compose or ("additive" if thesis else DEFAULT_COMPOSITION),
            relation="object" if objects else None,
            power=1 if thesis else None,
            observed=observed,
            hold_out=hold_out,
        )
    candidates, vectors = _with_vectors(candidates, phrases, notes)
    if len(candidates) < max(3, min_size):
        raise FramekitError(
            f"Too few contexts to group: {', '.join(label(c[:2]) for c in candidates) or 'none'}. "
            "Add words of the field, lower --min-count, or use a larger corpus."
        )

    labels, tree = (thesis_clusters if thesis else ward_clusters)(vectors)
    members = _members(candidates, vectors, labels, items=items, min_size=min_size)
    if not members:
        raise FramekitError(f"No cluster has {min_size} contexts. Lower --min-size, or use a larger corpus.")
    if isinstance(source, Model):
        members = _illustrated(source, members)
    for note in notes:
        log.warning(note)
    clustering = Clustering([label(candidate[:2]) for candidate in candidates], labels, tree)
    return Questionnaire(tuple(members), tuple(notes), clustering)


def _with_vectors(candidates: list[Candidate], phrases: Space, notes: list[str]) -> tuple[list[Candidate], Vectors]:
    rows = [phrases.words.find(label(candidate[:2])) for candidate in candidates]
    found = {candidate: row for candidate, row in zip(candidates, rows, strict=True) if row is not None}
    vectors = phrases.take(list(found.values())).astype(np.float64)
    usable = np.count_nonzero(vectors, axis=1) > 0
    kept = dict.fromkeys(candidate for candidate, has in zip(found, usable, strict=True) if has)
    if missing := [label(candidate[:2]) for candidate in candidates if candidate not in kept]:
        more = f" and {len(missing) - 8} more" if len(missing) > 8 else ""
        notes.append(f"Left out for want of a vector: {', '.join(missing[:8])}{more}.")
    return list(kept), vectors[usable]


def _members(
    candidates: Sequence[Candidate], vectors: Vectors, labels: NDArray[np.integer], *, items: int, min_size: int
) -> list[Context]:
    """Return the clusters' contexts: the best attested cluster first, and in each the most central context first."""
    clusters = [rows for name in np.unique(labels) if len(rows := np.flatnonzero(labels == name)) >= min_size]
    clusters.sort(key=lambda rows: -sum(candidates[row].occurrences or 1 for row in rows.tolist()))
    members = []
    for number, rows in enumerate(clusters, start=1):
        closeness = centralities(vectors[rows])
        for rank, place in enumerate(np.argsort(-closeness, kind="stable")):
            predicate, noun, count, relation = candidates[rows[place]]
            centrality = round(float(closeness[place]), 4)
            members.append(
                Context(
                    str(number), predicate, noun, count, relation=relation, centrality=centrality, central=rank < items
                )
            )
    return members


def _illustrated(model: Model, members: list[Context]) -> list[Context]:
    done: dict[Context, Context] = {}
    for relation in dict.fromkeys(context.relation for context in members):
        group = [context for context in members if context.relation == relation]
        phrases = [(model.index(context.predicate), model.index(context.noun)) for context in group]
        for context, (phrase, example) in zip(group, illustrate(model, phrases, relation), strict=True):
            done[context] = replace(context, phrase=phrase, example=example, language=model.language.code or "")
    return [done[context] for context in members]
