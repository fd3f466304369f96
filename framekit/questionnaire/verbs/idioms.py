"""Uses that are not literal although all their nouns are concrete."""

from collections import Counter, defaultdict

from framekit.questionnaire.verbs.clauses import Field, Participant
from framekit.questionnaire.verbs.nouns import NOTION, PERSON, Noun
from framekit.questionnaire.verbs.relations import AGENT, SPATIAL
from framekit.questionnaire.verbs.situations import Situation
from framekit.questionnaire.verbs.sorts import sort_of

_SIZES = ("size=tiny", "size=small", "size=medium", "size=large", "size=huge", "size=vast")
#: A phrase or a sort of object is judged from so many clauses, and stands out if it is so many times off.
_ENOUGH, _ODD = 15, 4
#: Verbs move their objects if this share of their clauses say whence or whither.
_MOVING = 0.1


def is_impossible(field: Field, situation: Situation) -> bool:
    """Whether it cannot happen as it is said: a hill on a shoulder, a man in an eye, a flame out of a mouth."""
    if not (situation.other and situation.relation.role in (*SPATIAL, AGENT)):
        return False
    (role, gloss), other = situation.relation, field.noun(situation.other)
    theme = situation.theme and field.noun(situation.theme)
    labels = theme.labels if theme else set()
    is_person = theme.sphere == PERSON if theme else not situation.is_transitive
    size = 3 if is_person else _size(theme) if theme else -1
    if "kind=sky" in other.labels and role == "source":
        return is_person
    if "class=body" not in other.labels:
        is_thin = is_person and sort_of(field, situation.other).name == "a cord or bar"
        return gloss in ("in", "into", "out of") and (
            is_thin or (0 <= _size(other) < size - 1 and "class=plant" not in other.labels)
        )
    if "kind=fire" in labels or ("kind=weather" in labels and role in ("source", AGENT)):
        return True
    if is_person:
        return gloss in ("in", "into", "out of", "before", "along") or (
            gloss == "to" and "kind=limb" not in other.labels
        )
    # A stone may be in the hand, but one that comes off the chest is a burden.
    if "kind=mineral" in labels and role == "source":
        return "use=grasp" not in other.labels
    return size > 3 and (role != "goal" or size > 4)


def _size(noun: Noun) -> int:
    return next((at for at, label in enumerate(_SIZES) if label in noun.labels), -1)


def unmoved(field: Field) -> set[Participant]:
    """Return the people and places that verbs of moving have for objects but do not move, as they mean *abandon*."""
    clauses, moved, kinds = Counter[str](), Counter[str](), {}
    for own in field.clauses.values():
        for theme, others, is_transitive, times in own:
            if theme and is_transitive and (noun := field.noun(theme)).sphere != NOTION:
                is_portable = noun.sphere != PERSON and _size(noun) < 4
                kinds[theme] = kind = "" if is_portable else sort_of(field, theme).name
                clauses[kind] += times
                moved[kind] += times * any(one.relation and one.relation.role in ("source", "goal") for one in others)
    usual = moved[""] / max(clauses[""], 1)
    if usual < _MOVING:
        return set()
    return {
        one for one, kind in kinds.items() if clauses[kind] >= _ENOUGH and moved[kind] / clauses[kind] < 0.6 * usual
    }


def set_phrases(field: Field) -> set[tuple[str, Participant]]:
    """Return the verbs with a body part for an object that neither like nouns nor like verbs can replace.

    This is lexical fixedness (Fazly, Cook & Stevenson 2009). Most idioms of concrete nouns name a part of the body.
    """
    counts = defaultdict[Participant, Counter[str]](Counter)
    for verb, clauses in field.clauses.items():
        for theme, _, is_transitive, times in clauses:
            if theme and is_transitive and "class=body" in field.noun(theme).labels:
                counts[theme][verb] += times
    kinds = {one: {label for label in field.noun(one).labels if label.startswith("kind=")} for one in counts}
    found, whole = set(), sum(field.sizes[verb] for verb in field.transitive)
    for theme, own in counts.items():
        verb, times = own.most_common(1)[0]
        if times >= _ENOUGH and kinds[theme] & {"kind=head", "kind=limb", "kind=organ"}:
            kin = max((counts[one][verb] for one in counts if one != theme and kinds[one] == kinds[theme]), default=0)
            elsewhere = (own.total() - times) / max(whole - field.sizes[verb], 1)
            if times >= _ODD * max(kin, elsewhere * field.sizes[verb]):
                found.add((verb, theme))
    return found
