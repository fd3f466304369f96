"""Running a study from end to end."""

from dataclasses import dataclass
from pathlib import Path

from threadpoolctl import threadpool_limits

from framekit.core.table import Table
from framekit.display import Displayed
from framekit.files import StrPath, write_text
from framekit.model.model import Model
from framekit.progress import log
from framekit.questionnaire import Questionnaire
from framekit.render.report import Part, Report, Sources, report_html
from framekit.study.analysing import Analysis
from framekit.study.collecting import Collection
from framekit.study.folder import Folder
from framekit.study.plan import Study, StudyLanguage, read_study
from framekit.study.steps import Step, Steps, digest
from framekit.translation import Translation

REPORT = "report.html"


@dataclass(frozen=True, repr=False)
class StudyResult(Displayed):
    """A study's data with all edits in them, where its ``report`` is, and what became of each of its ``steps``."""

    field: str
    questionnaire: Questionnaire
    translations: dict[str, Translation]
    table: Table
    #: The labels of frames in the language of ``glosses``, by their names in the table.
    glosses: dict[str, str]
    report: Path
    steps: dict[str, Step]

    def summary(self) -> dict[str, object]:
        """Return what was done, ready for JSON."""
        return {
            "field": self.field,
            "report": str(self.report),
            "table": self.table.summary(),
            "redone": [name for name, step in self.steps.items() if step.redone],
            "not_done": {name: step.obstacle for name, step in self.steps.items() if step.obstacle},
            "files": [str(path) for step in self.steps.values() for path in step.outputs.values()],
        }

    def __repr__(self) -> str:
        return f"<Study of {self.field!r}, reported in {self.report}>"


def run_study(study: Study | StrPath, output: StrPath | None = None) -> StudyResult:
    """Run a study file, and write every step's files and ``report.html`` to ``output``, by default ``NAME-results``.

    Only what has changed since the last run is done again. A file that a person has edited is never overwritten, and
    edits to the questionnaire, the translations and the tables flow into the later steps.
    """
    study = study if isinstance(study, Study) else read_study(study)
    folder = Folder(Path(output) if output else study.path.with_name(f"{study.path.stem}-results"))
    with folder.locked():
        steps = Steps(folder)
        collection = Collection(study, steps)
        collection.open_models()
        # The matrices from here on are so small that threads would only wait for each other.
        with threadpool_limits(1):
            table = collection.collect()
            analysis = Analysis(collection, table)
            analysis.analyse()
        questionnaire = Questionnaire(tuple(collection.contexts))
        report = Report(
            field=study.field,
            about=study.about,
            questionnaire=questionnaire,
            table=table,
            glosses=analysis.glosses,
            parts={name: _part(step) for name, step in steps.done.items()},
            sources=[_sources(collection, language) for language in study.languages],
            settings=study.text,
        )
        page = report_html(report)
        step = steps.run(
            "report", "Writing the report", {"page": digest(page)}, lambda work: write_text(work / REPORT, page)
        )
        steps.publish(step)
        place = step.outputs[REPORT]
        steps.write_record()
        folder.tidy()
    for step in steps.done.values():
        for note in step.notes:
            log.warning(f"{step.title}: {note}")
        if step.obstacle:
            log.warning(f"{step.title} was not possible. {step.obstacle}")
    return StudyResult(study.field, questionnaire, collection.translations, table, analysis.glosses, place, steps.done)


def _part(step: Step) -> Part:
    return Part(step.title, step.facts, step.notes, step.obstacle, step.outputs)


def _sources(collection: Collection, language: StudyLanguage) -> Sources:
    translated = f"translation-{language.code}" in collection.steps.done
    dictionaries = collection.dictionaries([language, *collection.study.sources]) if translated else []
    return Sources(
        language.name,
        language.words,
        _corpus(language, collection.models.get(language.code)),
        [one.name for group in (dictionaries, *language.parallel) for one in group],
    )


def _corpus(language: StudyLanguage, model: Model | None) -> str:
    if not model:
        return ""
    named = ", ".join(one.name for one in ([language.model] if language.model else language.corpus))
    return f"{named or 'framekit’s starter model'} ({model.tokens:,} tokens)"
