"""The typological table: lexemes by contexts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from framekit.display import Displayed
from framekit.errors import FramekitError, did_you_mean
from framekit.language_codes import language_key
from framekit.progress import log
from framekit.table.cells import BASES, DIRECT, NO, UNKNOWN, YES, Cell, Context, Lexeme, decide, name_key
from framekit.table.sheets import MAX_CELLS

if TYPE_CHECKING:
    import numpy as np

Evidence = tuple[Cell, ...]
# Most cells are bare marks. They share these tuples, which makes large tables small and quick.
MARKS: dict[bool | None, Evidence] = {True: (YES,), False: (NO,), None: (UNKNOWN,)}


@dataclass(frozen=True, repr=False)
class Table(Displayed):
    """Lexemes by contexts. Make one with :func:`read_table`, :meth:`from_cells` or :meth:`from_answers`.

    ``rows`` holds, for each lexeme and context name, everything that any source said. ``uses_only`` marks a list of
    uses: a table that states no *no* at all, so that what it does not list is no.

    >>> table = Table.from_answers([Lexeme("French", "pointu")], [Context("needle"), Context("knife")], [[1, 0]])
    >>> table.answers()
    array([[1., 0.]])
    """

    contexts: tuple[Context, ...]
    rows: Mapping[Lexeme, Mapping[str, Evidence]]
    families: Mapping[str, str] = field(default_factory=dict)
    uses_only: bool = False

    @classmethod
    def from_cells(
        cls,
        contexts: Iterable[Context],
        cells: Iterable[tuple[Lexeme, str, Cell]] = (),
        *,
        lexemes: Iterable[Lexeme] = (),
        families: Mapping[str, str] | None = None,
    ) -> "Table":
        """Build a table from (lexeme, context name, cell). A pair may come several times, or never."""
        contexts = tuple(contexts)
        names = Counter(context.name for context in contexts)
        if len(names) < len(contexts):
            raise FramekitError(f"Two contexts are named {names.most_common(1)[0][0]!r}. Rename one.")
        found: dict[Lexeme, dict[str, list[Cell]]] = defaultdict(dict, {lexeme: {} for lexeme in lexemes})
        for lexeme, name, cell in cells:
            if name not in names:
                raise FramekitError(f"{lexeme} has an answer for {name!r}, which is not among the contexts.")
            found[lexeme].setdefault(name, []).append(cell)
        rows = {lexeme: {name: _distinct(said) for name, said in row.items()} for lexeme, row in found.items()}
        said = (cell for row in rows.values() for evidence in row.values() for cell in evidence)
        answers = {cell.answer for cell in said if cell.basis != "predicted"}
        return cls(contexts, rows, dict(families or {}), uses_only=True in answers and False not in answers)

    @classmethod
    def from_answers(
        cls,
        lexemes: Sequence[Lexeme],
        contexts: Sequence[Context],
        answers: Iterable[Iterable[Any]],
        *,
        families: Mapping[str, str] | None = None,
    ) -> "Table":
        """Build a table from a row a lexeme of 1, 0, and NaN or ``None`` for unknown."""
        empty = cls.from_cells(contexts, families=families)
        if len(set(lexemes)) < len(lexemes):
            raise FramekitError(f"{Counter(lexemes).most_common(1)[0][0]} is listed twice. Rename one.")
        names = [context.name for context in contexts]
        rows = {
            lexeme: {name: MARKS[mark] for name, mark in zip(names, row, strict=True) if mark in MARKS}
            for lexeme, row in zip(lexemes, answers, strict=True)
        }
        return replace(empty, rows=rows)

    @property
    def lexemes(self) -> tuple[Lexeme, ...]:
        return tuple(self.rows)

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(lexeme.language for lexeme in self.rows))

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(context.field for context in self.contexts if context.field))

    def evidence(self, lexeme: Lexeme, context: str) -> Evidence:
        """Return all that was said of a pair, predictions and overruled answers included."""
        return self.rows[lexeme].get(context, ())

    def cell(self, lexeme: Lexeme, context: str, *, predictions: bool = False) -> Cell:
        """Return the answer that stands, with its evidence; see :func:`framekit.table.cells.decide`."""
        return decide(self.evidence(lexeme, context), predictions=predictions)

    def cells(self) -> Iterator[tuple[Lexeme, str, Cell]]:
        """Yield every piece of evidence, as :meth:`from_cells` takes it."""
        for lexeme, row in self.rows.items():
            for name, evidence in row.items():
                for cell in evidence:
                    yield lexeme, name, cell

    def disagreements(self) -> list[tuple[Lexeme, str, Evidence]]:
        """Return the pairs for which one source says yes and another no. Predictions are not counted."""
        return [
            (lexeme, name, evidence)
            for lexeme, row in self.rows.items()
            for name, evidence in row.items()
            if len(evidence) > 1 and {cell.answer for cell in evidence if cell.basis != "predicted"} >= {True, False}
        ]

    def answers(self, *, predictions: bool = False) -> "np.ndarray":
        """Return lexemes by contexts: 1 for yes, 0 for no, NaN for unknown. A list of uses has 0 where it is silent."""
        import numpy as np

        self.check_size()
        silent = 0.0 if self.uses_only else np.nan
        yes, no = MARKS[True], MARKS[False]
        names = [context.name for context in self.contexts]
        rows = [
            [
                silent if not said else said is yes or (said is not no and decide(said, predictions=predictions).answer)
                for said in map(row.get, names)
            ]
            for row in self.rows.values()
        ]
        return np.array(rows, dtype=float).reshape(len(self.rows), len(names))

    def check_size(self) -> None:
        """Refuse a table that is too large to lay out in full."""
        if len(self.rows) * len(self.contexts) > MAX_CELLS:
            raise FramekitError(
                f"{len(self.rows):,} lexemes by {len(self.contexts):,} contexts is over the limit of {MAX_CELLS:,} "
                "cells. Choose a field, some frames or some languages."
            )

    def select(
        self,
        *,
        field: str | None = None,
        languages: Collection[str] = (),
        frames: Collection[str] = (),
        direct: bool = False,
    ) -> "Table":
        """Keep one field, some languages, some frames, or the direct meanings."""
        contexts, lexemes = self.contexts, self.lexemes
        if field:
            wanted = choose("field", [field], self.fields)
            if loose := sum(not context.field for context in contexts):
                log.warning(f"Contexts that name no field are left out too ({loose}).")
            contexts = tuple(context for context in contexts if context.field in wanted)
        if frames:
            wanted = choose("frame", frames, [context.frame or context.name for context in contexts])
            contexts = tuple(context for context in contexts if (context.frame or context.name) in wanted)
        if field or frames:
            names = {context.name for context in contexts}
            lexemes = tuple(lexeme for lexeme in lexemes if not names.isdisjoint(self.rows[lexeme]))
        if languages:
            wanted = choose_languages(languages, [lexeme.language for lexeme in lexemes])
            lexemes = tuple(lexeme for lexeme in lexemes if lexeme.language in wanted)
        if direct:
            contexts = tuple(context for context in contexts if context.meaning == DIRECT)
            if not contexts:
                raise FramekitError(
                    "No context is marked as direct. Give --frames a file with the columns context, frame and meaning."
                )
        names = {context.name for context in contexts}
        rows = {lexeme: {name: said for name, said in self.rows[lexeme].items() if name in names} for lexeme in lexemes}
        return replace(self, contexts=contexts, rows=rows)

    def with_contexts(self, change: Callable[[Context], Context]) -> "Table":
        """Rename contexts, or give them frames or phrases. Contexts that get one name pool their evidence."""
        changed = {context.name: change(context) for context in self.contexts}
        contexts: dict[str, Context] = {}
        for context in changed.values():
            contexts.setdefault(context.name, context)
        cells = ((lexeme, changed[name].name, cell) for lexeme, name, cell in self.cells())
        rows = Table.from_cells(contexts.values(), cells, lexemes=self.rows).rows
        return replace(self, contexts=tuple(contexts.values()), rows=rows)

    def by_frame(self, *, predictions: bool = False) -> "Table":
        """Roll contexts up: a frame is yes if any of its contexts is, and no if all that are answered are no.

        An answer from a speaker or a stated table silences what corpora say about the same frame. A context without
        a frame stands for itself.
        """
        if all(context.frame in ("", context.name) for context in self.contexts):
            return self
        if loose := [context.name for context in self.contexts if not context.frame]:
            log.warning(f"Contexts with no frame count as frames of their own ({len(loose)}): {'; '.join(loose[:5])}.")
        groups: dict[str, list[Context]] = defaultdict(list)
        for context in self.contexts:
            groups[context.frame or context.name].append(context)
        frame_of = {context.name: frame for frame, group in groups.items() for context in group}
        rows = {}
        for lexeme, row in self.rows.items():
            decided = defaultdict(list)
            for name, evidence in row.items():
                decided[frame_of[name]].append(decide(evidence, predictions=predictions))
            rows[lexeme] = {frame: (_frame_cell(cells),) for frame, cells in decided.items()}
        frames = (
            Context(frame, frame, commonest(context.meaning for context in group), field=group[0].field)
            for frame, group in groups.items()
        )
        return replace(self, contexts=tuple(frames), rows=rows)

    def summary(self, *, predictions: bool = False) -> dict[str, Any]:
        """Return the table's size, and how many cells are yes, no, unknown, disputed and of each basis."""
        answers = self.answers(predictions=predictions)
        yes, no = int((answers == 1).sum()), int((answers == 0).sum())
        distinct = {id(said): said for row in self.rows.values() for said in row.values()}
        bases: Counter[str] = Counter()
        for key, times in Counter(id(said) for row in self.rows.values() for said in row.values()).items():
            if (cell := decide(distinct[key], predictions=True)).answer is not None:
                bases[cell.basis] += times
        return {
            "languages": len(self.languages),
            "lexemes": len(self.rows),
            "contexts": len(self.contexts),
            "yes": yes,
            "no": no,
            "unknown": answers.size - yes - no,
            "unknown_share": (answers.size - yes - no) / max(answers.size, 1),
            "disputed": len(self.disagreements()),
            "basis": {basis: bases[basis] for basis in reversed(BASES)},
            "uses_only": self.uses_only,
        }

    def __repr__(self) -> str:
        return f"<Table: {len(self.rows)} lexemes of {len(self.languages)} languages by {len(self.contexts)} contexts>"


def commonest(values: Iterable[str]) -> str:
    """Return the most frequent value that is not empty; the first of equals."""
    return next((value for value, _ in Counter(filter(None, values)).most_common(1)), "")


def choose(what: str, wanted: Iterable[str], known: Iterable[str]) -> set[str]:
    """Return the known names that were asked for in any spelling, or say which there are."""
    spellings = defaultdict(list)
    for name in dict.fromkeys(filter(None, known)):
        spellings[name_key(name)].append(name)
    names = [same[0] for same in spellings.values()]
    chosen = set()
    for name in [wanted] if isinstance(wanted, str) else wanted:
        if name_key(name) not in spellings:
            listed = f" It has: {', '.join(names[:25])}{'…' if names[25:] else '.'}" if names else " It names none."
            raise FramekitError(f"The table has no {what} {name!r}.{did_you_mean(name, names) or listed}")
        chosen.update(spellings[name_key(name)])
    return chosen


def choose_languages(wanted: Iterable[str], known: Iterable[str]) -> set[str]:
    """Return the known languages that were asked for by any of their names or codes.

    >>> choose_languages(["fr", "китайский"], ["French", "German", "Chinese (Wu)"]) == {"French", "Chinese (Wu)"}
    True
    """
    names = list(dict.fromkeys(filter(None, known)))
    chosen = set()
    for name in [wanted] if isinstance(wanted, str) else wanted:
        key = language_key(name)
        same = {other for other in names if language_key(other) == key}
        dialects = {other for other in names if language_key(other.split(" (")[0]) == key}
        chosen |= same or dialects or choose("language", [name], names)
    return chosen


def _distinct(said: list[Cell]) -> Evidence:
    if len(said) == 1:
        return MARKS[said[0].answer] if said[0] is MARKS[said[0].answer][0] else (said[0],)
    # Two unnamed speakers who agree are still two votes.
    votes = [cell for cell in said if cell.basis == "speaker" and not cell.source]
    return (*dict.fromkeys(cell for cell in said if cell.basis != "speaker" or cell.source), *votes)


def _frame_cell(cells: list[Cell]) -> Cell:
    answered = [cell for cell in cells if cell.answer is not None]
    return max(
        answered or cells,
        key=lambda cell: (
            cell.basis in ("stated", "speaker"),
            cell.basis != "predicted",
            bool(cell.answer),
            BASES.index(cell.basis),
        ),
    )
