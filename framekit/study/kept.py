"""What a step found, kept as bare values. Every run reads these again, and a sheet would take five times as long."""

import json
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import Any

from framekit.core.context import Argument
from framekit.core.evidence import Evidence
from framekit.core.lexeme import Lexeme
from framekit.core.table import Said, Table
from framekit.files import write_text
from framekit.questionnaire import Item, Questionnaire
from framekit.translation import Choice, Translation

_FILE = ".kept.json"
_NAMES: dict[type, list[str]] = {kind: [one.name for one in fields(kind)] for kind in (Item, Choice)}
_NAMES[Evidence] = [one.name for one in fields(Evidence) if one.name not in ("sitting", "entry")]
_VALUES = {kind: attrgetter(*names) for kind, names in _NAMES.items()}


def keep(found: Questionnaire | Translation | Table, work: Path) -> None:
    if isinstance(found, Table):
        content: object = list(found.rows.items())
    else:
        content = found.members if isinstance(found, Questionnaire) else found.choices
    write_text(work / _FILE, json.dumps(content, ensure_ascii=False, default=values_of))


def kept_questionnaire(work: Path) -> Questionnaire:
    return Questionnaire(tuple(map(_item, _read(work))))


def kept_translation(work: Path, language: str) -> Translation:
    return Translation(language, tuple(map(_choice, _read(work))))


def kept_cells(work: Path) -> dict[Lexeme, dict[str, Said]]:
    def evidence(values: list[Any]) -> Evidence:
        *usual, guess, mixed, work = values
        return Evidence(*usual, guess=guess, mixed=mixed, work=work)

    return {
        Lexeme(*lexeme): {name: tuple(map(evidence, said)) for name, said in row.items()} for lexeme, row in _read(work)
    }


def values_of(value: Any) -> object:
    return _VALUES[type(value)](value) if type(value) in _VALUES else value.item()  # or else it is NumPy's number


def _read(work: Path) -> list[Any]:
    content: list[Any] = json.loads((work / _FILE).read_bytes())
    return content


def _fields(kind: type, values: list[Any]) -> dict[str, Any]:
    own = dict(zip(_NAMES[kind], values, strict=True))
    own["arguments"] = tuple([Argument(*one) for one in own["arguments"]])
    return own


def _item(values: list[Any]) -> Item:
    return Item(**_fields(Item, values))


def _choice(values: list[Any]) -> Choice:
    own = _fields(Choice, values)
    own.update(context=own["context"] and _item(own["context"]), notes=tuple(map(tuple, own["notes"])))
    own.update({name: tuple(value) for name, value in own.items() if type(value) is list})
    return Choice(**own)
