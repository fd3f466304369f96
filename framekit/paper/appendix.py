"""The questionnaire as an appendix: each frame with its situations and their translations."""

from collections import defaultdict
from collections.abc import Mapping

from framekit.core.language import language_name
from framekit.core.table import Table
from framekit.table.typeset.layout import Block, Cell, Layout, Span
from framekit.table.typeset.wording import Wording
from framekit.translation import Translation

_NUMBER = 22.0


def translated(translation: Translation) -> dict[str, str]:
    """Return, by context, its sentence or else its nouns in another language."""
    return {
        choice.context.id: choice.text or ", ".join(one.label for one in choice.participants)
        for choice in translation.choices
        if choice.context and choice.use and choice.context.language != translation.language
    }


def questionnaire_layout(
    table: Table, translations: Mapping[str, Translation], wording: Wording, width: float
) -> Layout:
    """Contexts are numbered as the columns of the table by context are."""
    texts = {code: translated(one) for code, one in translations.items()}
    frames: dict[str, list[list[Cell]]] = defaultdict(list)
    for number, context in enumerate(table.contexts, 1):
        others: list[Span] = []
        for code, own in texts.items():
            if text := own.get(context.id):
                others += [Span("; "), Span(f"{language_name(code)}\xa0"), *wording.word(text, code, "")]
        frames[context.frame].append([[Span(str(number))], wording.context(context), others[1:]])
    rows: list[list[Cell]] = []
    for name, own_rows in frames.items():
        if frame := table.frames.get(name):
            about = f" ({frame.meaning})" * bool(frame.meaning) + f". {frame.definition}" * bool(frame.definition)
            rows.append([[*wording.name(name, "bold"), Span(about)]])
        elif len(frames) > 1:
            rows.append([[Span("In no frame", "bold")]])
        rows += own_rows
    heads = [[Span(head)] for head in ("No.", "Situation", "Translations")]
    room = width - _NUMBER
    if not any(row[2] for row in rows if row[1:]):
        return Layout("The questionnaire", [Block(heads[:2], [row[:2] for row in rows], [_NUMBER, room])])
    return Layout("The questionnaire", [Block(heads, rows, [_NUMBER, 0.45 * room, 0.55 * room])])
