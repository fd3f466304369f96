"""TEI: a text, or a ``teiCorpus`` of them, with or without annotated words."""

import re
from collections.abc import Callable, Iterator

from framekit.corpus.readers.markup import DOCUMENT_BREAK, JOIN_MARK, SENTENCE_BREAK, Attributes, Markup, read_markup
from framekit.corpus.readers.tagsets import universal
from framekit.corpus.source import Source
from framekit.corpus.tokens import Block, Tokens

_APPARATUS = "teiHeader standOff facsimile sourceDoc note noteGrp fw figDesc desc del rdg speaker interpGrp fs"
_PARAGRAPHS = "p s ab u head div lg sp stage item cell label opener closer dateline salute signed trailer titlePart"
_ORIGINALS = ("sic", "orig", "abbr")
_EDITION = re.compile(r"\s*[:(]\s*(?:[\w-]+ ){0,2}ELTeC\b.*")


class Tei(Markup):
    title = "TEI"
    roots = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2")
    skipped = frozenset(_APPARATUS.split())
    breaks = (
        dict.fromkeys(["l", "pc", "gap", "space", "byline", "docAuthor", "docDate", "bibl"], " ")
        | dict.fromkeys(_PARAGRAPHS.split(), SENTENCE_BREAK)
        | {"text": DOCUMENT_BREAK}
    )

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.words: list[Attributes] = []

    def skips(self, name: str, attributes: Attributes) -> bool:
        return (
            name in self.skipped
            or (name in _ORIGINALS and self.path[-1] == "choice")
            or (name in ("div", "ref") and attributes.get("type") in ("notes", "note", "noteAnchor"))
        )

    def fact(self, name: str, attributes: Attributes) -> str:
        if name == "teiHeader":
            self.facts.clear()
        stated = name in ("author", "title") and self.path[-2:] == ["fileDesc", "titleStmt"]
        return name if stated and attributes.get("type") != "sub" else ""

    def cited(self) -> str:
        return _EDITION.sub("", super().cited())

    def enter(self, name: str, attributes: Attributes) -> None:
        if name in ("lb", "pb", "cb"):
            self.write(JOIN_MARK if attributes.get("break") == "no" or self.words else " ")
        elif name == "w":
            if not self._inside_lemma():
                self.spelling = []
            self.words.append(dict(attributes))

    def leave(self, name: str) -> None:
        if name == "w":
            word = self.words.pop()
            if not self._inside_lemma():
                form = "".join(self.spelling or ()).strip() or word.get("norm", "")
                self.write_word(form, word.get("lemma") or word.get("hw", ""), _tag(word))
                self.spelling = None

    def _inside_lemma(self) -> bool:
        """The parts of a word count only where the whole has no lemma, as in a contraction."""
        return any("lemma" in word for word in self.words)


def read_tei(source: Source, tokenize: Callable[[str], Tokens]) -> Iterator[Block]:
    """Read each ``<text>`` as a document, without the header, notes and what an editor has corrected."""
    return read_markup(Tei(source), tokenize)


def _tag(word: Attributes) -> str:
    msd = word.get("msd", "")
    if msd.startswith("UPosTag="):
        return msd.removeprefix("UPosTag=")
    pos = (
        word.get("c5")
        or word.get("pos")
        or word.get("type")
        or msd
        or word.get("ana", "").removeprefix("mte:").lstrip("#")
    )
    return f"{pos}|{msd}" if "=" in msd and word.get("pos") and universal(pos) else pos
