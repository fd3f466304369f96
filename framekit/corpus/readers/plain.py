"""Raw text."""

from collections.abc import Callable, Iterator

from framekit.corpus.readers.blocks import cut_text
from framekit.corpus.sources import Source
from framekit.corpus.tokens import Block, Tokens


def read_plain(source: Source, tokenize: Callable[[str], Tokens]) -> Iterator[Block]:
    """Read a file as one document, cutting it between sentences where it has any."""
    for text, _ in cut_text(source, (".\n", "\n\n", ". ", "\n", " ", "\t"), small=True):
        yield Block(text, tokenize)
