"""The values that a situation gives to the parameters by which languages divide verbs.

A questionnaire should try each value at least once: a standing and a hanging theme, a hard and a liquid goal.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from framekit.questionnaire.verbs.clauses import Field, Participant
from framekit.questionnaire.verbs.nouns import THING
from framekit.questionnaire.verbs.situations import Situation

#: Consistencies that verbs seldom tell apart.
_SAME = {"brittle": "hard", "firm": "soft", "flexible": "soft", "elastic": "soft", "viscous": "liquid"}


def parameters(field: Field, situations: Sequence[Situation], verbs: Sequence[str]) -> csr_array:
    """Return a row for each situation, which shares 1 among its values."""
    values = [_values(field, one, verb) for one, verb in zip(situations, verbs, strict=True)]
    columns = {value: at for at, value in enumerate(dict.fromkeys(value for own in values for value in own))}
    cells = [(at, columns[value], 1 / len(own)) for at, own in enumerate(values) for value in own]
    rows, places, shares = zip(*cells, strict=True)
    return csr_array((np.array(shares), (rows, places)))


def _values(field: Field, situation: Situation, verb: str) -> list[tuple[object, ...]]:
    lemma, kind, matter, build = _traits(field, situation.theme)
    role = situation.is_transitive
    if not situation.other:
        return [
            (role, lemma),
            (role, kind),
            (role, kind, verb),
            (role, build),
            (role, matter, build),
            (role, matter, verb),
        ]
    relation = situation.relation
    other, other_kind, other_matter, other_build = _traits(field, situation.other)
    return [
        (role, lemma or other),
        (relation.role, other_kind),
        (relation.role, kind),
        (relation, other_build),
        (relation.role, matter, other_matter),
        (relation, matter, other_matter),
    ]


def _traits(field: Field, participant: Participant | None) -> tuple[str, str, str, str]:
    """Return a noun, its kind, its consistency, and its orientation with its shape. People are all alike."""
    noun = participant and field.noun(participant)
    if not noun or "class=person" in noun.labels:
        return "", "", "", ""

    def value(*features: str) -> str:
        own = {label.partition("=")[2] for label in noun.labels if label.partition("=")[0] in features}
        return " ".join(sorted({_SAME.get(one, one) for one in own}))

    if noun.sphere != THING:
        return noun.lemma, value("kind") or noun.lemma, noun.sphere, noun.sphere
    return noun.lemma, value("kind"), value("consistency") or value("class"), value("orientation", "shape")
