"""Which frame each context belongs to, once people have renamed, merged and moved them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from framekit.progress import log
from framekit.questionnaire import Context
from framekit.table import Table
from framekit.table import Context as Column
from framekit.table.cells import name_key
from framekit.table.model import commonest
from framekit.translation import Translation


def with_frames(contexts: Sequence[Context], originals: Iterable[Context]) -> list[Context]:
    """Give every context a frame: its own, or its cluster's if it has none or only its cluster was changed."""
    before = {context.name: context for context in originals}

    def follows(context: Context) -> bool:
        old = before.get(context.name, context)
        return not context.frame or (context.cluster != old.cluster and context.frame == old.frame)

    clusters = defaultdict(list)
    for context in contexts:
        clusters[context.cluster].append(context)
    spellings: dict[str, str] = {}

    def settled(context: Context) -> Context:
        frame, meaning = context.frame, context.meaning
        if follows(context):
            settlers = [one for one in clusters[context.cluster] if not follows(one)]
            frame = commonest(one.frame for one in settlers) or _name(clusters[context.cluster])
            meaning = commonest(one.meaning for one in settlers) or meaning
        return replace(context, frame=spellings.setdefault(name_key(frame), frame), meaning=meaning)

    return list(map(settled, contexts))


def _name(cluster: Sequence[Context]) -> str:
    first = cluster[0]
    if not first.cluster.removeprefix(f"{first.language}-").isdecimal():
        return first.cluster
    return f"{first.predicate}: {', '.join(dict.fromkeys(context.noun for context in cluster[:2]))}"


def agreed(drafted: Sequence[Column], later: Iterable[Column]) -> list[Column]:
    """Take over the frames and meanings that were changed in any one language's files."""
    original = {context.name: context for context in drafted}
    found = dict(original)
    for context in later:
        first = original.setdefault(context.name, context)
        current = found.setdefault(context.name, context)
        if context.frame not in ("", first.frame, current.frame):
            if current.frame != first.frame:
                log.warning(f"{context.name} was put in both {current.frame!r} and {context.frame!r}, which is used.")
            current = replace(current, frame=context.frame)
        found[context.name] = current if context.meaning == first.meaning else replace(current, meaning=context.meaning)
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
        joined |= {frame: home for home, shared in homes.items() if home and 2 * shared > homes.total()}
    return joined


def glosses(table: Table, translation: Translation) -> Mapping[str, str]:
    """Translate the nouns that each frame is named after. A frame with a name of another kind needs no gloss."""
    frames = {context.name: context.frame for context in table.contexts}
    words: dict[str, dict[str, str]] = defaultdict(dict)
    for choice in translation.nouns:
        if choice.context and choice.word and choice.context.language != translation.language:
            words[frames.get(choice.context.name, "")][choice.context.noun] = choice.word
    found = {}
    for frame, known in words.items():
        named = frame.partition(": ")[2].split(", ")
        if known.keys() & set(named):
            ranked = [*(known[noun] for noun in named if noun in known), *known.values()]
            found[frame] = ", ".join(list(dict.fromkeys(ranked))[:2])
    return found
