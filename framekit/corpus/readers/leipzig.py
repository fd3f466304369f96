"""Sentences of the Leipzig Corpora Collection: a number, a tab and a sentence on each line."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from framekit.corpus.readers.blocks import cut_text
from framekit.corpus.source import Source
from framekit.corpus.tags import DOCUMENT_MARK
from framekit.corpus.tokens import Block, Tokens
from framekit.errors import FramekitError

_NUMBER = re.compile(r"\n *\d+ *\t")
_UNNUMBERED = re.compile(r"\n(?! *\d+ *\t|[^\S\n]*(?:\n|\Z))")


def read_leipzig(source: Source, tokenize: Callable[[str], Tokens]) -> Iterator[Block]:
    """Read each sentence as a document, since its neighbours come from other texts."""
    for text, line in cut_text(source, ("\n",)):
        yield Block(text, partial(_parse, tokenize=tokenize, source=source, first_line=line))


def _parse(text: str, tokenize: Callable[[str], Tokens], source: Source, first_line: int) -> Tokens:
    text = "\n" + text.replace("\ufeff", "")
    if fault := _UNNUMBERED.search(text):
        raise FramekitError(
            "Leipzig sentences have a number and a tab before each. Mend the line, or use --format text.",
            path=source,
            line=first_line + text.count("\n", 0, fault.start()),
        )
    return tokenize(_NUMBER.sub(f" {DOCUMENT_MARK} ", text))
