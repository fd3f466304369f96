"""The steps that draw conclusions from a study's table, and those that prepare the next round of questions."""

import shutil
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from framekit.core.evidence import FROM_PEOPLE
from framekit.core.language import language_name
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.decisions import Current
from framekit.progress import log
from framekit.study.collecting import FORMS, Collection, marks, table_mark, translation_mark
from framekit.study.folder import digest
from framekit.study.plan import Study, StudyLanguage
from framekit.study.steps import Facts, NotPossibleError, if_possible
from framekit.table.sheets import write_rows
from framekit.translation import Translation

if TYPE_CHECKING:
    from framekit.affinity.common_space import CommonSpace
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
        study, collection = self.study, self.collection
        # Examples and comments change no result.
        answers = digest(repr([self.table.contexts, self.table.lexemes, self.table.answers().tolist()]))
        inputs = {"table": table_mark(self.table), "tables": study.tables}
        seeded: Facts = inputs | {"seed": study.seed}
        models = {f"model-{code}": collection.model_mark(code) for code in collection.models}
        translations = {f"translation-{code}": translation_mark(one) for code, one in self.translations.items()}
        sources = marks(collection.dictionaries(study.languages), *(p for own in study.languages for p in own.parallel))
        run = self.steps.run
        done = [
            run("lattice", "Drawing the lattice", inputs, self._lattice),
            run("map", "Finding the map", seeded | study.map | models, self._map),
        ]
        for language in study.sources:
            own = seeded | {"model": collection.model_mark(language.code), "preset": study.preset}
            title = f"Correlating the table with the {language.name} vectors"
            done.append(run(f"correlation-{language.code}", title, own, partial(self._correlation, language)))
        own = seeded | {"table": answers} | models | translations | sources
        done.append(run("affinity", "Measuring affinity", own, partial(self._affinity, sources)))
        for language in study.languages:
            # The next speaker is also asked about the words that earlier ones gave.
            words = [lexeme.form for lexeme in self.table.lexemes if self._is_in(lexeme, language)]
            own = translations | {"contact": language.contact, "source": study.sources[0].code, "words": words}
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
            likeness = likeness_in(self.study, self.table, self.collection.models)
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

    def _correlation(self, language: StudyLanguage, work: Path) -> Facts:
        from framekit.correlation import correlate
        from framekit.render.correlation import draw_scatter
        from framekit.render.figures import save_figure

        study, name = self.study, f"correlation-{language.code}"
        if not (model := self.collection.models.get(language.code)):
            raise NotPossibleError(f"The study has no model of {language.name}.")
        own = [context.id for context in self.collection.contexts if context.language == language.code]
        # Cells that were filled from this corpus would agree with its vectors for that reason alone.
        cells = answered(self.table).cells()
        others = [one for one in cells if one[2].basis in FROM_PEOPLE or not self._is_in(one[0], language)]
        if not any(cell.answer for _, _, cell in others):
            raise NotPossibleError(
                f"All answers are from the {language.name} corpus itself. Add a language, or speakers."
            )
        with if_possible():
            result = correlate(
                Table.from_cells(self.table.contexts, others), model, only=own, preset=study.preset, seed=study.seed
            )
            if result.summary()["pearson"] is None:
                raise NotPossibleError(result.verdict)
        save_figure(draw_scatter(result), work / f"{name}.svg")
        result.write_pairs(self._sheet(work, name))
        return result.summary() | {"language": language.name, "picture": f"{name}.svg"}

    def _affinity(self, sources: Facts, work: Path) -> Facts:
        from framekit.affinity.frames import frame_affinity

        translations = {
            code: one for code, one in self.collection.translations.items() if code in self.collection.models
        }
        if len(translations) < 2:
            raise NotPossibleError("It needs two languages that each have a model and a translated questionnaire.")
        space = self._common_space(list(translations), sources)
        if left := [language_name(code) for code in translations if code not in space.languages]:
            log.warning(f"Left out, as no dictionary links them to the others: {', '.join(left)}.")
        aligned = [one for code, one in translations.items() if code in space.languages]
        with if_possible():
            found = frame_affinity(space, aligned, table=self.table, seed=self.study.seed)
        frame_of = {context.id: context.frame for context in self.table.contexts}
        scores = (one._replace(frame=frame_of[one.context]) for one in found.contexts if one.context in frame_of)
        tables = replace(found, contexts=tuple(scores)).tables()
        for name, rows in tables.items():
            write_rows(self._sheet(work, f"affinity-{name}"), list(rows[0]), (list(row.values()) for row in rows))
        return {
            "frames": sorted(tables["frames"], key=lambda row: -row["excess"]),
            "alignment": [{**row, "language": language_name(row["language"])} for row in tables["alignment"]],
        }

    def _common_space(self, codes: list[str], sources: Facts) -> "CommonSpace":
        """Align the models. This reads whole dictionaries and no edit affects it, so the result is kept."""
        from framekit.affinity.alignment import align
        from framekit.affinity.common_space import CommonSpace
        from framekit.translation.sources.nouns import NounLexicon

        collection, study = self.collection, self.study
        models = {code: collection.models[code] for code in codes}
        made_from = [(collection.model_mark(code), model.path.resolve()) for code, model in models.items()]
        kept = self.steps.folder.private / "alignment" / self.steps.key([made_from, sources, study.seed])
        if not kept.is_file():
            shutil.rmtree(kept.parent, ignore_errors=True)
            opened = collection.open_sources(collection.dictionaries(study.languages), study.languages)
            opened.append(NounLexicon())
            # A language that has a starter model but no dictionary must not keep the others from being compared.
            named = {code for source in opened for direction in source.directions() for code in direction}
            linked = {code: model for code, model in models.items() if code in named}
            with if_possible():
                align(linked if len(linked) > 1 and "" not in named else models, opened, seed=study.seed).save(kept)
        return CommonSpace.load(kept)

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
    from framekit.correlation.likeness import frame_likeness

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


def _saved(drawing: "Drawing", path: Path) -> Facts:
    drawing.save(path)
    return {"picture": path.name, "ids": drawing.lights()}
