"""The default method, from phrases to named and graded clusters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from framekit.model.model import Model
from framekit.questionnaire import selection
from framekit.questionnaire.clustering import Labels, Tree, consensus, cut
from framekit.questionnaire.collect import Candidate
from framekit.questionnaire.likeness import Rows, noun_views, phrase_view
from framekit.questionnaire.meaning import guess_meanings
from framekit.questionnaire.steering import Steering
from framekit.questionnaire.types import Item
from framekit.space.space import Space, Vectors, unit
from framekit.text import fold

#: Groups are merged while their phrases met in at least this share of the runs; a few phrases need more, up to half,
#: because any two of them meet often.
AGREEMENT = 1 / 3
#: Some clusters come out too small to be asked about, so a wanted length needs spare ones.
_SPARE = 1.3


def find_frames(
    source: Model | Space,
    candidates: Sequence[Candidate],
    vectors: Vectors | None,
    steering: Steering,
    *,
    items: int,
    min_size: int | None,
    length: int | None,
    seed: int,
) -> tuple[list[Item], Labels, Tree]:
    """Cluster the candidates by their ``vectors``, or with none by what a model knows of their nouns."""
    predicates, nouns = _word_ids(source, candidates).T
    if vectors is None:
        assert isinstance(source, Model)
        views = noun_views(source, predicates, nouns)
    else:
        views = [phrase_view(vectors, predicates)]
    counts = np.array([candidate.weight for candidate in candidates])
    affinities = _affinities(source, predicates, nouns) if isinstance(source, Model) else 0.0
    found = consensus(views, predicates, counts, steering, aim=length and _SPARE * length / items, seed=seed)

    def choose(agreement: float) -> tuple[Labels, list[selection.Cluster]]:
        labels = cut(found.tree, 1 - agreement)
        chosen = selection.core_selection(
            candidates, found.likeness, affinities, labels, steering.rows, items=items, min_size=min_size
        )
        return labels, chosen

    # The tree is cut lower if a wanted length needs it, and higher if a few phrases give no cluster at all.
    usual = np.clip(found.together.mean(), AGREEMENT, 0.5)
    cuts = map(choose, [*(np.linspace(usual, 0.95, 12) if length else [usual]), usual / 2])
    labels, clusters = max(cuts, key=lambda choice: min(sum(cluster.asked for cluster in choice[1]), length or 1))
    if length:
        clusters = selection.shortened(clusters, found.together, steering.rows, length)
    clusters = selection.ranked(clusters, candidates)

    rows = [cluster.rows for cluster in clusters]
    meanings = guess_meanings(source, predicates, nouns, rows) if isinstance(source, Model) else [""] * len(rows)
    names = [selection.suggested_name(cluster, candidates) for cluster in clusters]
    members = selection.with_degrees(selection.as_contexts(clusters, candidates), clusters, found.together)
    about: dict[str, dict[str, Any]] = {
        str(number): {"frame": name, "suggestion": name, "meaning": meaning}
        for number, (name, meaning) in enumerate(zip(names, meanings, strict=True), start=1)
    }
    members = [replace(context, **about[context.cluster]) for context in members]
    return members, labels, found.tree


def _affinities(model: Model, predicates: Rows, nouns: Rows) -> Vectors:
    """Return the cosine of each phrase's two words, or 0 where one has no vector."""
    space, cosines = model.space, np.zeros(len(nouns))
    known = np.maximum(predicates, nouns) < len(space.words)
    cosines[known] = (unit(space.take(predicates[known])) * unit(space.take(nouns[known]))).sum(axis=1)
    return cosines


def _word_ids(source: Model | Space, candidates: Sequence[Candidate]) -> Rows:
    """Number the two words of each phrase: by a model's ids, or else so that one word has one number."""
    pairs = [candidate[:2] for candidate in candidates]
    if isinstance(source, Model):
        return np.array([[source.index(word) for word in pair] for pair in pairs])
    return np.unique([fold(word) for pair in pairs for word in pair], return_inverse=True)[1].reshape(-1, 2)
