"""The steps that collect a study's data: models, questionnaires, translations, filled tables and answers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from framekit.core.merge import merge_tables
from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.model.model import Model
from framekit.model.store import MANIFEST
from framekit.progress import log
from framekit.questionnaire import Item, Questionnaire, read_questionnaire, write_questionnaire
from framekit.study import frames
from framekit.study.edits import TABLE, TRANSLATION, with_edits
from framekit.study.letters import check_letters
from framekit.study.plan import Input, Study, StudyLanguage
from framekit.study.steps import Facts, NotPossibleError, Steps, digest, fingerprint, if_possible
from framekit.table import read_table, write_table
from framekit.translation import ParallelCorpus, Source, Translation, open_dictionaries, read_translation
from framekit.translation.usage import check_language, target_model

ANSWERS, FORMS = "answers", "forms"


class Collection:
    """What has been collected so far, by language code, with all edits in it."""

    def __init__(self, study: Study, steps: Steps) -> None:
        self.study, self.steps, self.folder = study, steps, steps.folder
        self.models: dict[str, Model] = {}
        self.contexts: list[Item] = []
        self.translations: dict[str, Translation] = {}
        self.filled: dict[str, Table] = {}
        self._drafted: list[Item] = []

    def open_models(self) -> None:
        for language in self.study.languages:
            if model := self._model(language):
                check_language(model, language.code)
                self.models[language.code] = model

    def collect(self) -> Table:
        for language in self.study.sources:
            self.contexts += self._questionnaire(language)
        for language in self.study.languages:
            self._translate(language)
            self._fill(language)
        return self._merge()

    def model_mark(self, code: str) -> str | None:
        return fingerprint([self.models[code].path / MANIFEST]) if code in self.models else None

    def dictionaries(self, languages: Iterable[StudyLanguage]) -> list[Input]:
        return list(dict.fromkeys([*(one for own in languages for one in own.dictionaries), *self.study.dictionaries]))

    def open_sources(self, dictionaries: Sequence[Input], languages: Iterable[StudyLanguage]) -> list[Source]:
        parallel = (corpus for language in languages for corpus in self._parallel(language))
        return [*open_dictionaries(one.path() for one in dictionaries), *parallel]

    def _parallel(self, language: StudyLanguage) -> list[ParallelCorpus]:
        direction = (self.study.sources[0].code, language.code)
        return [ParallelCorpus(*(one.path() for one in texts), languages=direction) for texts in language.parallel]

    def _model(self, language: StudyLanguage) -> Model | None:
        if not language.corpus:
            return target_model(language.model.path() if language.model else None, language.code)
        name, place = f"model-{language.code}", self.folder.path / "models" / language.code
        paths = [one.path() for one in language.corpus]
        for path in paths:
            if self.folder.path.resolve().is_relative_to(path.resolve()):
                raise FramekitError("The results would lie inside this corpus. Give it a folder of its own.", path=path)

        def build(work: Path) -> None:
            from framekit.model.build import build_model

            build_model(paths, place, language=language.code, as_is=language.as_is)

        if not (place / MANIFEST).is_file():
            self.steps.forget(name)
        inputs = marks(language.corpus) | {"as_is": language.as_is}
        self.steps.run(name, f"Building the {language.name} model", inputs, build)
        return Model(place)

    def _questionnaire(self, language: StudyLanguage) -> list[Item]:
        study, code = self.study, language.code
        step_name = f"questionnaire-{code}"
        name = f"{step_name}.{study.tables}"
        options: Facts = study.questionnaire | {"preset": study.preset, "seed": study.seed}

        def draft(work: Path) -> None:
            from framekit.questionnaire import draft_questionnaire

            if code not in self.models:
                raise FramekitError(f"{language.name} has words, so it needs a corpus or a model.", path=study.path)
            write_questionnaire(draft_questionnaire(self.models[code], language.words, **options), work / name)

        drafted: Sequence[Item] = ()
        if language.questionnaire:
            given = read_questionnaire(language.questionnaire.path())
            title = f"Reading the {language.name} questionnaire"
            inputs = marks([language.questionnaire]) | {"tables": study.tables}
            step = self.steps.run(step_name, title, inputs, lambda work: write_questionnaire(given, work / name))
            # The copy is for the report only, so that there is one file to edit.
            members, step.outputs[name] = given.contexts, step.work / name
        else:
            inputs = {"model": self.model_mark(code), "words": language.words, "tables": study.tables, **options}
            step = self.steps.run(step_name, f"Drafting the {language.name} questionnaire", inputs, draft)
            fresh = read_questionnaire(step.work / name).contexts
            if edited := list(filter(self.folder.is_edited, self.folder.versions(name))):
                place = max(edited, key=lambda path: path.stat().st_mtime_ns)
                originals = filter(None, map(self.folder.original, [place, *self.folder.versions(name)]))
                original = next(originals, step.work / name)
                check_letters(place, original)
                drafted = read_questionnaire(original).contexts
                step.notes.append(f"{place.name} was edited, and is used as it stands.")
                if drafted != fresh:
                    spare = self.folder.publish(f"draft-{code}.{study.tables}", step.work / name)
                    step.notes.append(f"The settings now give another draft, {spare.name}. Copy what you want from it.")
            else:
                place, drafted = self.folder.publish(name, step.work / name), fresh
            step.outputs[name] = place
            members = read_questionnaire(place).contexts
        if twice := [name for name, times in Counter(context.id for context in members).items() if times > 1]:
            step.notes.append(f"A context belongs to one frame, so only its last row is used: {', '.join(twice)}.")

        def own(contexts: Iterable[Item]) -> list[Item]:
            prefix = f"{code}-" * bool(study.sources[1:])
            unique = {context.id: context for context in contexts}.values()
            return [replace(c, language=code, cluster=prefix * c.cluster.isdecimal() + c.cluster) for c in unique]

        self._drafted += own(drafted)
        return frames.with_frames(own(members), own(drafted))

    def _translate(self, language: StudyLanguage) -> None:
        code, study = language.code, self.study
        if study.sources == [language]:
            self.translations[code] = Translation.identity(Questionnaire(tuple(self.contexts)))
            return
        name, dictionaries = f"translation-{code}", self.dictionaries([language, *study.sources])

        def make(work: Path) -> None:
            from framekit.translation import translate, write_translation

            if not (sources := self.open_sources(dictionaries, [language])):
                raise NotPossibleError(f"The study names no dictionary for {language.name}.")
            given = Questionnaire(tuple(self.contexts))
            with if_possible():
                result = translate(given, code, sources, model=self.models.get(code), preset=study.preset)
            write_translation(result, work / f"{name}.tsv")

        inputs = {"questionnaire": digest(repr(self.contexts)), "model": self.model_mark(code), "preset": study.preset}
        inputs |= marks(dictionaries, *language.parallel)
        step = self.steps.run(name, f"Translating into {language.name}", inputs, make)
        if not step.obstacle:
            translation = read_translation(with_edits(self.folder, step, f"{name}.{study.tables}", TRANSLATION))
            settled = iter(frames.with_frames([c.context for c in translation.choices if c.context], self.contexts))
            choices = (replace(c, context=next(settled)) if c.context else c for c in translation.choices)
            self.translations[code] = replace(translation, choices=tuple(choices))

    def _fill(self, language: StudyLanguage) -> None:
        code, name = language.code, f"filled-{language.code}"
        if not (translation := self.translations.get(code)):
            return

        def make(work: Path) -> None:
            from framekit.filling import fill

            if not (code in self.models or language.parallel):
                raise NotPossibleError(f"The study names no corpus for {language.name}, so only speakers can answer.")
            parallel = self._parallel(language)
            with if_possible():
                table = fill(translation, self.models.get(code), parallel=parallel, preset=self.study.preset)
            write_table(table, work / f"{name}.tsv")

        inputs = {"translation": translation_mark(translation), "model": self.model_mark(code)}
        inputs |= {"preset": self.study.preset, **marks(*language.parallel)}
        step = self.steps.run(name, f"Filling in {language.name}", inputs, make)
        if not step.obstacle:
            self.filled[code] = _read(with_edits(self.folder, step, f"{name}.{self.study.tables}", TABLE))

    def _merge(self) -> Table:
        study, inbox = self.study, self.folder.path / ANSWERS
        inbox.mkdir(exist_ok=True)
        # A workbook may be filled in right where it was written.
        filled_in = filter(self.folder.is_edited, sorted((self.folder.path / FORMS).glob("[!.~]*.xlsx")))
        given = [Input(ANSWERS, inbox), *(Input(f"{FORMS}/{path.name}", path) for path in filled_in), *study.answers]
        answers = {"": given} | {own.name: list(own.answers) for own in study.languages if own.answers}

        def make(work: Path) -> None:
            table = merge_tables([self._empty_table(), *map(_unframed, self.filled.values())])
            for language, files in answers.items():
                table = self._with_answers(table, files, language)
            write_table(table, work / "table.tsv")

        inputs = {"questionnaire": digest(repr([self.contexts, self._drafted])), **marks(*answers.values())}
        inputs |= {f"translation-{code}": translation_mark(one) for code, one in self.translations.items()}
        inputs |= {f"filled-{code}": table_mark(one) for code, one in self.filled.items()}
        inputs |= {"answers by language": digest(repr({key: [a.name for a in own] for key, own in answers.items()}))}
        step = self.steps.run("table", "Merging the languages and the speakers' answers", inputs, make)
        return _read(with_edits(self.folder, step, f"table.{study.tables}", TABLE))

    def _empty_table(self) -> Table:
        """Return all contexts in their final frames."""
        later = [_columns(c.context for c in own.nouns if c.context) for own in self.translations.values()]
        columns = frames.agreed(
            _columns(self.contexts).contexts,
            (one for table in (*later, *self.filled.values()) for one in table.contexts),
        )
        first = self.translations.get(self.study.sources[0].code)
        joined = frames.twins(first, dict.fromkeys(context.frame for context in self._drafted)) if first else {}
        for frame, home in joined.items():
            log.warning(f"{frame!r} has the nouns of {home!r}, and is merged into it. Rename it to keep it apart.")
        return Table.from_cells(replace(one, frame=joined.get(one.frame, one.frame)) for one in columns)

    def _with_answers(self, table: Table, files: Sequence[Input], language: str) -> Table:
        from framekit.speakers import read_answers

        if not (paths := [one.path() for one in files if one.path().is_file() or any(one.path().glob("[!.]*"))]):
            return table
        answers = read_answers(paths, table=table, language=language or None)
        present = {context.id for context in table.contexts}
        if struck := {context.id for context in self._drafted} & {c.name for c in answers.contexts} - present:
            log.warning(f"Deleted from the questionnaire, so their answers are not used: {', '.join(sorted(struck))}.")
        kept = [context for context in answers.contexts if context.id not in struck]
        return merge_tables([table, Table.from_cells(kept, (one for one in answers.cells() if one[1] not in struck))])


def marks(*groups: Iterable[Input]) -> dict[str, Any]:
    return {one.name: fingerprint([one.path()]) for group in groups for one in group}


def table_mark(table: Table) -> str:
    return digest(repr([table.contexts, table.rows]))


def translation_mark(translation: Translation) -> str:
    """Leave out what only informs a reader, so that a comment redoes nothing."""
    return digest(repr([(c.word, c.context, c.use, c.translates) for c in translation.choices]))


def _columns(contexts: Iterable[Item]) -> Table:
    return Table.from_cells({one.id: one.context for one in contexts}.values())


def _unframed(table: Table) -> Table:
    return table.with_contexts(lambda context: replace(context, frame="", meaning=""))


def _read(path: Path) -> Table:
    # A study's silence is never a no, even where nothing has yet been ruled out.
    return replace(read_table(path), uses_only=False)
