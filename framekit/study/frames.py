"""Which frame each context belongs to, once people have renamed, merged and moved them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from framekit.core.context import Context as Column
from framekit.core.table import Table
from framekit.progress import log
from framekit.questionnaire import Item
from framekit.text import commonest, name_key
from framekit.translation import Translation


def with_frames(contexts: Sequence[Item], originals: Iterable[Item]) -> list[Item]:
    """Give every context a frame. One that was moved or added to a cluster, and given no frame, takes the cluster's."""
    before = {context.id: context for context in originals}
    clusters = defaultdict(list)
    for context in contexts:
        clusters[context.cluster].append(context)
    taken = {context.frame for context in contexts}
    spellings: dict[str, str] = {}

    def follows(context: Item) -> bool:
        old = before.get(context.id)
        unchosen = {old and old.frame, *(one.suggestion for one in clusters[context.cluster])}
        return not context.frame or (context.cluster != (old and old.cluster) and context.frame in unchosen)

    def settled(context: Item) -> Item:
        frame, meaning, cluster = context.frame, context.meaning, clusters[context.cluster]
        if follows(context):
            settlers = [one for one in cluster if not follows(one)]
            suggested = frame if any(frame == one.suggestion for one in cluster) else ""
            frame = commonest(one.frame for one in settlers) or suggested or _name(cluster, taken)
            meaning = commonest(one.meaning for one in settlers) or meaning
        return replace(context, frame=spellings.setdefault(name_key(frame), frame), meaning=meaning)

    return list(map(settled, contexts))


def _name(cluster: Sequence[Item], taken: set[str]) -> str:
    first = cluster[0]
    if not first.cluster.removeprefix(f"{first.language}-").isdecimal():
        return first.cluster
    name = f"{first.predicate}: {', '.join(dict.fromkeys(context.noun for context in cluster[:2]))}"
    return f"{name} ({first.cluster})" if name in taken else name


def agreed(drafted: Sequence[Column], later: Iterable[Column]) -> list[Column]:
    """Take over the frames and meanings that were changed in any one language's files."""
    original = {context.id: context for context in drafted}
    found = dict(original)
    for context in later:
        first = original.setdefault(context.id, context)
        current = found.setdefault(context.id, context)
        if context.frame not in ("", first.frame, current.frame):
            if current.frame != first.frame:
                log.warning(f"{context.id} was put in both {current.frame!r} and {context.frame!r}, which is used.")
            current = replace(current, frame=context.frame)
        found[context.id] = current if context.meaning == first.meaning else replace(current, meaning=context.meaning)
    return list(found.values())


def twins(translation: Translation, movable: Iterable[str]) -> dict[str, str]:
    """Map each ``movable`` frame of another source language to the one of this language that has most of its nouns."""
    nouns = [(choice.word, choice.context) for choice in translation.nouns if choice.context]
    own = {word: context.frame for word, context in reversed(nouns) if context.language == translation.language}
    joined = {}
    for frame in movable:
        homes = Counter(
            own.get(word) for word, one in nouns if one.frame == frame and one.language != translation.language
        )
        for home, shared in homes.items():
            if home and 2 * shared > homes.total():
                joined[frame] = home
    return joined


def glosses(table: Table, translation: Translation) -> dict[str, str]:
    """Translate the names of frames that are named after their nouns, as a draft's are. No two come out alike."""
    frames = {context.id: context.frame for context in table.contexts}
    words: dict[str, dict[str, str]] = defaultdict(dict)
    for choice in translation.nouns:
        if choice.context and choice.word and choice.context.language != translation.language:
            words[frames.get(choice.context.id, "")][choice.context.noun] = choice.word
    several = len({choice.context.predicate for choice in translation.nouns if choice.context}) > 1
    found: dict[str, str] = {}
    for frame, known in words.items():
        predicates, _, nouns = frame.partition(": ")
        if named := [known[noun] for noun in nouns.split(", ") if noun in known]:
            gloss = f"{predicates}: " * several + ", ".join(list(dict.fromkeys([*named, *known.values()]))[:2])
            found[frame] = f"{gloss} ({nouns})" if gloss in {*found.values(), *frames.values()} else gloss
    return found
