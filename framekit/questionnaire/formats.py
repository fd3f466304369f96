"""Questionnaires as TSV, CSV, XLSX and JSON, with a row for each context."""

import json
import re
from dataclasses import asdict, fields, replace
from statistics import mode
from typing import Any

from framekit.errors import FramekitError
from framekit.files import StrPath, read_text, suffix, write_text
from framekit.language_codes import language_code
from framekit.questionnaire.types import Context, Questionnaire
from framekit.table.marks import read_mark, read_meaning
from framekit.table.sheets import FORMATS, Record, read_records, write_rows
from framekit.text import clean

FORMAT_VERSION = 1
COLUMNS = tuple(column.name for column in fields(Context))
_ALWAYS = ("cluster", "predicate", "noun", "count")


def check_output(path: StrPath) -> None:
    """Refuse an extension that names no format, before any long work."""
    if not str(path).lower().endswith((*FORMATS, ".json")):
        raise FramekitError(f"A questionnaire's name must end in one of: {', '.join(FORMATS)}, .json.", path=path)


def as_json(questionnaire: Questionnaire, *, all_members: bool = False) -> dict[str, Any]:
    contexts = questionnaire.members if all_members else questionnaire.contexts
    return {
        "format": "framekit questionnaire",
        "format_version": FORMAT_VERSION,
        "notes": list(questionnaire.notes),
        # A suggested name is not written as the frame, or a row that is moved to another cluster would take it along.
        "contexts": [asdict(c) | ({"frame": ""} if c.frame == c.suggestion else {}) for c in contexts],
    }


def write_questionnaire(questionnaire: Questionnaire, path: StrPath, *, all_members: bool = False) -> None:
    """Write the central contexts, or every member of each cluster, in the format that the extension names."""
    check_output(path)
    content = as_json(questionnaire, all_members=all_members)
    if suffix(path) == ".json":
        write_text(path, json.dumps(content, ensure_ascii=False, indent=1) + "\n")
        return
    rows = content["contexts"]
    # The frame and meaning stand even when empty, for the linguist to fill in.
    kept = {*_ALWAYS, "frame", "meaning"} | {name for row in rows for name in row if row[name] not in ("", None)}
    columns = [name for name in COLUMNS if name in kept and (all_members or name != "central")]
    cells = ([int(row[name]) if name == "central" else row[name] for name in columns] for row in rows)
    write_rows(path, columns, cells)


def read_questionnaire(path: StrPath) -> Questionnaire:
    """Read a questionnaire that framekit or a person wrote. Only the columns predicate and noun are required.

    A row with no cluster belongs to the one above it, as in a sheet that names each cluster once.
    """
    records, notes = _json_records(path) if suffix(path) == ".json" else (read_records(path, _ALWAYS[1:3]), ())
    contexts: list[Context] = []
    for record in records:
        if not (record.get("predicate") and record.get("noun")):
            raise FramekitError("A context needs both a predicate and a noun.", path=path, line=record.line)
        above = contexts[-1].cluster if contexts and records[0].get("cluster") else ""
        values: dict[str, Any] = {name: record.get(name, "") for name in COLUMNS} | {
            "cluster": re.sub(r"^(\d+)[.,]0$", r"\1", record.get("cluster", ""))
            or above
            or record.get("frame")
            or str(len(contexts) + 1),
            "count": record.integer("count"),
            "meaning": read_meaning(record.get("meaning", ""), path=path, line=record.line),
            "language": language_code(record["language"]) if record.get("language") else "",
            "relation": record.get("relation", "").lower(),
            **{name: record.number(name) for name in ("centrality", "stability", "membership")},
            "central": (mark := read_mark(record.get("central", ""))) is None or mark.answer is not False,
        }
        contexts.append(Context(**values))
    if not contexts:
        raise FramekitError("The questionnaire has no contexts.", path=path)
    return Questionnaire(_with_frames(contexts), notes)


def _with_frames(contexts: list[Context]) -> tuple[Context, ...]:
    """Give a row with no frame the one that only its cluster's first row has, or else the cluster's suggested name."""
    frames: dict[str, str] = {}
    taken = {""}
    for cluster, (first, *others) in Questionnaire(tuple(contexts)).clusters(all_members=True).items():
        suggestion = mode([c.suggestion for c in (first, *others) if c.suggestion] or [""])
        named_once = "" if any(context.frame for context in others) else first.frame
        # The second half of a cluster that was split goes by its number.
        frames[cluster] = named_once or ("" if suggestion in taken else suggestion)
        taken.add(suggestion)
    return tuple(replace(context, frame=context.frame or frames[context.cluster]) for context in contexts)


def _json_records(path: StrPath) -> tuple[list[Record], tuple[str, ...]]:
    try:
        content = json.loads(read_text(path))
        newer = content.get("format_version", FORMAT_VERSION) > FORMAT_VERSION
        records = [
            Record(
                ((name, "" if value is None else clean(str(value))) for name, value in row.items()), path=path, line=0
            )
            for row in (() if newer else content["contexts"])
        ]
        notes = tuple(map(str, content.get("notes", ())))
    except json.JSONDecodeError as error:
        raise FramekitError(f"This is not valid JSON: {error.msg}.", path=path, line=error.lineno) from error
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise FramekitError("This JSON is not a questionnaire: it needs a list of contexts.", path=path) from error
    if newer:
        raise FramekitError("This questionnaire was written by a newer framekit. Upgrade framekit.", path=path)
    return records, notes
