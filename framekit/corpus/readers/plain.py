"""Raw text."""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from framekit.corpus.readers.blocks import cut_text
from framekit.corpus.source import Source
from framekit.corpus.tags import DOCUMENT_MARK
from framekit.corpus.tokens import Block, Tokens


def read_plain(source: Source, tokenize: Callable[[str], Tokens]) -> Iterator[Block]:
    """Read a file as one document, or as the works that a table lists. It is cut between sentences where it has any."""
    starts = deque(() if source.work else source.works)
    for text, line in cut_text(source, (".\n", "\n\n", ". ", "\n", " ", "\t"), small=True):
        parts, works = [], []
        if starts:
            text, done = text.replace(DOCUMENT_MARK, " "), 0
            ends = np.flatnonzero(np.frombuffer(text.encode("utf-32-le"), np.uint32) == ord("\n"))
            while starts and starts[0][0] <= line + len(ends):
                first, work = starts.popleft()
                at = ends[first - line - 1] + 1 if first > line else 0
                parts += [text[done:at], f" {DOCUMENT_MARK} "]
                works.append(work)
                done = at
            text = "".join([*parts, text[done:]])
        yield Block(text, tokenize, works)
