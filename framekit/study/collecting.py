"""The steps that collect a study's data: questionnaires, translations, filled tables and answers."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path

from framekit.core.language import language_code
from framekit.core.lexeme import lemmas_of
from framekit.core.table import Table
from framekit.decisions import DecisionLog, Decisions, Results
from framekit.decisions.current import decided_translation
from framekit.decisions.frames import all_items, framed
from framekit.questionnaire import Item
from framekit.study.consulting import WAITS, Consulting
from framekit.study.drafting import drafted_items
from framekit.study.folder import digest
from framekit.study.inputs import Inputs
from framekit.study.kept import keep, kept_cells, values_of
from framekit.study.merging import merged_table
from framekit.study.plan import StudyLanguage
from framekit.study.steps import NotPossibleError, if_possible
from framekit.study.translating import Given, bare, translate_step
from framekit.translation import Translation


class Collection:
    """What framekit finds, by language code. Decisions say what it is asked about; none is among the findings."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.study, self.steps, self.models = inputs, inputs.study, inputs.steps, inputs.models
        self.decisions, self._consulting = Decisions(), Consulting(self.study, self.steps)
        self.chat = self._consulting.chat
        #: The contexts that are asked about, each frame under its id, so that a new name redoes nothing.
        self.contexts: list[Item] = []
        #: Those that were deleted.
        self.struck: list[Item] = []
        #: The translations as they were made, and with the decided words in them.
        self.found: dict[str, Translation] = {}
        self.translations: dict[str, Translation] = {}
        self.filled: dict[str, Table] = {}

    def collect(self, *, redraft: bool = False) -> Results:
        return self.chat.consult(lambda: self._collect(redraft)) if self.chat else self._collect(redraft)

    def _collect(self, redraft: bool) -> Results:
        self._consulting.waiting.clear()
        study, self.decisions = self.study, DecisionLog(self.inputs.folder.path).read()
        drafted = [
            item
            for language in study.sources
            for item in drafted_items(language, self.inputs, self._consulting, self.decisions, redraft=redraft)
        ]
        items = all_items(drafted, self.decisions)
        asked = [item for item in framed(items, self.decisions) if item.central]
        self.contexts = list(map(bare, asked))
        given = Given.of(drafted, items, self.contexts, chat=bool(self.chat))
        for language in study.languages:
            if study.sources == [language]:
                self._decide(language.code, Translation.identity(given.whole))
            else:
                translate_step(language, given, self.inputs, self._consulting, partial(self._decide, language.code))
            self._fill(language)
        ids = {one.id for one in asked}
        struck = [one for one in items if one.central or self.decisions.of("context", one.id).get("use") == "no"]
        self.struck = [one for one in struck if one.id not in ids]
        table = merged_table(self.filled.values(), asked, self.struck, self.inputs, self.decisions)
        nouns = {
            (code, c.context.id): c.word for code, own in self.translations.items() for c in own.nouns if c.context
        }
        return Results(drafted, dict(self.found), table, study.sources[0].code, study.glosses, nouns)

    def _decide(self, code: str, translation: Translation) -> Translation:
        self.found[code] = replace(translation, language=code)
        self.translations[code] = decided_translation(self.found[code], self.contexts, self.decisions)
        return self.translations[code]

    def _as_in_corpus(self, translation: Translation) -> Translation:
        """Take the linguist's spelling of a word if only that is in the corpus, as when a dictionary has a misprint."""
        code, words = translation.language, translation.predicates
        respelt = {word: new for word in words if (new := self.decisions.of("lexeme", code, word).get("lexeme"))}
        if not (respelt and (model := self.models.get(code))):
            return translation
        known = {word for word in (*respelt, *respelt.values()) if {*map(model.find, lemmas_of(word))} != {None}}
        better = {old: new for old, new in respelt.items() if old not in known and new in known - {*words}}
        choices = (c if c.context else replace(c, word=better.get(c.word, c.word)) for c in translation.choices)
        return replace(translation, choices=tuple(choices))

    def _fill(self, language: StudyLanguage) -> None:
        code, name, inputs = language.code, f"filled-{language.code}", self.inputs
        if not (translation := self.translations.get(code)):
            return
        translation, chat = self._as_in_corpus(translation), self._consulting.chat_after(f"translation-{code}")

        def make(work: Path) -> None:
            from framekit import filling

            if not (code in self.models or language.parallel or language.counts or chat):
                alone = f"The study names no corpus for {language.name}, so only speakers can answer."
                raise NotPossibleError(WAITS if self.chat else alone)
            parallel, model = inputs.parallel(language), self.models.get(code)
            lists = [one.path() for one in language.counts]
            judges = [filling.CountList(*lists, model=model)] if lists else []
            # A private name's code has lost its capitals.
            spelt, preset = language.name if language_code(language.name) == code else None, self.study.preset
            with if_possible():
                table = filling.fill(
                    translation, model, language=spelt, parallel=parallel, judges=judges, preset=preset, chat=chat
                )
            keep(table, work)

        made_from = {"words and contexts": translation_mark(translation), "model": inputs.model_mark(code)}
        made_from |= {"preset": self.study.preset, **inputs.marks(*language.parallel, language.counts)}
        step = self._consulting.run(name, f"Filling in {language.name}", made_from, make, chat, "cells", "senses")
        if not step.obstacle:
            self.filled[code] = Table(tuple(one.context for one in self.contexts), kept_cells(step.work))


def translation_mark(translation: Translation) -> str:
    """Leave out what only informs a reader, so that a comment redoes nothing."""
    rows = [(c.word, c.arguments, c.text, c.context, c.use, c.translates) for c in translation.choices]
    return digest(json.dumps(rows, default=values_of))
