"""The values that a situation gives to the parameters by which languages divide verbs.

A questionnaire should try each value at least once: a standing and a hanging theme, a hard and a liquid goal.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from framekit.questionnaire.verbs.clauses import Field, Participant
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


class _Traits(NamedTuple):
    lemma: str = ""
    kind: str = ""
    sort: str = ""
    matter: str = ""
    shape: str = ""
    #: How it stands, and whether it is too big to be carried.
    stance: tuple[str, bool] = ("", False)


def _values(field: Field, situation: Situation, verb: str) -> list[tuple[object, ...]]:
    theme, other = _traits(field, situation.theme), _traits(field, situation.other)
    role, gloss = situation.relation
    values: list[tuple[object, ...]] = [
        (theme.kind,),
        (theme.kind, verb),
        (theme.sort, theme.stance),
        (theme.matter, theme.stance),
        (theme.matter, theme.shape),
    ]
    if situation.other:
        values = [
            (theme.sort, other.kind),
            (gloss, other.kind),
            (gloss, theme.matter, other.matter),
            (theme.matter, other.matter),
            (theme.sort, theme.stance),
        ]
    named = ("noun", theme.lemma or other.lemma)
    return [named, *((at, situation.is_transitive, role, *value) for at, value in enumerate(values))]


def _traits(field: Field, participant: Participant | None) -> _Traits:
    noun = participant and field.noun(participant)
    # People are all alike.
    if not noun or "class=person" in noun.labels:
        return _Traits()

    def value(feature: str) -> str:
        own = {label.partition("=")[2] for label in noun.labels if label.startswith(f"{feature}=")}
        return " ".join(sorted({_SAME.get(one, one) for one in own}))

    sort = value("class") or noun.lemma
    stance = value("orientation"), value("size") in ("large", "huge", "vast")
    return _Traits(noun.lemma, value("kind") or sort, sort, value("consistency") or sort, value("shape"), stance)
