"""A typological table for a paper: a row a word, a column a frame, and a key to every mark that is used."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil

from framekit import files
from framekit.core.context import Context
from framekit.core.evidence import CHAT, INDIRECT, Evidence
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.core.trust import chat_note
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.table.typeset.layout import Block, Cell, Layout, Span
from framekit.table.typeset.wording import Wording
from framekit.widths import width_in_points

FORMATS = (".tex", ".docx")
#: About 200 pages.
MAX_CELLS = 150_000
# In points, for type of 8 to 9 points.
_MARK, _RAISED, _LETTER, _WORDS = 15.5, 2.5, 4.8, 105.0
_LONGEST_HEAD = 36
_KEY = {
    Span("+"): "the word is used",
    Span("−"): "it is not",
    Span("±"): "mixed: it is used in some of the frame’s contexts and not in others",
    Span("?"): "unknown",
    Span("(+)"): "a guess of yes, which counts as unknown",
    Span("(−)"): "a guess of no, which counts as unknown",
    Span("e", "raised"): "estimated from a corpus, and not itself attested",
    Span("m", "raised"): "a chat model’s answer",
}


def typeset_table(
    table: Table,
    path: StrPath,
    *,
    by_frame: bool = True,
    glosses: Mapping[str, str] | None = None,
    transliterate: bool = False,
    width: str = "12cm",
    caption: str = "",
) -> None:
    """Write a table for a paper, as LaTeX (``.tex``) or Word (``.docx``).

    ``glosses`` are for words, frames and contexts. A table that is wider than ``width`` is set in several parts.
    """
    files.check_format(path, FORMATS)
    wording = Wording(glosses, transliterate=transliterate)
    write_layout(
        answers_layout(table.by_frame() if by_frame else table, wording, width_in_points(width), caption), path
    )


def write_layout(layout: Layout, path: StrPath) -> None:
    if files.check_format(path, FORMATS) == ".tex":
        from framekit.table.typeset.latex import compilable, table_source

        files.write_text(path, compilable(table_source(layout)))
    else:
        from framekit.table.typeset.word import write_docx

        write_docx(layout, path)


def answers_layout(table: Table, wording: Wording, width: float, caption: str = "") -> Layout:
    if not (table.rows and table.contexts):
        raise FramekitError("The table has no lexemes. A questionnaire must be filled first.")
    if len(table.rows) * len(table.contexts) > MAX_CELLS:
        raise FramekitError(f"Over {MAX_CELLS:,} cells are too many to print. Choose a --field, --language or --frame.")
    contexts, answers = table.contexts, table.answers()
    marks = {
        lexeme: [_mark(table.cell(lexeme, one.id), answer) for one, answer in zip(contexts, row, strict=True)]
        for lexeme, row in zip(table.lexemes, answers.tolist(), strict=True)
    }
    words = {lexeme: wording.word(lexeme.form, lexeme.language) for lexeme in table.lexemes}
    names = [wording.context(one) for one in contexts]
    grouped = any(one.frame not in ("", one.id) for one in contexts)
    turned = not grouped and max(map(_length, names)) <= _LONGEST_HEAD
    heads = names if turned else [[Span(str(at + 1))] for at in range(len(names))]
    wanted = _LETTER * max(*map(_length, words.values()), *map(len, table.languages), 10) + 8
    column = _MARK + _RAISED * any(mark[1:] for row in marks.values() for mark in row)
    parts = ceil(len(contexts) / max(1, int((width - min(wanted, _WORDS)) / column)))
    size, blocks = ceil(len(contexts) / parts), []
    for start in range(0, len(contexts), size):
        own = heads[start : start + size]
        rows = _rows({one: [words[one], *row[start : start + size]] for one, row in marks.items()})
        widths = [min(wanted, width - size * column), *[column] * len(own)]
        blocks.append(Block([[], *own], rows, widths, marks=True, turned=turned))
    used = {span for row in marks.values() for mark in row for span in mark}
    key = [
        span for mark, meaning in _KEY.items() if mark in used for span in (Span("; "), mark, Span(f"\xa0{meaning}"))
    ]
    remarks = ["The source lists only uses, so what it does not list counts as no." * table.uses_only, chat_note(table)]
    notes = [[*key[1:], Span(" ".join([".", *filter(None, remarks)]))]]
    notes += [] if turned else _numbered(contexts, names, wording)
    caption = caption or f"The words and the {'contexts' if grouped else 'frames'} in which they are used"
    return Layout(caption, blocks, notes)


def _mark(cell: Evidence, answer: float) -> Cell:
    """``answer`` is the table's, which in a list of uses is no where the cell is silent."""
    if cell.mixed and answer == 1:
        sign = "±"
    else:
        sign = {1.0: "+", 0.0: "−"}.get(answer) or {True: "(+)", False: "(−)", None: "?"}[cell.guess]
    raised = "m" if cell.basis == CHAT else "e" if cell.basis in INDIRECT else ""
    return [Span(sign), Span(raised, "raised")] if raised and cell.answer is not None else [Span(sign)]


def _length(cell: Cell) -> int:
    return sum(1 + (letter >= "\u2e80") for span in cell for letter in span.text)


def _rows(rows: Mapping[Lexeme, Sequence[Cell]]) -> list[Sequence[Cell]]:
    languages: dict[str, list[Sequence[Cell]]] = defaultdict(list)
    for lexeme, row in rows.items():
        languages[lexeme.language].append(row)
    return [row for name, own in languages.items() for row in [*[[[Span(name, "bold")]]] * bool(name), *own]]


def _numbered(contexts: Sequence[Context], names: Sequence[Cell], wording: Wording) -> list[list[Span]]:
    """Say what the columns' numbers stand for: a paragraph for each frame that has contexts, and one for the rest."""
    frames: dict[str, list[Span]] = defaultdict(list)
    for at, (context, name) in enumerate(zip(contexts, names, strict=True), 1):
        frames[context.frame * (context.frame != context.id)] += [Span("; "), Span(f"{at}\xa0", "bold"), *name]
    return [
        [*([*wording.name(frame), Span(": ")] if frame else []), *own[1:], Span(".")] for frame, own in frames.items()
    ]
