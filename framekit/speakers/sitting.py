"""One speaker's answers, from a form or a workbook, and the cells that they make."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from framekit.core.context import Context
from framekit.core.evidence import Evidence
from framekit.core.lexeme import Lexeme, lemmas_of
from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.speakers.interview import Target
from framekit.table.context_columns import context_cells, context_fields, pair_fields
from framekit.table.sheets import Record
from framekit.text import fold, tidy

FORMAT, FORMAT_VERSION = "framekit answers", 2
TEXTS = ("noun", "sentence", "comment")
DOUBT = Evidence(None, comment="not sure")
AMBIGUOUS_YES = Evidence(True, "guessed", comment="yes to a question that stood for several frames")
#: Holds the remarks of a speaker who gave no word at all.
NO_WORD = "(no word)"
_TOKEN = re.compile(r"[^\s.,;:!?…«»“”„\"'()\u060c\u061b\u061f-]+")


class Reply(NamedTuple):
    """What was said of one context. ``marks`` holds each word's answer, or ``None`` if it was taken back.

    ``texts`` are those of ``TEXTS`` that the speaker wrote, and ``given_noun`` is the noun that they were shown.
    """

    context: Context
    marks: Mapping[str, Evidence | None]
    texts: Mapping[str, str]
    given_noun: str


class Sitting(NamedTuple):
    """``times`` says when each answer was given, by context id, ``word`` or ``text``, and name.

    An answer with no time of its own is as old as the file, which was ``saved`` then.
    """

    speaker: str
    language: str
    words: list[str]
    replies: list[Reply]
    id: str = ""
    saved: str = ""
    times: Mapping[tuple[str, str, str], str] = {}

    def to_table(self) -> Table:
        cells = (cell for reply in self.replies for cell in self._cells(reply))
        return Table.from_cells({reply.context.id: reply.context for reply in self.replies}.values(), cells)

    def _cells(self, reply: Reply) -> Iterator[tuple[Lexeme, str, Evidence]]:
        noun = reply.texts.get("noun", reply.given_noun)
        sentence, comment = reply.texts.get("sentence", ""), reply.texts.get("comment", "")
        marks = {word: mark for word, mark in reply.marks.items() if mark}
        quoted = [word for word in dict.fromkeys([*marks, *self.words]) if _quotes(sentence, word, noun)]
        # What was written on a card with no yes or no is kept too.
        open_words = quoted if marks or not any(reply.texts.values()) else quoted or self.words or [NO_WORD]
        marks |= {word: Evidence(None) for word in open_words if word not in marks}
        accepted = [word for word, mark in marks.items() if mark.answer or mark.guess]
        illustrated = [word for word in quoted if marks[word].answer is not False] if quoted else accepted
        if sentence and not illustrated:
            comment = "; ".join(filter(None, [comment, f"sentence: {sentence}"]))
        for word, mark in marks.items():
            cell = replace(
                mark,
                basis="guessed" if mark.guess else "speaker",
                translation=noun,
                example=sentence if word in illustrated else "",
                comment="; ".join(filter(None, [mark.comment, comment])),
                source=self.speaker,
                sitting=self.id,
            )
            yield Lexeme(self.language, word), reply.context.id, cell


def _quotes(sentence: str, form: str, noun: str) -> bool:
    """Tell whether a sentence has a word with at most another ending: *aiguë* is *aigu*, and *aiguille* is not."""
    tokens = set(_TOKEN.findall(fold(sentence))) - set(_TOKEN.findall(fold(noun)))

    def has(word: str) -> bool:
        return any(one.startswith(word[: max(4, len(word) - 2)]) and len(one) <= len(word) + 3 for one in tokens)

    return bool(tokens) and any(all(map(has, _TOKEN.findall(fold(lemma)))) for lemma in lemmas_of(form))


def merge_saves(saves: Iterable[Sitting]) -> Sitting:
    """Join the saves of one sitting answer by answer: the latest stands, whichever file holds it."""
    saves = sorted(saves, key=lambda save: save.saved)
    replies = {reply.context.id: reply._replace(marks={}, texts={}) for save in saves for reply in save.replies}
    said: list[tuple[str, tuple[str, str, str], Any]] = []
    for save in saves:
        for reply in save.replies:
            for kind, values in (("word", reply.marks), ("text", reply.texts)):
                keyed = (((reply.context.id, kind, name), value) for name, value in values.items())
                said += [(save.times.get(key, save.saved), key, value) for key, value in keyed]
    latest: dict[tuple[str, str], dict[str, Any]] = {(name, kind): {} for name in replies for kind in ("word", "text")}
    for _, (context, kind, name), value in sorted(said, key=lambda one: one[0]):
        latest[context, kind][name] = value
    words = {word: at for at, word in enumerate(saves[-1].words)}
    merged = [
        reply._replace(
            marks=dict(sorted(latest[name, "word"].items(), key=lambda mark: words.get(mark[0], len(words)))),
            texts=latest[name, "text"],
        )
        for name, reply in replies.items()
    ]
    return saves[-1]._replace(replies=merged)


def stored_target(target: Target) -> dict[str, Any]:
    """Return a context as the form and the workbook hold it."""
    cells = {name: text for name, text in context_cells(target.context).items() if text}
    return {"context": cells} | ({} if target.yes_for is None else {"yes_for": target.yes_for})


def read_context(stored: Mapping[str, str], path: object) -> Context:
    """Read a stored context. In version 1 it had a ``name`` and a ``phrase``."""
    cells = Record(((name, tidy(text)) for name, text in stored.items()), path=path, line=0)
    if "id" in cells:
        return Context(cells["id"], **context_fields(cells))
    return Context(cells["name"], **context_fields(cells) | pair_fields(cells["phrase"]))


def check_version(version: int, path: object) -> None:
    if version > FORMAT_VERSION:
        raise FramekitError("These answers come from a newer framekit. Upgrade framekit.", path=path)
