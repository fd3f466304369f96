"""A reader for each corpus format. A reader cuts a source into blocks; ``tokenize`` serves its raw text."""

from collections.abc import Callable, Iterator

from framekit.corpus.readers.plain import read_plain
from framekit.corpus.sources import Source
from framekit.corpus.tokens import Block, Tokens

Reader = Callable[[Source, Callable[[str], Tokens]], Iterator[Block]]

READERS: dict[str, Reader] = {"text": read_plain}


def detect_format(source: Source) -> str:
    """Return the name in ``READERS`` of a source's format."""
    return "text"
