"""Which nouns a predicate takes, how strongly, and which other predicates take the same ones."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from framekit.core.context import Argument
from framekit.corpus.participants import ROLES
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError, check_choice
from framekit.model.model import UNTAGGED, Model
from framekit.model.participants import Sketch, asks_for_participants
from framekit.model.participles import as_participle, participle_phrases
from framekit.progress import log
from framekit.space.panels import column_sums
from framekit.space.space import unit
from framekit.space.weighting import Weighting

MEASURES = ("log_dice", "log_likelihood", "pmi", "occurrences")
_NO_PREDICATES = {Tag.NOUN: "a noun", Tag.PROPN: "a name", Tag.ADV: "an adverb"}


class Collocate(NamedTuple):
    """A noun of a predicate. The scores compare the pair with all pairs in the same relation."""

    noun: str
    occurrences: int
    #: How often the pair would occur if the two words were independent.
    expected: float
    #: log₂ of the occurrences over those expected.
    pmi: float
    #: Rychlý (2008): 14 + log₂ of the Dice coefficient.
    log_dice: float
    #: Dunning's (1993) G², negative for a pair that is rarer than expected.
    log_likelihood: float
    role: str = ""
    #: An oblique's preposition or case.
    marker: str = ""


class Suggestion(NamedTuple):
    """A possible further member of a field."""

    word: str
    score: float
    frequency: int
    shared_nouns: list[str]


def no_nouns(model: Model, predicate: int, typed: str = "") -> str:
    """Say why a word has no nouns."""
    word = typed or model.vocabulary[predicate]
    if kind := _NO_PREDICATES.get(model.tags[predicate]):
        return f"{word!r} is {kind}, and only adjectives and verbs have nouns of their own."
    return f"No noun was seen with {word!r}."


def participle_nouns(model: Model, participle: str) -> csr_array:
    """Return a row like those of ``model.pairs("modifier")`` for a participle."""
    return model.count_nouns(participle_phrases(model, participle))


def collocates(
    model: Model, word: str, *, relation: str | None = None, marker: str = "", order: str = "log_dice"
) -> list[Collocate]:
    """Return all of a word's nouns, the best first by one of ``MEASURES``.

    A verb's come role by role: subjects, objects, then the obliques of each ``marker``, the commonest marker first.
    """
    check_choice("measure", order, MEASURES)
    predicates = [use.word for use in model.uses(word)] or model.indices(word)
    if not model.has_tags:
        log.warning(UNTAGGED)
    if relation in (None, "modifier") and not marker and (participle := as_participle(model, word)):
        row = participle_nouns(model, participle)
        slots = [_scored(model, row, column_sums(model.pairs("modifier")) + row.toarray()[0], "modifier")]
    elif asks_for_participants(model, predicates[0], relation, marker):
        slots = _by_role(Sketch(model, word), relation, marker)
    else:
        relation = relation or model.usual_relation(predicates[0])
        pairs = model.pairs(relation)
        slots = [_scored(model, csr_array(pairs[predicates].sum(axis=0)[None]), column_sums(pairs), relation)]
    if not any(slots):
        raise FramekitError(no_nouns(model, predicates[0], word))
    return [one for slot in slots for one in sorted(slot, key=lambda collocate: -getattr(collocate, order))]


def _by_role(sketch: Sketch, role: str | None, marker: str) -> list[list[Collocate]]:
    model, table, rows = sketch.model, sketch.model.clauses, sketch.rows
    if role or marker:
        rows = rows.where(sketch.being(Argument("", role or "", marker)))
    names = [(slot.role, shown) for slot, shown in zip(table.slots, table.markers, strict=True)]
    found = []
    for name in sorted({names[slot] for slot in np.unique(rows.slot)}):
        slots = [slot for slot, other in enumerate(names) if other == name]
        own = rows.where(np.isin(rows.slot, slots))
        row = coo_array((own.times, (0 * own.noun, own.noun)), shape=(1, len(model.frequency))).tocsr()
        found.append(_scored(model, row, table.totals.matrix[slots].sum(axis=0), *name))
    return sorted(found, key=lambda slot: (ROLES.index(slot[0].role), -sum(one.occurrences for one in slot)))


def _scored(model: Model, row: csr_array, totals: NDArray, role: str, marker: str = "") -> list[Collocate]:
    """Score the nouns in ``row``, given how often every noun stands in this role."""
    from scipy.special import xlogy

    seen, own, total, theirs = row.data.astype(float), float(row.sum()), float(totals.sum()), totals[row.indices]
    expected = own * theirs / max(total, 1)
    cells = (seen, own - seen, theirs - seen, total - own - theirs + seen)
    margins = (own, total - own, theirs, total - theirs)
    g2 = 2 * (sum(xlogy(n, n) for n in cells) - sum(xlogy(n, n) for n in margins) + xlogy(total, total))
    scores = (
        expected,
        np.log2(seen / expected),
        14 + np.log2(2 * seen / (own + theirs)),
        g2 * np.sign(seen - expected),
    )
    return [
        Collocate(model.vocabulary[noun], int(count), float(chance), float(pmi), float(dice), float(g), role, marker)
        for noun, count, chance, pmi, dice, g in zip(row.indices, seen, *scores, strict=True)
    ]


def suggest_members(
    model: Model, words: Sequence[str], *, relation: str | None = None, count: int = 15
) -> list[Suggestion]:
    """Return the predicates most like ``words``, both in their vectors and in the nouns that they take.

    Antonyms share their nouns with a field, so they are suggested too.
    """
    members = [member for word in words for member in model.indices(word)]
    pairs = model.pairs(relation or model.usual_relation(members[0]))[: len(model.space.words)]
    profiles = Weighting("ppmi", column_sums(pairs), smoothing=0.75).apply(pairs)
    # A noun that was seen once says little, however high its PMI.
    profiles = csr_array(profiles * pairs.log1p())
    lengths = np.sqrt(np.maximum((profiles * profiles).sum(axis=1), 1e-9))
    rows = [model.space.index(model.vocabulary[member]) for member in members]
    if not pairs[rows].nnz:
        raise FramekitError(no_nouns(model, members[0]))
    field = unit(unit(profiles[rows].toarray()).sum(axis=0))
    by_vectors = model.space.similarities(unit(model.space.take(rows)).sum(axis=0))
    scores = np.sqrt(np.maximum(by_vectors, 0) * (profiles @ field) / lengths)
    scores[members] = 0
    best = [row for row in np.argsort(-scores, kind="stable")[:count] if scores[row] > 0]
    return [
        Suggestion(
            model.vocabulary[row],
            float(scores[row]),
            int(model.frequency[row]),
            [model.vocabulary[noun] for noun in _largest(profiles[[row]].toarray()[0] * field, 5)],
        )
        for row in best
    ]


def _largest(values: NDArray, count: int) -> NDArray[np.intp]:
    positive = np.flatnonzero(values > 0)
    return positive[np.argsort(-values[positive], kind="stable")[:count]]
