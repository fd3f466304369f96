"""FictionBook 2."""

from collections.abc import Callable, Iterator

from framekit.corpus.readers.markup import DOCUMENT_BREAK, SENTENCE_BREAK, Attributes, Markup, read_markup
from framekit.corpus.source import Source
from framekit.corpus.tokens import Block, Tokens
from framekit.corpus.works import citation

_PARAGRAPHS = "section title subtitle p stanza text-author date td th empty-line"


class FictionBook(Markup):
    title = "FB2"
    roots = ("FictionBook",)
    skipped = frozenset(["description", "binary", "stylesheet"])
    breaks = dict.fromkeys(_PARAGRAPHS.split(), SENTENCE_BREAK) | {"v": " ", "body": DOCUMENT_BREAK}

    def skips(self, name: str, attributes: Attributes) -> bool:
        return (
            name in self.skipped
            or (name == "body" and attributes.get("name", "").lower() in ("notes", "comments", "footnotes"))
            or (name == "a" and attributes.get("type") == "note")
        )

    def fact(self, name: str, attributes: Attributes) -> str:
        if self.path[-2:] == ["title-info", "author"] and name in ("first-name", "last-name"):
            return name
        return {"book-title": "title", "date": "date"}.get(name, "") if self.path[-1:] == ["title-info"] else ""

    def cited(self) -> str:
        names = (text.strip() + (" & " if key == "last-name" else " ") for key, text in self.facts if "name" in key)
        return citation([("author", "".join(names).strip(" &")), *self.facts])


def read_fb2(source: Source, tokenize: Callable[[str], Tokens]) -> Iterator[Block]:
    """Read a book as one document, without its description, notes and pictures."""
    return read_markup(FictionBook(source), tokenize)
