"""FictionBook 2."""

from collections.abc import Callable, Iterator

from framekit.corpus.readers.markup import SENTENCE_BREAK, Attributes, Markup, read_markup
from framekit.corpus.sources import Source
from framekit.corpus.tokens import Block, Tokens

_PARAGRAPHS = "body section title subtitle p stanza text-author date td th empty-line"


class FictionBook(Markup):
    title = "FB2"
    roots = ("FictionBook",)
    skipped = frozenset(["description", "binary", "stylesheet"])
    breaks = dict.fromkeys(_PARAGRAPHS.split(), SENTENCE_BREAK) | {"v": " "}

    def skips(self, name: str, attributes: Attributes) -> bool:
        return (
            name in self.skipped
            or (name == "body" and attributes.get("name", "").lower() in ("notes", "comments", "footnotes"))
            or (name == "a" and attributes.get("type") == "note")
        )


def read_fb2(source: Source, tokenize: Callable[[str], Tokens]) -> Iterator[Block]:
    """Read a book as one document, without its description, notes and pictures."""
    return read_markup(FictionBook(source), tokenize)
