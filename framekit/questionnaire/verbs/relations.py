"""What an oblique is to its verb: a source, a goal, an instrument, or a mere circumstance."""

from functools import cache

from framekit.lexicon.markers import Relation, read_markers
from framekit.model.clause_table import Slot

INSTRUMENT, AGENT, COMPLEMENT = "instrument", "agent", "complement"
SPATIAL = ("source", "goal", "path", "place")
#: These glosses put a theme near a thing, and not in touch with it.
BESIDE = ("at", "among", "above", "under", "before", "behind", "around", "past")
_TOOLS = {"class=artefact", "kind=limb", "kind=bone", "kind=animal_part", "kind=mineral", "use=perceive"}
#: A role that a marker may have is chosen, even before its basic one, if the noun has one of these labels.
_TOLD_BY = {
    "manner": {"kind=noise"},
    "result": {"kind=piece", "kind=amount"},
    "cause": {
        "class=emotion",
        "class=state",
        "class=trait",
        "kind=voice",
        "kind=bodily_feeling",
        "kind=temperature",
        "kind=weather",
        "kind=contact",
    },
    "hold": {"class=body", "kind=cord", "kind=garment_part"},
}


def relation_of(language: str, slot: Slot, labels: set[str], *, governed: bool = False) -> Relation | None:
    """Return an oblique's relation, given its noun's labels. None is a circumstance, such as a time or company.

    A marker that the verb has ``governed``, as in *look for*, is no circumstance.

    >>> relation_of("ru", Slot("oblique", "от", "Gen"), {"class=nature", "kind=weather"})
    Relation(role='cause', gloss='from')
    """
    if labels & {"class=time", "kind=location"}:
        return None
    if not _has_markers(language):
        return Relation(slot.preposition or slot.case, slot.preposition or slot.case)
    meanings = _meanings(language, full_marker(slot))
    basic = next((relation for relation, is_basic in meanings.items() if is_basic), None)
    for relation in meanings:
        # "In the wind" is a place, and "to the foot" a goal, whatever else these prepositions can say.
        plain = relation.role in ("cause", "hold") and basic and basic.gloss in ("in", "on", "to", "at")
        if labels & _TOLD_BY.get(relation.role, set()) and not plain:
            return relation
    if (
        basic
        and "class=quantity" not in labels
        and (basic.role in SPATIAL or (basic.role == INSTRUMENT and labels & _TOOLS))
    ):
        return basic
    if governed and not (basic and basic.role in (*SPATIAL, INSTRUMENT)):
        return Relation(COMPLEMENT, basic.gloss if basic else slot.preposition)
    return None


def marker_of(language: str, slot: Slot, shown: str) -> str:
    """Return the marker as it is ``shown``, with its case where that tells a goal from a place: *in+Acc*."""
    return shown if _meanings(language, shown) == _meanings(language, full_marker(slot)) else full_marker(slot)


def full_marker(slot: Slot) -> str:
    return "+".join(filter(None, (slot.preposition, slot.case)))


@cache
def _has_markers(language: str) -> bool:
    return language in read_markers().table


@cache
def _meanings(language: str, marker: str) -> dict[Relation, bool]:
    return read_markers().relations(marker, language)
