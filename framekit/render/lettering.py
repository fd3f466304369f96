"""Measuring and wrapping a diagram's text."""

import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from struct import calcsize, iter_unpack, unpack_from
from typing import Any

_EM = 2048  # the main font's own unit


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    return size * _ems(text, bold)


@lru_cache(1 << 13)
def _ems(text: str, bold: bool) -> float:
    return sum([_advance(letter, bold) for letter in text])


@cache
def _advance(letter: str, bold: bool) -> float:
    if unicodedata.combining(letter):
        return 0
    runs, advances = _main_font(bold)
    first, last, glyph = runs[max(bisect(runs, (ord(letter) + 1,)) - 1, 0)]
    if first <= ord(letter) <= last:
        return advances[min(glyph + ord(letter) - first, len(advances) - 1)] / _EM
    from framekit.render.fonts import letter_width

    return 1 if (other := letter_width(letter, bold)) is None else other


@cache
def _main_font(bold: bool) -> tuple[list[tuple[int, int, int]], Sequence[int]]:
    """Return the main font's runs of letters, as first, last and first glyph, and its glyphs' advances.

    Its TrueType tables are read here, as every library for them is slow to load and SVG needs none.
    """
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    font = (Path(spec.origin).with_name("mpl-data") / "fonts" / "ttf" / f"DejaVuSans{'-Bold' * bold}.ttf").read_bytes()

    def records(form: str, start: int, count: int) -> list[Any]:
        return list(iter_unpack(form, font[start : start + count * calcsize(form)]))

    tables = dict(records(">4s4xI4x", 12, *unpack_from(">H", font, 4)))
    encodings = dict(records(">4sI", tables[b"cmap"] + 4, *unpack_from(">H", font, tables[b"cmap"] + 2)))
    unicode = tables[b"cmap"] + encodings[b"\0\3\0\x0a"]  # all planes, in format 12
    (glyphs,) = unpack_from(">H", font, tables[b"hhea"] + 34)
    runs = records(">3I", unicode + 16, *unpack_from(">I", font, unicode + 12))
    return runs, unpack_from(f">{2 * glyphs}H", font, tables[b"hmtx"])[::2]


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
