"""Measuring and wrapping a diagram's text."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

_EM = 2048  # the main font's own unit, so that nothing is rounded


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    return size * _ems(text, bold)


@lru_cache(1 << 13)
def _ems(text: str, bold: bool) -> float:
    return sum([_advance(letter, bold) for letter in text])


@cache
def _advance(letter: str, bold: bool) -> float:
    """Most letters are in the main font. It is read without matplotlib, which is slow to load and which SVG spares."""
    if unicodedata.combining(letter):
        return 0
    if (width := _main_font(bold).getlength(letter)) != _main_font(bold).getlength("\uffff"):
        return width / _EM
    from framekit.render.fonts import letter_width

    return 1 if (other := letter_width(letter, bold)) is None else other


@cache
def _main_font(bold: bool) -> ImageFont.FreeTypeFont:
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    path = Path(spec.origin).with_name("mpl-data") / "fonts" / "ttf" / f"DejaVuSans{'-Bold' * bold}.ttf"
    return ImageFont.truetype(str(path), _EM, layout_engine=ImageFont.Layout.BASIC)


def wrap(text: str, width: float, size: float, *, bold: bool = False) -> list[str]:
    """Break text at spaces, or after a slash, hyphen, dot or underscore. A word is cut only if it alone is too long."""
    lines = [""]
    for piece in _pieces(text):
        for part in piece if text_width(piece.rstrip(), size, bold=bold) > width else [piece]:
            too_long = text_width((lines[-1] + part).rstrip(), size, bold=bold) > width
            if too_long and lines[-1] and not unicodedata.combining(part[0]):
                lines.append("")
            lines[-1] += part
    return [line.strip() for line in lines]


def longest_word(texts: Iterable[str], size: float, *, bold: bool = False) -> float:
    """Return the least width at which :func:`wrap` cuts no word."""
    return max((text_width(piece.rstrip(), size, bold=bold) for text in texts for piece in _pieces(text)), default=0)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def _pieces(text: str) -> Iterator[str]:
    start = 0
    for at, letter in enumerate(text):
        if letter == " " and len(text[start:at].lstrip("(")) == 1 and text[at - 1].isalpha():
            continue  # a one-letter preposition stays with its noun
        if (
            letter == " "
            or (letter in "/-._" and at > start + 2 and text[at + 1 : at + 2] != " ")
            or letter >= "\u2e80"
        ):
            yield text[start : at + 1]
            start = at + 1
    if text[start:]:
        yield text[start:]
