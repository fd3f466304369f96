"""Evidence as sentences that a linguist can read without the manual."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from framekit.core.evidence import BASES, Evidence, decide

#: Who is speaking, and what they say if they answer yes and no.
_VOICES = {
    "speaker": ("A speaker", "says yes", "says no"),
    "stated": ("A published table", "says yes", "says no"),
    "decided": ("The linguist", "decided on yes", "decided on no"),
    "attested": ("The corpus", "has it", "speaks against it"),
    "chat": ("A chat model", "says yes", "says no"),
    "estimated": ("The corpus", "suggests yes, by an estimate", "suggests no, by an estimate"),
    "inferred": ("The corpus", "suggests yes, indirectly", "suggests no, indirectly"),
    "guessed": ("The corpus", "", ""),
}
#: The short reasons of a sheet's comment, spelt out.
_REASONS = {
    r"share of the noun (\S+) of (\S+) \(.*\)": "Uses of the noun with the field’s words: {1}; with this one: {0}",
    r"with like nouns (\S+) uses, against (\S+) by chance": "Uses with similar nouns: {}, where chance would give {}",
    r"probability 0\.0?(\d+)": "The chance of a yes is put at {}%",
    r"may mean something else: the context has another predicate": "The phrase may describe another situation",
    r"not seen": "",
}
_PATTERNS = [(re.compile(short), words) for short, words in _REASONS.items()]


class Voice(NamedTuple):
    """What one source says of a cell, and why. It ``decides`` if its answer is the one that stands."""

    says: str
    reasons: str
    example: str
    source: str
    look: str
    decides: bool


def kind_of(cell: Evidence) -> str:
    """Return the basis by which an answer is marked."""
    return "unknown" if cell.answer is None else cell.basis


def look_of(cell: Evidence) -> str:
    """Return the classes of an answer's mark, such as ``yes attested``."""
    if cell.answer is not None:
        return f"{'yes' if cell.answer else 'no'} {kind_of(cell)}"
    return "unknown" + f" guess-{'yes' if cell.guess else 'no'}" * (cell.guess is not None)


def voices(evidence: Sequence[Evidence]) -> list[Voice]:
    """Return every source's answer, the deciding one first.

    >>> [one.says for one in voices([Evidence(True, "attested", 3), Evidence(False, "speaker")])]
    ['A speaker says no', 'The corpus has it']
    """
    standing = decide(evidence)
    return [Voice(*in_words(one), _decides(one, standing)) for one in ranked(evidence)]


def ranked(evidence: Sequence[Evidence]) -> Sequence[Evidence]:
    """Put the deciding answers first, and then the others by their strength."""
    if len(evidence) < 2:
        return evidence
    standing = decide(evidence)
    return sorted(evidence, key=lambda one: (not _decides(one, standing), one.answer is None, -BASES.index(one.basis)))


def _decides(one: Evidence, standing: Evidence) -> bool:
    same = (one.answer, one.basis) == (standing.answer, standing.basis)
    return same and (one.answer is not None or one.basis == "decided")


def in_words(cell: Evidence) -> tuple[str, str, str, str, str]:
    """Return what a source says, its reasons, its example, its name, and the look of its mark."""
    return _says(cell), _reasons(cell.count, cell.score, cell.comment), cell.example, _source(cell), look_of(cell)


def _source(cell: Evidence) -> str:
    source = cell.source * (cell.basis != "decided")
    return f"{cell.work} (in {source})" if cell.work and source else cell.work or source


def _says(cell: Evidence) -> str:
    who, yes, no = _VOICES[cell.basis]
    if cell.answer is not None:
        return f"{who} {yes if cell.answer else no}"
    if cell.basis == "chat" and cell.example:
        return f"{who} read the corpus’s sentence"
    if cell.guess is not None:
        return f"{who} is unsure; it leans to {'yes' if cell.guess else 'no'}, which does not count"
    return f"{who} set it aside" if cell.basis == "decided" else f"{who} cannot tell"


def _reasons(count: int | None, score: float | None, comment: str) -> str:
    found = _frequency(count, score) if count else "The phrase itself was not found." * (count == 0)
    return " ".join(filter(None, [found, *map(_sentence, comment.split("; "))]))


def _frequency(count: int, score: float | None) -> str:
    times = float(f"{2 ** min(score or 0, 19):.2g}")
    ratio = f", {times:,g} times as often as by chance" if times > 1 else ""
    return f"The phrase occurs {'once' if count == 1 else f'{count:,} times'}{ratio}."


@lru_cache(10_000)
def _sentence(reason: str) -> str:
    text = reason
    for short, words in _PATTERNS:
        if match := short.fullmatch(reason):
            text = words.format(*match.groups())
            break
    return text and f"{text[0].upper()}{text[1:]}{'.' * (text[-1] not in '.!?')}"
