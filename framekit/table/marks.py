"""What typologists write in cells and column heads, in English and Russian."""

import re
import unicodedata
from functools import lru_cache

from framekit.errors import FramekitError
from framekit.table.cells import DIRECT, FIGURATIVE, NO, UNKNOWN, YES, Cell, name_key

_COLUMNS = {
    "language": "language, languages, lang, doculect, язык",
    "family": "family, language family, семья, языковая семья",
    "lexeme": "lexeme, lexemes, word, form, verb, adjective, лексема, слово, глагол, прилагательное",
    "context": "context, contexts, noun, контекст, существительное",
    "microframe": "microframe, mframe, микрофрейм",
    "frame": "frame, frames, function, sense, concept, фрейм",
    "meaning": "meaning, тип значения, значение",
    "field": "field, поле",
    "source_phrase": "source phrase",
    "answer": "answer, value, ответ",
    "translation": "translation, mframe trans, минимальный контекст на языке, перевод",
    "example": "example, пример",
    "comment": "comment, comments, note, notes, комментарий, комментарии",
}
_COLUMN_OF = {alias: column for column, aliases in _COLUMNS.items() for alias in aliases.split(", ")}
_MEANINGS = dict.fromkeys(["direct", "literal", "d", "и", "исходное", "прямое"], DIRECT) | dict.fromkeys(
    ["figurative", "metaphorical", "metaphor", "f", "п", "переносное"], FIGURATIVE
)
_WORDS = {
    YES: "1 + yes y true ok да истина ✓ ✔ √",
    NO: "0 - − – — * no n false нет ложь ✗ ✘",
    UNKNOWN: "? ?? ??? na n/a nan null unknown ± неизвестно",
}
_MARKS = {word: cell for cell, words in _WORDS.items() for word in words.split()}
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


def is_meaning(text: str) -> bool:
    return text.lower() in _MEANINGS


@lru_cache(maxsize=4096)
def read_mark(text: str) -> Cell | None:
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
    if not parts or parts[0] not in _MARKS or re.match(r"\d+[,/]\d*[2-9]", text):
        return None
    if parts[0].isalpha() and not re.match(r"\w+\s*[,;/(?]", text):
        return None  # "no data" and "нет данных" are not a no
    answers = {_MARKS[part].answer for part in parts if part in _MARKS}
    return Cell(answers.pop() if len(answers) == 1 else None, comment=text)
