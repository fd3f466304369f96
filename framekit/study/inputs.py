"""What a study is made from: its models, dictionaries and speakers' files, and their fingerprints."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from framekit.errors import FramekitError
from framekit.files import no_device, write_text
from framekit.memory import Memory, remembering
from framekit.model.model import Model
from framekit.model.store import MANIFEST
from framekit.study.folder import ANSWERS, FORMS
from framekit.study.plan import Input, Study, StudyLanguage
from framekit.study.steps import Steps
from framekit.translation.usage import check_language, target_model

if TYPE_CHECKING:
    from framekit.translation import ParallelCorpus, Source


class Inputs:
    def __init__(self, study: Study, steps: Steps) -> None:
        self.study, self.steps, self.folder = study, steps, steps.folder
        self.models: dict[str, Model] = {}

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Open the models, and build those that are out of date. What is looked up in them is kept for the next run."""
        memories = {"framekit": (own := Memory())}
        for language in self.study.languages:
            if model := self._model(language):
                check_language(model, language.code)
                self.models[language.code] = model
                memories[f"{language.code} {self.model_mark(language.code)}"] = model.memory
        home, kept = self.folder.private / "look-ups", {}
        for name, memory in memories.items():
            path = home / f"{self.steps.key(name)}.json"
            with suppress(OSError, ValueError):
                memory.update(json.loads(path.read_bytes()))
            kept[path] = memory, len(memory)
        for path in set(home.glob("*")) - kept.keys():
            path.unlink()
        try:
            with remembering(own):
                yield
        finally:
            for path, (memory, size) in kept.items():
                if len(memory) > size:
                    write_text(path, json.dumps(memory))

    def marks(self, *groups: Iterable[Input]) -> dict[str, str]:
        return {one.name: self.folder.fingerprint(one.path()) for group in groups for one in group}

    def model_mark(self, code: str) -> str | None:
        return self.folder.fingerprint(self.models[code].path / MANIFEST) if code in self.models else None

    def answers(self) -> dict[str, list[Input]]:
        """Return the speakers' files and folders, by the language that is assumed for them."""
        (inbox := self.folder.path / ANSWERS).mkdir(exist_ok=True)
        # A workbook may be filled in right where it was written.
        filled_in = filter(self.folder.is_edited, sorted((self.folder.path / FORMS).glob("[!.~]*.xlsx")))
        given = [
            Input(ANSWERS, inbox),
            *(Input(f"{FORMS}/{path.name}", path) for path in filled_in),
            *self.study.answers,
        ]
        return {"": given} | {own.name: list(own.answers) for own in self.study.languages if own.answers}

    def dictionaries(self, languages: Iterable[StudyLanguage]) -> list[Input]:
        return list(dict.fromkeys([*(one for own in languages for one in own.dictionaries), *self.study.dictionaries]))

    def open_sources(self, dictionaries: Sequence[Input], languages: Sequence[StudyLanguage]) -> list["Source"]:
        from framekit.translation import open_dictionaries

        parallel = (corpus for language in languages for corpus in self.parallel(language))
        opened = open_dictionaries(one.path() for one in dictionaries)
        if any(source.vernacular for source in opened):
            own = open_dictionaries(one.path() for language in languages for one in language.dictionaries)
            for source in opened:
                source.shared = all(source.name != one.name for one in own)
        return [*opened, *parallel]

    def parallel(self, language: StudyLanguage) -> list["ParallelCorpus"]:
        if not language.parallel:
            return []
        from framekit.translation import ParallelCorpus

        direction = (self.study.sources[0].code, language.code)
        return [ParallelCorpus(*(one.path() for one in texts), languages=direction) for texts in language.parallel]

    def _model(self, language: StudyLanguage) -> Model | None:
        if not language.corpus:
            return target_model(language.model.path() if language.model else None, language.code)
        from framekit.corpus.languages.table import learned_table

        name, place = f"model-{language.code}", self.folder.path / "models" / no_device(language.code)
        paths = [one.path() for one in language.corpus]
        for path in paths:
            if self.folder.path.resolve().is_relative_to(path.resolve()):
                raise FramekitError("The results would lie inside this corpus. Give it a folder of its own.", path=path)

        def build(work: Path) -> None:
            from framekit.model.build import build_model

            build_model(paths, place, language=language.code, as_is=language.as_is, trust_lang=language.trust_lang)

        if not (place / MANIFEST).is_file():
            self.steps.forget(name)
        inputs: dict[str, object] = {**self.marks(language.corpus), "as_is": language.as_is}
        if tables := learned_table(language.code):
            inputs["tables"] = tables.name
        self.steps.run(name, f"Building the {language.name} model", inputs, build)
        return Model(place)
