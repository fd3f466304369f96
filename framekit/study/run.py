"""Running a study from end to end."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from threadpoolctl import threadpool_limits

from framekit.core.table import Table
from framekit.decisions import Current, Results, current
from framekit.decisions.answers import decided_table
from framekit.decisions.layouts import questionnaire_rows, table_rows
from framekit.display import Displayed
from framekit.files import StrPath, reading_as, stated_encoding, takes_encoding, write_bytes
from framekit.model.model import Model
from framekit.progress import log
from framekit.questionnaire import Questionnaire
from framekit.render.report import Part, Report, Sources, report_html
from framekit.render.table_view import cells_in_words
from framekit.study.analysing import Analysis
from framekit.study.collecting import Collection
from framekit.study.folder import Folder, digest
from framekit.study.inputs import Inputs
from framekit.study.migrating import migrate
from framekit.study.notes import notes_of
from framekit.study.plan import Study, StudyLanguage, results_folder
from framekit.study.seal import Seal, Told
from framekit.study.sharing import Sharing
from framekit.study.sheets import Sheets
from framekit.study.steps import Step, Steps
from framekit.study.study_file import read_study
from framekit.study.syntax import nameless
from framekit.table.stamps import write_stamped
from framekit.translation import Translation
from framekit.translation.formats import translation_rows

REPORT = "report.html"


@dataclass(frozen=True, repr=False)
class StudyResult(Displayed):
    """A study's data with all edits in them, where its ``report`` is, and what became of each of its ``steps``."""

    field: str
    questionnaire: Questionnaire
    translations: dict[str, Translation]
    table: Table
    #: The labels of frames in the language of ``glosses``, by their ids. The table has them as names.
    glosses: dict[str, str]
    report: Path
    steps: dict[str, Step]
    #: What framekit found, to which :func:`framekit.decisions.current` applies any later decisions.
    results: Results
    #: The prompts to which a chat model has still to reply.
    pending: Sequence[Path] = ()
    #: The models by language, and the files and folders that speakers' answers were looked for in.
    models: Mapping[str, Model] = dataclasses.field(default_factory=dict)
    answers: Sequence[Path] = ()

    def summary(self) -> dict[str, object]:
        """Return what was done, ready for JSON."""
        return {
            "field": self.field,
            "report": str(self.report),
            "table": self.table.summary(),
            "redone": [name for name, step in self.steps.items() if step.redone],
            "not_done": {name: step.obstacle for name, step in self.steps.items() if step.obstacle},
            "files": [str(path) for step in self.steps.values() for path in step.outputs.values()],
        } | ({"pending": list(map(str, self.pending))} if self.pending else {})

    def __repr__(self) -> str:
        return f"<Study of {self.field!r}, reported in {self.report}>"


class Watcher(Protocol):
    """Follows a run that goes on in the background. It may end the run by raising."""

    def step(self, title: str, done: int) -> None:
        """Be told of a step that has to be done again, and of how many came before it."""

    def collected(self, results: Results, collection: Collection, sheets: Sheets) -> None:
        """Take the study's data, before any conclusion is drawn from them."""


@takes_encoding
def run_study(
    study: Study | StrPath,
    output: StrPath | None = None,
    *,
    redraft: bool = False,
    chat: bool = True,
    encoding: str | None = None,
    watcher: Watcher | None = None,
) -> StudyResult:
    """Run a study file, and write every step's files and ``report.html`` to ``output``, by default ``NAME-results``.

    Only what has changed since the last run is done again. Edits in the sheets become decisions, and every run applies
    all of those. A draft that a person has worked on stays, unless ``redraft`` asks for the new one.
    Without ``chat``, the study runs as if it had no ``[chat]`` section.
    """
    study = study if isinstance(study, Study) else read_study(study)
    study = study if chat else replace(study, chat={})
    folder = Folder(results_folder(study, output))
    with folder.locked(unasked=bool(watcher)), reading_as(study.encoding or stated_encoding()):
        (seal := Seal(study, folder)).remove()
        steps = Steps(folder, watcher.step if watcher else None)
        sheets = Sheets(folder, _stems(study), study.tables)
        if steps.found == 1:
            migrate(sheets)
        steps.mark_format()
        collection = Collection(inputs := Inputs(study, steps))
        # The matrices from here on are so small that threads would only wait for each other.
        with inputs.opened(), threadpool_limits(1):
            seal.note_files()
            if sheets.need_editions():
                for stem, rows in _rows(collection, current(collection.collect(), collection.decisions)).items():
                    if stem in sheets.all:
                        sheets.show(stem, rows, collection.decisions, publish=False)
            sheets.gather()
            seal.note_decisions()
            results = collection.collect(redraft=redraft)
            if watcher:
                watcher.collected(results, collection, sheets)
            now = current(results, collection.decisions)
            answers = [one.path() for own in inputs.answers().values() for one in own]
            sharing = Sharing([results.table, now.table], answers, folder.private, names=study.speakers == "names")
            offered = _show(collection, now, sheets, sharing)
            Analysis(collection, now).analyse()
        questionnaire = Questionnaire(now.questionnaire.contexts)
        report = Report(
            field=study.field,
            about=sharing.text(study.about),
            questionnaire=questionnaire,
            table=sharing.table(now.table),
            parts={name: _part(step, offered.get(name), sharing) for name, step in steps.done.items()},
            notes=[
                (note.title, sharing.text(note.text))
                for note in notes_of(steps.done.values(), study.languages)
                if not note.is_obstacle
            ],
            sources=[_sources(collection, language, sharing) for language in study.languages],
            settings=sharing.text(study.text if study.speakers == "names" else nameless(study.text)),
        )
        page = report_html(report).encode()
        step = steps.run(
            "report", "Writing the report", {"page": digest(page)}, lambda work: write_bytes(work / REPORT, page)
        )
        steps.publish(step)
        steps.write_record()
        folder.tidy()
        pending = [collection.chat.path(one) for one in collection.chat.pending] if collection.chat else []
        place = steps.done["report"].outputs[REPORT]
        result = StudyResult(
            study.field,
            questionnaire,
            now.translations,
            now.table,
            now.glosses,
            place,
            steps.done,
            results,
            pending,
            collection.models,
            answers,
        )
        if sheets.are_settled and not (collection.chat and collection.chat.requests):
            seal.put(Told(result.summary() | {"redone": []}, cells_in_words(now.table), _notes(study, steps)))
    for stem, step in steps.done.items():
        step.notes += sheets.notes[stem]
    for note in _notes(study, steps):
        log.warning(note)
    if collection.chat:
        collection.chat.tell()
    return result


def _notes(study: Study, steps: Steps) -> list[str]:
    return [str(note) for note in notes_of(steps.done.values(), study.languages)]


def _stems(study: Study) -> list[str]:
    """Return the names of the sheets that may be edited. A person's own questionnaire is edited where it lies."""
    drafted = (f"questionnaire-{one.code}" for one in study.sources if not one.questionnaire)
    return [*drafted, *(f"{kind}-{one.code}" for kind in ("translation", "filled") for one in study.languages), "table"]


def _rows(collection: Collection, now: Current) -> dict[str, list[dict[str, str]]]:
    """Return the rows of each sheet, by the name of its step."""
    decisions, found = collection.decisions, {}
    codes = [one.code for one in collection.study.sources]
    for code in codes:
        own = (
            one for one in now.questionnaire.contexts if (one.language if one.language in codes else codes[0]) == code
        )
        if (questionnaire := Questionnaire(tuple(own))).contexts:
            found[f"questionnaire-{code}"] = questionnaire_rows(questionnaire, decisions)
    found |= {f"translation-{code}": translation_rows(one) for code, one in now.translations.items()}
    asked = {one.id for one in now.questionnaire.contexts}
    for code, filled in collection.filled.items():
        table = decided_table(filled, [one for one in now.table.contexts if one.id in asked], decisions, {})
        words = set(map(decisions.spelt, filled.lexemes))
        rows = {
            one: row for one, row in table.rows.items() if one in words or decisions.language_id(one.language) == code
        }
        found[f"filled-{code}"] = table_rows(replace(table, rows=rows), decisions)
    found["table"] = table_rows(now.table, decisions)
    return {name: rows for name, rows in found.items() if name in collection.steps.done}


def _show(collection: Collection, now: Current, sheets: Sheets, sharing: Sharing) -> dict[str, dict[str, Path]]:
    """Write the sheets, and return those that the report may offer, by step."""
    offered = {}
    for stem, rows in _rows(collection, now).items():
        step, name = collection.steps.done[stem], f"{stem}.{collection.study.tables}"
        if stem in sheets.all:
            copy = sheets.show(stem, rows, collection.decisions)
            # The table has all the rows of the filled sheets.
            offered[stem] = {} if stem.startswith("filled") else {name: sharing.sheet(copy, rows)}
            step.outputs[name] = sheets.all[stem].place
        else:
            if not (path := step.work / f"{digest(repr(rows))}{Path(name).suffix}").exists():
                write_stamped(path, rows)
            offered[stem] = {name: path}
    return offered


def _part(step: Step, offered: dict[str, Path] | None, sharing: Sharing) -> Part:
    files = {name: step.work / name for name in step.outputs} if offered is None else offered
    return Part(step.title, step.facts, sharing.text(step.obstacle), files)


def _sources(collection: Collection, language: StudyLanguage, sharing: Sharing) -> Sources:
    translated = collection.steps.done.get(f"translation-{language.code}")
    dictionaries = translated.facts.get("dictionaries", ()) if translated else ()
    others = (one.name for group in (*language.parallel, language.counts) for one in group)
    return Sources(
        language.name,
        language.words,
        sharing.text(_corpus(language, collection.models.get(language.code))),
        [sharing.text(name) for name in (*dictionaries, *others)],
    )


def _corpus(language: StudyLanguage, model: Model | None) -> str:
    if not model:
        return ""
    named = ", ".join(one.name for one in ([language.model] if language.model else language.corpus))
    return f"{named or 'framekit’s starter model'} ({model.tokens:,} tokens)"
