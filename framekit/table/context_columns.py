"""How every sheet and JSON file spells a context, so that its id and wording pass through all of them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from framekit.core.context import Argument, Context
from framekit.core.language import language_code
from framekit.errors import FramekitError
from framekit.table.marks import read_meaning
from framekit.table.sheets import Record

FRAME_COLUMNS = ("frame_id", "definition", "concepticon")
_ROLE = re.compile(r"([^():]*?) ?(?:\((.*)\))?")


def context_cells(context: Context) -> dict[str, str]:
    """Return a context's cells. Its first argument is ``noun`` and ``relation``, and the others are ``arguments``.

    >>> cut = Context.of("cut", Argument("bread", "object"), Argument("knife", "oblique", "with"))
    >>> context_cells(cut)["arguments"]
    'oblique (with): knife'
    """
    own = ("id", "text", "frame", "meaning", *FRAME_COLUMNS, "language", "predicate", "field")
    return {name: getattr(context, name) for name in own} | argument_cells(context.arguments)


def argument_cells(arguments: Sequence[Argument]) -> dict[str, str]:
    first, *others = arguments or [Argument("")]
    return {
        "noun": first.lemma,
        "relation": _role(first),
        "arguments": "; ".join(f"{_role(one)}: {one.lemma}" for one in others),
    }


def context_fields(record: Record, columns: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Return what a row says of its context, but for the id. ``columns`` has the sheet's own names for some cells."""

    def cell(name: str) -> str:
        return record.get((columns or {}).get(name, name), "")

    return {name: cell(name) for name in ("text", "frame", *FRAME_COLUMNS, "predicate", "field")} | {
        "meaning": read_meaning(cell("meaning"), path=record.path, line=record.line),
        "language": language_code(cell("language")) if cell("language") else "",
        "arguments": read_arguments(record, cell("noun"), cell("relation"), cell("arguments")),
    }


def read_arguments(record: Record, noun: str, relation: str, others: str) -> tuple[Argument, ...]:
    """Return the arguments in three of a row's cells."""
    listed = [(relation, noun)] if noun else []
    for part in filter(None, map(str.strip, others.split(";"))):
        role, colon, lemma = map(str.strip, part.rpartition(":"))
        if not (colon and lemma):
            raise FramekitError(
                f"{part!r} is not an argument. Write its role and its noun, as in 'object: bread' or "
                "'oblique (with): knife'.",
                path=record.path,
                line=record.line,
            )
        listed.append((role, lemma))
    return tuple(_argument(role, lemma) for role, lemma in listed)


def pair_fields(name: str) -> dict[str, Any]:
    """Return the predicate and the argument of ``predicate_noun``, or else take the name for a wording."""
    predicate, _, noun = name.partition("_")
    return {"predicate": predicate, "arguments": (Argument(noun),)} if predicate and noun else {"text": name}


def _role(argument: Argument) -> str:
    return f"{argument.role} ({argument.marker})" if argument.marker else argument.role


def _argument(role: str, lemma: str) -> Argument:
    parts = _ROLE.fullmatch(role)
    return Argument(lemma, parts[1].lower(), (parts[2] or "").strip()) if parts else Argument(lemma, role.lower())
