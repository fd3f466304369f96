"""Codes in place of speakers' names, for whatever is shared."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from itertools import count

from framekit.core.evidence import Evidence
from framekit.core.table import Table
from framekit.table.sheets import FORMATS

_PART = re.compile(r"[^\s/\\_.,;()\d-]{2,}")
_NO_NAMES = {"answers", "notes", "form", "workbook", "sheet", "speaker", "json", *(one[1:] for one in FORMATS)}


class SpeakerCodes:
    """Gives the speakers of a table the codes S1, S2… in the order in which they first answer.

    ``codes`` maps each name to its code. Give those of an earlier run as ``known``, and they stay when others join.
    """

    def __init__(self, table: Table, known: Mapping[str, str] | None = None) -> None:
        self.codes = dict(known or {})
        names = speakers_of(table)
        # Who was given a code in the field keeps it.
        self.codes |= {name: name for name in names if re.fullmatch(r"S\d+", name) and name not in self.codes.values()}
        taken = set(self.codes.values())
        free = (code for code in map("S{}".format, count(1)) if code not in taken)
        self.codes |= {name: next(free) for name in names if name not in self.codes}
        plain = _NO_NAMES | {word.lower() for lexeme in table.lexemes for word in lexeme}
        parts = defaultdict(list)
        for name, code in self.codes.items():
            for part in (part for part in _PART.findall(name) if part.lower() not in plain):
                # In a note a name has a capital, if its script has any: Pierre is a speaker, and pierre a stone.
                for spelt in {part.title(), part.upper(), part[0].upper() + part[1:]}:
                    parts[spelt].append(code)
        self._names = {part: "/".join(dict.fromkeys(codes)) for part, codes in parts.items()}
        self._names |= {name: code for name, code in self.codes.items() if name[1:]}
        longest_first = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![^\W_])(?:{longest_first or '(?!)'})(?![^\W_])")

    def in_text(self, text: str) -> str:
        """Replace the names in a note or a message, and their parts: a first name, a folder's name."""
        return self._pattern.sub(lambda found: self._names[found[0]], text) if self._names else text

    def in_table(self, table: Table, then: Callable[[str], str] = str) -> Table:
        """Replace the names in the sources, comments and examples of a table.

        ``then`` may change the sources and comments further.
        """
        source_of = cache(lambda source: then(self.codes.get(source) or self.in_text(source)))
        comment_of = cache(lambda comment: then(self.in_text(comment)))

        def coded(cell: Evidence) -> Evidence:
            # A corpus's sentence is about somebody else.
            example = self.in_text(cell.example) if cell.source in self.codes else cell.example
            source, comment = source_of(cell.source), comment_of(cell.comment)
            if (source, comment, example, "") == (cell.source, cell.comment, cell.example, cell.sitting):
                return cell
            return replace(cell, source=source, comment=comment, example=example, sitting="")

        rows, is_changed = {one: dict(row) for one, row in table.rows.items()}, False
        for lexeme, name, cell in table.cells():
            if (new := coded(cell)) is not cell:
                rows[lexeme][name] = tuple(new if one is cell else one for one in rows[lexeme][name])
                is_changed = True
        return replace(table, rows=rows) if is_changed else table


def code_speakers(table: Table) -> Table:
    """Return a table with S1, S2… for its speakers' names; see :class:`SpeakerCodes`."""
    return SpeakerCodes(table).in_table(table)


def speakers_of(table: Table) -> list[str]:
    """Return the names that speakers' answers are signed with."""
    signed = (cell.source for _, _, cell in table.cells() if cell.basis == "speaker" or cell.sitting)
    return list(dict.fromkeys(filter(None, signed)))
