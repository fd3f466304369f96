"""Cutting a stream of text into blocks of bounded size."""

import codecs
from collections.abc import Callable, Iterator, Sequence
from typing import AnyStr, TextIO, cast

import numpy as np

from framekit.corpus.source import Source, check_unpacked_size
from framekit.errors import FramekitError

#: Large enough that most words of a block are repeats, small enough to keep a worker's memory low.
BLOCK_CHARACTERS = 8_000_000
#: The longest word, or line or sentence of an annotated file. Lines of raw text may have any length.
MAX_UNBROKEN_CHARACTERS = 1_000_000
# A separator that the file never uses should not be sought through all of it.
_USUAL_REACH = 50_000
_HEAD_CHARACTERS = 100_000
# Small enough to stay in the processor's cache while it is cut.
_SMALL_BLOCK = 1_000_000


def head_lines(source: Source) -> list[str]:
    """Return the lines at the start of a source, from which its format is told."""
    with source.text() as stream:
        text = stream.read(_HEAD_CHARACTERS)
    lines = text.replace("\ufeff", "").split("\n")
    return lines[:-1] if len(text) == _HEAD_CHARACTERS and len(lines[-1]) < len(text) / 2 else lines


def cut_text(source: Source, separators: Sequence[str], *, small: bool = False) -> Iterator[tuple[str, int]]:
    """Yield blocks with the number of their first line. A block ends with the earliest of ``separators`` that fits.

    ``small`` blocks take less memory to cut. They suit raw text, whose blocks are put together before it is parsed.
    """
    with source.text() as stream:
        size = min(BLOCK_CHARACTERS, _SMALL_BLOCK) if small else BLOCK_CHARACTERS
        yield from _cut(stream.read, separators, lambda text: text.count("\n"), source, size)


def cut_utf8(source: Source, separators: Sequence[bytes]) -> Iterator[tuple[bytes, int]]:
    """As :func:`cut_text`, but in UTF-8 that is not yet checked, and with the file's own line ends."""
    with source.text() as stream:
        text = cast(TextIO, stream)
        is_utf8 = codecs.lookup(text.encoding).name.startswith("utf-8")
        read = text.buffer.read if is_utf8 else lambda size: text.read(size).encode()
        yield from _cut(read, separators, _count_lines, source, min(BLOCK_CHARACTERS, _SMALL_BLOCK))


def _count_lines(data: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


def _cut(
    read: Callable[[int], AnyStr],
    separators: Sequence[AnyStr],
    count: Callable[[AnyStr], int],
    source: Source,
    size: int,
) -> Iterator[tuple[AnyStr, int]]:
    line, total, rest = 1, 0, read(0)
    while len(text := rest + read(size)) >= len(rest) + size:
        check_unpacked_size(source.path, total := total + size)
        starts = [max(0, len(text) - reach) for reach in (_USUAL_REACH, MAX_UNBROKEN_CHARACTERS)]
        ends = (found + len(mark) for at in starts for mark in separators if (found := text.rfind(mark, at)) >= 0)
        if (end := next(ends, None)) is None:
            raise FramekitError(
                f"Over {MAX_UNBROKEN_CHARACTERS:,} characters follow with no break. Is this the right format?",
                path=source,
                line=line + count(text[: starts[-1]]),
            )
        text, rest = text[:end], text[end:]
        yield text, line
        line += count(text)
    yield text, line
