"""The steps that draw conclusions from a study's table, and those that prepare the next round of questions."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from framekit.core.context import Context
from framekit.core.evidence import FROM_PEOPLE
from framekit.core.language import language_name
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.core.trust import chat_note, doubts
from framekit.correlation.likeness import context_cosines, frame_likeness, mean_cosines
from framekit.correlation.similarity import Cosines
from framekit.decisions import Current
from framekit.study.collecting import Collection, translation_mark
from framekit.study.folder import FORMS, digest
from framekit.study.plan import Study, StudyLanguage
from framekit.study.steps import Facts, NotPossibleError, collected_notes, if_possible
from framekit.table.sheets import write_rows
from framekit.translation import Translation

if TYPE_CHECKING:
    from framekit.model.model import Model
    from framekit.render.scene import Drawing
    from framekit.speakers.interview import Interview

_SHOWN = 8
_MARKED_SHARE = 0.75


class Analysis:
    def __init__(self, collection: Collection, now: Current) -> None:
        self.collection, self.study, self.steps = collection, collection.study, collection.steps
        self.table, self.translations = now.table, now.translations

    def analyse(self) -> None:
        study, inputs, table, run = self.study, self.collection.inputs, self.table, self.steps.run
        # Each step is keyed by just what it reads, so that an example, a comment or a name redoes as little as it can.
        with collected_notes():
            frames = {"frames": _answers_mark(table.by_frame()), "tables": study.tables}
        seeded: Facts = {"seed": study.seed, "tables": study.tables}
        models = {f"model-{code}": inputs.model_mark(code) for code in inputs.models}
        asked = sorted(cell[:2] for cell in table.cells() if cell[2].basis == "speaker")
        covered = (table.answers() == 1).any(axis=0).tolist()
        mapped = {"contexts": digest(repr([table.contexts, covered, asked, doubts(table)]))}
        meanings = {"meanings": digest(repr([(one.frame, one.meaning) for one in table.contexts]))}
        done = [
            run("lattice", "Drawing the lattice", frames | meanings, self._lattice),
            run("map", "Finding the map", seeded | frames | mapped | study.map | models, self._map),
        ]
        for language in study.sources:
            others = self._others(language)
            own = seeded | {"table": _answers_mark(others), "model": inputs.model_mark(language.code)}
            own["any yes"] = any(covered)
            own["preset"], title = study.preset, f"Correlating the table with the {language.name} vectors"
            done.append(run(f"correlation-{language.code}", title, own, partial(self._correlation, language, others)))
        sources = inputs.marks(
            inputs.dictionaries(study.languages), *(texts for own in study.languages for texts in own.parallel)
        )
        own = {f"translation-{code}": translation_mark(one) for code, one in self.collection.translations.items()}
        own |= seeded | {"table": _answers_mark(table)} | models | sources
        done.append(run("affinity", "Measuring affinity", own, partial(self._affinity, sources)))
        translations = {code: translation_mark(one) for code, one in self.translations.items()}
        for language in study.languages:
            # The next speaker is also asked about the words that earlier ones gave.
            words = [lexeme.form for lexeme in self.table.lexemes if self._is_in(lexeme, language)]
            shown = (language.code, language.contact, study.sources[0].code)
            own = {"shown in": [(code, translations.get(code)) for code in shown], "words": words}
            title = f"Writing the form for speakers of {language.name}"
            done.append(run(f"form-{language.code}", title, own, partial(self._form, language, words)))
        for step in done:
            self.steps.publish(step)

    def _is_in(self, lexeme: Lexeme, language: StudyLanguage) -> bool:
        return self.collection.decisions.language_id(lexeme.language) == language.code

    def _sheet(self, work: Path, name: str) -> Path:
        return work / f"{name}.{self.study.tables}"

    def _lattice(self, work: Path) -> Facts:
        from framekit.render.lattice import draw_lattice
        from framekit.typology.implications import find_implications, write_implications
        from framekit.typology.lattice import build_lattice, write_concepts

        with if_possible():
            lattice = build_lattice(evenly_marked(answered(self.table)))
            rules, drawing = find_implications(lattice), draw_lattice(lattice)
        if lattice.complete:
            write_concepts(lattice, self._sheet(work, "concepts"))
        write_implications(rules, self._sheet(work, "implications"))
        facts = {"concepts": lattice.size, "attested": len(lattice.strategies), "unknown": lattice.unknown_note()}
        return facts | {"rules": list(map(str, rules.strongest(_SHOWN // 2)))} | _saved(drawing, work / "lattice.svg")

    def _map(self, work: Path) -> Facts:
        from framekit.maps import infer_map, write_map
        from framekit.render.semantic_map import draw_map
        from framekit.speakers import rank_gaps
        from framekit.speakers.gaps import gap_rows

        with if_possible():
            likeness = self._likeness()
            found = infer_map(answered(self.table), seed=self.study.seed, likeness=likeness, **self.study.map)
            drawing, gaps = draw_map(found, seed=self.study.seed), rank_gaps(self.table, semantic_map=found)
        write_map(found, self._sheet(work, "map"))
        write_rows(self._sheet(work, "gaps"), *gap_rows(gaps))
        return {
            "verdict": found.verdict(),
            "edges": len(found.edges),
            "necessary": sum(edge.status == "necessary" for edge in found.edges),
            "gaps": [gap._asdict() for gap in gaps[:_SHOWN] if gap.change or gap.reason],
        } | _saved(drawing, work / "map.svg")

    def _likeness(self) -> dict[tuple[str, str], float]:
        found = []
        for code in (one.code for one in self.study.sources if one.code in self.collection.models):
            with suppress(NotPossibleError):  # too few of the contexts are phrases of this language
                found.append(self._cosines(code, "default"))
        return mean_cosines(answered(self.table), found)

    def _cosines(self, code: str, preset: str) -> Cosines:
        # With the deleted contexts among them, deleting one redoes nothing here.
        contexts = _bare([*(one.context for one in self.collection.struck), *self.table.contexts])

        def make(work: Path) -> Facts:
            with if_possible():
                ids, matrix, settings = context_cosines(contexts, self.collection.models[code], preset)
            np.save(work / "cosines.npy", matrix)
            return {"ids": ids, "settings": settings}

        made_from = {"model": self.collection.inputs.model_mark(code), "contexts": digest(repr(contexts))}
        part = self.steps.part(f"cosines-{preset}-{code}", made_from, make)
        return Cosines(matrix=np.load(part.work / "cosines.npy"), **part.facts)

    def _others(self, language: StudyLanguage) -> Table:
        """Leave out the cells that were filled from a language's corpus, as they must agree with its vectors."""
        own = {lexeme for lexeme in self.table.lexemes if self._is_in(lexeme, language)}
        cells = (one for one in self.table.cells() if one[2].basis in FROM_PEOPLE or one[0] not in own)
        return Table.from_cells(_bare(self.table.contexts), cells)

    def _correlation(self, language: StudyLanguage, others: Table, work: Path) -> Facts:
        from framekit.correlation.experiment import Experiment
        from framekit.render.scatter import draw_scatter

        study, name = self.study, f"correlation-{language.code}"
        if not (model := self.collection.models.get(language.code)):
            raise NotPossibleError(f"The study has no model of {language.name}.")
        own = [context.id for context in self.collection.contexts if context.language == language.code]
        if not any(cell.answer for _, _, cell in others.cells()):
            answered(self.table)
            raise NotPossibleError(
                f"All answers are from the {language.name} corpus itself. Add a language, or speakers."
            )
        with if_possible():
            experiment = Experiment(others, model, only=own, preset=study.preset, seed=study.seed)
            experiment.note_twins()
            result = experiment.compare(self._cosines(language.code, study.preset))
            result.note_omissions(uncovered=f"they have no yes, unless from the {language.name} corpus itself")
            if result.summary()["pearson"] is None:
                raise NotPossibleError(result.verdict)
        draw_scatter(result).save(work / f"{name}.svg")
        result.write_pairs(self._sheet(work, name))
        return result.summary() | {"language": language.name, "picture": f"{name}.svg"}

    def _affinity(self, sources: Facts, work: Path) -> Facts:
        from framekit.study.affinity import Affinity

        translations = {
            code: one for code, one in self.collection.translations.items() if code in self.collection.models
        }
        if len(translations) < 2:
            raise NotPossibleError("It needs two languages that each have a model and a translated questionnaire.")
        found = (self.collection.found[code] for code in translations)
        tables = Affinity(self.collection.inputs, translations, sources).tables(self.table, found)
        for name, rows in tables.items():
            write_rows(self._sheet(work, f"affinity-{name}"), list(rows[0]), (list(row.values()) for row in rows))
        return {
            "frames": sorted(tables["frames"], key=lambda row: -row["excess"]),
            "alignment": [{**row, "language": language_name(row["language"])} for row in tables["alignment"]],
        }

    def _form(self, language: StudyLanguage, words: list[str], work: Path) -> Facts:
        from framekit.speakers import write_interview

        interview = interview_for(self.study, language, self.translations, words)
        for name in (f"form-{language.code}.html", f"workbook-{language.code}.xlsx"):
            write_interview(interview, work / FORMS / name)
        return {"language": language.name, "shown_in": language_name(interview.shown_in)}


def interview_for(
    study: Study, language: StudyLanguage, translations: Mapping[str, Translation], words: list[str]
) -> "Interview":
    """Plan the questions for a language's speakers."""
    from framekit.speakers import plan_interview

    contact = translations.get(language.contact)
    if not (own := translations.get(language.code) or contact or translations.get(study.sources[0].code)):
        raise NotPossibleError("There is no translation to show the questions in.")
    with if_possible():
        return plan_interview(own, language=language.name, contact=contact, words=words)


def likeness_in(study: Study, table: Table, models: Mapping[str, "Model"]) -> dict[tuple[str, str], float]:
    """Return how alike the frames are in the models of the languages that the study starts from."""
    if not (sources := [models[one.code] for one in study.sources if one.code in models]):
        return {}
    return frame_likeness(answered(table), *sources)


def answered(table: Table) -> Table:
    """Return a table, if it says enough for a picture."""
    if not any(cell.answer for _, _, cell in table.cells()):
        raise NotPossibleError("No cell says yes so far. Add a corpus, or speakers' answers.")
    return table


def evenly_marked(table: Table) -> Table:
    """Drop the marks of direct and figurative where many frames have none, or the picture would leave those out."""
    marked = {context.frame for context in table.contexts if context.meaning}
    if len(marked) >= _MARKED_SHARE * len({context.frame for context in table.contexts}):
        return table
    return table.with_contexts(lambda context: replace(context, meaning=""))


def _bare(contexts: Iterable[Context]) -> list[Context]:
    """Remove every trace of the frames, so that moving a context redoes nothing that is made of these."""
    blank: dict[str, Any] = dict.fromkeys(("frame", "frame_id", "definition", "concepticon", "meaning"), "")
    return [replace(one, **blank) for _, one in sorted({one.id: one for one in contexts}.items())]


def _answers_mark(table: Table) -> str:
    notes = [chat_note(table.select(languages=[one])) for one in table.languages if one] if chat_note(table) else []
    return digest(repr([table.contexts, table.lexemes, table.families, notes, digest(table.answers().tobytes())]))


def _saved(drawing: "Drawing", path: Path) -> Facts:
    drawing.save(path)
    return {"picture": path.name, "ids": drawing.lights()}
