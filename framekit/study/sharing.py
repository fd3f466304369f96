"""What a report may say: no speaker's name, unless the study allows it, and no path of this machine."""

import json
import re
import shutil
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import filterfalse
from operator import itemgetter
from pathlib import Path

from framekit.core.table import Table
from framekit.files import write_text
from framekit.speakers import SpeakerCodes
from framekit.study.editions import copy_edition
from framekit.study.folder import digest
from framekit.table.stamps import STAMP, Row

# The folders of a path that starts at a root, a drive, the home folder or above the study.
_FOLDERS = re.compile(
    r"""(?<![\w/\\:.)<])(?:[A-Za-z]:|~\w*|\.\.)?[\\/]+(?:[^\s\\/"':;,][^\\/"'\n:;,]*[\\/]+)+(?=[^\s\\/"'])"""
)
#: Columns of words and sentences, in which a name is no speaker's.
_DATA = re.compile(
    rf"(source_)?(language|lexeme|context|predicate|noun|phrase|text|arguments)|id|frame.*|translation|work|{STAMP}"
)


class Sharing:
    """``answers`` are the speakers' files and folders, whose names may be theirs even if nothing was read from them."""

    def __init__(self, tables: Sequence[Table], answers: Iterable[Path], private: Path, *, names: bool) -> None:
        self.home, kept = private / "shared", private / "speakers.json"
        known = json.loads(kept.read_bytes()) if kept.is_file() and not names else {}
        self.codes = SpeakerCodes(Table((), {}), known)
        for table in [] if names else tables:
            self.codes = SpeakerCodes(table, self.codes.codes)
        if self.codes.codes != known:
            write_text(kept, json.dumps(self.codes.codes))
        files = {one.name for path in answers for one in path.rglob("[!.]*")} if not names else set()
        unread = sorted((name for name in files if self.codes.in_text(name) == name), key=len, reverse=True)
        self._unread = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, unread))})(?!\w)") if unread else None
        self.text = cache(self._text)

    def _text(self, text: str) -> str:
        text = self.codes.in_text(_FOLDERS.sub("", text) if "/" in text or "\\" in text else text)
        return self._unread.sub("(a speaker’s file)", text) if self._unread else text

    def table(self, table: Table) -> Table:
        return self.codes.in_table(table, self.text)

    def sheet(self, copy: Path, rows: Sequence[Row]) -> Path:
        """Return framekit's ``copy`` of a sheet with these rows, or else one in which the names are replaced."""
        changed: dict[int, Row] = {}
        # An example is a corpus's sentence, about somebody else, unless a speaker gave it.
        spoken = [row for row in rows if row.get("basis") == "speaker"]
        for name in filterfalse(_DATA.fullmatch, rows[0] if rows else ()):
            own = spoken if name == "example" else rows
            if shared := {text: new for text in set(map(itemgetter(name), own)) if (new := self.text(text)) != text}:
                for at, row in enumerate(rows):
                    if row[name] in shared and (own is rows or row["basis"] == "speaker"):
                        changed[at] = {**changed.get(at, row), name: shared[row[name]]}
        if not changed:
            return copy
        path = self.home / copy.parent.name / f"{digest(repr([copy.name, self.codes.codes]))}{copy.suffix}"
        if not path.is_file():
            shutil.rmtree(path.parent, ignore_errors=True)
            copy_edition(copy.with_suffix(".tsv"), rows, path, changed)
        return path
