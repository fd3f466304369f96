"""A choice as a row of a translation's sheet, and a row as its choices."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from framekit.core.context import Argument, spelt_id
from framekit.corpus.participants import ROLES
from framekit.errors import FramekitError
from framekit.questionnaire import Item
from framekit.table.context_columns import FRAME_COLUMNS, argument_cells, context_cells, context_fields, read_arguments
from framekit.table.marks import read_mark
from framekit.table.sheets import Record
from framekit.table.stamps import STAMP, Row, as_text, mark
from framekit.text import fold
from framekit.translation.types import Choice

COLUMNS = (
    *("cluster", "frame", "meaning", "source_predicate", "source_noun", "predicate", "noun", "use", "alternatives"),
    *("confidence", "status", "source", "reason", "comment", "corrected", "count", "source_phrase", "relation"),
    *("source_language", "language"),
)
#: The role of ``noun``, the further participants, and the sentence, all in the target language.
SITUATION = ("noun_role", "arguments", "phrase")
_UNKNOWN = "?"
#: Columns that are written only if they hold something.
_RARE = ("id", "source_arguments", *FRAME_COLUMNS, "field", *SITUATION)
#: A sheet of translations is known by these.
TELLING_COLUMNS = ("predicate", "noun", "source_noun")
#: The columns that repeat the questionnaire's.
SOURCE = {name: f"source_{name}" for name in ("predicate", "noun", "arguments", "language")} | {"text": "source_phrase"}
#: How the column ``corrected`` names a change. Any other column goes by its own name.
PARTS = {"word": ("predicate", "noun"), "frame": ("cluster", "frame", "meaning")}


def row_key(row: Row) -> str:
    if noun := row.get("source_noun") or row.get("source_phrase") or row.get("id") or row.get("noun"):
        lemmas = [row.get(name, "") for name in ("source_predicate", "source_arguments")]
        return fold(row.get("id") or "\t".join([noun, *lemmas]))
    return fold(row.get("predicate", ""))


def row_id(choice: Choice) -> str:
    return mark(row_key(choice_row(choice)))


def with_changes(choice: Choice, parts: Sequence[str]) -> Choice:
    """Record what a person changed. A sentence that framekit made of other participants is dropped."""
    choice = replace(choice, corrected=tuple(dict.fromkeys([*choice.corrected, *parts])))
    is_stale = {"word", "noun_role", "arguments"} & set(parts) and not {"phrase", "added"} & set(choice.corrected)
    return replace(choice, text="") if is_stale else choice


def parts_in(columns: Iterable[str]) -> list[str]:
    """Return the names under which changes in these columns are recorded."""
    part_of = {column: part for part, own in PARTS.items() for column in own}
    return [part_of.get(name, name) for name in columns if name != "comment" and not is_own(name)]


def is_own(column: str) -> bool:
    """Tell whether a column is one that a person added."""
    return column not in (*COLUMNS, *_RARE, STAMP, "record")


def choice_row(choice: Choice) -> dict[str, str]:
    return as_text(choice_cells(choice))


def choice_cells(choice: Choice) -> dict[str, object]:
    row: dict[str, object] = {
        "use": "yes" if choice.use else "no",
        "alternatives": "; ".join(choice.alternatives),
        "confidence": None if choice.confidence is None else round(choice.confidence, 2),
        "status": choice.status,
        "source": "; ".join(choice.sources),
        "reason": choice.reason,
        "comment": choice.comment,
        "corrected": "; ".join(choice.corrected),
        **dict(choice.notes),
    }
    if not (context := choice.context):
        return row | {"source_predicate": "; ".join(choice.translates), "predicate": choice.word}
    row |= {SOURCE.get(name, name): text for name, text in context_cells(context).items()}
    first, *others = choice.arguments or [Argument("")]
    target = argument_cells([first, *(one._replace(lemma=one.lemma or _UNKNOWN) for one in others)])
    is_usual = first.role in ("", context.relation) and not first.marker and first.role != "oblique"
    row |= {
        "noun_role": "" if is_usual else target["relation"],
        "arguments": target["arguments"],
        "phrase": choice.text,
    }
    own_id = context.id != spelt_id(context.predicate, context.arguments)
    return row | {"id": context.id * own_id, "cluster": context.cluster, "count": context.count, "noun": choice.word}


def row_choices(record: Record) -> Iterator[Choice]:
    def cell(name: str) -> str:
        return record.get(name, "")

    def listed(name: str, separators: str = ";") -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, re.split(separators, text)))) if (text := cell(name)) else ()

    use = read_mark(cell("use") or "yes")
    if use is None or use.answer is None:
        raise FramekitError(f"Write yes or no under use, not {cell('use')!r}.", path=record.path, line=record.line)
    shared = partial(
        Choice,
        use=use.answer,
        confidence=record.number("confidence"),
        status=cell("status"),
        sources=listed("source"),
        reason=cell("reason"),
        corrected=listed("corrected"),
        comment=cell("comment"),
        notes=tuple((name, text) for name, text in record.items() if text and is_own(name)),
    )
    is_context = bool(cell("source_noun") or cell("noun") or cell("source_phrase"))
    for word in listed("predicate", "[;,]"):
        yield (Choice if is_context else shared)(word, translates=listed("source_predicate", "[;,]"))
    if is_context:
        about = context_fields(record, SOURCE | ({} if cell("source_noun") or cell("id") else {"noun": "noun"}))
        name = spelt_id(about["predicate"], about["arguments"]) if about["arguments"] else about["text"]
        context = Item(cell("id") or name, **about, cluster=cell("cluster"), count=record.integer("count"))
        arguments, others = _arguments(record, context), listed("alternatives")
        yield shared(cell("noun"), arguments=arguments, text=cell("phrase"), context=context, alternatives=others)


def _arguments(record: Record, context: Item) -> tuple[Argument, ...]:
    noun, role, others = (record.get(name, "") for name in ("noun", "noun_role", "arguments"))
    if not (role or others):
        return ()
    arguments = read_arguments(record, noun or _UNKNOWN, role or context.relation, others)
    for one in arguments:
        if one.role not in ("", *ROLES, *(own.role for own in context.arguments)):
            raise FramekitError(
                f"{one.role!r} is not a role. Write subject, object, or oblique with its preposition or case, "
                "as in 'oblique (with)'.",
                path=record.path,
                line=record.line,
            )
    return tuple(one._replace(lemma="") if one.lemma == _UNKNOWN else one for one in arguments)
