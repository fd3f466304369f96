"""The step that translates a study's contexts. What a person does to one of them changes no other's translation."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from framekit.decisions.frames import frame_id
from framekit.questionnaire import Item, Questionnaire
from framekit.study.consulting import WAITS, Consulting
from framekit.study.folder import digest
from framekit.study.inputs import Inputs
from framekit.study.kept import keep, kept_translation
from framekit.study.plan import Input, StudyLanguage
from framekit.study.steps import Facts, NotPossibleError, collected_notes, if_possible
from framekit.translation import Translation
from framekit.translation.omissions import omissions

_NO_DICTIONARY = (
    'The study names no dictionary for {}. Add a line such as dictionaries = "words.xlsx" under the language in the '
    "study file. A sheet with a column of words for each language will do."
)
_wording = attrgetter("predicate", "arguments", "text", "language")


class Given(NamedTuple):
    """The field's words are chosen by the contexts of the ``draft``. Those ``added`` or reworded since come after."""

    draft: Questionnaire
    added: Sequence[Item]

    @classmethod
    def of(cls, drafted: Sequence[Item], items: Sequence[Item], contexts: Sequence[Item], *, chat: bool) -> "Given":
        """Nouns are translated among those that they were drafted with, even if these were moved or deleted."""
        first, asked = {one.id: one for one in drafted if one.central}, {one.id: one for one in contexts}
        # Nobody should paste a prompt about deleted contexts, nor get translations of a word that has none left.
        predicates = set() if chat else {one.predicate for one in contexts}
        known = predicates & {one.predicate for one in first.values()}
        added = {
            one.id: one
            for one in contexts
            if known and (not one.predicate or one.predicate in known)
            if one.id not in first or _wording(one) != _wording(first[one.id])
        }
        draft = []
        for one in items:
            old, own = first.get(one.id), None if one.id in added else asked.get(one.id)
            if old and not own and old.predicate in predicates:
                own = bare(old)
            if own:
                draft.append(replace(own, frame=frame_id(old or own)))
        return cls(Questionnaire(tuple(draft)), list(added.values()))

    @property
    def whole(self) -> Questionnaire:
        return Questionnaire(tuple({one.id: one for one in (*self.draft.members, *self.added)}.values()))


def translate_step(
    language: StudyLanguage,
    given: Given,
    inputs: Inputs,
    consulting: Consulting,
    decide: Callable[[Translation], Translation],
) -> None:
    """If the study has what it takes, hand the translation to ``decide``, which puts a person's words into it."""
    code, study, model = language.code, inputs.study, inputs.models.get(language.code)
    name, dictionaries = f"translation-{code}", inputs.dictionaries([language, *study.sources])
    chat = consulting.chat_after()

    def make(work: Path) -> Facts:
        from framekit.translation import translate

        if not ((sources := inputs.open_sources(dictionaries, [language])) or chat):
            raise NotPossibleError(WAITS if consulting.chat else _NO_DICTIONARY.format(language.name))
        with if_possible():
            result = translate(
                given.draft, code, sources, model=model, preset=study.preset, chat=chat, words=language.asked
            )
        if chat and not result.predicates:
            raise NotPossibleError(WAITS)
        return _keep(result, dictionaries, work / f"{name}.tsv")

    def add(work: Path) -> Facts:
        from framekit.translation.translating import translate_added

        sources = inputs.open_sources(dictionaries, [language])
        with if_possible(), collected_notes():  # the draft's step has them
            result = translate_added(given.added, given.draft, found, sources, model, study.preset)
        return _keep(result, dictionaries, work / f"{name}.tsv")

    made_from: Facts = {
        "questionnaire": digest(repr(given.draft.members)),
        "model": inputs.model_mark(code),
        "preset": study.preset,
    }
    made_from |= inputs.marks(dictionaries, *language.parallel) | ({"words": language.asked} if chat else {})
    step = consulting.run(name, f"Translating into {language.name}", made_from, make, chat, "cells")
    if step.obstacle:
        return
    found = kept_translation(step.work, code)
    told = set(omissions(found))
    if given.added:
        step.inputs = {**step.inputs, "added": digest(repr(given.added))}
        part, ids = inputs.steps.part(f"{name}-added", step.inputs, add), {one.id for one in given.added}
        step.redone |= part.redone
        step.facts["dictionaries"] = list(dict.fromkeys([*step.facts["dictionaries"], *part.facts["dictionaries"]]))
        rows = [one for one in found.choices if not one.context or one.context.id not in ids]
        found = replace(found, choices=(*rows, *kept_translation(part.work, code).nouns))
    decided = decide(found)
    # What a person has since typed in or deleted is no longer lacking.
    if told <= set(step.notes):
        step.notes = [*(note for note in step.notes if note not in told), *omissions(decided)]


def _keep(result: Translation, dictionaries: Sequence[Input], sheet: Path) -> Facts:
    from framekit.study.credits import used_dictionaries
    from framekit.translation import read_translation, write_translation

    # The study goes on with just what a sheet holds, so that a sheet can show all of it.
    write_translation(result, sheet)
    keep(result := read_translation(sheet), sheet.parent)
    return {"dictionaries": [one["title"] for one in used_dictionaries(dictionaries, result)]}


def bare(item: Item) -> Item:
    """Leave out the frame's name, and what the draft knows of a context, as no finding depends on those."""
    context = replace(item.context, frame=frame_id(item), frame_id="", definition="")
    return Item(**{one.name: getattr(context, one.name) for one in fields(context)})
