"""Names for a draft's clusters."""

from collections.abc import Sequence
from dataclasses import replace

from framekit.questionnaire.selection import noun_key
from framekit.questionnaire.types import Item, Questionnaire


def named(draft: Questionnaire) -> Questionnaire:
    """Give each cluster a name that no other has."""
    names: dict[str, str] = {}
    for cluster, members in draft.clusters(all_members=True).items():
        name = _name([one for one in members if one.central] or members)
        names[cluster] = f"{name} ({cluster})" if name in names.values() else name
    return replace(
        draft, members=tuple(replace(c, frame=names[c.cluster], suggestion=names[c.cluster]) for c in draft.members)
    )


def _name(members: Sequence[Item]) -> str:
    """Name a cluster by its predicates and two of its nouns: the most typical, and the commonest other."""
    others = [member for member in members if noun_key(member) != noun_key(members[0])]
    shown = [members[0], *sorted(others, key=lambda member: -member.weight)[:1]]
    predicates = "/".join(dict.fromkeys(member.predicate for member in shown))
    return f"{predicates}: {', '.join(member.noun or member.label for member in shown)}".removeprefix(": ")
