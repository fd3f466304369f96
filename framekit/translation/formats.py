"""The file of a translated questionnaire, and how a person's changes to it are recognised.

The last row holds fingerprints of the rows as framekit wrote them. Whatever differs from those is a correction.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from framekit.core.context import spelt_id
from framekit.core.language import language_code
from framekit.errors import FramekitError, check_choice
from framekit.files import StrPath, suffix, takes_encoding
from framekit.questionnaire import Item, read_questionnaire
from framekit.questionnaire.formats import questionnaire_records
from framekit.table.context_columns import FRAME_COLUMNS, context_cells, context_fields
from framekit.table.marks import read_mark
from framekit.table.sheets import FORMATS, Record, read_records, write_rows
from framekit.text import commonest
from framekit.translation.types import Choice, Translation, digest

FORMAT_VERSION = 1
COLUMNS = (
    *("cluster", "frame", "meaning", "source_predicate", "source_noun", "predicate", "noun", "use", "alternatives"),
    *("confidence", "status", "source", "reason", "comment", "corrected", "count", "source_phrase", "relation"),
    *("source_language", "language", "record"),
)
#: Columns that are written only if they hold something.
_RARE = ("id", "source_arguments", *FRAME_COLUMNS, "field")
_SOURCE = {name: f"source_{name}" for name in ("predicate", "noun", "arguments", "language")} | {
    "text": "source_phrase"
}
_RECORD = re.compile(r"framekit translation (\d+):(.*)")
_PARTS = ("word", "use", "frame")
# A spreadsheet's cell holds 32,767 characters.
_PRINTS_PER_ROW = 600


def write_translation(translation: Translation, path: StrPath) -> None:
    """Write TSV, CSV or XLSX. To keep what a person changed there, give ``translate`` its :func:`read_corrections`."""
    prints = ["-".join([choice.key, *_fingerprints(choice)]) for choice in translation.choices]
    prints += sorted(translation.deleted)
    rows = [_row(choice) | {"language": translation.language} for choice in translation.choices]
    for start in range(0, max(len(prints), 1), _PRINTS_PER_ROW):
        record = f"framekit translation {FORMAT_VERSION}: {' '.join(prints[start : start + _PRINTS_PER_ROW])}"
        rows.append({"reason": "Leave this row: it lets a rerun tell what you changed.", "record": record})
    added = dict.fromkeys(name for choice in translation.choices for name, _ in choice.notes)
    columns = [*COLUMNS[:-1], *(name for name in _RARE if any(row.get(name) for row in rows)), *added, COLUMNS[-1]]
    write_rows(path, columns, ([row.get(column) for column in columns] for row in rows))


@takes_encoding
def read_translation(path: StrPath, *, encoding: str | None = None) -> Translation:
    """Read a translated questionnaire with its corrections. Any other questionnaire is taken as it stands."""
    records = [] if suffix(path) == ".json" else questionnaire_records(path)
    if records and "source_noun" in records[0]:
        return _translation(records)
    return Translation.identity(read_questionnaire(path))


def read_corrections(path: StrPath) -> Translation | None:
    """Return the translation that writing to ``path`` would replace, if any. Refuse a file of another kind."""
    check_choice("format of translation", Path(path).suffix.lower(), FORMATS)
    if not (Path(path).is_file() and Path(path).stat().st_size):
        return None
    try:
        records = read_records(path, ["predicate", "noun", "source_noun"])
    except FramekitError as error:
        raise FramekitError(
            f"The output is there already, and is no translation that can be read. It is left alone: mend it, or "
            f"choose another name. {error}"
        ) from error
    return _translation(records)


def as_dict(translation: Translation) -> dict[str, object]:
    """Return the predicates in use, and the rows of the predicates and of the contexts."""
    rows = [
        (choice, _row(choice) | {"use": choice.use, "alternatives": choice.alternatives})
        for choice in translation.choices
    ]
    return {
        "language": translation.language,
        "predicates": translation.predicates,
        "candidates": [row for choice, row in rows if not choice.context],
        "contexts": [row for choice, row in rows if choice.context],
    }


def _translation(records: list[Record]) -> Translation:
    written = dict(_written(records))
    choices: dict[str, Choice] = {}
    for record in records:
        for choice in _choices(record):
            changed = ["added"]
            if written.get(choice.key):
                now = zip(_PARTS, _fingerprints(choice), written[choice.key], strict=False)
                changed = [part for part, new, old in now if new != old]
            if {"word", "added"} & set(changed):
                choice = replace(choice, confidence=None, status="", sources=(), reason="")
            choice = replace(choice, corrected=tuple(dict.fromkeys([*choice.corrected, *changed])))
            first = choices.setdefault(choice.key, choice)
            if choice.context and (first.word, first.use) != (choice.word, choice.use):
                raise FramekitError(
                    f"{choice.context.id} has two rows that differ. Keep one; give a further context a source_noun "
                    "of its own, or none.",
                    path=record.path,
                    line=record.line,
                )
            if not choice.context and choice.use and not first.use:
                # A runner-up that was typed in again, rather than switched on in its own row.
                choices[choice.key] = replace(first, use=True, corrected=("use",))
    language = language_code(commonest(record.get("language", "") for record in records))
    return Translation(language, tuple(choices.values()), frozenset(written.keys() - choices.keys()))


def _fingerprints(choice: Choice) -> list[str]:
    context = choice.context or Item("")
    return [digest(choice.word), str(int(choice.use)), digest(context.cluster, context.frame, context.meaning)]


def _written(records: list[Record]) -> Iterator[tuple[str, list[str]]]:
    for record in records:
        if match := _RECORD.fullmatch(record.get("record", "")):
            if int(match[1]) > FORMAT_VERSION:
                raise FramekitError("This file was written by a newer framekit. Upgrade framekit.", path=record.path)
            yield from ((key, parts) for key, *parts in (found.split("-") for found in match[2].split()))


def _row(choice: Choice) -> dict[str, object]:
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
    row |= {_SOURCE.get(name, name): text for name, text in context_cells(context).items()}
    own_id = context.id != spelt_id(context.predicate, context.arguments)
    return row | {"id": context.id * own_id, "cluster": context.cluster, "count": context.count, "noun": choice.word}


def _choices(record: Record) -> Iterator[Choice]:
    def cell(name: str) -> str:
        return record.get(name, "")

    def listed(name: str, separators: str = ";") -> tuple[str, ...]:
        return tuple(part.strip() for part in re.split(separators, cell(name)) if part.strip())

    mark = read_mark(cell("use") or "yes")
    if mark is None or mark.answer is None:
        raise FramekitError(f"Write yes or no under use, not {cell('use')!r}.", path=record.path, line=record.line)
    shared = Choice(
        "",
        use=mark.answer,
        confidence=record.number("confidence"),
        status=cell("status"),
        sources=listed("source"),
        reason=cell("reason"),
        corrected=listed("corrected"),
        comment=cell("comment"),
        notes=tuple((name, text) for name, text in record.items() if text and name not in (*COLUMNS, *_RARE)),
    )
    is_context = bool(cell("source_noun") or cell("noun") or cell("source_phrase"))
    for word in listed("predicate", "[;,]"):
        base = Choice("") if is_context else shared
        yield replace(base, word=word, translates=listed("source_predicate", "[;,]"))
    if is_context:
        about = context_fields(record, _SOURCE | ({} if cell("source_noun") or cell("id") else {"noun": "noun"}))
        name = spelt_id(about["predicate"], about["arguments"]) if about["arguments"] else about["text"]
        context = Item(cell("id") or name, **about, cluster=cell("cluster"), count=record.integer("count"))
        yield replace(shared, word=cell("noun"), context=context, alternatives=listed("alternatives"))
