"""Reading CLDF word lists (Forkel et al. 2018) as tables, with their ids."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from framekit.catalogues.concepticon import concept_id, frames_named
from framekit.catalogues.languages import asking, completed
from framekit.core.context import Context
from framekit.core.evidence import Evidence
from framekit.core.language import Language
from framekit.core.lexeme import Lexeme
from framekit.core.merge import merge_tables
from framekit.core.table import Table
from framekit.files import StrPath
from framekit.progress import log
from framekit.table.cldf_parts import cells, opened, records, word_lists
from framekit.table.language_columns import stated_language
from framekit.table.long import ENTRY, read_long
from framekit.table.sheets import Record
from framekit.text import tidy

#: A word list holds only uses. This extra table holds every answer with its evidence.
ANSWERS = "answers.csv"
LANGUAGE_TERMS = ("id", "name", "iso639P3code", "glottocode", "latitude", "longitude")


def read_cldf(path: StrPath, concepts: Collection[str] = ()) -> Table:
    """Read a Wordlist from its metadata file, or a folder's. Anyone else's is a list of uses of its concepts.

    If ``concepts`` are named, the forms of the others may be left unread.
    """
    tables = []
    for metadata in (found := word_lists(path)):
        with opened(metadata) as (dataset, _):
            tables.append(_own(dataset, metadata) if ANSWERS in dataset else _uses(dataset, metadata, concepts))
    if found[1:]:
        log.warning(f"{path}: its word lists are merged. For one, give its file: {', '.join(f.name for f in found)}.")
    return merge_tables(tables)


def listed_forms(
    dataset: Any, metadata: Path, terms: Sequence[str], concepts: Collection[str] | None = None
) -> Iterator[tuple[str, ...]]:
    """Yield the language, concept, form and further ``terms`` of each use, or of each use of some concepts."""
    separator, unplaced = dataset["FormTable", "parameterReference"].separator, 0
    only = None if separator or concepts is None else ("parameterReference", concepts)
    columns = ("languageReference", "parameterReference", "form", *terms)
    for language, meant, form, *others in cells(dataset, metadata, "FormTable", columns, only):
        if form := tidy(form):
            unplaced += not meant
            for concept in filter(None, map(str.strip, meant.split(separator)) if separator else [meant]):
                if concepts is None or concept in concepts:
                    yield language, concept, form, *others
    if unplaced:
        log.warning(f"Forms with no concept are left out ({unplaced}).")


def _own(dataset: Any, metadata: Path) -> Table:
    """Take the answers from framekit's extra table, and the ids from the standard ones, where people correct them."""
    table = read_long(records(dataset, metadata, ANSWERS), metadata.with_name(ANSWERS))
    rows = records(dataset, metadata, "LanguageTable", *LANGUAGE_TERMS)
    languages = {}
    for row in rows:
        name = next((one for one in (f"{row['name']} ({row['id']})", row["name"]) if one in table.languages), "")
        if name:
            language = _language(name, row)
            # A family that only Glottolog gave would change how the table is resampled.
            with asking(None):
                unstated = completed(replace(language, family=""), name).family == language.family
            languages[name] = replace(language, family="") if unstated else language
    rows = records(dataset, metadata, "ParameterTable", "id", "name", "concepticonReference")
    linked = {row["name"]: row.get("concepticonreference", "") for row in rows}
    contexts = tuple(
        replace(one, concepticon=stated) if stated and stated != concept_id(one.concepticon) else one
        for one in table.contexts
        for stated in [linked.get(one.id)]
    )
    return replace(table, contexts=contexts).with_languages(languages)


def _uses(dataset: Any, metadata: Path, wanted: Collection[str]) -> Table:
    language_rows = records(dataset, metadata, "LanguageTable", *LANGUAGE_TERMS)
    concept_rows = records(dataset, metadata, "ParameterTable", "id", "name", "concepticonReference", "description")
    languages, concepts = _names(language_rows), _names(concept_rows)
    contexts = {
        row["id"]: Context(
            concepts[row["id"]],
            frame_id=row["id"],
            definition=row.get("description", ""),
            concepticon=row.get("concepticonreference", ""),
        )
        for row in concept_rows
    }
    chosen = None
    if wanted and contexts:
        names = frames_named(contexts.values(), wanted, strict=False)
        chosen = {key for key, name in concepts.items() if name in names}
    forms = list(listed_forms(dataset, metadata, ("id", "value", "segments", "comment", "source"), chosen))
    cognates = _cognates(dataset, metadata, {form[3] for form in forms})
    uses = []
    for language, concept, form, key, value, segments, comment, source in forms:
        carried = (key, tidy(value) if tidy(value) != form else "", tidy(segments), "; ".join(cognates.get(key, ())))
        entry = tuple(pair for pair in zip(ENTRY, carried, strict=True) if pair[1])
        if concept not in contexts:
            contexts[concept] = Context(concept, frame_id=concept)
        said = Evidence(True, comment=tidy(comment), source=tidy(source), entry=entry)
        uses.append((Lexeme(languages.get(language, language), form), contexts[concept].id, said))
    table = Table.from_cells(contexts.values(), uses)
    stated = {languages[row["id"]]: _language(languages[row["id"]], row) for row in language_rows}
    unlisted = {name: replace(Language.of(name), id=name) for name in table.languages if name not in stated}
    table = table.with_languages({name: stated.get(name) or unlisted[name] for name in table.languages})
    bibliography = {source.id: tidy(source.bibtex()) for source in dataset.sources}
    return replace(table, uses_only=True, word_list=True, bibliography=bibliography)


def _names(rows: list[Record]) -> dict[str, str]:
    found = {row["id"]: row.get("name") or row["id"] for row in rows}
    first = {name: key for key, name in reversed(found.items())}
    return {key: name if first[name] == key else f"{name} ({key})" for key, name in found.items()}


def _language(name: str, row: Record) -> Language:
    row |= {"iso": row.get("iso639p3code", ""), "language_id": row["id"]}
    return stated_language(name, row)


def _cognates(dataset: Any, metadata: Path, forms: Collection[str]) -> dict[str, list[str]]:
    """Return each form's cognate judgements, as their id and that of the cognate set."""
    found = defaultdict(list)
    if "CognateTable" in dataset:
        terms = ("formReference", "id", "cognatesetReference")
        for form, key, cognate_set in cells(dataset, metadata, "CognateTable", terms, (terms[0], forms)):
            found[form].append(f"{key}: {cognate_set}")
    return found
