"""From a table's cells to its frames and its totals."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from framekit.core.context import Context, frames_of
from framekit.core.evidence import UNKNOWN, decide, decide_frame
from framekit.core.lexeme import Lexeme
from framekit.core.trust import Rows


class Tally(NamedTuple):
    yes: int
    no: int
    disputed: int
    #: The cells that have an answer or a guess, by its basis.
    bases: Counter[str]
    mixed: list[tuple[Lexeme, str]]


def rolled_up(contexts: Sequence[Context], rows: Rows) -> tuple[tuple[Context, ...], Rows]:
    """Return a context for each frame, and what stands for each lexeme in it."""
    groups: dict[str, list[Context]] = defaultdict(list)
    for context in contexts:
        groups[context.frame or context.id].append(context)
    frame_of = {context.id: frame for frame, group in groups.items() for context in group}
    rolled, known = {}, frames_of(contexts)
    for lexeme, row in rows.items():
        decided = defaultdict(list)
        for name, evidence in row.items():
            decided[frame_of[name]].append(decide(evidence))
        rolled[lexeme] = {
            frame: (decide_frame(cells + [UNKNOWN] * (len(groups[frame]) - len(cells))),)
            for frame, cells in decided.items()
        }
    frames = (
        Context(name, field=group[0].field).in_frame(known[name]) if name in known else replace(group[0], frame=name)
        for name, group in groups.items()
    )
    return tuple(frames), rolled


def tally(contexts: Sequence[Context], rows: Rows) -> Tally:
    """Count the cells, deciding each once. Bare marks share their evidence, and so are decided once for all."""
    distinct = {id(said): said for row in rows.values() for said in row.values()}
    cells = {key: decide(said) for key, said in distinct.items()}
    answers, bases, disputed = Counter[bool | None](), Counter[str](), 0
    for key, times in Counter(id(said) for row in rows.values() for said in row.values()).items():
        answers[(cell := cells[key]).answer] += times
        if len(own := distinct[key]) > 1 and {one.answer for one in own} >= {True, False}:
            disputed += times
        if cell.answer is not None or cell.guess is not None:
            bases["guessed" if cell.answer is None else cell.basis] += times
    frame_of, mixed = {context.id: context.frame for context in contexts if context.frame}, []
    for lexeme, row in rows.items() if frame_of else ():
        said: dict[str, set[bool | None]] = defaultdict(set)
        for name in filter(frame_of.__contains__, row):
            cell = cells[id(row[name])]
            said[frame_of[name]].update((True, False) if cell.mixed else (cell.answer,))
        mixed += [(lexeme, frame) for frame, both in said.items() if both >= {True, False}]
    return Tally(answers[True], answers[False], disputed, bases, mixed)
