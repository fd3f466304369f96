"""The parts of a table: lexemes, contexts, and the evidence that joins them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from framekit.errors import check_choice
from framekit.text import fold

#: Where an answer comes from, weakest first.
BASES = ("predicted", "inferred", "attested", "stated", "speaker")
DIRECT, FIGURATIVE = "direct", "figurative"


class Lexeme(NamedTuple):
    """A word of one language. Two languages may share a form."""

    language: str
    form: str

    def __str__(self) -> str:
        return f"{self.form} ({self.language})" if self.language else self.form


@dataclass(frozen=True, slots=True)
class Context:
    """A question put to every lexeme. ``phrase`` is its source ``predicate_noun``; an empty string is "not given"."""

    name: str
    frame: str = ""
    meaning: str = ""
    phrase: str = ""
    field: str = ""

    def __post_init__(self) -> None:
        if self.meaning:
            check_choice("meaning", self.meaning, (DIRECT, FIGURATIVE))


@dataclass(frozen=True, slots=True)
class Cell:
    """One source's answer, yes (``True``), no (``False``) or unknown (``None``), with its evidence.

    ``translation`` is the context in the lexeme's language (*couteau*), ``phrase`` the combination that was
    looked for (*tranchant_couteau*), and ``source`` the corpus, file or speaker.
    """

    answer: bool | None
    basis: str = "stated"
    count: int | None = None
    score: float | None = None
    translation: str = ""
    phrase: str = ""
    example: str = ""
    comment: str = ""
    source: str = ""

    def __post_init__(self) -> None:
        check_choice("basis", self.basis, BASES)
        if self.answer is not None:
            object.__setattr__(self, "answer", bool(self.answer))  # NumPy's booleans would fail `is True`


YES, NO, UNKNOWN = Cell(True), Cell(False), Cell(None)


def decide(evidence: Sequence[Cell], *, predictions: bool = False) -> Cell:
    """Return the cell that stands: the strongest basis wins.

    Speakers who differ are counted, and a use found in one corpus outweighs its absence from another. A tie of
    speakers, or statements that contradict each other, leave the answer unknown.
    """
    if not predictions:
        evidence = [cell for cell in evidence if cell.basis != "predicted"]
    if len(evidence) == 1:
        return evidence[0]
    answered = [cell for cell in evidence if cell.answer is not None]
    if not answered:
        return evidence[0] if evidence else UNKNOWN
    basis = max((cell.basis for cell in answered), key=BASES.index)
    yes, no = ([cell for cell in answered if cell.basis == basis and cell.answer is side] for side in (True, False))
    if not (yes and no) or basis == "attested":
        return (yes or no)[0]
    if basis == "speaker" and len(yes) != len(no):
        return max(yes, no, key=len)[0]
    return replace(yes[0], answer=None, comment=f"disputed: {len(yes)} yes, {len(no)} no")


def name_key(name: str) -> str:
    """Return the key under which names of contexts, frames and languages are compared."""
    return fold(name.replace("_", " "))
