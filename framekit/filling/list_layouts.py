"""Streaming the pairs of a count list: 2-grams of the Russian National Corpus or Google Books, or a table."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from framekit.corpus.sources import Source
from framekit.errors import FramekitError
from framekit.table._delimited import with_separator
from framekit.table.sheets import TITLE_ROWS, Record, read_sheets
from framekit.text import tidy

Rows = Iterable[tuple[int, list[str]]]
#: Tells whether a word, as the list spells it, is one of those asked about.
Wanted = Callable[[str], object]

REMEMBERED_FORMS = 1_000_000
_SAMPLE_LINES = 200
_GOOGLE = re.compile(r"[^\t]+\t(?:(?P<packed>\d{4},\d+,\d+)|(?:1[4-9]|20)\d\d(?:\t\d+){2,3}$)")
_MARKS = re.compile(r"\W+")
_NUMBER = re.compile(r"[-−]?\d[\d\s.,]*([eE][-+]?\d+)?")
_COUNT = re.compile(r"(abs(olute|\.)? |raw |co-?occurrence |match_)?(freq(uency)?|counts?|hits|n)|частота|количество")
_RELATION = re.compile(r"gram(mar|matical)? ?rel(ation)?|relation")
_WORDS = ("word", "keyword", "collocate", "predicate", "adjective", "verb", "noun", "word1", "word2")
_NOT_WORDS = re.compile(r"(sub)?corpus|.*(pos|tags?|examples?|match|comments?|language)\W*\d?")
#: A part of speech after a word: Google's sharp_ADJ, or Sketch Engine's sharp-j.
_TAG = re.compile(r"(_[A-Z]+|-[jnva])$")


class Pair(NamedTuple):
    first: str
    second: str
    times: int
    #: The words stood in this order in the text, as in a 2-gram.
    adjacent: bool = True
    relation: str = ""
    #: Google counts a pair again with its parts of speech, for which this is true.
    tagged: bool = False


def read_pairs(source: Source, wanted: Wanted) -> Iterator[Pair]:
    """Yield the pairs that have a wanted word."""
    if source.suffix in (".xlsx", ".xlsm", ".xls", ".ods"):
        sheets = read_sheets(source.path)
        yield from _table([row for sheet in sheets for row in sheet.rows], wanted, source)
        return
    with source.text() as stream:
        sample = list(islice(stream, _SAMPLE_LINES))
        filled = [line.strip("\ufeff\n ") for line in sample if line.strip()]
        lines = chain(sample, stream)
        if filled and all(map(_GOOGLE.match, filled[:-1] or filled)):
            yield from _google(lines, wanted, source, words=len(filled[0].partition("\t")[0].split()))
        else:
            _, separator = with_separator("".join(sample), source.member or source.path)
            yield from _table(_rows(lines, separator, source), wanted, source)


def _google(lines: Iterable[str], wanted: Wanted, source: Source, *, words: int) -> Iterator[Pair]:
    """A 2-gram, and then a year and its counts; or, since 2020, ``year,matches,volumes`` for every year."""
    if words > 2:
        raise FramekitError(f"These are Google Books {words}-grams. Give the 2-grams.", path=source)
    last, pair = "", None
    for number, line in enumerate(lines, 1):
        gram, _, rest = line.partition("\t")
        if gram != last:
            last, parts = gram, gram.split(" ")
            bare = [_TAG.sub("", part) for part in parts] if "_" in gram else parts
            tags = len(set(parts) - set(bare))
            usable = len(bare) == 2 and tags != 1 and (wanted(bare[0]) or wanted(bare[1]))
            pair = Pair(bare[0], bare[1], 0, tagged=bool(tags)) if usable else None
        if pair:
            try:
                years = [year.split(",") for year in rest.split()] if "," in rest else [rest.split()]
                yield pair._replace(times=sum(int(year[1]) for year in years))
            except (ValueError, IndexError):
                raise FramekitError("This 2-gram has no counts. Is the file cut?", path=source, line=number) from None


def _rows(lines: Iterable[str], separator: str, source: Source) -> Rows:
    for number, line in enumerate(lines, 1):
        if separator not in line:
            yield number, line.split()
        elif '"' not in line:
            yield number, line.rstrip("\n").split(separator)
        else:
            # A line at a time, as a quotation mark that is itself a word would swallow the lines after it.
            try:
                yield number, next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True))
            except csv.Error as error:
                raise FramekitError(f"This row cannot be read ({error}).", path=source, line=number) from error


class _Columns(NamedTuple):
    words: list[int]
    times: int
    relation: int | None = None
    #: The line of the header, if there is one.
    header: int = 0


def _table(rows: Rows, wanted: Wanted, source: Source) -> Iterator[Pair]:
    """Two columns of words, or one of two words, and a count. A word sketch names its keyword and relation once."""
    rows = iter(rows)
    sample = list(islice(rows, _SAMPLE_LINES))
    columns = _columns([(line, list(map(tidy, cells))) for line, cells in sample], source)
    width = max(*columns.words, columns.times, columns.relation or 0) + 1
    first, last = columns.words[0], columns.words[-1]
    # The Russian National Corpus has a column for the punctuation between the words.
    gap = first + 1 if (columns.times, *columns.words) == (0, 1, 3) and columns.relation is None else None

    @lru_cache(REMEMBERED_FORMS)
    def has_wanted(cell: str) -> bool:
        return any(map(wanted, _words(cell, phrase=first == last)))

    keyword = relation = ""
    for line, cells in chain(sample, rows):
        if line <= columns.header:
            continue
        if len(cells) < width:
            cells = cells + [""] * (width - len(cells))
        if columns.relation is not None:
            relation = cells[columns.relation].strip() or relation
            keyword = cells[first] = cells[first].strip() or keyword
        if not (has_wanted(cells[first]) or has_wanted(cells[last])) or (gap and _MARKS.fullmatch(cells[gap].strip())):
            continue
        words = [word for at in columns.words for word in _words(cells[at], phrase=first == last)]
        if len(words) == 2 and all(words):
            times = Record([("count", tidy(cells[columns.times]))], path=source, line=line).integer("count")
            if times is None or times < 0:
                raise FramekitError("This pair needs a count of 0 or more.", path=source, line=line)
            yield Pair(words[0], words[1], times, adjacent=first == last or bool(gap), relation=relation)


def _words(cell: str, *, phrase: bool) -> list[str]:
    cell = cell.strip("\ufeff \xa0")
    return [_TAG.sub("", word) for word in (cell.split() if phrase else [cell])]


def _columns(sample: list[tuple[int, list[str]]], source: Source) -> _Columns:
    sample = [(line, cells) for line, cells in sample if any(cells)]
    header, names = next(
        (
            (line, [cell.lower() for cell in cells])
            for line, cells in sample[:TITLE_ROWS]
            if any(_COUNT.fullmatch(cell.lower()) for cell in cells) and not any(map(_NUMBER.fullmatch, cells))
        ),
        (0, []),
    )
    body = [(line, cells) for line, cells in sample if line > header and any(map(_NUMBER.fullmatch, cells))]
    header = header or (body[0][0] - 1 if body else 0)
    values: dict[int, list[str]] = {}
    for _, cells in body:
        for at, cell in enumerate(cells):
            values.setdefault(at, []).extend([cell] if cell else [])
    numbers = [at for at, own in values.items() if 2 * sum(bool(_NUMBER.fullmatch(one)) for one in own) > len(own)]
    named = dict(enumerate(names))
    counts = [at for at in numbers if _COUNT.fullmatch(named.get(at, ""))][:1] or [
        at for at in numbers if not any(re.search(r"[.,](\d\d?|\d{4,})$", one) for one in values[at])
    ]
    relation = next((at for at, name in named.items() if _RELATION.fullmatch(name)), None)
    texts = [at for at, own in values.items() if at not in (*numbers, relation) and not all(map(_MARKS.fullmatch, own))]
    words = [at for at in texts if not _NOT_WORDS.fullmatch(named.get(at, ""))]
    if words[2:]:
        words = [at for at in words if named.get(at) in _WORDS] or words
    two_in_one = len(words) == 1 and any(len(one.split()) == 2 for one in values[words[0]])
    if len(counts) != 1 or not (len(words) == 2 or two_in_one):
        raise FramekitError(
            f"A count list has two words and a count in each row, but here the columns of words are {len(words)}, and "
            f"those of whole numbers {len(counts)}. Keep three columns, or name them word, collocate and count.",
            path=source,
        )
    return _Columns(words, counts[0], relation, header)
