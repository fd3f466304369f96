"""A chat model as a judge of cells, and as a reader of the sentences on which a corpus's answers rest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from framekit.chat import Chat
from framekit.chat.cells import Situation, survey
from framekit.chat.senses import Use, check_senses
from framekit.core.evidence import CHAT, OTHER_SENSE, SAME_SENSE, Evidence
from framekit.core.judge import Inquiry, Judge
from framekit.core.language import language_code
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.core.trust import graded
from framekit.errors import FramekitError
from framekit.model.model import Model
from framekit.questionnaire import Questionnaire
from framekit.text import tidy
from framekit.translation.chat import ask_chat
from framekit.translation.types import Translation

_MAX_SENTENCE = 400


@dataclass(frozen=True)
class ChatJudge:
    """Grades each word in each situation. It is shown the wording and the noun, and nobody's answers."""

    chat: Chat
    #: False if the nouns are the model's own choice, which it need not be told.
    names_nouns: bool = True

    def judge(self, inquiry: Inquiry) -> Iterator[tuple[Lexeme, str, Evidence]]:
        situations = {
            one.context.id: Situation.of(one.context, one.noun * self.names_nouns) for one in inquiry.questions
        }
        words = [lexeme.form for lexeme in inquiry.lexemes]
        found = survey(self.chat, inquiry.lexemes[0].language, list(situations.values()), words)
        for lexeme in inquiry.lexemes:
            for name, situation in situations.items():
                if said := found.said.get((situation, lexeme.form)):
                    yield lexeme, name, replace(graded(said.grade), translation=said.noun, source=said.model)


def fill_with_chat(
    fill: Callable[..., Table],
    given: Translation | Questionnaire,
    chat: Chat,
    judges: Sequence[Judge],
    model: Model | None,
    words: Sequence[str],
    language: str | None,
) -> Table:
    """Have the chat model supply the words and nouns that are missing, and ``fill`` the cells."""
    translation = Translation.identity(given) if isinstance(given, Questionnaire) else given
    words = [word for word in map(tidy, [words] if isinstance(words, str) else words) if word]
    if not (language := language or translation.language or (model.language.code if model else "")):
        raise FramekitError("Name the language to ask the chat model about, with --lang.")
    code, items = language_code(language), [choice.context for choice in translation.nouns if choice.context]
    # A questionnaire that names no language is in this one only if the corpus knows its words.
    is_own = translation.language == code or (
        not translation.language and model and any(model.find(word) is not None for word in translation.predicates)
    )
    ready = bool(is_own and (words or translation.predicates)) or not items
    if not ready:
        translation = Translation(code, tuple(ask_chat(chat, language, items, words)))
        if not translation.predicates:
            return Table.from_cells(item.context for item in items)
        judges = judges if any(choice.word for choice in translation.nouns) else []
    return fill(translation, judges=[*judges, ChatJudge(chat, names_nouns=ready)])


def with_senses_checked(table: Table, chat: Chat) -> Table:
    """Add to each attested yes whether its sentence has the sense of the situation. The table is of one language."""
    wordings = {context.id: Situation.of(context).text for context in table.contexts}
    uses = {
        (lexeme, name, cell): Use(wordings[name], lexeme.form, cell.example[:_MAX_SENTENCE])
        for lexeme, name, cell in table.cells()
        if cell.basis == "attested" and cell.answer and cell.example
    }
    if not uses:
        return table
    verdicts = check_senses(chat, table.languages[0], list(uses.values()))
    checks = []
    for (lexeme, name, cell), use in uses.items():
        if (verdict := verdicts.get(use)) and verdict.fits is not None:
            check = Evidence(None, CHAT, translation=cell.translation, example=cell.example, source=verdict.model)
            checks.append((lexeme, name, replace(check, comment=SAME_SENSE if verdict.fits else OTHER_SENSE)))
    return Table.from_cells(table.contexts, [*table.cells(), *checks], lexemes=table.lexemes)
