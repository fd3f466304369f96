"""Raw text."""

from collections import deque
from collections.abc import Callable, Iterator

from framekit.corpus.readers.blocks import cut_text
from framekit.corpus.source import Source
from framekit.corpus.tags import DOCUMENT_MARK
from framekit.corpus.tokens import Block, Tokens


def read_plain(source: Source, tokenize: Callable[[str], Tokens]) -> Iterator[Block]:
    """Read a file as one document, or as the works that a table lists. It is cut between sentences where it has any."""
    starts = deque(() if source.work else source.works)
    for text, line in cut_text(source, (".\n", "\n\n", ". ", "\n", " ", "\t"), small=True):
        last = line + text.count("\n") if starts else 0
        if not starts or starts[0][0] > last:
            yield Block(text, tokenize)
            continue
        lines, works = text.replace(DOCUMENT_MARK, " ").split("\n"), []
        while starts and starts[0][0] <= last:
            first, work = starts.popleft()
            at = max(first - line, 0)
            lines[at] = f" {DOCUMENT_MARK} {lines[at]}"
            works.append(work)
        yield Block("\n".join(lines), tokenize, works)
