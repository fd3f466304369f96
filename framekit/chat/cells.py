"""Asking about one language: its words for a field, its noun for each situation, and a grade for each word there.

One prompt asks all three, so translating and filling a language take one paste between them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from framekit.chat.folder import Answered, Chat
from framekit.chat.prompt import Lines, Section, Task, first_part
from framekit.core.context import Context
from framekit.core.language import Language
from framekit.text import fold, name_key, tidy

MAX_WORDS = 12
_FIND = {"ask": "words"}
_GRADE = re.compile(r"([^=,;|]+?)\s*[=:]\s*(\d)(?![\w/-]|\.\d)")
_WORD = re.compile(r"[^\W\d_][^=,;|:<>{}\d]{0,39}")
#: Each situation takes the word at its own place in the list, counted round, and not the other.
_CONTROLS = (
    Section(
        {"language": "English", "words": ["tall", "deep"]},
        [{"situation": text} for text in ("a man of great height", "a well that goes far down", "a tower of 300 m")],
    ),
    Section(
        {"language": "Spanish", "words": ["rubio", "amarillo"]},
        [{"situation": text} for text in ("a fair-haired girl", "a yellow lemon")],
    ),
)


class Situation(NamedTuple):
    """A context's wording, and its noun in the language asked about, if that is settled."""

    text: str
    noun: str = ""
    #: Where a verb has several participants, the one that the noun translates.
    main: str = ""
    #: Its frame's definition, which says what sense is meant. A reworded one asks nothing anew.
    sense: str = ""

    @classmethod
    def of(cls, context: Context, noun: str = "") -> "Situation":
        parts = [context.predicate, *(f"{one.marker} {one.lemma}" for one in context.arguments)]
        text = context.text or (" ".join(parts) if context.arguments else context.id.replace("_", " "))
        return cls(tidy(text), noun, context.noun if context.has_roles else "", context.definition)

    @property
    def key(self) -> tuple[str, str]:
        return name_key(self.text), fold(self.noun)


class Said(NamedTuple):
    """What a model said of a word in a situation: a ``grade`` from 0 to 9, with the noun that it had in mind."""

    grade: int
    noun: str
    model: str


@dataclass
class Survey:
    """What is known so far. ``words`` is empty while the model has still to find them."""

    words: tuple[str, ...] = ()
    said: dict[tuple[Situation, str], Said] = field(default_factory=dict)


def survey(
    chat: Chat, language: str, situations: Sequence[Situation], words: Sequence[str] = (), *, like: Sequence[str] = ()
) -> Survey:
    """Return a language's grades, and request those that no reply has.

    Without ``words``, the model finds them; ``like`` are the field's words in the language of the situations.
    """

    def step() -> Survey:
        past = [one for one in chat.answers(TASK) if Language.of(one.heading["language"]) == Language.of(language)]
        own = tuple(words) or _found(past, situations, like)
        known = {key: said for section in reversed(past) for key, said in _grades(section)}
        said = {
            (one, word): known[key] for one in situations for word in own if (key := (one.key, fold(word))) in known
        }
        missing = defaultdict(list)
        for one in dict.fromkeys(situations):
            missing[tuple(word for word in own if (one, word) not in said)].append(_question(one))
        if not own:
            heading = {"language": language, "field": sorted(like) or "as the situations show"}
            chat.request(TASK, first_part(Section(heading, [_FIND, *_spread(missing[()])], cost=80)))
        for lacking, questions in missing.items():
            if lacking:
                cost = 22 + sum(len(word) + 4 for word in lacking)
                chat.request(TASK, Section({"language": language, "words": list(lacking)}, questions, cost))
        return Survey(own, said)

    return chat.consult(step)


def _question(situation: Situation) -> dict[str, str]:
    hints = {"noun": situation.noun} if situation.noun else {"main noun": situation.main}
    hints["sense"] = situation.sense
    return {"situation": situation.text} | {name: text for name, text in hints.items() if text}


def _spread(questions: list[dict[str, str]]) -> list[dict[str, str]]:
    """Order a long list so that its first part, from which the words are found, has some of every frame."""
    step = 1 + len(questions) // 150
    return [one for start in range(step) for one in questions[start::step]]


def _found(past: Sequence[Answered], situations: Sequence[Situation], like: Sequence[str]) -> tuple[str, ...]:
    """Return the words that were found for the same field: one with these source words, or most of these situations."""
    texts = {name_key(one.text) for one in situations}
    for section in past:
        if "field" in section.heading and (words := _words(section)):
            asked = {name_key(one["situation"]) for one in section.questions if one != _FIND}
            if section.heading["field"] == sorted(like) or 2 * len(asked & texts) > min(len(asked), len(texts)):
                return words
    return ()


def _words(section: Answered) -> tuple[str, ...]:
    if "words" in section.heading:
        return tuple(section.heading["words"])
    lines = section.lines[0] if section.questions[0] == _FIND else []
    words = tuple(dict.fromkeys(_bare(word) for word in re.split("[,;]", lines[0]))) if len(lines) == 1 else ()
    return words if len(words) <= MAX_WORDS and all(map(_WORD.fullmatch, words)) else ()


def _grades(section: Answered) -> Iterator[tuple[tuple[tuple[str, str], str], Said]]:
    words = set(map(fold, _words(section)))
    for question, lines in zip(section.questions, section.lines, strict=True):
        noun, grades = _read(lines)
        for word in words & grades.keys() if question != _FIND else ():
            said = Said(grades[word], question.get("noun") or noun, section.model)
            # An answer for the noun that the model chose is also one for that noun when it is given.
            for own in {question.get("noun", ""), said.noun}:
                yield (Situation(question["situation"], own).key, word), said


def _read(lines: Sequence[str]) -> tuple[str, dict[str, int]]:
    """Return the noun and the grades. A word with two different grades has none.

    >>> _read(["nuga | terav=9, nüri = 0, vahe=10, libe=1, libe=8"])
    ('nuga', {'terav': 9, 'nüri': 0})
    """
    noun, grades = "", defaultdict(set)
    for line in lines:
        first, bar, _ = line.partition("|")
        noun = _bare(first) if bar and _WORD.fullmatch(_bare(first)) else noun
        for word, grade in _GRADE.findall(line):
            grades[fold(_bare(word))].add(int(grade))
    return noun, {word: min(own) for word, own in grades.items() if len(own) == 1}


def _bare(word: str) -> str:
    return word.strip(' "*.“”«»')


def _check(sections: Sequence[Lines]) -> list[bool]:
    marks = []
    for control, answers in zip(_CONTROLS, sections, strict=False):
        for at, lines in enumerate(answers):
            grades, words = _read(lines)[1], control.heading["words"]
            marks += [(grades[word] > 4) == (word == words[at % 2]) for word in words if word in grades]
    return marks


TASK = Task("cells", _CONTROLS, _check)
