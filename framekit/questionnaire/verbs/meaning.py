"""Whether a situation is a direct or a figurative use of its verb."""

from collections import Counter
from collections.abc import Sequence

from framekit.core.context import DIRECT, FIGURATIVE
from framekit.questionnaire.verbs.clauses import Field, Participant
from framekit.questionnaire.verbs.idioms import is_impossible, unmoved
from framekit.questionnaire.verbs.nouns import NOTION, THING
from framekit.questionnaire.verbs.relations import AGENT, COMPLEMENT, SPATIAL
from framekit.questionnaire.verbs.situations import Situation

#: Verbs are physical if things are this share of their inanimate themes. A class of notions with the second is theirs.
PHYSICAL, OWN = 0.35, 0.3


def meanings(field: Field, situations: Sequence[Situation]) -> list[str]:
    """A physical verb is used figuratively where its theme, its agent or a place of its motion is a notion.

    So it is where the situation is impossible, or where a verb of moving does not move its object.
    """
    themes = Counter[Participant]()
    for clauses in field.clauses.values():
        for theme, *_, times in clauses:
            if theme and field.noun(theme).sphere:
                themes[theme] += times
    # The root keeps one idiom from outweighing many nouns.
    weights = [(field.noun(theme), times**0.5) for theme, times in themes.items()]
    whole = sum(weight for _, weight in weights)
    things, notions = (sum(weight for noun, weight in weights if noun.sphere == one) for one in (THING, NOTION))
    physical = things >= PHYSICAL * (things + notions)
    classes = {label for noun, _ in weights for label in noun.labels if label.startswith("class=")} - {"class=body"}
    own = {one for one in classes if sum(weight for noun, weight in weights if one in noun.labels) >= OWN * whole}

    def is_carried_over(one: Participant) -> bool:
        noun = field.noun(one)
        counts = not one.relation or one.relation.role in (*SPATIAL, AGENT, COMPLEMENT)
        return counts and noun.sphere == NOTION and not noun.labels & own

    staying = unmoved(field)

    def meaning(situation: Situation) -> str:
        participants = situation.participants
        stays = not situation.other and situation.theme in staying
        if physical and (stays or any(map(is_carried_over, participants)) or is_impossible(field, situation)):
            return FIGURATIVE
        return DIRECT if all(field.noun(one).sphere for one in participants) else ""

    return list(map(meaning, situations))
