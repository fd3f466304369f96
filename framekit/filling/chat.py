"""A chat model as a judge of cells, and as a reader of the sentences on which a corpus's answers rest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from framekit.chat import Chat
from framekit.chat.cells import Situation, survey
from framekit.chat.senses import Use, check_senses
from framekit.core.evidence import CHAT, Evidence
from framekit.core.judge import Inquiry
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table

#: The grades, of 0 to 9, that count as answers.
SURE = (0, 1, 8, 9)
_MAX_SENTENCE = 400


@dataclass(frozen=True)
class ChatJudge:
    """Grades each word in each situation. It is shown the wording and the noun, and nobody's answers."""

    chat: Chat

    def judge(self, inquiry: Inquiry) -> Iterator[tuple[Lexeme, str, Evidence]]:
        situations = {one.context.id: Situation.of(one.context, one.noun) for one in inquiry.questions}
        words = [lexeme.form for lexeme in inquiry.lexemes]
        found = survey(self.chat, inquiry.lexemes[0].language, list(situations.values()), words)
        for lexeme in inquiry.lexemes:
            for name, situation in situations.items():
                if said := found.said.get((situation, lexeme.form)):
                    cell = Evidence(None, CHAT, score=round(said.grade / 9, 2), translation=said.noun, source=said.model)
                    fits = said.grade > 4
                    sure = said.grade in SURE
                    yield lexeme, name, replace(cell, answer=fits) if sure else replace(cell, guess=fits)


def with_senses_checked(table: Table, chat: Chat) -> Table:
    """Add to each attested yes whether its sentence has the sense of the situation. The table is of one language."""
    wordings = {context.id: Situation.of(context).text for context in table.contexts}
    uses = {
        (lexeme, name, cell): Use(wordings[name], lexeme.form, cell.example[:_MAX_SENTENCE])
        for lexeme, name, cell in table.cells()
        if cell.basis == "attested" and cell.answer and cell.example
    }
    verdicts = check_senses(chat, table.languages[0], list(uses.values()))
    checks = []
    for (lexeme, name, cell), use in uses.items():
        if (verdict := verdicts.get(use)) and verdict.fits is not None:
            comment = f"the corpus's sentence has {'this' if verdict.fits else 'another'} sense"
            about = {"translation": cell.translation, "example": cell.example, "source": verdict.model}
            checks.append((lexeme, name, Evidence(None, CHAT, int(verdict.fits), None, comment=comment, **about)))  # type: ignore[arg-type]
    return Table.from_cells(table.contexts, [*table.cells(), *checks], lexemes=table.lexemes)
