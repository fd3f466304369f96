"""A table as a page shows it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from html import escape
from itertools import chain

from framekit.core.context import Context
from framekit.core.evidence import FROM_PEOPLE, UNKNOWN, Evidence, decide
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.render.plain_words import in_words, kind_of, look_of, ranked

_MOST_IN_OVERVIEW = 20_000
#: How the cells of each mark are spoken of.
_KINDS = {
    "speaker": "given by speakers",
    "stated": "taken from published tables",
    "decided": "decided by the linguist",
    "attested": "attested in a corpus",
    "chat": "answered by a chat model",
    "estimated": "estimated",
    "inferred": "inferred",
    "unknown": "unknown",
}

#: What stands for each lexeme in each context.
Cells = dict[Lexeme, dict[str, Evidence]]


def overview_of(table: Table) -> "Grid | None":
    """Return the frames by the lexemes, unless they are too many for a page."""
    frames = {context.frame for context in table.contexts}
    fits = all(frames) and 0 < len(frames) * len(table.lexemes) <= _MOST_IN_OVERVIEW
    return Grid(table.by_frame(), {}) if fits else None


def cells_in_words(table: Table) -> str:
    """Say how many cells are attested, estimated and unknown."""
    cells = list(_each_cell(_standing(table)))
    counts = Counter(map(kind_of, cells))
    always = ("attested", "estimated", "unknown")
    shown = ((counts[kind], words) for kind, words in _KINDS.items() if counts[kind] or kind in always)
    parts = [f"{count:,} {'is' if count == 1 else 'are'} {words}" for count, words in shown]
    guesses = sum(cell.answer is None and cell.guess is not None for cell in cells)
    guessed = (
        f" Of the unknown ones, {guesses:,} {'has' if guesses == 1 else 'have'} a guess, which counts for nothing."
        * bool(guesses)
    )
    return f"Of {counts.total():,} cells, {', '.join(parts[:-1])} and {parts[-1]}.{guessed}"


def _standing(table: Table) -> Cells:
    names = [one.id for one in table.contexts]
    return {
        lexeme: {name: decide(said) if (said := row.get(name)) else UNKNOWN for name in names}
        for lexeme, row in table.rows.items()
    }


def _each_cell(cells: Cells) -> Iterator[Evidence]:
    return chain.from_iterable(row.values() for row in cells.values())


class Grid:
    """A table laid out for a page: a row a context, under its frame, and a column a lexeme, under its language."""

    def __init__(self, table: Table, phrases: Mapping[str, str]) -> None:
        self.table, self._phrases = table, phrases
        self.languages: dict[str, list[Lexeme]] = defaultdict(list)
        for lexeme in table.lexemes:
            self.languages[lexeme.language].append(lexeme)
        self.frames: dict[str, list[Context]] = defaultdict(list)
        for context in table.contexts:
            self.frames[context.frame].append(context)
        self.disputed = {(lexeme, name) for lexeme, name, _ in table.disagreements()}
        self._cells = _standing(table)
        self.counts = Counter(map(kind_of, _each_cell(self._cells)))
        self._looks = {
            lexeme: {
                name: look_of(cell) + " mixed" * (cell.mixed and cell.answer is True) for name, cell in row.items()
            }
            for lexeme, row in self._cells.items()
        }
        for lexeme, name in self.disputed:
            self._looks[lexeme][name] += " disputed"
        self._columns = {
            language: [(escape(one.form), self._looks[one]) for one in lexemes]
            for language, lexemes in self.languages.items()
        }
        looks = set[str]().union(*(row.values() for row in self._looks.values()))
        self.looks = {part for look in looks for part in (" ".join(look.split()[:2]), *look.split()[2:])}

    def phrase(self, name: str) -> str:
        return self._phrases.get(name) or name.replace("_", " ")

    def side(self, lexeme: Lexeme, frame: str, answer: bool) -> list[str]:
        """Return the phrases of a frame for which a word has this answer."""
        return [self.phrase(one.id) for one in self.frames[frame] if self._cells[lexeme][one.id].answer is answer]

    def noun(self, language: str, name: str) -> str:
        """Return the context's noun in a language."""
        said = (cell for lexeme in self.languages[language] for cell in self.table.evidence(lexeme, name))
        return next((cell.translation for cell in said if cell.translation), "")

    def look(self, lexeme: Lexeme, name: str) -> str:
        """Return a cell's answer and where it comes from, such as ``yes attested``."""
        return self._looks[lexeme][name]

    def marks(self, language: str, name: str) -> list[tuple[str, str]]:
        """Return a language's words, escaped for a page, each with its look in a context."""
        return [(form, looks[name]) for form, looks in self._columns[language]]

    def lone_phrases(self) -> list[tuple[Lexeme, Context]]:
        """Return the corpus phrases that alone give a word a frame of several contexts."""
        found = []
        for lexeme, cells in self._cells.items():
            for contexts in (group for frame, group in self.frames.items() if frame and len(group) > 1):
                yes = [one for one in contexts if cells[one.id].answer]
                if len(yes) == 1 and (cell := cells[yes[0].id]).basis == "attested" and cell.count != 1:
                    own = (cells[one.id] for one in contexts)
                    if not any(one.answer is not None and one.basis in FROM_PEOPLE for one in own):
                        found.append((lexeme, yes[0]))
        return found

    def evidence(self) -> dict[str, object]:
        """Return what a page's script shows of each cell, in the order of the page. A text is given by its number."""
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        words = [lexeme for lexemes in self.languages.values() for lexeme in lexemes]
        rows = []
        for name in (context.id for contexts in self.frames.values() for context in contexts):
            nouns = {language: numbers[self.noun(language, name)] for language in self.languages}
            said = (ranked(self.table.evidence(lexeme, name)) for lexeme in words)
            cells = [[tuple(map(numbers.__getitem__, in_words(one))) for one in own] for own in said]
            rows.append([self.phrase(name), nouns, cells])
        return {"words": words, "rows": rows, "texts": list(numbers)}
