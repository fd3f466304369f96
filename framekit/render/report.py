"""A study's report: one HTML page that needs no other file and no network."""

import base64
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from framekit.core.context import Context
from framekit.core.evidence import FROM_PEOPLE, Evidence, decide
from framekit.core.language import language_code
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.questionnaire import Questionnaire

#: A larger file is named in the page, but not held in it.
MAX_DOWNLOAD_BYTES = 5_000_000
_OVERVIEW_SIDE = 18
_MEDIA = {".svg": "image/svg+xml"}
#: How a cell's basis is marked, and how cells of each mark are spoken of. Any other basis is marked as inferred.
_KINDS = {
    "speaker": "given by speakers",
    "stated": "taken from published tables",
    "decided": "decided by the linguist",
    "attested": "attested in a corpus",
    "inferred": "inferred",
    "unknown": "unknown",
}


class Part(NamedTuple):
    """A step's findings and files, or the ``obstacle`` that kept it from being done."""

    title: str
    facts: Mapping[str, Any]
    notes: Sequence[str]
    obstacle: str
    files: Mapping[str, Path]


class Sources(NamedTuple):
    language: str
    words: Sequence[str]
    corpus: str
    dictionaries: Sequence[str]


@dataclass(frozen=True)
class Report:
    """``parts`` go by the names of the study's steps, and ``settings`` is the study file's text."""

    field: str
    about: str
    questionnaire: Questionnaire
    table: Table
    parts: Mapping[str, Part]
    sources: Sequence[Sources]
    settings: str


def report_html(report: Report) -> str:
    asked = defaultdict(list)
    frames = {context.id: context.frame for context in report.table.contexts}
    for context in report.questionnaire.contexts:
        asked[frames.get(context.id, context.frame)].append(context)
    return render(
        "report.html",
        report=report,
        parts=report.parts,
        grid=Grid(report.table, {one.name: one.phrase for one in report.questionnaire.contexts}),
        overview=_overview(report.table),
        asked=asked,
        frames=report.table.frames,
        cells=cells_in_words(report.table),
        version=version("framekit"),
    )


def _overview(table: Table) -> "Grid | None":
    """Return the frames by the lexemes, if they are few enough to be taken in at a glance."""
    frames = {context.frame for context in table.contexts}
    fits = all(frames) and len(frames) <= _OVERVIEW_SIDE and 0 < len(table.lexemes) <= _OVERVIEW_SIDE
    return Grid(table.by_frame(), {}) if fits else None


def cells_in_words(table: Table) -> str:
    """Say how many cells are attested, inferred and unknown."""
    counts = _counts(table)
    parts = [
        f"{counts[kind]:,} are {words}" for kind, words in _KINDS.items() if counts[kind] or kind not in FROM_PEOPLE
    ]
    guesses = sum(_is_guess(decide(said)) for row in table.rows.values() for said in row.values())
    guessed = f" Of the unknown ones, {guesses:,} have a guess, which counts for nothing." * bool(guesses)
    return f"Of {counts.total():,} cells, {', '.join(parts[:-1])} and {parts[-1]}.{guessed}"


class Grid:
    """A table laid out for a page: a row a context, under its frame, and a column a lexeme, under its language."""

    def __init__(self, table: Table, phrases: Mapping[str, str]) -> None:
        self.table, self._phrases, self.counts = table, phrases, _counts(table)
        self.languages: dict[str, list[Lexeme]] = defaultdict(list)
        for lexeme in table.lexemes:
            self.languages[lexeme.language].append(lexeme)
        self.frames: dict[str, list[Context]] = defaultdict(list)
        for context in table.contexts:
            self.frames[context.frame].append(context)
        self.disputed = {(lexeme, name) for lexeme, name, _ in table.disagreements()}
        looks = (self.look(lexeme, context.id) for lexeme in table.lexemes for context in table.contexts)
        self.looks = {part for look in set(looks) for part in (" ".join(look.split()[:2]), *look.split()[2:])}

    def phrase(self, name: str) -> str:
        return self._phrases.get(name) or name.replace("_", " ")

    def side(self, lexeme: Lexeme, frame: str, answer: bool) -> list[str]:
        """Return the phrases of a frame for which a word has this answer."""
        return [self.phrase(one.id) for one in self.frames[frame] if self.table.cell(lexeme, one.id).answer is answer]

    def noun(self, language: str, name: str) -> str:
        """Return the context's noun in a language."""
        said = (cell for lexeme in self.languages[language] for cell in self.table.evidence(lexeme, name))
        return next((cell.translation for cell in said if cell.translation), "")

    def look(self, lexeme: Lexeme, name: str) -> str:
        """Return a cell's answer and where it comes from, such as ``yes attested``."""
        cell = self.table.cell(lexeme, name)
        look = "unknown" if cell.answer is None else f"{'yes' if cell.answer else 'no'} {_kind(cell)}"
        if _is_guess(cell):
            look += f" guess-{'yes' if cell.guess else 'no'}"
        return look + " mixed" * (cell.mixed and cell.answer is True) + " disputed" * ((lexeme, name) in self.disputed)

    def lone_phrases(self) -> list[tuple[Lexeme, Context]]:
        """Return the corpus phrases that alone give a word a frame of several contexts."""
        found = []
        for lexeme in self.table.lexemes:
            for contexts in (group for frame, group in self.frames.items() if frame and len(group) > 1):
                cells = {one: self.table.cell(lexeme, one.name) for one in contexts}
                yes = [one for one, cell in cells.items() if cell.answer]
                if len(yes) == 1 and not any(
                    cell.answer is not None and cell.basis in FROM_PEOPLE for cell in cells.values()
                ):
                    found += [(lexeme, one) for one in yes if cells[one].basis == "attested" and cells[one].count != 1]
        return found

    def evidence(self, lexeme: Lexeme, name: str) -> list[dict[str, object]]:
        facts = ("answer", "guess", "basis", "count", "score", "example", "comment", "source")
        said = ({fact: getattr(cell, fact) for fact in facts} for cell in self.table.evidence(lexeme, name))
        return [{fact: value for fact, value in one.items() if value not in ("", None)} for one in said]


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)


@cache
def _templates() -> jinja2.Environment:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    pages.filters |= {
        "address": _address,
        "code": language_code,
        "content": lambda path: path.read_text("utf-8"),
        "figure": lambda number: "n/a" if number is None or math.isnan(number) else f"{number:.2f}".replace("-", "−"),
        "counted": lambda number, noun: f"{number:,} {noun}{'s' * (number != 1)}",
    }
    return pages


def _address(path: Path) -> str:
    """Return a file's content as an address; nothing for one that is too large."""
    if path.stat().st_size > MAX_DOWNLOAD_BYTES:
        return ""
    media = _MEDIA.get(path.suffix, "application/octet-stream")
    return f"data:{media};base64,{base64.b64encode(path.read_bytes()).decode()}"


def _kind(cell: Evidence) -> str:
    return "unknown" if cell.answer is None else cell.basis if cell.basis in _KINDS else "inferred"


def _is_guess(cell: Evidence) -> bool:
    return cell.answer is None and cell.guess is not None


def _counts(table: Table) -> Counter[str]:
    return Counter(_kind(table.cell(lexeme, one.name)) for lexeme in table.lexemes for one in table.contexts)
