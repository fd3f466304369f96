"""Asking whether a corpus's sentence has the sense of a situation."""

from collections.abc import Sequence
from typing import NamedTuple

from framekit.chat.folder import Chat
from framekit.chat.prompt import Lines, Section, Task

_VERDICTS = {"yes": True, "no": False, "unsure": None}


class Use(NamedTuple):
    situation: str
    word: str
    sentence: str


class Verdict(NamedTuple):
    fits: bool | None
    model: str


_CONTROLS = {
    Use("a drink of low temperature", "cold", "She poured him a glass of cold milk."): True,
    Use("water of low temperature", "cold", "The minister poured cold water on our plan."): False,
    Use("a dog whose body is too warm", "hot", "He ate a hot dog with mustard."): False,
    Use("a room with little light", "dark", "We waited in a dark room without windows."): True,
}


def check_senses(chat: Chat, language: str, uses: Sequence[Use]) -> dict[Use, Verdict]:
    """Return the verdicts on sentences of a language, and request those that no reply has."""

    def step() -> dict[Use, Verdict]:
        known = {
            Use(**question): Verdict(_VERDICTS[said], section.model)
            for section in chat.answers(TASK)
            if section.heading["language"] == language
            for question, said in zip(section.questions, map(_said, section.lines), strict=True)
            if said
        }
        chat.request(TASK, Section({"language": language}, [one._asdict() for one in uses if one not in known]))
        return {one: known[one] for one in uses if one in known}

    return chat.consult(step)


def _said(lines: Sequence[str]) -> str:
    words = {line.lower().split()[0].strip(".,;:*") for line in lines}
    return words.pop() if len(words) == 1 and words <= _VERDICTS.keys() else ""


def _check(sections: Sequence[Lines]) -> list[bool]:
    answers = zip(map(_said, sections[0]), _CONTROLS.values(), strict=False)
    return [_VERDICTS[said] is right for said, right in answers if said]


TASK = Task("senses", (Section({"language": "English"}, [one._asdict() for one in _CONTROLS]),), _check)
