"""The sorts of participants by which typologists state frames: *loose masses*, *out of a container*, *with a blade*.

``sorts.tsv`` is model-labelled. A noun has the first sort of its side for which it meets one of the conditions between
commas. A condition is labels of the noun lexicon, with ``!`` before those that must be absent.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from framekit.questionnaire.verbs.clauses import Field, Participant
from framekit.questionnaire.verbs.nouns import NOTION
from framekit.questionnaire.verbs.relations import INSTRUMENT, SPATIAL
from framekit.table.sheets import read_records


class Sort(NamedTuple):
    """Its names are empty for a noun of which nothing is known."""

    name: str = ""
    family: str = ""
    #: Whether it is a physical type of the kind that verbs are known to select, and not a mere topic such as food.
    is_core: bool = False


SOMEONE = Sort("people", "people and animals", True)
#: The sort of a source, goal or place of which nothing more can be said.
ANY_GROUND = "an object"
#: The families of what cannot be touched.
NOTIONS = ("things perceived", "abstract things")
_SIDES = {**dict.fromkeys((*SPATIAL, "hold"), "ground"), INSTRUMENT: "tool", "cause": "cause"}


def sort_of(field: Field, participant: Participant | None) -> Sort:
    noun = participant and field.noun(participant)
    if not (participant and noun and noun.sphere):
        return Sort()
    role, gloss = participant.relation or ("", "")
    side = "notion" if noun.sphere == NOTION and role != "cause" else _SIDES.get(role, "theme")
    more = {f"role={role}", f"gloss={gloss.replace(' ', '_')}", "number=plural" * noun.is_plural}
    return _first(side, frozenset(noun.labels | more))


@cache
def _first(side: str, labels: frozenset[str]) -> Sort:
    return next(sort for sort, needed, absent in _rules()[side] if needed <= labels and not absent & labels)


@cache
def _rules() -> dict[str, list[tuple[Sort, set[str], set[str]]]]:
    rules: dict[str, list[tuple[Sort, set[str], set[str]]]] = {}
    for record in read_records(Path(__file__).with_name("sorts.tsv"), ("side", "sort", "family", "core", "labels")):
        for condition in record["labels"].split(","):
            labels = set(condition.split()) - {"*"}
            needed, absent = {one for one in labels if one[0] != "!"}, {one[1:] for one in labels if one[0] == "!"}
            rules.setdefault(record["side"], []).append(
                (Sort(record["sort"], record["family"], record["core"] == "yes"), needed, absent)
            )
    return rules
