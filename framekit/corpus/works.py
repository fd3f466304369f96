"""Who wrote each text of a corpus, and what it is called, so that an example can be cited."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath

from framekit.errors import FramekitError
from framekit.files import SHEET_FORMATS
from framekit.progress import log
from framekit.text import clean

#: The line at which a work starts, and its citation. Line 0 stands for a whole file.
Starts = tuple[tuple[int, str], ...]

_TABLES = ("works", "metadata")
_LONGEST = 200
_KEYS = {
    "author": "author authors author_name creator автор",
    "title": "title header название заглавие",
    "year": "year date created год",
    "file": "file filename file_name shard path файл",
}
_MEANING = {key: meaning for meaning, keys in _KEYS.items() for key in keys.split()}
_PREFIX = re.compile(r"^(?:newdoc|doc|text|meta|dc)[\s_.:]+")
_LIFE = re.compile(r"\s*[(\[][^()\[\]]*\d{4}[^()\[\]]*[)\]]")


@lru_cache(1000)
def meaning_of(key: str) -> str:
    """Return ``author``, ``title``, ``year`` or ``file`` for the name of a column or an attribute, or else nothing."""
    return _MEANING.get(re.sub("[ -]", "_", _PREFIX.sub("", key.strip().lower())), "")


def citation(facts: Iterable[tuple[str, str]]) -> str:
    """Cite a work from its metadata. Of two values for one thing, the first counts.

    >>> citation([("Title", "Modeste Mignon"), ("author", "Balzac, Honoré de (1799-1850)"), ("date", "1844-07-21")])
    'Honoré de Balzac, Modeste Mignon, 1844'
    """
    meant = [(meaning, value) for key, value in facts if (meaning := meaning_of(key))]
    known = {meaning: text for meaning, value in reversed(meant) if (text := clean(value)[:_LONGEST])}
    author = _LIFE.sub("", known.get("author", ""))
    # Only a surname of one word is surely no first author of two.
    if turned := re.fullmatch(r"([^\s,;]+), ([^,;]+)", author):
        author = f"{turned[2]} {turned[1]}"
    named = list(filter(None, [author, known.get("title")]))
    return ", ".join(named + re.findall(r"\d{4}", known.get("year", ""))[: bool(named)])


def is_works_table(name: str) -> bool:
    path = PurePosixPath(name.lower())
    return path.suffix in SHEET_FORMATS and re.split("[_-]", path.stem)[-1] in _TABLES


class WorksTables:
    """The tables that lie beside the files of a corpus, each read once."""

    def __init__(self) -> None:
        self._rows = cache(_rows_in)

    def of(self, file: Path, member: str | None, top: Path) -> Starts:
        """Return the works of a file, from a table in its folder or in one above it, as far up as ``top``."""
        for folder in file.parents:
            if not folder.is_relative_to(top):
                break
            if rows := self._rows(folder):
                name = member or file.relative_to(folder).as_posix()
                if found := rows.get(_key(name)) or rows.get(_key(PurePosixPath(name).name)):
                    return tuple(sorted(found.items()))
        return ()


def _key(name: str) -> str:
    """A file may be listed with its extensions or without."""
    return re.sub(r"(\.[a-z][a-z0-9]{1,5})+$", "", clean(name).lower().replace("\\", "/").removeprefix("./"))


def _rows_in(folder: Path) -> dict[str, dict[int, str]]:
    works: dict[str, dict[int, str]] = defaultdict(dict)
    for path in sorted(one for one in folder.glob("[!.~]*.*") if is_works_table(one.name)):
        try:
            _read(path, works)
        except FramekitError as error:
            log.warning("%s Examples will not have its authors and titles.", error)
    return works


def _read(path: Path, works: dict[str, dict[int, str]]) -> None:
    from framekit.table.sheets import read_records

    heads = [[file, other] for file in _KEYS["file"].split() for other in (_KEYS["title"] + " author").split()]
    for record in read_records(path, ["file", "title"], *heads):
        own = works[_key(next(cell for name, cell in record.items() if meaning_of(name) == "file"))]
        first = record.integer("first_line") or 0
        own[first] = citation(record.items())
        if first and (lines := record.integer("lines")):
            # The line that follows a work is mostly the blank one before the next.
            own.setdefault(first + lines + 1, "")
