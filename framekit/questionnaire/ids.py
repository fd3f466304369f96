"""The ids of a sheet's rows: those that a person gave, and those that follow from what a row says."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from framekit.core.context import AnyContext, spelt_id
from framekit.errors import FramekitError
from framekit.table.sheets import Record
from framekit.text import name_key


def with_ids(contexts: Sequence[AnyContext], records: Sequence[Record]) -> list[AnyContext]:
    """Give an id to each context that has none: its lemmas or, where those do not tell it from another, its wording.

    The order of the rows plays no part, so sorting a sheet changes no id.
    """
    wordings = _wordings(contexts)
    done = [replace(one, id=one.id or _own_id(one, wordings[_lemma_id(one)])) for one in contexts]
    first: dict[str, AnyContext] = {}
    for context, record in zip(done, records, strict=True):
        twin = first.setdefault(context.id, context)
        if any(one and other and one != other for one, other in zip(_sense(twin), _sense(context), strict=True)):
            raise FramekitError(
                f"Two different contexts have the id {context.id!r}. Give this one another id, or none.",
                path=record.path,
                line=record.line,
            )
    return done


def written_ids(contexts: Sequence[AnyContext]) -> list[str]:
    """Return the ids to write. One that the lemmas spell is left out, so that changing a noun makes a new context."""
    wordings = _wordings(contexts)
    implied = (_lemma_id(one) == one.id == _own_id(one, wordings[_lemma_id(one)]) for one in contexts)
    return ["" if plain else one.id for one, plain in zip(contexts, implied, strict=True)]


def _wordings(contexts: Sequence[AnyContext]) -> dict[str, set[str]]:
    """Return the wordings that each set of lemmas comes in."""
    wordings = defaultdict(set)
    for context in contexts:
        wordings[_lemma_id(context)].add(name_key(context.text))
    return wordings


def _lemma_id(context: AnyContext) -> str:
    return spelt_id(context.predicate, context.arguments)


def _own_id(context: AnyContext, wordings: set[str]) -> str:
    lemmas = _lemma_id(context)
    # Of *wet cloth* and *a slightly wet cloth*, the first is the pair itself.
    plain = {one for one in wordings if len(one.split()) <= len(name_key(lemmas).split())}
    is_plain = not context.text or (name_key(context.text) in plain and len(plain - {""}) == 1)
    return lemmas if context.arguments and (len(wordings) == 1 or is_plain) else context.text


def _sense(context: AnyContext) -> tuple[str, str]:
    return name_key(context.text), name_key(_lemma_id(context))
