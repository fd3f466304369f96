"""CLDF word lists (Forkel et al. 2018), in and out."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import pycldf

from framekit import files
from framekit.core.context import Context
from framekit.core.evidence import YES
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.table.long import long_rows, read_long
from framekit.table.sheets import Record
from framekit.text import tidy

# A word list holds only uses. This extra table holds every answer with its evidence.
_ANSWERS = "answers.csv"


def read_cldf(path: StrPath) -> Table:
    """Read a Wordlist from its metadata file or folder. Anyone else's is a list of uses of its concepts."""
    metadata = Path(path)
    if metadata.is_dir():
        found = sorted(metadata.glob("*metadata.json")) or sorted(metadata.glob("cldf/*metadata.json"))
        if len(found) != 1:
            raise FramekitError("Give a table, or a CLDF dataset's *metadata.json.", path=path)
        metadata = found[0]
    try:
        check_local(json.loads(files.read_text(metadata)), metadata)
        dataset = pycldf.Dataset.from_metadata(metadata)
        if _ANSWERS in dataset:
            rows = enumerate(dataset[_ANSWERS], 2)
            place = metadata.with_name(_ANSWERS)
            records = [Record(((k, _text(v)) for k, v in row.items()), path=place, line=line) for line, row in rows]
            return read_long(records, place)
        return _uses(dataset)
    except FramekitError:
        raise
    except Exception as error:  # pycldf lets through whatever a malformed part raises
        raise FramekitError(f"This is not a CLDF Wordlist that can be read ({error!r}).", path=metadata) from error


def write_cldf(table: Table, path: StrPath) -> None:
    """Write a Wordlist beside its metadata file, which is put in place last."""
    metadata = Path(path)
    if not metadata.exists() and metadata.with_name("forms.csv").exists():
        raise FramekitError(
            "This folder already holds another CLDF dataset. Choose a new folder.", path=metadata.parent
        )
    languages = {name: f"l{number}" for number, name in enumerate(table.languages, 1)}
    places = {context.id: at for at, context in enumerate(table.contexts)}
    lexemes = table.lexemes
    uses = [
        (row, places[name])
        for row, one in enumerate(lexemes)
        for name in table.rows[one]
        if table.cell(one, name).answer
    ]
    header, answers = long_rows(table)
    with tempfile.TemporaryDirectory() as scratch:
        dataset = pycldf.Wordlist.in_dir(scratch)
        dataset.add_component("LanguageTable", "Family")
        dataset.add_component("ParameterTable", "Frame", "Meaning")
        dataset.add_table(_ANSWERS, *header)
        rows: dict[str, Any] = {
            "LanguageTable": [
                {"ID": key, "Name": name, "Family": table.families.get(name)} for name, key in languages.items()
            ],
            "ParameterTable": [
                {"ID": f"c{at}", "Name": context.id, "Frame": context.frame, "Meaning": context.meaning}
                for at, context in enumerate(table.contexts)
            ],
            "FormTable": [
                {
                    "ID": f"f{row}-{at}",
                    "Language_ID": languages[lexemes[row].language],
                    "Parameter_ID": f"c{at}",
                    "Form": lexemes[row].form,
                }
                for row, at in uses
            ],
            _ANSWERS: [dict(zip(header, map(_text, row), strict=True)) for row in answers],
        }
        written = Path(dataset.write(**rows))
        for part in sorted(Path(scratch).iterdir(), key=lambda part: part == written):
            with files.replacing(metadata if part == written else metadata.with_name(part.name)) as target:
                target.write_bytes(part.read_bytes())


def check_local(description: Any, metadata: Path) -> None:
    """The reader would follow any address that the metadata gives for a part."""
    for part in [description, *description.get("tables", [])]:
        names = [part.get("url", ""), part.get("dc:source", "")]
        outside = any(":" in n or Path(n).is_absolute() or ".." in Path(n).parts for n in names if isinstance(n, str))
        if outside or isinstance(part.get("tableSchema"), str) or isinstance(part.get("dialect"), str):
            raise FramekitError("The metadata points outside its folder. Put all its parts beside it.", path=metadata)


def _uses(dataset: Any) -> Table:
    def rows(component: str) -> list[Any]:
        return list(dataset.iter_rows(component, "id", *(["name"] if (component, "name") in dataset else [])))

    def names(component: str) -> dict[str, str]:
        found = (
            {row["id"]: _text(row.get("name") or row["id"]) for row in rows(component)} if component in dataset else {}
        )
        first = {name: key for key, name in reversed(found.items())}
        return {key: name if first[name] == key else f"{name} ({key})" for key, name in found.items()}

    languages, concepts = names("LanguageTable"), names("ParameterTable")
    families = (
        {languages[row["id"]]: _text(row["Family"]) for row in rows("LanguageTable") if row.get("Family")}
        if languages
        else {}
    )
    cells, unplaced = [], 0
    for row in dataset.iter_rows("FormTable", "languageReference", "parameterReference", "form"):
        language, meant = row["languageReference"], row["parameterReference"]
        concepts_meant = list(filter(None, meant if isinstance(meant, list) else [meant]))
        unplaced += bool(row["form"]) and not concepts_meant
        for concept in concepts_meant if row["form"] else []:
            lexeme = Lexeme(languages.get(language, language), _text(row["form"]))
            cells.append((lexeme, concepts.setdefault(concept, concept), YES))
    if unplaced:
        log.warning(f"Forms with no concept are left out ({unplaced}).")
    return replace(Table.from_cells(map(Context, concepts.values()), cells, families=families), word_list=True)


def _text(value: object) -> str:
    return "" if value is None else tidy(str(value))
