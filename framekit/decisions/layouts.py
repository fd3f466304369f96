"""The kinds of sheet in which a person may decide: how each is laid out, read and understood."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from framekit.core.language import language_name
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.decisions import edits
from framekit.decisions.actions import Actions
from framekit.decisions.answers import TESTIMONY, TEXTS
from framekit.decisions.list_edits import in_questionnaire, in_translation, questionnaire_id, translation_id
from framekit.decisions.log import Decision, Decisions
from framekit.decisions.table_edits import in_table
from framekit.questionnaire import Questionnaire, write_questionnaire
from framekit.questionnaire.formats import COLUMNS, questionnaire_records
from framekit.table.long import long_records
from framekit.table.sheets import Record, read_records
from framekit.table.stamps import Layout, Row
from framekit.translation.formats import LAYOUT
from framekit.translation.rows import TELLING_COLUMNS, row_key


class Kind(NamedTuple):
    layout: Layout
    read: Callable[[Path], list[Record]]
    #: The id of a row's context, if it has one.
    context: Callable[[Row], str]
    understand: Callable[[edits.Saved, Actions], Iterator[Decision]]


def _cell_key(row: Row) -> str:
    source = row.get("source", "") if row.get("basis") in TESTIMONY else ""
    return "\t".join([row["language"], row["lexeme"], row["context"], source])


_OF_DRAFT = ("count", "centrality", "stability", "membership", "nearby", "frame_id")
_OF_EVIDENCE = ("count", "score", "phrase", "source", "work", "sitting", "mixed", "frame_id", "source_phrase")
_OF_SOURCE = ("language", "predicate", "noun", "relation", "arguments")
QUESTIONNAIRE = Kind(Layout(questionnaire_id, _OF_DRAFT), questionnaire_records, questionnaire_id, in_questionnaire)
TRANSLATION = Kind(
    LAYOUT._replace(names=["predicate"]),
    lambda path: list(filter(row_key, read_records(path, TELLING_COLUMNS))),
    translation_id,
    in_translation,
)
TABLE = Kind(
    Layout(_cell_key, {*_OF_EVIDENCE, *(f"source_{name}" for name in _OF_SOURCE)}, ["lexeme", "language"]),
    lambda path: read_records(path, ["language", "lexeme", "context", "answer"]),
    lambda row: row["context"],
    in_table,
)
#: By the first word of a sheet's name, in the order of the steps.
KINDS = {"questionnaire": QUESTIONNAIRE, "translation": TRANSLATION, "filled": TABLE, "table": TABLE}


def questionnaire_rows(questionnaire: Questionnaire, decisions: Decisions) -> list[dict[str, str]]:
    with TemporaryDirectory() as home:
        write_questionnaire(questionnaire, path := Path(home, ".framekit", "rows.tsv"))
        rows = list(map(dict, questionnaire_records(path)))
    own = [decisions.of("context", item.id) for item in questionnaire.contexts]
    return _with_own(rows, own, {*COLUMNS, "use"})


def table_rows(table: Table, decisions: Decisions) -> list[dict[str, str]]:
    header, cells = long_records(table, lambda cell: "" if cell is None else str(cell))
    rows, known = list(cells), {*header, *TEXTS, "use"}
    if all(map(known.issuperset, decisions.about("cell").values())):
        return rows
    said: dict[tuple[str, ...], Mapping[str, str]] = {}
    for (code, form, name, *source), fields in decisions.about("cell").items():
        language, form = decisions.spelt(Lexeme(language_name(code), form))
        said[decisions.language_id(language), form, name, "".join(source)] = fields
    codes = {name: decisions.language_id(name) for name in ("", *table.languages)}
    keys = (_cell_key(row).split("\t") for row in rows)
    own = [said.get((codes[key[0]], *key[1:]), {}) for key in keys]
    return _with_own(rows, own, known)


def _with_own(rows: list[dict[str, str]], fields: Sequence[Mapping[str, str]], known: set[str]) -> list[dict[str, str]]:
    """Add the columns that a person made."""
    columns = dict.fromkeys(name for own in fields for name in own if name not in known and own[name])
    for row, own in zip(rows, fields, strict=True) if columns else ():
        row.update({name: own.get(name, "") for name in columns})
    return rows
