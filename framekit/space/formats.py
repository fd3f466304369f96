"""Vectors in other people's formats: word2vec and fastText (.vec, .txt, .bin), and DISSECT (.dm dense, .sm sparse)."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import cast

import numpy as np
import scipy
from numpy.typing import NDArray

from framekit.errors import FramekitError
from framekit.files import StrPath, open_bytes, open_text, read_text, replacing, suffix, takes_encoding, write_text
from framekit.progress import log
from framekit.space.labels import Labels
from framekit.space.space import Space, Vectors
from framekit.space.unmarking import are_marked, plain_word, without_marks
from framekit.strings import Indices, Strings
from framekit.text import clean

_BLOCK_CHARACTERS = 4_000_000
_NUMBERS_IN_CACHE = 30_000
_IS_SPACE = np.isin(np.arange(256), list(b" \t\n\v\f\r"))
_HEADER = re.compile(r"(\d+)\s+(\d+)")
_NUMBER = re.compile(r"[-+]?(\d++[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")


@takes_encoding
def read_vectors(path: StrPath, *, language: str | None = None, encoding: str | None = None) -> Space:
    """Read a file of vectors or of counts, perhaps compressed, in the format that its extension names.

    Marks such as those of ``нож_NOUN`` and ``/c/en/knife`` are taken off. ``language`` chooses among several.
    """
    if suffix(path) == ".sm":
        return _read_sparse(path)
    blocks = list(stream_vectors(path, language))
    return Space(Labels(word for words, _ in blocks for word in words), np.concatenate([rows for _, rows in blocks]))


def stream_vectors(path: StrPath, language: str | None = None) -> Iterator[tuple[list[str], Vectors]]:
    """Yield the labels and rows of a dense file, a block at a time. The header is optional."""
    return without_marks(_labelled_rows(path), path, language)


def _labelled_rows(path: StrPath) -> Iterator[tuple[list[str], Vectors]]:
    read, garbled = 0, 0
    for words, rows in _binary_rows(path) if suffix(path) == ".bin" else _text_rows(path):
        words = [word if word.isascii() else clean(word) or word for word in words]
        whole = ["\ufffd" not in word for word in words]
        read, garbled = read + len(words), garbled + whole.count(False)
        if garbled > max(3, read // 20) or garbled == read > 0:
            raise FramekitError("Many of the words are not valid UTF-8. Save the file as UTF-8.", path=path)
        yield [word for word, kept in zip(words, whole, strict=True) if kept], rows if all(whole) else rows[whole]
    if not read:
        raise FramekitError("There are no vectors in this file.", path=path)
    if garbled:
        log.warning("%s: left out %d words that are not valid UTF-8.", path, garbled)


def _text_rows(path: StrPath) -> Iterator[tuple[list[str], Vectors]]:
    declared, width, read = None, 0, 0
    for lines, numbers in _lines(path):
        if not width and suffix(path) != ".dm" and (header := _HEADER.fullmatch(lines[0])):
            declared, width = map(int, header.groups())
            if width > _BLOCK_CHARACTERS:
                raise FramekitError(f"No vector has {width:,} numbers. Mend the header.", path=path, line=numbers[0])
            lines, numbers = lines[1:], numbers[1:]
        if len(lines):
            width = width or _commonest_width(lines, path, numbers[0])
            read += len(lines)
            step = 1 + _NUMBERS_IN_CACHE // width
            parts = (slice(start, start + step) for start in range(0, len(lines), step))
            words, rows = zip(*(_split_rows(lines[part], numbers[part], width, path) for part in parts), strict=True)
            yield list(chain.from_iterable(words)), np.concatenate(rows)
    if read and declared not in (None, read):
        log.warning("%s: the header promises %d vectors, but %d follow.", path, declared, read)


def _binary_rows(path: StrPath) -> Iterator[tuple[list[str], Vectors]]:
    """Read word2vec's binary format: a header, then each word, a space and its numbers as 32-bit floats."""
    with open_bytes(path) as stream:
        header = _HEADER.fullmatch(stream.readline(100).decode("latin-1").strip())
        if not header or not 0 < (width := int(header[2])) < _BLOCK_CHARACTERS // 8:
            raise FramekitError("This is not word2vec's binary format. Of fastText, give the .vec file.", path=path)
        row, rest, left = re.compile(rb"\n?([^ ]{1,4000}) (.{%d})" % (4 * width), re.DOTALL), b"", int(header[1])
        while len(rest) < _BLOCK_CHARACTERS and (block := stream.read(_BLOCK_CHARACTERS)):
            block, found, end = rest + block, [], 0
            while match := row.match(block, end):
                found.append(match)
                end = match.end()
            rest, left = block[end:], left - len(found)
            rows = np.frombuffer(b"".join(match[2] for match in found), "<f4").reshape(-1, width)
            if not np.isfinite(rows).all():
                raise FramekitError("Some of the numbers are not finite. Get the file again.", path=path)
            yield [match[1].decode(errors="replace") for match in found], rows
    if left or rest.strip():
        raise FramekitError("The file is cut short, or is text: then name it .vec.", path=path)


def _cut_letter(error: UnicodeError) -> tuple[str, int]:
    """word2vec cuts a long word at a fixed number of bytes, perhaps in the middle of a letter."""
    if isinstance(error, UnicodeDecodeError) and error.object[error.end : error.end + 1] == b" ":
        return "\ufffd", error.end
    raise error


codecs.register_error("word2vec", _cut_letter)


def _lines(path: StrPath) -> Iterator[tuple[list[str], NDArray[np.intp]]]:
    """Yield blocks of the lines that are not empty, with their numbers."""
    first = 1
    with open_text(path) as stream:
        cast(io.TextIOWrapper, stream).reconfigure(errors="word2vec")
        while text := stream.read(_BLOCK_CHARACTERS):
            text += stream.readline(_BLOCK_CHARACTERS)
            if "\0" in text[:1000] or (len(text) == 2 * _BLOCK_CHARACTERS and text[-1] != "\n"):
                raise FramekitError("This is not a text file. If it is word2vec's binary, name it .bin.", path=path)
            lines = [line.strip(" \t\ufeff") for line in text.split("\n")]
            if filled := list(filter(None, lines)):
                yield filled, np.flatnonzero(np.fromiter(map(bool, lines), bool)) + first
            first += len(lines) - 1


def _commonest_width(lines: list[str], path: StrPath, line: int) -> int:
    widths: Counter[int] = Counter()
    for fields in (text.split()[:0:-1] for text in lines[:20]):
        widths[next((n for n, field in enumerate(fields) if not _NUMBER.fullmatch(field)), len(fields))] += 1
    if not (width := widths.most_common(1)[0][0]):
        raise FramekitError("Expected a word and then its numbers, with spaces or tabs between.", path=path, line=line)
    return width


def _fields(lines: list[str]) -> tuple[Callable[[Indices], Strings], Indices]:
    """Cut lines at white space. Return a function that gives fields by number, and the bounds of each line's."""
    data = np.frombuffer("\n".join(["", *lines, ""]).encode(), np.uint8)
    gaps = np.flatnonzero(data <= ord(" "))
    gaps = gaps[_IS_SPACE.take(data.take(gaps))]
    filled = np.flatnonzero(np.diff(gaps) > 1)
    starts, stops = gaps.take(filled) + 1, gaps.take(filled + 1)
    bounds = np.searchsorted(filled, np.flatnonzero(data.take(gaps) == ord("\n")))
    return lambda which: Strings.spans(data, starts.take(which), stops.take(which)), bounds


def _split_rows(lines: list[str], numbers: NDArray[np.intp], width: int, path: StrPath) -> tuple[list[str], Vectors]:
    """Take the last ``width`` fields of each line as its numbers, so that a word may have spaces in it."""
    fields, ends = _fields(lines)
    words = fields(ends[:-1][np.diff(ends) > 0]).tolist()
    for row in np.flatnonzero(np.diff(ends) != width + 1):
        word, *parts = fields(np.arange(ends[row], ends[row + 1] - width)).tolist() or [""]
        label = " ".join([word, *parts])
        # "top 10" is a word; but a tab or a fraction inside one means that the row has too many numbers.
        too_many = parts and (not lines[row].startswith(label) or re.fullmatch(r"-?\d*[.,]\d+", parts[-1]))
        if ends[row + 1] - ends[row] <= width or too_many:
            found = max(ends[row + 1] - ends[row] - 1, 0)
            raise FramekitError(f"Expected {width} numbers after the word, not {found}.", path=path, line=numbers[row])
        words[row] = label
    values = fields((ends[1:, None] - np.arange(width, 0, -1)).ravel())
    return words, _floats(values, numbers, path).reshape(-1, width)


def _floats(fields: Strings, lines: NDArray[np.intp], path: StrPath) -> Vectors:
    """Read numbers, of which each of ``lines`` has as many. They may have decimal commas."""
    commas = fields.data == ord(",")
    values = (Strings(fields.offsets, np.where(commas, ord("."), fields.data)) if commas.any() else fields).floats()
    if len(bad := np.flatnonzero(~np.isfinite(values))):
        line = lines[bad[0] * len(lines) // len(values)]
        raise FramekitError(f"{fields.take(bad[:1]).tolist()[0]!r} is not a finite number.", path=path, line=line)
    return values


def _read_sparse(path: StrPath) -> Space:
    """Read lines of row, column and value. A .cols file beside it fixes the columns; else they are sorted."""
    names: tuple[list[Strings], list[Strings]] = ([], [])
    values = []
    for lines, numbers in _lines(path):
        row, column, value = _cells(lines)
        if len(faulty := numbers[row.sizes == 0]):
            raise FramekitError("Expected a row, a column and a value.", path=path, line=faulty[0])
        names[0].append(row)
        names[1].append(column)
        values.append(_floats(value, numbers, path))
    if not values:
        raise FramekitError("There are no vectors in this file.", path=path)
    (words, rows), (contexts, columns) = (_numbered(Strings.concat(parts)) for parts in names)
    listed = Path(path).with_suffix(".cols")
    order = Labels(filter(None, map(clean, read_text(listed).splitlines())) if listed.exists() else sorted(contexts))
    places = np.array([-1 if (place := order.find(name)) is None else place for name in contexts])[columns]
    kept = places >= 0
    matrix = scipy.sparse.coo_array(
        (np.concatenate(values)[kept], (rows[kept], places[kept])), shape=(len(words), len(order))
    )
    if are_marked(list(words)):
        taken: set[str] = set()
        words = Labels(plain_word(label, taken) for label in words)
    return Space(words, matrix.tocsr())


def _cells(lines: list[str]) -> Iterator[Strings]:
    fields, bounds = _fields(lines)
    if (np.diff(bounds) == 3).all():
        return (fields(bounds[:-1] + field) for field in range(3))
    return map(Strings.of, zip(*map(_cell, lines), strict=True))


def _cell(line: str) -> Sequence[str]:
    """Return a line's row, column and value, or empty ones. Names may have spaces if a tab stands between them."""
    names = line[: max(line.rfind(" "), line.rfind("\t"), 0)].rstrip(" \t")
    row, _, column = names.partition("\t") if "\t" in names else names.rpartition(" ")
    return ("", "", "") if "\t" in column.lstrip() else (row, column, line[len(names) :].lstrip())


def _numbered(names: Strings) -> tuple[Labels, NDArray[np.int32]]:
    spelling, spellings = names.encode()
    number, cleaned = Strings.of(map(clean, spellings)).encode()
    return Labels(cleaned), number.take(spelling)


def write_vectors(space: Space, path: StrPath, *, columns: Sequence[str] | None = None) -> None:
    """Write .vec or .txt (word2vec), .dm, or .sm with its .rows and .cols, where ``columns`` names the columns."""
    kind = Path(path).suffix.lower()
    if kind not in (".vec", ".txt", ".dm", ".sm"):
        raise FramekitError("The name of a file of vectors must end in .vec, .txt, .dm or .sm.", path=path)
    count, width = space.vectors.shape
    words, names = Strings.of(space.words), Strings.of(columns or map(str, range(width)))
    gap, step = " " if kind in (".vec", ".txt") else "\t", max(1, 1_000_000 // width)
    if gap == " ":
        # Other programs take the first space for the end of the word.
        words = Strings(words.offsets, np.where(_IS_SPACE.take(words.data), ord("_"), words.data))
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        if gap == " ":
            file.write(f"{count} {width}\n")
        for start in range(0, count, step):
            rows = np.arange(start, min(start + step, count))
            if kind == ".sm":
                cells = scipy.sparse.csr_array(space.vectors[rows]).tocoo()
                fields = [words.take(rows[cells.row]), names.take(cells.col), Strings.of_numbers(cells.data)]
                file.write(Strings.joined(fields, gap).text())
            else:
                numbers = Strings.of_numbers(space.take(rows).ravel()).grouped(width, gap)
                file.writelines(f"{word}{gap}{row}\n" for word, row in zip(words.take(rows), numbers, strict=True))
    if kind == ".sm":
        for extension, labels in ((".rows", words), (".cols", names)):
            write_text(Path(path).with_suffix(extension), labels.text())
