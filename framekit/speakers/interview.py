"""What a speaker is asked, and in which language."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from framekit.core.context import Context
from framekit.core.language import Language
from framekit.core.lexeme import Lexeme
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.questionnaire import Questionnaire
from framekit.speakers.languages import shown_name
from framekit.speakers.wording import load_wording
from framekit.text import clean, name_key
from framekit.translation.types import Choice, Translation

MAX_ANSWERS = 20_000


@dataclass(frozen=True)
class Question:
    """A context as a speaker sees it.

    ``prompt`` is its noun in the language shown, ``hint`` the sense that is meant, and ``noun`` the noun in the
    speaker's language, if that is known.
    """

    context: Context
    prompt: str
    hint: str
    noun: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Interview:
    """Questions for speakers of ``language``, with the ``wording`` of the language whose code is ``shown_in``."""

    language: str
    shown_in: str
    questions: tuple[Question, ...]
    wording: Mapping[str, str]

    @property
    def heading(self) -> str:
        """The line that tells a speaker which language is asked about."""
        return f"{self.wording['language']}: {shown_name(self.language, self.shown_in or 'en')}"

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(word for question in self.questions for word in question.words))


def plan_interview(
    questionnaire: Questionnaire | Translation,
    *,
    language: str | None = None,
    contact: Questionnaire | Translation | None = None,
    words: Sequence[str] = (),
    gaps: Iterable[tuple[Lexeme, str]] | None = None,
    wording: StrPath | None = None,
) -> Interview:
    """Turn a questionnaire or its translation into questions for speakers of ``language``, by default its own.

    For any other ``language`` it serves as the contact language, and the speaker supplies the words that ``words``
    does not. ``contact`` shows the questions in another translation. ``gaps`` keeps only these pairs of a lexeme and
    a context, in their order. ``wording`` is a table of the instructions, with the columns ``key`` and ``text``.
    """
    own = _translation(questionnaire)
    shown = _translation(contact) if contact else own
    name = Language.of(language or own.language).name
    if not name:
        raise FramekitError("The questionnaire does not name its language. Give the speakers' language with --lang.")
    native = Language.of(own.language) == Language.of(name)
    if not (own.language or words):
        log.warning("The questionnaire names no language, so it is taken as the contact language. See --word.")
    asked = _distinct([*(own.predicates if native else ()), *words])
    prompts = {choice.context.id: choice for choice in shown.nouns if choice.context and choice.word}
    questions, untranslated = [], []
    for choice in own.nouns:
        assert choice.context
        context = choice.context.context
        seen, among = (prompts[context.id], shown) if context.id in prompts else (choice, own)
        assert seen.context
        if context.id not in prompts:
            untranslated.append(context.id)
        hint = "" if native and among is own and seen.word else _hint(seen, among)
        questions.append(Question(context, seen.word or seen.context.noun, hint, choice.word * native, asked))
    questions = _told_apart(questions)
    if gaps is not None:
        questions = _only(questions, gaps, name)
    if not questions:
        raise FramekitError("There is nothing to ask: the questionnaire has no context in use.")
    if sum(len(question.words) + 1 for question in questions) > MAX_ANSWERS:
        raise FramekitError(f"This asks for over {MAX_ANSWERS:,} answers. Choose fewer contexts or words, or --gaps.")
    if untranslated := [one.context.id for one in questions if one.context.id in untranslated]:
        log.warning(f"Shown untranslated: {', '.join(untranslated[:10])}. Fill in their nouns in the translation.")
    return Interview(name, shown.language, tuple(questions), load_wording(shown.language, wording))


def _translation(given: Questionnaire | Translation) -> Translation:
    return Translation.identity(given) if isinstance(given, Questionnaire) else given


def _distinct(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(clean, words))))


def _hint(choice: Choice, translation: Translation) -> str:
    """Return the context's own phrase, or the words that translate its predicate."""
    context = choice.context
    assert context
    if not choice.word or translation.language == context.language:
        return context.phrase or f"{context.predicate} {context.noun}".strip()
    fitting = [c.word for c in translation.choices if c.use and not c.context and context.predicate in c.translates]
    return ", ".join((fitting or translation.predicates)[:3])


def _told_apart(questions: list[Question]) -> list[Question]:
    """Where two contexts would look the same, add their frame, or else their source phrase."""
    alike = defaultdict(list)
    for question in questions:
        alike[question.prompt, question.hint].append(question.context.frame)

    def told(question: Question) -> Question:
        frames, context = alike[question.prompt, question.hint], question.context
        named = frames.count(context.frame) == 1 and context.frame and not context.frame.isdigit()
        sense = context.frame if named else context.id.replace("_", " ")
        return replace(question, hint=" · ".join(filter(None, [question.hint, sense]))) if frames[1:] else question

    return list(map(told, questions))


def _only(questions: list[Question], gaps: Iterable[tuple[Lexeme, str]], language: str) -> list[Question]:
    by_name = {name_key(question.context.id): question for question in questions}
    wanted, missing = defaultdict(list), []
    for lexeme, context in gaps:
        if Language.of(lexeme.language or language) == Language.of(language):
            if name_key(context) in by_name:
                wanted[name_key(context)].append(lexeme.form)
            else:
                missing.append(context)
    if not wanted:
        raise FramekitError(f"None of the gaps is about {language} and a context of this questionnaire.")
    if missing:
        log.warning(f"Left out, as the questionnaire lacks them: {', '.join(_distinct(missing)[:10])}.")
    return [replace(by_name[key], words=_distinct(words)) for key, words in wanted.items()]
