"""The default method, from phrases to named and graded clusters."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from framekit.model.model import Model
from framekit.questionnaire import selection
from framekit.questionnaire.clustering import Labels, Tree, consensus_clusters
from framekit.questionnaire.collect import Candidate
from framekit.questionnaire.likeness import Rows, likeness, noun_views, phrase_view
from framekit.questionnaire.meaning import guess_meanings
from framekit.questionnaire.steering import Steering
from framekit.questionnaire.types import Context
from framekit.space.space import Space, Vectors
from framekit.text import fold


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
) -> tuple[list[Context], Labels, Tree]:
    """Cluster the candidates by their ``vectors``, or with none by what a model knows of their nouns."""
    predicates, nouns = _word_ids(source, candidates).T
    if vectors is None:
        assert isinstance(source, Model)
        alike = likeness(noun_views(source, predicates, nouns), predicates)
    else:
        alike = likeness([phrase_view(vectors, predicates)], predicates)

    # Some clusters come out too small to be asked about, so a length may need more of them than it seems to.
    aims = [length / items * 1.2**step for step in range(4)] if length else [None]
    drafts = []
    for aim in aims:
        found = consensus_clusters(alike, steering, clusters=aim, seed=seed)
        clusters = selection.core_selection(
            candidates, alike, found.labels, steering.rows, items=items, min_size=min_size
        )
        drafts.append((sum(cluster.asked for cluster in clusters), found, clusters))
        if drafts[-1][0] >= (length or 0):
            break
    _, found, clusters = max(drafts, key=lambda draft: draft[0])
    if length:
        clusters = selection.shortened(clusters, found.together, steering.rows, length)
    clusters = selection.ranked(clusters, candidates)

    rows = [cluster.rows for cluster in clusters]
    meanings = guess_meanings(source, predicates, nouns, rows) if isinstance(source, Model) else [""] * len(rows)
    names = [selection.suggested_name(cluster, candidates) for cluster in clusters]
    members = selection.with_degrees(selection.as_contexts(clusters, candidates), clusters, found.together)
    members = [replace(c, frame=names[int(c.cluster) - 1], meaning=meanings[int(c.cluster) - 1]) for c in members]
    return members, found.labels, found.tree


def _word_ids(source: Model | Space, candidates: Sequence[Candidate]) -> Rows:
    """Number the two words of each phrase: by a model's ids, or else so that one word has one number."""
    pairs = [candidate[:2] for candidate in candidates]
    if isinstance(source, Model):
        return np.array([[source.index(word) for word in pair] for pair in pairs])
    return np.unique([fold(word) for pair in pairs for word in pair], return_inverse=True)[1].reshape(-1, 2)
