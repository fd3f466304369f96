"""From a questionnaire and judges to a table of answers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from framekit.core.evidence import UNKNOWN, Evidence
from framekit.core.judge import Inquiry, Judge, Question
from framekit.core.language import language_code, language_name
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.errors import FramekitError, check_choice
from framekit.filling.corpus import CorpusJudge
from framekit.model.model import Model
from framekit.progress import log
from framekit.questionnaire import Questionnaire
from framekit.text import tidy
from framekit.translation.types import Choice, Translation

if TYPE_CHECKING:
    from framekit.chat import Chat
    from framekit.translation.sources.parallel import ParallelCorpus


def fill(
    translation: Translation | Questionnaire,
    model: Model | None = None,
    *,
    parallel: Sequence["ParallelCorpus"] = (),
    judges: Sequence[Judge] = (),
    words: Sequence[str] = (),
    language: str | None = None,
    preset: str = "default",
    chat: "Chat | None" = None,
) -> Table:
    """Ask a model's corpus, parallel corpora, further ``judges`` and a ``chat`` model if each word fits each context.

    The words are the questionnaire's predicates, or else ``words``, which may be of any ``language``. Contexts keep
    their ids and wording, so that the tables of several languages merge. A chat model needs no translation, and finds
    the words if none are given; the table holds as much as it has replied.
    """
    check_choice("preset", preset, ("default", "thesis"))
    if chat:
        from framekit.filling.chat import fill_with_chat, with_senses_checked

        ask = partial(fill, words=words, language=language, preset=preset)
        corpora = [CorpusJudge(model, parallel, preset=preset)] if model or parallel else []

        def step() -> Table:
            table = fill_with_chat(ask, translation, chat, [*corpora, *judges], model, words, language)
            # A starter's examples are bare phrases, which show no sense.
            return with_senses_checked(table, chat) if parallel or not model or model.has_corpus else table

        return chat.consult(step)
    inquiry = inquiry_of(translation, words=words, language=language, usual=model.language.code if model else None)
    if model or parallel:
        judges = [CorpusJudge(model, parallel, preset=preset), *judges]
    if not (judges or words):
        raise FramekitError("Give a corpus to fill from: --model, --lang for a starter model, or a parallel corpus.")
    if not judges:
        log.warning("There is no corpus or other source to ask, so every cell is unknown.")
    said: dict[tuple[Lexeme, str], list[Evidence]] = {}
    for judge in judges:
        for lexeme, name, evidence in judge.judge(inquiry):
            said.setdefault((lexeme, name), []).append(evidence)
    cells = (
        (lexeme, question.context.id, one if one.translation else replace(one, translation=question.noun))
        for lexeme in inquiry.lexemes
        for question in inquiry.questions
        for one in said.get((lexeme, question.context.id), [UNKNOWN])
    )
    return Table.from_cells((question.context for question in inquiry.questions), cells)


def inquiry_of(
    translation: Translation | Questionnaire,
    *,
    words: Sequence[str] = (),
    language: str | None = None,
    usual: str | None = None,
) -> Inquiry:
    """Return what judges are asked. ``usual`` is the language to take if nothing names one."""
    if isinstance(translation, Questionnaire):
        translation = Translation.identity(translation)
    code = language_code(language or "") or translation.language or usual or ""
    foreign = translation.language not in ("", code)
    words = [word for word in map(tidy, [words] if isinstance(words, str) else words) if word]
    if foreign and not words:
        raise FramekitError(
            f"The questionnaire is in {language_name(translation.language)}, not in {language_name(code)}. "
            "Run framekit translate first, or name the words to ask about with --word."
        )
    if not translation.nouns:
        raise FramekitError("There is nothing to fill. Under use, write yes for a predicate and for a noun.")
    if not (words or translation.predicates):
        raise FramekitError(
            "There is nothing to fill. Name the words to ask about with --word, or write yes under use for a predicate."
        )
    name = language_name(code if len(code) <= 3 else language or code) if code else ""
    lexemes = tuple(Lexeme(name, form) for form in dict.fromkeys(words or translation.predicates))
    origins = {} if foreign else {word: translation.origins[word] for word in translation.predicates}
    if not foreign and all(choice.context and choice.word == choice.context.noun for choice in translation.nouns):
        origins = {lexeme.form: (lexeme.form,) for lexeme in lexemes} | origins
    questions = tuple(_question(choice, translated=not foreign) for choice in translation.nouns)
    return Inquiry(code, lexemes, questions, {Lexeme(name, word): own for word, own in origins.items() if own})


def _question(choice: Choice, *, translated: bool) -> Question:
    assert choice.context
    context = choice.context.context
    return Question(context, choice.participants if translated else ())
