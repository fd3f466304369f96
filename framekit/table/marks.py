"""What typologists write in cells and column heads, in English and Russian."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from framekit.core.context import DIRECT, FIGURATIVE
from framekit.core.evidence import CHAT, NO, UNKNOWN, YES, Evidence
from framekit.errors import FramekitError
from framekit.progress import log
from framekit.text import name_key

_COLUMNS = {
    "language": "language, lang, doculect, язык, языки",
    "family": "family, families, language family, семья, языковая семья",
    "glottocode": "glottocode, glotto code, glottolog code, глоттокод",
    "iso": "iso, iso code, iso 639-3, iso639-3, iso639p3code",
    "latitude": "latitude, широта",
    "longitude": "longitude, долгота",
    "language_id": "language id",
    "lexeme": "lexeme, word, form, verb, adjective, лексема, лексемы, слово, слова, глагол, глаголы, прилагательное",
    "context": "context, noun, контекст, контексты, существительное",
    "microframe": "microframe, mframe, микрофрейм",
    "frame": "frame, function, sense, concept, фрейм, фреймы",
    "meaning": "meaning, тип значения, значение",
    "concepticon": "concepticon, concepticon id",
    "field": "field, поле",
    "source_phrase": "source phrase",
    "answer": "answer, value, mark, judgement, judgment, acceptable, acceptability, used, ответ, оценка",
    "translation": "translation, mframe trans, минимальный контекст на языке, перевод",
    "speaker": "speaker, informant, consultant, respondent, носитель, информант, консультант",
    "example": "example, пример, примеры",
    "comment": "comment, note, комментарий, комментарии",
}
_COLUMN_OF = {alias: column for column, aliases in _COLUMNS.items() for alias in aliases.split(", ")}
_COLUMN_OF |= {f"{alias}s": column for alias, column in _COLUMN_OF.items() if alias.isascii()}
_MEANINGS = dict.fromkeys(["direct", "literal", "d", "и", "исходное", "прямое"], DIRECT) | dict.fromkeys(
    ["figurative", "metaphorical", "metaphor", "f", "п", "переносное"], FIGURATIVE
)
_WORDS = {
    YES: "1 + yes y true ok oui ja sí да истина ✓ ✔ √",
    NO: "0 - − – — * no n false non nein нет ложь ✗ ✘",
    UNKNOWN: "? ?? ??? na n/a nan null unknown ± неизвестно",
}
_MARKS = {word: cell for cell, words in _WORDS.items() for word in words.split()}
#: How a table with no room for evidence shows a chat model's answer.
CHAT_MARKS = {True: "1 (chat)", False: "0 (chat)"}
_MARKS |= {mark: Evidence(answer, CHAT) for answer, mark in CHAT_MARKS.items()}
CROSSES = ("x", "X", "х", "Х", "×")


def column_name(head: str) -> str:
    """Return framekit's name for a column head; one that it does not know, in lower case."""
    return _COLUMN_OF.get(name_key(head), head.lower())


def read_meaning(text: str, *, path: object, line: int) -> str:
    """Return ``direct``, ``figurative``, or nothing for an empty cell."""
    if text in ("", "?"):
        return ""
    if text.lower() not in _MEANINGS:
        raise FramekitError(f"The meaning {text!r} is neither direct (и) nor figurative (п).", path=path, line=line)
    return _MEANINGS[text.lower()]


def said_by(cell: Evidence, speaker: str) -> Evidence:
    """Credit a stated answer to the speaker who is named in its row, if one is."""
    return replace(cell, basis="speaker", source=speaker) if speaker and cell.basis == "stated" else cell


def is_meaning(text: str) -> bool:
    return text.lower() in _MEANINGS


def are_marks(texts: Iterable[str]) -> bool:
    """Tell whether a row or column holds something, and most of that is marks."""
    filled = [text in CROSSES or bool(read_mark(text)) for text in texts if text]
    return 2 * sum(filled) > len(filled)


def is_prose(texts: Iterable[str]) -> bool:
    """Tell a row or column of glosses or remarks from one of marks, even if they are of an unknown kind."""
    filled = list(filter(None, texts))
    words = [text for text in filled if text not in CROSSES and not read_mark(text)]
    return 2 * len(words) > len(filled) and any(len(word) > 2 for word in words)


def note_prose(heads: list[str], path: object) -> None:
    shown = ", ".join(head or "(unnamed)" for head in heads[:10])
    log.warning(f"{path}: left out for holding text, not answers: {shown}.")


@lru_cache(maxsize=4096)
def read_mark(text: str) -> Evidence | None:
    """Return the cell that a mark stands for, or ``None`` if it is no mark.

    A remark after a mark is kept as its comment, and a doubted or double mark is unknown.

    >>> [read_mark(mark).answer for mark in ("да", "+, G", "*", "- / +", "+?")]
    [True, True, False, None, None]
    """
    mark = unicodedata.normalize("NFKC", text).lower()  # Chinese and Japanese keyboards type wide signs
    mark = re.sub(r"^([01])([.,]0+)?(e\+0+)?$", r"\1", mark)
    if mark in _MARKS:
        return _MARKS[mark]
    parts = [part for part in re.split(r"[\s,;/()]+|(\?+)", mark) if part]
    if not parts or parts[0] not in _MARKS or re.match(r"\d+,\d|\d+/\d*[2-9]", text):
        return None
    if parts[0].isalpha() and not re.match(r"\w+\s*[,;/(?]", text):
        return None  # "no data" and "нет данных" are not a no
    answers = {_MARKS[part].answer for part in parts if part in _MARKS}
    return Evidence(answers.pop() if len(answers) == 1 else None, comment=text)
