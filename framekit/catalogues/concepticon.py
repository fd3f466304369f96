"""Concepticon's concepts (List and others), by id or gloss, and those that a table states."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from framekit.catalogues.shipped import shipped_rows
from framekit.core.context import Context
from framekit.core.names import choose
from framekit.errors import FramekitError, did_you_mean
from framekit.text import name_key


class ConceptSet(NamedTuple):
    """A concept. One that Concepticon has given up names the id of its ``replacement``."""

    id: str
    gloss: str
    category: str
    replacement: str
    definition: str

    def __str__(self) -> str:
        return f"{self.id} {self.gloss}"


@cache
def all_concepts() -> list[ConceptSet]:
    return list(map(ConceptSet._make, shipped_rows("concepticon")))


def find_concept(text: str) -> ConceptSet | None:
    """Return the concept of an id, a gloss in any letter case, or both.

    >>> find_concept("knife").id, find_concept("1352").gloss, find_concept("1352 KNIFE").id
    ('1352', 'KNIFE', '1352')
    """
    return _index().get(name_key(text))


def concept_id(text: str, *, of: str = "") -> str:
    """Return the id for what a person wrote as a concept. An id that is newer than the catalogue is kept."""
    if not text or (text.isascii() and text.isdecimal()):
        return text
    if found := find_concept(text):
        return found.id
    hint = did_you_mean(text, (one.gloss for one in all_concepts())) or " `framekit concepts` suggests some."
    raise FramekitError(f"{text!r}{f', given for {of!r},' if of else ''} is no id or gloss of Concepticon's.{hint}")


def frames_named(contexts: Collection[Context], wanted: Iterable[str], *, strict: bool = True) -> set[str]:
    """Return the frames that are asked for by name, id, or Concepticon id or gloss. Commas may part several."""
    frames = [(context.frame or context.id, context) for context in contexts]

    def named(name: str) -> set[str]:
        if found := {frame for frame, _ in frames if name_key(frame) == name_key(name)}:
            return found
        concept = find_concept(name) if any(one.concepticon for one in contexts) else None
        keys = {name, concept.id, concept.gloss} if concept else {name}
        linked = {frame for frame, one in frames if one.concepticon in keys}
        return linked or {frame for frame, one in frames if one.frame_id == name}

    chosen = set()
    for text in [wanted] if isinstance(wanted, str) else wanted:
        for name in [text] if text and named(text) else filter(None, map(str.strip, text.split(","))):
            chosen |= named(name) or (choose("frame", [name], (frame for frame, _ in frames)) if strict else set())
    return chosen


@cache
def _index() -> dict[str, ConceptSet]:
    in_use_last = sorted(all_concepts(), key=lambda one: not one.replacement)
    return {name_key(name): one for one in in_use_last for name in (one.id, one.gloss, str(one))}
