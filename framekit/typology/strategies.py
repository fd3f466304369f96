"""Languages sorted into the few strategies that a legend has room for."""

from collections import defaultdict
from collections.abc import Collection

from framekit.errors import check_choice
from framekit.typology.systems import Systems

OTHER, UNKNOWN = "other divisions", "too few answers"
_KINDS = {
    "dominant": "one word covers the field",
    "binary": "two words divide it",
    "ternary": "three words divide it",
    "distributed": "four words or more divide it",
}
_LONGEST = 50  # letters in all the frames' names, beyond which they go by number
_MOST_FRAMES = 10


def sort_languages(
    systems: Systems, languages: Collection[str], show: str, most: int
) -> tuple[dict[str, list[str]], str]:
    """Return languages under the ``most`` commonest divisions or under their kinds, and a key to these names."""
    check_choice("thing to show", show, ("auto", "divisions", "kinds"))
    bits = systems.bits
    numbered = len("".join(bits.labels)) > _LONGEST
    names = [str(at + 1) for at in range(len(bits.labels))] if numbered else bits.labels
    divisions, kinds, unknown = defaultdict(list), defaultdict(list), []
    for one in (one for one in systems.languages if one.language in languages):
        # A concept that a word list did not record is no way of dividing the field.
        if one.kind not in _KINDS or (bits.table.word_list and one.gaps and len(names) <= _MOST_FRAMES):
            unknown.append(one.language)
            continue
        parts = sorted(list(map(bits.frames.index, frames)) for frames in one.words.values())
        divisions[" | ".join(" + ".join(names[at] for at in part) for part in parts)].append(one.language)
        kinds[one.kind].append(one.language)
    ranked = sorted(divisions.items(), key=lambda item: -len(item[1]))
    others = [language for _, own in ranked[most:] for language in own]
    if show == "divisions" or (show == "auto" and 5 * len(others) <= len(languages) and len(names) <= _MOST_FRAMES):
        found = dict(ranked[:most]) | {OTHER: others}
        listed = "; ".join(f"{name}\u00a0{label}" for name, label in zip(names, bits.labels, strict=True))
        key = f"{listed}. " * numbered + "Meanings joined by + share a word."
    else:
        found, key = {f"{kind}: {meaning}": kinds[kind] for kind, meaning in _KINDS.items()}, ""
    return {name: own for name, own in (found | {UNKNOWN: unknown}).items() if own}, key
