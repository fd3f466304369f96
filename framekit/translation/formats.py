"""The file of a translated questionnaire. Each row's stamp tells what a person has changed in it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from framekit.core.language import language_code
from framekit.errors import FramekitError
from framekit.files import StrPath, check_format, suffix, takes_encoding
from framekit.questionnaire import Item, read_questionnaire
from framekit.questionnaire.formats import questionnaire_records
from framekit.table.sheets import FORMATS, Record, read_records
from framekit.table.stamps import Gaps, Layout, compare, mark, stamped, write_stamped
from framekit.text import commonest
from framekit.translation.rows import (
    COLUMNS,
    SITUATION,
    TELLING_COLUMNS,
    choice_cells,
    choice_row,
    parts_in,
    row_choices,
    row_key,
    with_changes,
)
from framekit.translation.types import WORDING_ONLY, Choice, Translation, digest

_RECORD = re.compile(r"framekit translation (\d+):(.*)")
_INFORMING = ("alternatives", "confidence", "status", "source", "reason", "corrected", "count", "relation", "record")
LAYOUT = Layout(row_key, {*_INFORMING, "source_language", "language", "frame_id"})


def translation_rows(translation: Translation) -> list[dict[str, str]]:
    """Return the rows of a translation's sheet, all with the same columns."""
    rows = [choice_row(choice) | {"language": translation.language} for choice in translation.choices]
    added = dict.fromkeys(name for choice in translation.choices for name, _ in choice.notes)
    rare = (name for row in rows for name in row if row[name] and name not in added)
    columns = list(dict.fromkeys([*COLUMNS, *rare, *added]))
    # A situation stands beside its noun. One that has only wording gets a cell for a person's translation.
    wanted = {*columns, *("phrase" for choice in translation.choices if choice.status == WORDING_ONLY)}
    wanted |= {"arguments", "phrase"} if "source_arguments" in wanted else set()
    at, moved = columns.index("predicate"), [name for name in ("source_arguments", *SITUATION) if name in wanted]
    own = sorted([*moved, "predicate", "noun"], key=["source_arguments", "predicate", "noun", *SITUATION].index)
    columns = list(dict.fromkeys([*columns[:at], *own, *columns[at:]]))
    return [{column: row.get(column, "") for column in columns} for row in rows]


def write_translation(translation: Translation, path: StrPath) -> None:
    """Write TSV, CSV or XLSX. To keep what a person changed there, give ``translate`` its :func:`read_corrections`."""
    write_stamped(path, stamped(translation_rows(translation), LAYOUT), COLUMNS)


@takes_encoding
def read_translation(path: StrPath, *, encoding: str | None = None) -> Translation:
    """Read a translated questionnaire with its corrections. Any other questionnaire is taken as it stands."""
    records = [] if suffix(path) == ".json" else questionnaire_records(path)
    if records and "source_noun" in records[0]:
        return translation_of(records)
    return Translation.identity(read_questionnaire(path))


def read_corrections(path: StrPath) -> Translation | None:
    """Return the translation that writing to ``path`` would replace, if any. Refuse a file of another kind."""
    check_format(path, FORMATS)
    if not (Path(path).is_file() and Path(path).stat().st_size):
        return None
    try:
        records = read_records(path, TELLING_COLUMNS)
    except FramekitError as error:
        raise FramekitError(
            f"The output is there already, and is no translation that can be read. It is left alone: mend it, or "
            f"choose another name. {error}"
        ) from error
    return translation_of(records)


def as_dict(translation: Translation) -> dict[str, object]:
    """Return the predicates in use, and the rows of the predicates and of the contexts."""
    rows = [
        (choice, choice_cells(choice) | {"use": choice.use, "alternatives": choice.alternatives})
        for choice in translation.choices
    ]
    return {
        "language": translation.language,
        "predicates": translation.predicates,
        "candidates": [row for choice, row in rows if not choice.context],
        "contexts": [row for choice, row in rows if choice.context],
    }


def translation_of(records: Sequence[Record]) -> Translation:
    """Return the translation in a sheet's rows, with what was changed in each under ``corrected``."""
    found, recorded = compare([record for record in records if row_key(record)], LAYOUT), _recorded(records)
    choices: dict[str, Choice] = {}
    for edited in found.rows:
        record = cast(Record, edited.row)
        for choice in row_choices(record):
            changed = parts_in(edited.changed) if edited.was == mark(row_key(record)) else ["added"]
            if recorded.get(choice.key):
                changed = _recorded_parts(choice, recorded[choice.key])
            if {"word", "added", "noun_role", "arguments"} & set(changed):
                choice = replace(choice, confidence=None, status="", sources=(), reason="")
            choice = with_changes(choice, changed)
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
    replaced = [one.was for one in found.rows if one.was and one.was != mark(row_key(one.row))]
    gaps = Gaps((*found.gaps.runs, *((one, one, 1) for one in [*replaced, *sorted(recorded.keys() - choices.keys())])))
    return Translation(language, tuple(choices.values()), gaps)


def _recorded(records: Sequence[Record]) -> dict[str, list[str]]:
    """Return the fingerprints that version 1 kept in a last row, by the keys of the choices."""
    found = (match for record in records if (match := _RECORD.fullmatch(record.get("record", ""))))
    return {key: parts for match in found for key, *parts in (one.split("-") for one in match[2].split())}


def _recorded_parts(choice: Choice, then: Sequence[str]) -> list[str]:
    context = choice.context or Item("")
    now = [digest(choice.word), str(int(choice.use)), digest(context.cluster, context.frame, context.meaning)]
    return [part for part, new, old in zip(("word", "use", "frame"), now, then, strict=False) if new != old]
