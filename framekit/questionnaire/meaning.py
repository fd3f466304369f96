"""Whether a cluster's meaning is direct or figurative, by the spheres of its nouns (Turney et al. 2011).

A word is used directly in the concrete spheres where it has many nouns, and figuratively in the rest. A word that
hardly goes with notions has not been carried over, so all its concrete uses are direct.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from framekit import lexicon
from framekit.core.context import DIRECT, FIGURATIVE
from framekit.model.noun_labels import NounLabels, columns
from framekit.questionnaire.types import Item, Questionnaire
from framekit.space.space import Vectors

#: The lexicon's kinds and classes in each concrete sphere, and the share of a word's nouns that makes it its own.
#: A kind outranks its class. All else is a notion.
SPHERES = {
    "body artefact building food substance plant animal place nature form": 0.15,
    "person group being": 0.15,
    "sound": 0.15,
    "brightness": 0.08,
    "smell_taste": 0.1,
    "weather temperature time_of_day calendar": 0.05,
    "motion contact": 0.15,
}
#: The share of notions among a word's nouns that shows it to be carried over.
CARRIED = 0.12
_ENOUGH, _COMMONEST = 20, 150


def with_meanings(draft: Questionnaire, labels: NounLabels) -> Questionnaire:
    """Label every cluster of whose nouns the lexicon knows anything."""
    members = draft.members
    spheres = labels.rows([one.noun for one in members]) @ _spheres()
    votes = np.zeros(len(members))
    for predicate in draft.predicates:
        own = np.array([one.predicate == predicate for one in members])
        nouns = _nouns([one for one in members if one.predicate == predicate], labels)
        shares = np.log1p(list(nouns.values())) @ labels.rows(list(nouns)) @ _spheres()
        *concrete, notions = shares / max(shares.sum(), 1e-9)
        direct = [share >= least or notions < CARRIED for share, least in zip(concrete, SPHERES.values(), strict=True)]
        votes[own] = spheres[own] @ np.where([*direct, not any(direct)], 1, -1)
    totals = dict.fromkeys((one.cluster for one in members), 0.0)
    for one, vote in zip(members, votes, strict=True):
        totals[one.cluster] += vote * (3 if one.central else 1) * one.weight**0.25
    meanings = {cluster: DIRECT if total > 0 else FIGURATIVE if total else "" for cluster, total in totals.items()}
    return replace(draft, members=tuple(replace(one, meaning=one.meaning or meanings[one.cluster]) for one in members))


def _nouns(contexts: Sequence[Item], labels: NounLabels) -> dict[str, int]:
    """Return a predicate's nouns with their counts: the corpus's or, if it has few, the draft's."""
    nouns, model = {one.noun: one.weight for one in contexts}, labels.words.model
    if model and model.has_tags and (predicate := model.find(contexts[0].predicate)) is not None:
        relation = "object" if contexts[0].relation == "object" else model.usual_relation(predicate)
        row = model.pairs_of(predicate, relation)
        best = np.argsort(-row.data.astype(int), kind="stable")[:_COMMONEST]
        seen = {model.words[row.indices[at]]: int(row.data[at]) for at in best}
        return seen if len(seen) >= _ENOUGH else nouns | seen
    return nouns


@cache
def _spheres() -> Vectors:
    """Return the matrix that takes a row of labels to its spheres, the notions last."""
    places = {name: at for at, names in enumerate(SPHERES) for name in names.split()}
    matrix = np.zeros((len(columns()), len(SPHERES) + 1), np.float32)
    for kind, broad in {(concept.cells["kind"], concept.cells["class"]) for concept in lexicon.all_concepts()}:
        matrix[columns()[f"kind={kind}"], places.get(kind, places.get(broad, -1))] = 1
    return matrix
