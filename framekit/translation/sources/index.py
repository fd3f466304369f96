"""A dictionary's pairs in SQLite, so that it is read once and then opens at once."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path

from framekit import files
from framekit.errors import FramekitError
from framekit.progress import log, track
from framekit.text import clean, fold
from framekit.translation.sources.base import Direction, Sense, Source
from framekit.translation.sources.entries import Entry, tidy

#: Raised whenever a reader or a layout changes, so that old cache files are left aside.
_VERSION = 2
#: Each of a word's senses weighs this much of the one before.
SENSE_DECAY = 0.5


def cache_path(paths: Sequence[Path], name: str) -> Path:
    """Return where to keep something that is made from these files, as they are now."""
    states = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    return (
        files.cache_folder("translation")
        / f"{hashlib.sha256(ascii((_VERSION, states)).encode()).hexdigest()[:24]}-{name}"
    )


class Index(Source):
    """The entries that ``read`` yields, kept at ``path``. It is made if it is missing or damaged."""

    edited = True

    def __init__(self, name: str, path: Path, read: Callable[[], Iterable[Entry]]) -> None:
        self.name, self._path = name, path
        try:
            directions = self._query("SELECT * FROM directions")
        except FramekitError:
            log.info(f"Indexing {name}, once.")
            _write(path, track(read(), "Senses"))
            directions = self._query("SELECT * FROM directions")
        self._directions = {(source, target): number for number, source, target in directions}

    def directions(self) -> Sequence[Direction]:
        return list(self._directions)

    def senses(self, word: str, pos: str, direction: Direction) -> list[Sense]:
        rows = self._query(
            "SELECT sense, weight, ?3 IN (likely_pos, '') OR likely_pos = '', headword, word FROM pairs "
            "WHERE head_key = ?1 AND direction = ?2 AND (?3 IN (pos, '') OR pos = '') ORDER BY rowid",
            (fold(word), self._directions[direction], pos),
        )
        # The word as it is spelt comes before one that differs in case or in ё.
        rows = [row for row in rows if row[3] == word] or rows
        return [
            Sense(tuple(row[4] for row in same), (weight or SENSE_DECAY**rank) * (1 if fits else 0.1))
            for rank, ((_, weight, fits), same) in enumerate(groupby(rows, lambda row: row[:3]))
        ]

    def headwords(self, translation: str, direction: Direction) -> list[str]:
        rows = self._query(
            "SELECT headword FROM pairs WHERE word_key = ? AND direction = ? ORDER BY rowid",
            (fold(translation), self._directions[direction]),
        )
        return list(dict.fromkeys(headword for (headword,) in rows))

    def _query(self, sql: str, values: tuple[object, ...] = ()) -> list[tuple]:
        try:
            with closing(sqlite3.connect(f"{self._path.resolve().as_uri()}?mode=ro&immutable=1", uri=True)) as database:
                return database.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise FramekitError(
                f"The index of {self.name} is damaged ({error}). Delete it.", path=self._path
            ) from error


def _write(path: Path, entries: Iterable[Entry]) -> None:
    directions: dict[Direction, int] = {}

    def rows() -> Iterator[tuple[object, ...]]:
        for sense, entry in enumerate(entries):
            headword = clean(entry.headword)
            key = fold(headword)
            for word in dict.fromkeys(filter(None, map(tidy, entry.words))):
                direction = directions.setdefault(entry.direction, len(directions))
                yield direction, key, headword, entry.pos, entry.likely_pos, sense, entry.weight, fold(word), word

    try:
        with files.replacing(path) as scratch, closing(sqlite3.connect(scratch)) as database:
            database.executescript(
                "PRAGMA journal_mode = OFF; CREATE TABLE directions (number, source, target);"
                "CREATE TABLE pairs (direction, head_key, headword, pos, likely_pos, sense, weight, word_key, word);"
            )
            database.executemany("INSERT INTO pairs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows())
            database.executemany("INSERT INTO directions VALUES (?, ?, ?)", ((n, *d) for d, n in directions.items()))
            database.executescript(
                "CREATE INDEX forward ON pairs (head_key, direction); CREATE INDEX back ON pairs (word_key, direction);"
            )
    except sqlite3.OperationalError as error:
        raise FramekitError(
            f"The index cannot be written ({error}). Free some space, or set FRAMEKIT_CACHE.", path=path.parent
        ) from error
