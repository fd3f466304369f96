"""The Frames page."""

from collections import defaultdict
from itertools import count
from typing import Any, NamedTuple

from framekit.core.context import Context
from framekit.decisions.frames import all_items, frame_id
from framekit.questionnaire import Item
from framekit.text import name_key
from framekit.typology.distinctions import review_frames
from framekit.workbench.bench import Bench, State
from framekit.workbench.form import MAX_NAME, Form


class Card(NamedTuple):
    id: str
    first: Context
    contexts: list[Context]
    leftovers: list[Item]


def frames(bench: Bench, state: State, form: Form) -> dict[str, Any]:
    members = {one.id: one for one in state.now.questionnaire.members}
    asked, spare = defaultdict(list), defaultdict(list)
    for context in state.contexts.values():
        asked[frame_id(context)].append(members.get(context.id, context))
    for item in sorted(members.values(), key=lambda one: -one.weight):
        if item.id not in state.contexts:
            spare[frame_id(item)].append(item)
    decisions = state.decisions
    items = all_items(state.found.results.items, decisions)
    return {
        "cards": [Card(frame, own[0], own, spare.pop(frame, [])) for frame, own in asked.items()],
        "leftovers": list(spare.values()),
        "discarded": [one for one in items if decisions.of("context", one.id).get("use") == "no"],
        "discarded_frames": {
            key[0]: said.get("name", key[0])
            for key, said in decisions.about("frame").items()
            if said.get("use") == "no"
        },
    }


def proposals(bench: Bench, state: State, form: Form) -> dict[str, Any]:
    """Return the merges and splits that the answers suggest, with a name for each part that would leave its frame."""
    review = review_frames(state.now.table)
    names = (
        f"{one.frame.partition(': ')[0]}: {', '.join(c.noun or c.label for c in one.parts[1][:2])}"
        for one in review.splits
    )
    taken = set(map(name_key, state.frames))
    splits = [
        (one, next(new for n in count(1) if name_key(new := name[: MAX_NAME - 9] + f" ({n})" * (n > 1)) not in taken))
        for one, name in zip(review.splits, names, strict=True)
    ]
    return {"review": review, "splits": splits, "ids": {one.frame: frame_id(one) for one in state.contexts.values()}}
