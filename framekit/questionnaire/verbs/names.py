"""A name and a definition for each cluster of situations, which say what its participants share."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from framekit.core.context import FIGURATIVE
from framekit.model.noun_labels import columns, of_feature
from framekit.questionnaire.naming import shared_name
from framekit.questionnaire.types import DRAFTED, Item
from framekit.questionnaire.verbs.clauses import Field, Participant
from framekit.questionnaire.verbs.grouping import noun_rows
from framekit.questionnaire.verbs.situations import Situation
from framekit.space.space import Vectors

#: A definition gives the consistency and the orientation that this share of the themes have.
_MOSTLY = 0.7
_EXAMPLES = 4


def described(field: Field, situations: Sequence[Situation], items: Sequence[Item]) -> tuple[str, str]:
    """Return a cluster's name, such as *качаться: boats on waters*, and its definition."""
    shown = sum(one.central for one in items) or 3
    weights = np.sqrt([sum(one.support.values()) for one in situations])
    weights = weights / weights.sum() / 3 + (np.arange(len(items)) < shown) / min(shown, len(items)) * 2 / 3
    themes, others = noun_rows(field, situations)
    first = situations[0]
    name, wording = _nouns([one.theme for one in situations], themes, weights)
    name, wording = name or "something", wording or "something"
    shares = zip(columns(), weights @ themes, strict=True)
    traits = [label.partition("=")[2] for label, share in shares if share >= _MOSTLY and label.startswith(_TRAITS)]
    definition = f"{DRAFTED} {wording} as the {'object' if first.is_transitive else 'subject'}"
    definition += f", mostly {' and '.join(traits)}" if traits and items[0].meaning != FIGURATIVE else ""
    if first.other:
        role, gloss = Counter(one.relation for one in situations[:shown] if one.other).most_common(1)[0][0]
        other, wording = _nouns([one.other for one in situations], others, weights)
        name += f" {gloss} {other}"
        definition += f", with {wording} as the {role}"
    definition += "."
    verbs = sum((one.counts for one in situations), Counter[str]()).most_common()
    if verbs and len(field.sketches) > 1:
        definition += f" Seen with {', '.join(f'{verb} ({times})' for verb, times in verbs)}."
    return f"{', '.join(dict.fromkeys(one.predicate for one in items[:shown]))}: {name}", definition


_TRAITS = ("consistency=", "orientation=")


def _nouns(participants: Sequence[Participant | None], rows: Vectors, weights: Vectors) -> tuple[str, str]:
    """Return a name for some nouns, and the same with examples. Where the lexicon is silent, two of them name all."""
    lemmas = list(dict.fromkeys(one.argument.lemma for one in participants if one))
    name, examples = shared_name(rows, weights), ", ".join(lemmas[:_EXAMPLES])
    name = name or ("things" if weights @ rows[:, of_feature("size")].sum(axis=1) > 0.8 and lemmas[2:] else "")
    return name or ", ".join(lemmas[:2]), f"{name} ({examples})" if name and examples else name or examples
