"""Cutting a stream of text into blocks of bounded size."""

from collections.abc import Iterator, Sequence

from framekit.corpus.sources import Source, check_unpacked_size
from framekit.errors import FramekitError

#: Large enough that most words of a block are repeats, small enough to keep a worker's memory low.
BLOCK_CHARACTERS = 8_000_000
#: The longest word, or line or sentence of an annotated file. Lines of raw text may have any length.
MAX_UNBROKEN_CHARACTERS = 1_000_000
_HEAD_CHARACTERS = 100_000


def head_lines(source: Source) -> list[str]:
    """Return the lines at the start of a source, from which its format is told."""
    with source.text() as stream:
        text = stream.read(_HEAD_CHARACTERS)
    lines = text.replace("\ufeff", "").split("\n")
    return lines[:-1] if len(text) == _HEAD_CHARACTERS and len(lines[-1]) < len(text) / 2 else lines


def cut_text(source: Source, separators: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Yield blocks with the number of their first line. A block ends with the earliest of ``separators`` that fits."""
    line, rest, size = 1, "", 0
    with source.text() as stream:
        while len(text := rest + stream.read(BLOCK_CHARACTERS)) == len(rest) + BLOCK_CHARACTERS:
            check_unpacked_size(source.path, size := size + BLOCK_CHARACTERS)
            near_end = max(0, len(text) - MAX_UNBROKEN_CHARACTERS)
            ends = (found + len(mark) for mark in separators if (found := text.rfind(mark, near_end)) >= 0)
            if (end := next(ends, None)) is None:
                raise FramekitError(
                    f"Over {MAX_UNBROKEN_CHARACTERS:,} characters follow with no break. Is this the right format?",
                    path=source,
                    line=line + text.count("\n", 0, near_end),
                )
            yield text[:end], line
            line, rest = line + text.count("\n", 0, end), text[end:]
        yield text, line
