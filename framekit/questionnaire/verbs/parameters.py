"""The values that a situation gives to the parameters by which languages divide verbs.

A questionnaire should try each value at least once: a standing and a hanging theme, a hard and a liquid goal.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from framekit.questionnaire.clustering import Labels
from framekit.questionnaire.verbs.clauses import Field, Participant
from framekit.questionnaire.verbs.situations import Situation
from framekit.questionnaire.verbs.sorts import SOMEONE, Sort, sort_of

#: Consistencies that verbs seldom tell apart.
_SAME = {"firm": "soft", "flexible": "soft", "elastic": "soft"}


class Traits(NamedTuple):
    sort: Sort = Sort()
    lemma: str = ""
    kind: str = ""
    matter: str = ""
    shape: str = ""
    #: How it stands, and whether it is too big to be carried.
    stance: tuple[str, bool] = ("", False)


class Profile(NamedTuple):
    """A situation without its words."""

    is_transitive: bool
    role: str
    gloss: str
    theme: Traits
    other: Traits

    @property
    def type(self) -> Hashable:
        """What a typologist would call it: a hard thing into a liquid."""
        return self.is_transitive, self.role, *(one.sort.name or one.lemma for one in (self.theme, self.other))

    @property
    def is_core(self) -> bool:
        return (self.other if self.role else self.theme).sort.is_core

    @property
    def nouns(self) -> Hashable:
        """A book onto the table and a hat onto the table are one question, and so are *to* and *at the feet*."""
        theme = (self.role and self.theme.sort.family) or self.theme.lemma or self.theme.sort
        return self.is_transitive, self.role, theme, self.other.lemma

    @property
    def combination(self) -> Hashable:
        """Its physical properties. Two situations with the same are one question."""
        theme, other = self.theme, self.other
        if not self.role:
            return self.type, theme[2:]
        # It is all one whether somebody lands on a floor or on a bench.
        is_plain = self.role == "goal" and other.sort.family in ("a surface", "a liquid or loose mass")
        return (
            self.type,
            theme.matter.replace("brittle", "hard"),
            theme.stance[1],
            is_plain or (other.kind, other.stance[0]),
        )


def profile(field: Field, situation: Situation) -> Profile:
    theme = _traits(field, situation.theme) if situation.theme or situation.is_transitive else Traits(SOMEONE)
    return Profile(situation.is_transitive, *situation.relation, theme, _traits(field, situation.other))


def numbered(keys: Sequence[Hashable]) -> Labels:
    numbers = {key: at for at, key in enumerate(dict.fromkeys(keys))}
    return np.array([numbers[key] for key in keys])


def parameters(profiles: Sequence[Profile], verbs: Sequence[str]) -> csr_array:
    """Return a row for each situation, which shares 1 among its values."""
    values = [_values(one, verb) for one, verb in zip(profiles, verbs, strict=True)]
    rows, shares = zip(*((at, 1 / len(own)) for at, own in enumerate(values) for _ in own), strict=True)
    return csr_array((np.array(shares), (rows, numbered([value for own in values for value in own]))))


def _values(situation: Profile, verb: str) -> list[Hashable]:
    is_transitive, role, gloss, theme, other = situation
    values: list[Hashable] = [
        theme.sort,
        theme.sort.family,
        theme.kind,
        theme.stance,
        (theme.sort, verb),
        (theme.matter, theme.shape),
    ]
    if role:
        is_animate = theme.sort.family == SOMEONE.family
        values = [
            other.sort,
            (is_animate, other.sort),
            other.sort.family,
            (is_animate, other.sort.family),
            (gloss, other.kind),
            (theme.matter, other.sort),
        ]
    # These are tried wherever they come, with another participant or without.
    anywhere = [theme.sort, situation.type, *(("noun", one.lemma) for one in (theme, other) if one.lemma)]
    return [*anywhere, *((at, is_transitive, role, value) for at, value in enumerate(values))]


def _traits(field: Field, participant: Participant | None) -> Traits:
    noun, sort = participant and field.noun(participant), sort_of(field, participant)
    # People are all alike.
    if not noun or "class=person" in noun.labels:
        return Traits(sort)

    def value(feature: str) -> str:
        own = {label.partition("=")[2] for label in noun.labels if label.startswith(f"{feature}=")}
        return " ".join(sorted({_SAME.get(one, one) for one in own}))

    stance = value("orientation"), value("size") in ("large", "huge", "vast")
    return Traits(sort, noun.lemma, value("kind") or noun.lemma, value("consistency"), value("shape"), stance)
