"""A table as it is to be printed, whatever program sets it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]+")


class Span(NamedTuple):
    """Text in one ``style``: ``italic``, ``bold``, ``raised`` or none."""

    text: str
    style: str = ""


Cell = Sequence[Span]


class Block(NamedTuple):
    """Columns that fit a page side by side, with their ``widths`` in points. A row of one cell is a heading.

    In a block of ``marks``, all but the first column are centred; their heads may be ``turned`` to read upward.
    """

    heads: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    widths: Sequence[float]
    marks: bool = False
    turned: bool = False


class Layout(NamedTuple):
    caption: str
    blocks: Sequence[Block]
    notes: Sequence[Cell] = ()


def printable(text: str) -> str:
    """Put spaces for line breaks and control characters, which neither LaTeX nor Word takes as text."""
    return _UNPRINTABLE.sub(" ", text)
