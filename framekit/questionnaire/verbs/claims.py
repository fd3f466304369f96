"""How strong a claim each situation has to be asked about, and with which verb."""

from collections.abc import Sequence

import numpy as np

from framekit.questionnaire.verbs.clauses import Field
from framekit.questionnaire.verbs.situations import Situation, situations_of
from framekit.space.space import Vectors

#: So many of the best attested situations are clustered, and among them so many of each verb.
MOST_SITUATIONS, _OF_EACH_VERB = 800, 5
#: What the merit of a situation is multiplied by for each doubt about it, such as an unlisted noun; and if figurative.
DOUBTFUL_MERIT, FIGURATIVE_MERIT = 0.6, 0.8
#: This much is taken off every count, since what was seen once is often a slip of the parse (Ney et al. 1994).
DISCOUNT = 0.6


def best_attested(field: Field, min_count: int | None) -> list[Situation]:
    found = [one for one in situations_of(field) if one.counts.total() >= (min_count or 1)]
    found = [found[at] for at in np.argsort(-weights(field, found) * merits(field, found, {}), kind="stable")]
    own = ([at for at, one in enumerate(found) if verb in one.support][:_OF_EACH_VERB] for verb in field.sizes)
    kept = {at for places in own for at in places}
    return [one for at, one in enumerate(found) if at < MOST_SITUATIONS or at in kept]


def weights(field: Field, situations: Sequence[Situation]) -> Vectors:
    """A rare verb's clause counts for more than a common verb's, so that the common ones do not fill the draft."""
    usual = sum(field.sizes.values()) / len(field.sizes)
    scale = {verb: min(3, (usual / size) ** 0.4) for verb, size in field.sizes.items()}
    scaled = np.array([sum(times * scale[verb] for verb, times in one.support.items()) for one in situations])
    return scaled * (1 - DISCOUNT / np.array([sum(one.support.values()) for one in situations]))


def merits(field: Field, situations: Sequence[Situation], telling: dict[str, float]) -> Vectors:
    """A situation is a better question if its nouns are familiar, and if its oblique's role tells the verbs apart."""
    roles = {role: told for role, told in telling.items() if role not in ("subject", "object")}
    top, found = max(roles.values(), default=0), []
    for one in situations:
        told = (roles.get(one.relation.role, 0) / top) ** 0.5 if top and one.other else 1
        nouns = [field.noun(own) for own in one.participants]
        # A piece or an edge is a poor example until one says of what.
        doubts = sum(not noun.is_listed or "class=form" in noun.labels for noun in nouns[:1]) + sum(
            not noun.is_listed for noun in nouns[1:]
        )
        found.append((0.7 + 0.3 * told) * DOUBTFUL_MERIT ** (doubts + (sum(one.support.values()) == 1)))
    return np.array(found)


def verb_of(field: Field, situation: Situation) -> str:
    """Return the verb that is most at home in a situation."""
    return max(situation.support, key=lambda verb: situation.counts[verb] / field.sizes.get(verb, 1) ** 0.3)


def of_each_verb(field: Field, situations: Sequence[Situation], merit: Vectors, taken: list[int]) -> dict[str, int]:
    """Give each verb, the rarest first, the situation that is most its own, but for those that are ``taken``."""
    rows: dict[str, int] = {}
    totals = np.array([one.counts.total() or 1 for one in situations])
    for verb in sorted(field.sizes, key=field.sizes.__getitem__):
        counts = np.array([one.counts[verb] * (verb in one.support) for one in situations])
        own = merit**4 * counts**1.5 / totals**0.5
        own[[*rows.values(), *taken]] = 0
        if own.any():
            rows[verb] = int(own.argmax())
    return rows
