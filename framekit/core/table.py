"""The typological table: lexemes by contexts."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from framekit.core.choosing import chosen_contexts, direct_contexts
from framekit.core.context import Context, Frame, frames_of
from framekit.core.evidence import BASES, CHAT, NO, UNKNOWN, YES, Evidence, decide
from framekit.core.language import Language
from framekit.core.lexeme import Lexeme
from framekit.core.names import choose_languages
from framekit.core.rolling_up import Tally, rolled_up, tally
from framekit.core.trust import trusted
from framekit.display import Displayed
from framekit.errors import FramekitError
from framekit.progress import log

if TYPE_CHECKING:
    import numpy as np

MAX_CELLS = 20_000_000

Said = tuple[Evidence, ...]
# Most cells are bare marks. They share these tuples, which makes large tables small and quick.
MARKS: dict[bool | None, Said] = {True: (YES,), False: (NO,), None: (UNKNOWN,)}


@dataclass(frozen=True, repr=False)
class Table(Displayed):
    """Lexemes by contexts. Make one with :func:`read_table`, :meth:`from_cells` or :meth:`from_answers`.

    ``rows`` holds, for each lexeme and context id, everything that any source said. ``uses_only`` marks a list of
    uses, which holds nothing but stated yeses, so that what it does not list is no. If it is a ``word_list`` too, a
    concept for which a language has no word at all is unknown there.

    >>> table = Table.from_answers([Lexeme("French", "pointu")], [Context("needle"), Context("knife")], [[1, 0]])
    >>> table.answers()
    array([[1., 0.]])
    """

    contexts: tuple[Context, ...]
    rows: Mapping[Lexeme, Mapping[str, Said]]
    families: Mapping[str, str] = field(default_factory=dict)
    uses_only: bool = False
    word_list: bool = False
    #: What the source states of its languages besides their families, by name; see :meth:`language`.
    identities: Mapping[str, Language] = field(default_factory=dict, compare=False)
    #: BibTeX entries by the keys that the evidence gives as its source.
    bibliography: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_cells(
        cls,
        contexts: Iterable[Context],
        cells: Iterable[tuple[Lexeme, str, Evidence]] = (),
        *,
        lexemes: Iterable[Lexeme] = (),
        families: Mapping[str, str] | None = None,
    ) -> "Table":
        """Build a table from (lexeme, context id, evidence). A pair may come several times, or never."""
        contexts = tuple(contexts)
        names = Counter(context.id for context in contexts)
        if len(names) < len(contexts):
            raise FramekitError(f"Two contexts are named {names.most_common(1)[0][0]!r}. Rename one.")
        rows: dict[Lexeme, dict[str, Said]] = {lexeme: {} for lexeme in lexemes}
        repeated: dict[tuple[Lexeme, str], list[Evidence]] = {}
        for lexeme, name, cell in cells:
            if name not in names:
                raise FramekitError(f"{lexeme} has an answer for {name!r}, which is not among the contexts.")
            if name in (row := rows.get(lexeme) or rows.setdefault(lexeme, {})):
                repeated.setdefault((lexeme, name), [*row[name]]).append(cell)
            else:
                row[name] = mark if (mark := MARKS[cell.answer])[0] is cell else (cell,)
        for (lexeme, name), several in repeated.items():
            rows[lexeme][name] = _distinct(several)
        said = {(cell.answer, cell.basis) for row in rows.values() for evidence in row.values() for cell in evidence}
        if any(basis == CHAT for _, basis in said):
            return cls(contexts, trusted(rows), dict(families or {}))
        return cls(contexts, rows, dict(families or {}), uses_only=said == {(True, "stated")})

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
        names = [context.id for context in contexts]
        rows = {
            lexeme: {name: MARKS[mark] for name, mark in zip(names, row, strict=True) if mark in MARKS}
            for lexeme, row in zip(lexemes, answers, strict=True)
        }
        return replace(empty, rows=rows)

    @cached_property
    def lexemes(self) -> tuple[Lexeme, ...]:
        """The words of all languages, in the order of the rows."""
        return tuple(self.rows)

    @property
    def languages(self) -> tuple[str, ...]:
        """The names of the lexemes' languages."""
        return tuple(dict.fromkeys(lexeme.language for lexeme in self.rows))

    def language(self, name: str) -> Language:
        """Return one of the languages with what the table states of it: Glottocode, family, place and ids."""
        return replace(self.identities.get(name) or Language.of(name), family=self.families.get(name, ""))

    @property
    def stated_languages(self) -> dict[str, Language]:
        """The languages of which the table states anything, as :meth:`with_languages` takes them."""
        return {name: self.language(name) for name in (*self.families, *self.identities)}

    def with_languages(self, languages: Mapping[str, Language]) -> "Table":
        """State more of the languages, by name. It takes the place of what was stated before."""
        merged = {name: one.completed(self.language(name)) for name, one in languages.items()}
        families = {name: one.family for name, one in merged.items() if one.family}
        known = {name: one for name, one in merged.items() if one.glottocode or one.place or one.iso or one.id}
        return replace(self, families={**self.families, **families}, identities={**self.identities, **known})

    @property
    def fields(self) -> tuple[str, ...]:
        """The semantic fields that the contexts name."""
        return tuple(dict.fromkeys(context.field for context in self.contexts if context.field))

    @cached_property
    def frames(self) -> dict[str, Frame]:
        """The contexts' frames, by name."""
        return frames_of(self.contexts)

    def evidence(self, lexeme: Lexeme, context: str) -> Said:
        """Return all that was said of a pair, guesses and overruled answers included."""
        return self.rows[lexeme].get(context, ())

    def cell(self, lexeme: Lexeme, context: str) -> Evidence:
        """Return the answer that stands, with its evidence; see :func:`framekit.core.evidence.decide`."""
        return decide(said) if (said := self.rows[lexeme].get(context)) else UNKNOWN

    def cells(self) -> Iterator[tuple[Lexeme, str, Evidence]]:
        """Yield every piece of evidence, as :meth:`from_cells` takes it."""
        for lexeme, row in self.rows.items():
            for name, evidence in row.items():
                for cell in evidence:
                    yield lexeme, name, cell

    def disagreements(self) -> list[tuple[Lexeme, str, Said]]:
        """Return the pairs for which one source says yes and another no. Guesses say neither."""
        return [
            (lexeme, name, evidence)
            for lexeme, row in self.rows.items()
            for name, evidence in row.items()
            if len(evidence) > 1 and {cell.answer for cell in evidence} >= {True, False}
        ]

    def answers(self) -> "np.ndarray":
        """Return lexemes by contexts: 1 for yes, 0 for no, NaN for unknown. A list of uses has 0 where it is silent."""
        import numpy as np

        self.check_size()
        silent = 0.0 if self.uses_only else np.nan
        yes, no = MARKS[True], MARKS[False]
        names = [context.id for context in self.contexts]
        rows = [
            [
                silent if not said else said is yes or (said is not no and decide(said).answer)
                for said in map(row.get, names)
            ]
            for row in self.rows.values()
        ]
        answers = np.array(rows, dtype=float).reshape(len(self.rows), len(names))
        if self.word_list:
            languages = np.unique([lexeme.language for lexeme in self.rows], return_inverse=True)[1]
            recorded = np.zeros((len(self.languages), len(names)), bool)
            np.logical_or.at(recorded, languages, answers == 1)
            answers[~recorded[languages]] = np.nan
        return answers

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
        contexts = chosen_contexts(self.contexts, field, frames)
        names = {context.id for context in contexts}
        lexemes = [one for one, row in self.rows.items() if not (field or frames) or not names.isdisjoint(row)]
        if languages:
            wanted = choose_languages(languages, [lexeme.language for lexeme in lexemes])
            lexemes = [lexeme for lexeme in lexemes if lexeme.language in wanted]
        contexts = direct_contexts(contexts) if direct else contexts
        names = {context.id for context in contexts}
        rows = {lexeme: {name: said for name, said in self.rows[lexeme].items() if name in names} for lexeme in lexemes}
        return replace(self, contexts=contexts, rows=rows)

    def without_chat(self) -> "Table":
        """Leave out all that a chat model said, and the lexemes of which nobody else says anything."""
        rows = {}
        for lexeme, row in self.rows.items():
            kept = {name: own for name, said in row.items() if (own := tuple(e for e in said if e.basis != CHAT))}
            silent = all(cell.answer is None and cell.guess is None for said in kept.values() for cell in said)
            if kept == row or not silent:
                rows[lexeme] = kept
        return replace(self, rows=rows)

    def with_contexts(self, change: Callable[[Context], Context]) -> "Table":
        """Rename contexts, or give them frames or phrases. Contexts that get one name pool their evidence."""
        changed = {context.id: change(context) for context in self.contexts}
        contexts: dict[str, Context] = {}
        for context in changed.values():
            contexts.setdefault(context.id, context)
        cells = ((lexeme, changed[name].name, cell) for lexeme, name, cell in self.cells())
        rows = Table.from_cells(contexts.values(), cells, lexemes=self.rows).rows
        return replace(self, contexts=tuple(contexts.values()), rows=rows)

    def by_frame(self) -> "Table":
        """Roll contexts up into frames; see :func:`framekit.core.evidence.decide_frame`.

        A context without a frame stands for itself.
        """
        if all(context.frame in ("", context.id) for context in self.contexts):
            return self
        if loose := [context.id for context in self.contexts if not context.frame]:
            log.warning(f"Contexts with no frame count as frames of their own ({len(loose)}): {'; '.join(loose[:5])}.")
        return self._by_frame

    @cached_property
    def _by_frame(self) -> "Table":
        contexts, rows = rolled_up(self.contexts, self.rows)
        return replace(self, contexts=contexts, rows=rows)

    def mixed(self) -> list[tuple[Lexeme, str]]:
        """Return the lexemes and frames whose contexts disagree: the word fits some of them and not others."""
        return list(self._tally.mixed)

    @cached_property
    def _tally(self) -> Tally:
        return tally(self.contexts, self.rows)

    def summary(self) -> dict[str, Any]:
        """Return the table's size, and how many cells are yes, no, unknown, disputed and of each basis.

        The cells of the basis ``guessed`` are among the unknown ones.
        """
        self.check_size()
        found, size = self._tally, len(self.rows) * len(self.contexts)
        yes, no, bases = found.yes, found.no, found.bases
        if self.uses_only or self.word_list:  # silence counts there
            answers = self.answers()
            yes, no = int((answers == 1).sum()), int((answers == 0).sum())
        return {
            "languages": len(self.languages),
            "lexemes": len(self.rows),
            "contexts": len(self.contexts),
            "yes": yes,
            "no": no,
            "unknown": size - yes - no,
            "unknown_share": (size - yes - no) / max(size, 1),
            "disputed": found.disputed,
            "mixed": len(found.mixed),
            "basis": {basis: bases[basis] for basis in reversed(BASES) if bases[basis] or basis != CHAT},
            "uses_only": self.uses_only,
        }

    def __repr__(self) -> str:
        return f"<Table: {len(self.rows)} lexemes of {len(self.languages)} languages by {len(self.contexts)} contexts>"


def _distinct(said: list[Evidence]) -> Said:
    # Two unnamed speakers who agree are still two votes.
    votes = [cell for cell in said if cell.basis == "speaker" and not cell.source]
    return (*dict.fromkeys(cell for cell in said if cell.basis != "speaker" or cell.source), *votes)
