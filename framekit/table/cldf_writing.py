"""Writing a table as a CLDF Wordlist, linked to Glottolog and Concepticon."""

import csv
import re
import tempfile
from collections.abc import Iterable
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import Any

from framekit import files
from framekit.catalogues import glottolog
from framekit.catalogues.concepticon import concept_id, find_concept
from framekit.catalogues.languages import candidates, identified
from framekit.catalogues.suggestions import Suggestions, noun_of, suggest_concepts
from framekit.core.evidence import CHAT, Evidence
from framekit.core.table import Table
from framekit.errors import FramekitError, import_extra
from framekit.files import StrPath
from framekit.progress import log
from framekit.table.cldf import ANSWERS
from framekit.table.long import long_rows
from framekit.text import first_few, tidy

Rows = list[dict[str, Any]]

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_UNCONFIRMED = "Suggested by a program from the wording. No person has confirmed it."
_REFERENCE = re.compile(r"([^][;]+?) ?(\[[^][;]*\])?")
CATALOGUES = {
    "Glottolog": {
        "author": "Hammarström, Harald and Forkel, Robert and Haspelmath, Martin and Bank, Sebastian",
        "title": f"Glottolog {glottolog.VERSION}",
        "year": "2024",
        "url": "https://glottolog.org",
    },
    "Concepticon": {
        "author": "List, Johann-Mattis and others",
        "title": "CLLD Concepticon",
        "url": "https://concepticon.clld.org",
    },
}


def write_cldf(table: Table, path: StrPath) -> None:
    """Write a Wordlist beside its metadata file, which is put in place last."""
    metadata = Path(path)
    _pycldf()
    if not metadata.exists() and metadata.with_name("forms.csv").exists():
        raise FramekitError(
            "This folder already holds another CLDF dataset. Choose a new folder.", path=metadata.parent
        )
    header, answers = long_rows(table)
    languages, concepts = _languages(table), _concepts(table)
    with files.replacing(metadata) as last, tempfile.TemporaryDirectory() as scratch:
        dataset = _empty(scratch, header)
        forms, cognates = _forms(table, languages, concepts, _Citations(table, dataset.sources))
        rows: dict[str, Any] = {
            "LanguageTable": list(languages.values()),
            "ParameterTable": list(concepts.values()),
            "FormTable": forms,
        }
        if cognates:
            dataset.add_component("CognateTable")
            rows["CognateTable"] = cognates
        # These are many and all text, and pycldf would ask about its type for every cell.
        with Path(scratch, ANSWERS).open("w", encoding="utf-8", newline="") as file:
            texts = [[number, *map(_text, row)] for number, row in enumerate(answers, 1)]
            csv.writer(file).writerows([["ID", *header], *texts])
        dataset[ANSWERS].common_props["dc:extent"] = len(texts)
        written = Path(dataset.write(**rows))
        last.write_bytes(written.read_bytes())
        for part in sorted(set(Path(scratch).iterdir()) - {written}):
            files.write_bytes(metadata.with_name(part.name), part.read_bytes())


def _pycldf() -> Any:
    return import_extra("pycldf", "cldf")


def _empty(folder: str, header: list[str]) -> Any:
    dataset = _pycldf().Wordlist.in_dir(folder)
    dataset.add_columns("FormTable", {"name": "Value", "propertyUrl": f"{_TERMS}value"})
    dataset.add_component("LanguageTable", "Family")
    dataset.add_component(
        "ParameterTable",
        {"name": "Concepticon_ID", "propertyUrl": f"{_TERMS}concepticonReference"},
        *("Concepticon_Gloss", "Frame", "Meaning", "Noun", "Noun_Concepticon_ID"),
        *({"name": name, "dc:description": _UNCONFIRMED} for name in ("Suggested_Concept", "Suggested_Noun_Concept")),
    )
    answers = dataset.add_table(ANSWERS, "ID", *header, primaryKey=["ID"])
    answers.common_props["dc:description"] = "Every answer, the negative and unknown ones too, with its evidence."
    return dataset


def _languages(table: Table) -> dict[str, dict[str, Any]]:
    known = identified(table)
    if private := [name for name, one in known.items() if not (one.glottocode or candidates(one, name))]:
        log.info(f"Written with no Glottocode, which a column 'glottocode' would give: {first_few(private, 8, '; ')}.")
    languages = {name: known.get(name) or table.language(name) for name in table.languages}
    keys = _ids((one.id, f"l{number}") for number, one in enumerate(languages.values(), 1))
    return {
        name: {"ID": key, "Name": name.removesuffix(f" ({key})"), "Family": one.family or None}
        | {"Glottocode": one.glottocode or None, "ISO639P3code": one.iso or None}
        | {axis: Decimal(str(at)) for axis, at in zip(("Latitude", "Longitude"), one.place or (), strict=False)}
        for key, (name, one) in zip(keys, languages.items(), strict=True)
    }


def _concepts(table: Table) -> dict[str, dict[str, Any]]:
    """Only what a person stated goes into the columns that other programs read as links to Concepticon."""
    found = {(one.frame, one.noun): one for one in suggest_concepts(table)}
    keys = _ids((one.frame_id * (one.frame in ("", one.id)), f"c{at}") for at, one in enumerate(table.contexts))
    rows = {}
    for key, context in zip(keys, table.contexts, strict=True):
        frame, noun = found[context.frame or context.id, ""], found.get(("", noun_of(context)), Suggestions("", "", ""))
        stated = concept_id(frame.stated, of=frame.frame)
        rows[context.id] = {
            "ID": key,
            "Name": context.id,
            "Description": context.text or context.definition,
            "Concepticon_ID": stated,
            "Concepticon_Gloss": getattr(find_concept(stated), "gloss", ""),
            "Frame": context.frame,
            "Meaning": context.meaning,
            "Noun": noun.noun,
            "Noun_Concepticon_ID": concept_id(noun.stated, of=noun.noun),
            "Suggested_Concept": "".join(map(str, frame.suggested[:1])),
            "Suggested_Noun_Concept": "".join(map(str, noun.suggested[:1])),
        }
    return rows


def _forms(table: Table, languages: dict[str, Any], concepts: dict[str, Any], cite: "_Citations") -> tuple[Rows, Rows]:
    places = {name: at for at, name in enumerate(concepts)}
    forms, made_up, judgements = [], [], []
    for number, (lexeme, row) in enumerate(table.rows.items()):
        for name in (name for name in row if table.cell(lexeme, name).answer):
            agreeing = [said for said in row[name] if said.answer]
            # Each of a word list's own forms keeps its row.
            for group in [[said] for said in agreeing if said.entry] or [agreeing]:
                entry = dict(group[0].entry)
                made_up.append((entry.get("form_id", ""), f"f{number}-{places[name]}"))
                judgements.append(list(filter(None, entry.get("form_cognates", "").split("; "))))
                forms.append(
                    {
                        "Language_ID": languages[lexeme.language]["ID"],
                        "Parameter_ID": concepts[name]["ID"],
                        "Form": lexeme.form,
                        "Value": entry.get("form_value", lexeme.form),
                        "Segments": entry.get("form_segments", "").split(),
                        "Comment": group[0].comment if entry else _caveat(table.cell(lexeme, name)),
                        "Source": list(dict.fromkeys(reference for said in group for reference in cite(said))),
                    }
                )
    cognates = []
    for form, key, own in zip(forms, _ids(made_up), judgements, strict=True):
        form["ID"] = key
        for judgement, _, cognate_set in (one.partition(": ") for one in own):
            cognates.append({"ID": judgement, "Form_ID": key, "Cognateset_ID": cognate_set or judgement})
    keys = _ids((one["ID"], f"j{number}") for number, one in enumerate(cognates, 1))
    return forms, [one | {"ID": key} for one, key in zip(cognates, keys, strict=True)]


def _caveat(cell: Evidence) -> str:
    return f"from a chat model ({cell.source or 'not named'})" if cell.basis == CHAT else ""


class _Citations:
    """Turns the source of an answer into references, adding an entry for one that the bibliography lacks."""

    def __init__(self, table: Table, sources: Any) -> None:
        self.sources = sources
        self.cited: dict[str, list[str]] = {"": []}
        for key, entry in table.bibliography.items():
            try:
                sources.add(entry)
            except Exception as error:  # the parser has no one class of error
                raise FramekitError(f"The BibTeX entry {key!r} cannot be read ({error}). Correct it.") from error
        sources.add(*(_pycldf().Source("misc", key, **fields) for key, fields in CATALOGUES.items()))

    def __call__(self, said: Evidence) -> list[str]:
        source = "" if said.basis in ("speaker", "decided") else said.source
        if source not in self.cited:
            parts = [part.strip() for part in source.split(";") if part.strip()]
            listed = all((found := _REFERENCE.fullmatch(part)) and found[1] in self.sources for part in parts)
            self.cited[source] = parts if listed else [self._added(source)]
        return self.cited[source]

    def _added(self, source: str) -> str:
        stem = re.sub("[^A-Za-z0-9]+", "_", source).strip("_")[:40] or "source"
        key = next(key for n in count(1) if (key := f"{stem}_{n}" if n > 1 else stem) not in self.sources)
        self.sources.add(_pycldf().Source("misc", key, title=re.sub(r"[{}\\]", " ", source)))
        return key


def _ids(choices: Iterable[tuple[str, str]]) -> list[str]:
    """Take each given id that is a valid one and comes first, and else the one made up for it."""
    choices = list(choices)
    first = {given: at for at, (given, _) in reversed(list(enumerate(choices))) if re.fullmatch(r"(?a)[\w-]+", given)}
    taken, ids = set(first), []
    for at, (given, key) in enumerate(choices):
        if first.get(given) == at:
            key = given
        else:
            while key in taken:
                key += "_"
        taken.add(key)
        ids.append(key)
    return ids


def _text(value: object) -> str:
    return "" if value is None else tidy(str(value))
