"""CLDF word lists (Forkel et al. 2018), in and out."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pycldf

from framekit import files
from framekit.core.context import Context
from framekit.core.evidence import CHAT, YES, Evidence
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
    with opened(path) as (dataset, metadata):
        if _ANSWERS in dataset:
            return read_long(records(dataset, metadata, _ANSWERS), metadata.with_name(_ANSWERS))
        return _uses(dataset, metadata)


@contextmanager
def opened(path: StrPath) -> Iterator[tuple[Any, Path]]:
    """Give a dataset and its metadata file. A fault that reading it meets is explained."""
    metadata = Path(path)
    if metadata.is_dir():
        found = sorted(metadata.glob("*metadata.json")) or sorted(metadata.glob("cldf/*metadata.json"))
        if len(found) != 1:
            raise FramekitError("Give a table, or a CLDF dataset's *metadata.json.", path=path)
        metadata = found[0]
    try:
        check_local(json.loads(files.read_text(metadata)), metadata)
        yield pycldf.Dataset.from_metadata(metadata), metadata
    except FramekitError:
        raise
    except Exception as error:  # pycldf lets through whatever a malformed part raises
        raise FramekitError(f"This is not a CLDF Wordlist that can be read ({error!r}).", path=metadata) from error


def records(dataset: Any, metadata: Path, part: str, *terms: str) -> list[Record]:
    """Return a part's rows, with its CLDF ``terms`` as further columns and all names in lower case."""
    if part not in dataset:
        return []
    rows = enumerate(dataset.iter_rows(part, *(term for term in terms if (part, term) in dataset)), 2)
    place = metadata.with_name(Path(str(dataset[part].url)).name)
    return [Record(((k.lower(), _text(v)) for k, v in row.items()), path=place, line=line) for line, row in rows]


def listed_forms(dataset: Any, *, as_spelt: bool = False) -> Iterator[tuple[str, str, str]]:
    """Yield the language, concept and form of each use. Form may be a transcription; ``as_spelt`` prefers Value."""
    value, unplaced = ["value"] * (as_spelt and ("FormTable", "value") in dataset), 0
    for row in dataset.iter_rows("FormTable", "languageReference", "parameterReference", "form", *value):
        if form := _text((value and row["value"]) or row["form"]):
            meant = row["parameterReference"]
            concepts = list(filter(None, meant if isinstance(meant, list) else [meant]))
            unplaced += not concepts
            yield from ((row["languageReference"], concept, form) for concept in concepts)
    if unplaced:
        log.warning(f"Forms with no concept are left out ({unplaced}).")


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
    with files.replacing(metadata) as last, tempfile.TemporaryDirectory() as scratch:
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
                    "Comment": _caveat(table.cell(lexemes[row], table.contexts[at].id)),
                }
                for row, at in uses
            ],
            _ANSWERS: [dict(zip(header, map(_text, row), strict=True)) for row in answers],
        }
        written = Path(dataset.write(**rows))
        last.write_bytes(written.read_bytes())
        for part in sorted(set(Path(scratch).iterdir()) - {written}):
            files.write_bytes(metadata.with_name(part.name), part.read_bytes())


def check_local(description: Any, metadata: Path) -> None:
    """The reader would follow any address that the metadata gives for a part."""
    for part in [description, *description.get("tables", [])]:
        names = [part.get("url", ""), part.get("dc:source", "")]
        outside = any(":" in n or Path(n).is_absolute() or ".." in Path(n).parts for n in names if isinstance(n, str))
        if outside or isinstance(part.get("tableSchema"), str) or isinstance(part.get("dialect"), str):
            raise FramekitError("The metadata points outside its folder. Put all its parts beside it.", path=metadata)


def _uses(dataset: Any, metadata: Path) -> Table:
    def names(rows: list[Record]) -> dict[str, str]:
        found = {row["id"]: row.get("name") or row["id"] for row in rows}
        first = {name: key for key, name in reversed(found.items())}
        return {key: name if first[name] == key else f"{name} ({key})" for key, name in found.items()}

    parts = [records(dataset, metadata, part, "id", "name") for part in ("LanguageTable", "ParameterTable")]
    languages, concepts = map(names, parts)
    families = {languages[row["id"]]: row["family"] for row in parts[0] if row.get("family")}
    cells = [
        (Lexeme(languages.get(language, language), form), concepts.setdefault(concept, concept), YES)
        for language, concept, form in listed_forms(dataset)
    ]
    return replace(Table.from_cells(map(Context, concepts.values()), cells, families=families), word_list=True)


def _caveat(cell: Evidence) -> str | None:
    return f"from a chat model ({cell.source or 'not named'})" if cell.basis == CHAT else None


def _text(value: object) -> str:
    return "" if value is None else tidy(str(value))
