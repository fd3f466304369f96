"""Which unknown cells to ask about first: those whose answers are expected to change the map most."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from framekit.core.bits import members
from framekit.core.lexeme import Lexeme
from framekit.core.names import choose_languages
from framekit.core.table import Table
from framekit.core.trust import doubts
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.maps.connectivity import Demands, seldom_asked
from framekit.maps.greedy import greedy_map
from framekit.maps.infer import infer_map
from framekit.maps.mending import Mender
from framekit.maps.ordered import Ordered
from framekit.maps.semantic_map import SemanticMap
from framekit.maps.strength import jaccard
from framekit.progress import log, track
from framekit.table.sheets import read_records

#: How sharply lexemes that agree with one outweigh those that do not, when its answer is guessed.
_SHARPNESS = 4
#: Cells tried, times edges, times cells in the table; and the cells that are tried however large it is.
_MAX_WORK, _FEWEST = 40_000_000, 100


class Gap(NamedTuple):
    """An unknown frame of a lexeme, and the ``context`` to ask about.

    ``change`` is the expected number of edges that the answer adds or removes, and ``chance`` that of a yes.
    ``if_yes`` and ``if_no`` list those edges, behind + or −.
    """

    language: str
    lexeme: str
    frame: str
    context: str
    change: float
    chance: float
    if_yes: tuple[str, ...]
    if_no: tuple[str, ...]
    #: Why a chat model's answer is in doubt, if it is.
    reason: str = ""


def rank_gaps(
    table: Table,
    *,
    semantic_map: SemanticMap | None = None,
    languages: Collection[str] = (),
    top: int | None = None,
    by_frame: bool = True,
    seconds: float = 10,
) -> list[Gap]:
    """Return the unknown cells, of some ``languages`` or of all, those that would change the map most first.
    Before them come the cells that a chat model leaves in doubt.

    Each cell is tried as yes and as no, and the map is mended. Among equals, the least predictable comes first.
    Of a large table, only the cells that would break the map most are tried and returned.
    ``semantic_map`` is the table's map, if it has been found already; otherwise it is sought for ``seconds``.
    """
    if top is not None and top < 1:
        raise FramekitError("top must be 1 or more.")
    wanted = choose_languages(languages, table.languages)
    found = semantic_map or infer_map(table, seconds=seconds, resamples=0, by_frame=by_frame)
    trials = _Trials(found)
    chances, contexts = _chances(trials.answers), _contexts_to_ask(table, by_frame=by_frame)
    rows = [row for row, lexeme in enumerate(trials.lexemes) if not wanted or lexeme.language in wanted]
    cells = [(row, column) for row in rows for column in members(trials.unknown[row])]

    def expected(cell: tuple[int, int], if_yes: int, if_no: int) -> float:
        return round(float(chances[cell] * if_yes + (1 - chances[cell]) * if_no), 3)

    affordable = max(top or _FEWEST, _MAX_WORK // (1 + len(found.edges) * trials.answers.size))
    if len(cells) > affordable:
        log.info(f"Trying the {affordable:,} of {len(cells):,} unknown cells that would break the map most.")
        cells.sort(
            key=lambda cell: -expected(cell, *(trials.breaks(cell[0], cell[1], answer) for answer in (True, False)))
        )
    gaps = []
    for cell in track(cells[:affordable], "Trying answers"):
        lexeme, frame = trials.lexemes[cell[0]], trials.frames[cell[1]]
        if_yes, if_no = trials.changes(*cell, True), trials.changes(*cell, False)
        change, chance = expected(cell, len(if_yes), len(if_no)), round(float(chances[cell]), 3)
        # A context that speakers have already doubted comes last.
        ask = min(
            contexts[frame] or [frame], key=lambda name: any(c.basis == "speaker" for c in table.evidence(lexeme, name))
        )
        gaps.append(Gap(*lexeme, frame, ask, change, chance, if_yes, if_no))
    gaps.sort(key=lambda gap: (-gap.change, abs(gap.chance - 0.5)))
    return _doubts_first(table, gaps, wanted, by_frame=by_frame)[:top]


def _contexts_to_ask(table: Table, *, by_frame: bool) -> dict[str, list[str]]:
    """Return each frame's contexts, first those that most lexemes have an answer for."""
    contexts = defaultdict(list)
    unknown = np.isnan(table.answers()).sum(axis=0).tolist()
    for _, name, frame in sorted((count, c.id, c.frame) for count, c in zip(unknown, table.contexts, strict=True)):
        contexts[(by_frame and frame) or name].append(name)
    return contexts


def _doubts_first(table: Table, gaps: list[Gap], languages: Collection[str], *, by_frame: bool) -> list[Gap]:
    """Put first the cells in which a chat model contradicts the corpus or is unsure, even in a frame that is known."""
    frames = {context.id: (by_frame and context.frame) or context.id for context in table.contexts}
    ranked, first = {gap[:3]: gap for gap in gaps}, []
    for lexeme, context, reason, score in doubts(table):
        if not languages or lexeme.language in languages:
            gap = ranked.get((*lexeme, frames[context])) or Gap(*lexeme, frames[context], context, 0.0, score, (), ())
            first.append(gap._replace(context=context, chance=score, reason=reason))
    runs = groupby(first, key=lambda gap: (gap.reason, gap.chance))
    first = [gap for _, equals in runs for gap in sorted(equals, key=lambda gap: (-gap.change, gap[:4]))]
    taken = {gap[:3] for gap in first}
    return first + [gap for gap in gaps if gap[:3] not in taken]


def gap_rows(gaps: Sequence[Gap]) -> tuple[Sequence[str], list[list[object]]]:
    """Return the header and rows of a sheet of gaps. It has the column ``reason`` only if some gap has one."""
    width = len(Gap._fields) - (not any(gap.reason for gap in gaps))
    return Gap._fields[:width], [["; ".join(c) if isinstance(c, tuple) else c for c in gap[:width]] for gap in gaps]


def read_gaps(path: StrPath) -> list[tuple[Lexeme, str]]:
    """Read the lexemes and contexts to ask about from a table with the columns lexeme, context and perhaps language."""
    records = read_records(path, ["lexeme", "context"])
    for record in records:
        if not (record["lexeme"] and record["context"]):
            raise FramekitError("A gap needs both a lexeme and a context.", path=path, line=record.line)
    return [(Lexeme(record.get("language", ""), record["lexeme"]), record["context"]) for record in records]


def _chances(answers: np.ndarray) -> np.ndarray:
    """Guess each cell from the lexemes that agree with its own, starting from that lexeme's share of yes."""
    yes, no = (answers == 1).astype(float), (answers == 0).astype(float)
    known = yes + no
    prior = (yes.sum(axis=1, keepdims=True) + 1) / (known.sum(axis=1, keepdims=True) + 2)
    chances = np.empty(answers.shape)
    for row in range(len(answers)):
        weights = ((yes @ yes[row] + no @ no[row] + 1) / (known @ known[row] + 2)) ** _SHARPNESS
        chances[row] = (weights @ yes + prior[row] / 2) / (weights @ known + 1 / 2)
    return chances.round(9)  # so that the order of the sums does not show


class _Trials(Ordered):
    """The edges that change when one unknown cell is answered."""

    def __init__(self, found: SemanticMap) -> None:
        super().__init__(found.bits)
        place = {frame: at for at, frame in enumerate(self.frames)}
        self._closed = sum(1 << place[frame] for frame in found.seldom_asked)
        start = [(min(ends), max(ends)) for ends in ([place[e.source], place[e.target]] for e in found.edges)]
        edges = greedy_map(Demands(self.needs(self._closed), len(place)), jaccard(self.answers), start)
        self._edges, self._tried = set(edges), dict[tuple[int, int, int, bool], tuple[str, ...]]()
        self._mender = cache(lambda closed: Mender(self.answers, self.needs(closed), edges))

    def changes(self, row: int, column: int, answer: bool) -> tuple[str, ...]:
        key = (self.yes[row], self.unknown[row], column, answer)
        if key not in self._tried:
            # With this answer, half of the lexemes may have one, which opens the frame to paths through unknown cells.
            opened = not seldom_asked([self.undecided[column] ^ 1 << row], len(self.yes))
            edges = set(self._mender(self._closed & ~(opened << column)).mended(row, column, answer))
            self._tried[key] = tuple(
                f"{sign} {self.frames[one]} — {self.frames[other]}"
                for sign, changed in (("+", edges - self._edges), ("−", self._edges - edges))
                for one, other in sorted(changed)
            )
        return self._tried[key]

    def breaks(self, row: int, column: int, answer: bool) -> int:
        return self._mender(self._closed).breaks(row, column, answer)
