"""A source language's questionnaire: the linguist's own, a new draft, or the draft that they have worked on."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from framekit.decisions import DecisionLog, Decisions
from framekit.decisions.frames import draft_in, kept_draft, with_leftovers, with_names
from framekit.errors import FramekitError
from framekit.lexicon import LANGUAGES
from framekit.questionnaire import Item, Questionnaire, read_questionnaire, write_questionnaire
from framekit.study.consulting import Consulting
from framekit.study.inputs import Inputs
from framekit.study.kept import keep, kept_questionnaire
from framekit.study.plan import StudyLanguage
from framekit.study.steps import Facts


def drafted_items(
    language: StudyLanguage, inputs: Inputs, consulting: Consulting, decisions: Decisions, *, redraft: bool
) -> list[Item]:
    """Return a source language's contexts, and those that its draft left over."""
    study, code, name = inputs.study, language.code, f"questionnaire-{language.code}"
    options: Facts = study.questionnaire | {"preset": study.preset, "seed": study.seed}
    # A language that the noun lexicon lacks reaches it through the study's dictionaries.
    dictionaries = [] if code in LANGUAGES or study.preset == "thesis" else inputs.dictionaries(study.languages)
    kept, chat = draft_in(decisions, code), consulting.chat
    # A draft that a person has corrected stays, so nobody should paste a prompt to have it regrouped.
    if chat and kept and not (redraft or chat.has_reply("frames")):
        chat = None

    def draft(work: Path) -> None:
        from framekit.questionnaire import draft_questionnaire, regroup
        from framekit.translation.glossary import glossary

        if code not in inputs.models:
            raise FramekitError(f"{language.name} has words, so it needs a corpus or a model.", path=study.path)
        nouns = glossary(inputs.open_sources(dictionaries, [])) if dictionaries else None
        drafted = draft_questionnaire(inputs.models[code], language.words, glossary=nouns, **options)
        if chat:
            sizes = {key: options[key] for key in ("items", "length") if key in options}
            drafted = regroup(drafted, chat, model=inputs.models[code], **sizes)
        write_questionnaire(drafted, work / "draft.json", all_members=True)
        keep(read_questionnaire(work / "draft.json"), work)

    if language.questionnaire:
        given = read_questionnaire(language.questionnaire.path())
        title = f"Reading the {language.name} questionnaire"
        step = inputs.steps.run(name, title, inputs.marks([language.questionnaire]), lambda work: None)
    else:
        made_from = {"model": inputs.model_mark(code), "words": language.words, **options, **inputs.marks(dictionaries)}
        step = consulting.run(name, f"Drafting the {language.name} questionnaire", made_from, draft, chat, "frames")
        given = kept_questionnaire(step.work)
    if twice := [name for name, times in Counter(one.id for one in given.contexts).items() if times > 1]:
        step.notes.append(f"A context belongs to one frame, so only its last row is used: {', '.join(twice)}.")
    prefix, unique = f"{code}-" * bool(study.sources[1:]), {one.id: one for one in given.contexts}
    unique |= {one.id: one for one in given.members if one.id not in unique}
    items = with_names(list(unique.values()))
    items = [replace(one, language=code, cluster=prefix * one.cluster.isdecimal() + one.cluster) for one in items]
    fresh = [one for one in items if one.central]
    if language.questionnaire or not kept:
        return items
    if redraft:
        DecisionLog(inputs.folder.path).record([kept_draft(code, fresh)], by="a new draft")
        return items
    if {(one.id, one.frame) for one in kept} != {(one.id, one.frame) for one in fresh}:
        if not (spare := step.work / f"draft-{code}.{study.tables}").exists():
            write_questionnaire(Questionnaire(tuple(fresh)), spare)
        step.notes.append(
            f"You have worked on an earlier draft, so it stays. The new one is "
            f"{inputs.folder.publish(spare.name, spare).name}: copy rows from it, or take it with --redraft."
        )
    return with_leftovers([replace(one, language=code) for one in kept], items)
