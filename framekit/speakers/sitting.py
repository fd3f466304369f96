"""One speaker's answers, from a form or a workbook, and the cells that they make."""

from collections.abc import Iterator
from typing import NamedTuple

from framekit.core.context import Context
from framekit.core.evidence import Evidence
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.text import fold

FORMAT, FORMAT_VERSION = "framekit answers", 1
DOUBT = Evidence(None, comment="not sure")


class Reply(NamedTuple):
    """What was said of one context. ``marks`` holds each word's answer."""

    context: Context
    marks: dict[str, Evidence]
    noun: str
    sentence: str
    comment: str


class Sitting(NamedTuple):
    """A form gives each sitting an ``id``, and notes when it was ``saved``."""

    speaker: str
    language: str
    words: list[str]
    replies: list[Reply]
    id: str = ""
    saved: str = ""

    def to_table(self, source: str) -> Table:
        cells = (cell for reply in self.replies for cell in self._cells(reply, source))
        return Table.from_cells({reply.context.id: reply.context for reply in self.replies}.values(), cells)

    def _cells(self, reply: Reply, source: str) -> Iterator[tuple[Lexeme, str, Evidence]]:
        # A remark on a question that was left open is kept too.
        marks = reply.marks or dict.fromkeys(self.words if reply.sentence or reply.comment else (), Evidence(None))
        accepted = [word for word, mark in marks.items() if mark.answer]
        # The sentence illustrates the words whose stem it has, or else the accepted ones.
        quoted = [word for word in marks if fold(word)[: max(4, len(word) - 2)] in fold(reply.sentence)]
        for word, mark in marks.items():
            cell = Evidence(
                mark.answer,
                "speaker",
                translation=reply.noun,
                example=reply.sentence if word in (quoted or accepted or marks) else "",
                comment="; ".join(filter(None, [mark.comment, reply.comment])),
                source=source,
            )
            yield Lexeme(self.language, word), reply.context.id, cell


def check_version(version: int, path: object) -> None:
    if version > FORMAT_VERSION:
        raise FramekitError("These answers come from a newer framekit. Upgrade framekit.", path=path)
