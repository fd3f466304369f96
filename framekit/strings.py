"""Many short strings as two arrays, so that millions of them need neither Python objects nor a Python loop.

The layout is Arrow's. arro3 hashes, gathers and converts them; nanoarrow hands the arrays over without a copy.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import nanoarrow
import numpy as np
from arro3 import core
from numpy.typing import DTypeLike, NDArray

from framekit.errors import FramekitError
from framekit.typography import compiled

Indices = NDArray[np.integer]
Mask = NDArray[np.bool_]

_STRINGS_IN_CACHE = 1 << 14
_POINTS_IN_CACHE = 1 << 16
_STRINGS_PER_TABLE, _MOST_TABLES = 100_000, 64
_NEWLINE = ord("\n")
_SKETCH_BITS = 20
_STRING, _BYTES = nanoarrow.c_schema(nanoarrow.string()), nanoarrow.c_schema(nanoarrow.binary())


@dataclass(frozen=True, eq=False)
class Strings:
    """String ``i`` is the UTF-8 in ``data[offsets[i] : offsets[i + 1]]``. The offsets run from 0 to the data's end.

    The methods that go through :meth:`text` are for strings that hold no line break.

    >>> codes, words = Strings.of(["нож", "saw", "нож"]).encode()
    >>> codes.tolist(), words.rewritten(str.upper).tolist()
    ([0, 1, 0], ['НОЖ', 'SAW'])
    """

    offsets: NDArray[np.int32]
    data: NDArray[np.uint8]

    @staticmethod
    def of(strings: Iterable[str]) -> "Strings":
        return _from_arrow(core.Array(list(strings), core.DataType.string()))

    @staticmethod
    def repeat(string: str, times: int) -> "Strings":
        return Strings.of([string]).take(np.zeros(times, np.intp))

    @staticmethod
    def of_lines(text: str) -> "Strings":
        """Return the lines of a text in which each ends with a line break."""
        data = np.frombuffer(text.encode(), np.uint8)
        ends = np.flatnonzero(data == _NEWLINE)
        return Strings.spans(data, np.append(0, ends + 1)[:-1], ends)

    @staticmethod
    def of_numbers(numbers: NDArray[np.number]) -> "Strings":
        """Spell numbers with the fewest digits that give them back."""
        spelt = _from_arrow(core.Array.from_numpy(np.ascontiguousarray(numbers)).cast(core.DataType.string()))
        whole = spelt.end_with(".0")
        return Strings.spans(spelt.data, spelt.offsets[:-1], spelt.offsets[1:] - 2 * whole) if whole.any() else spelt

    @staticmethod
    def spans(data: NDArray[np.uint8], starts: Indices, ends: Indices) -> "Strings":
        """Copy out parts of ``data``, which come in order and do not overlap."""
        offsets = np.empty(2 * len(starts) + 1, np.int32)
        offsets[0], offsets[1::2], offsets[2::2] = 0, starts, ends
        return Strings(offsets, data[: offsets[-1]]).take(np.arange(1, 2 * len(starts), 2))

    @staticmethod
    def concat(parts: Iterable["Strings"]) -> "Strings":
        filled = [part for part in parts if len(part)] or [Strings.of([])]
        if len(filled) == 1:
            return filled[0]
        starts = np.cumsum([0, *(len(part.data) for part in filled)]).tolist()
        if starts[-1] >= 2**31:
            raise FramekitError("The distinct words take over 2 GB. Give less text, or text without debris.")
        offsets = [part.offsets[1:] + start for part, start in zip(filled, starts, strict=False)]
        return Strings(np.concatenate([[0], *offsets], dtype=np.int32), np.concatenate([part.data for part in filled]))

    @staticmethod
    def joined(columns: Sequence["Strings"], separator: str) -> "Strings":
        """Join the strings of each row."""
        by_row = np.arange(len(columns) * len(columns[0])).reshape(len(columns), -1).T.ravel()
        return Strings.concat(columns).take(by_row).grouped(len(columns), separator)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[str]:
        for batch in self.batches():
            yield from batch.tolist()

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return self._as(_STRING).__arrow_c_array__()

    def _as(self, kind: Any) -> Any:
        return nanoarrow.c_array_from_buffers(kind, len(self), [None, self.offsets, self.data])

    @property
    def sizes(self) -> NDArray[np.int32]:
        """The length of each string in bytes."""
        return np.diff(self.offsets)

    def byte(self, at: int | Indices) -> NDArray[np.uint8]:
        """Return one byte of each string, counted from the end if negative. For a string that lacks it, any byte."""
        places = self.offsets[1:] if isinstance(at, int) and at < 0 else self.offsets[:-1]
        return self.data.take(places + at, mode="clip") if len(self.data) else np.zeros(len(self), np.uint8)

    def tolist(self) -> list[str]:
        return list(core.Array(self).to_pylist())

    def text(self, errors: str = "strict") -> str:
        """Return the strings with a line break after each."""
        return str(_inserted(self.data, self.offsets[1:], "\n").data, "utf-8", errors)

    def check(self) -> None:
        """Raise Python's own error for bytes that are not UTF-8, without the cost of decoding those that are."""
        if core.Array(self._as(_BYTES)).cast(core.DataType.string()).null_count:
            self.text()

    def floats(self) -> NDArray[np.float32]:
        """Read the strings as numbers. What is none becomes NaN."""
        numbers = core.Array(self).cast(core.DataType.float32())
        return np.array(numbers.to_pylist(), np.float32) if numbers.null_count else numbers.to_numpy()

    def take(self, which: Indices | Mask) -> "Strings":
        places = np.flatnonzero(which) if which.dtype == bool else np.ascontiguousarray(which)
        if len(places) and not 0 <= places.min() <= places.max() < len(self):
            raise IndexError("There is no such string.")
        return _from_arrow(core.Array(self._as(_BYTES)).take(core.Array(places))) if len(places) else Strings.of([])

    def few(self, places: Indices) -> list[str]:
        """Return a few of the strings, far sooner than :meth:`take` would."""
        spans = zip(self.offsets[places].tolist(), self.offsets[places + 1].tolist(), strict=True)
        data = self.data.data
        return [str(data[start:stop], "utf-8") for start, stop in spans]

    def replaced(self, mask: Mask, new: "Strings") -> "Strings":
        """Put the ``new`` strings in the places that ``mask`` marks."""
        if not len(new):
            return self
        order = np.arange(len(self))
        order[mask] = np.arange(len(self), len(self) + len(new))
        return Strings.concat([self, new]).take(order)

    def grouped(self, size: int, separator: str = "") -> "Strings":
        """Run every ``size`` strings together, perhaps with an ASCII sign between them."""
        offsets = self.offsets[::size] + np.arange(len(self) // size + 1, dtype=np.int32) * (size - 1) * len(separator)
        gaps = self.offsets[:-1].reshape(-1, size)[:, 1:].ravel()
        return Strings(offsets, _inserted(self.data, gaps, separator) if separator else self.data)

    def batches(self, size: int = _STRINGS_IN_CACHE) -> Iterator["Strings"]:
        for start in range(0, len(self), size):
            offsets = self.offsets[start : start + size + 1]
            yield Strings(offsets - offsets[0], self.data[offsets[0] : offsets[-1]])

    def encode(self) -> tuple[NDArray[np.int32], "Strings"]:
        """Return a code for each string, and the distinct strings in order of first appearance."""
        if (parts := len(self) // _STRINGS_PER_TABLE) < 2:
            codes, distinct = _encode(core.Array(self))
            return codes, _from_arrow(distinct)
        # A hash table that outgrows the cache is twice as slow, so each kind of string gets its own.
        kinds, first = (self._sketches % min(parts, _MOST_TABLES)).astype(np.uint8), np.empty(len(self), np.int32)
        for kind in range(kinds.max() + 1):
            own = np.flatnonzero(kinds == kind)
            codes, distinct = _encode(core.Array(self.take(own)))
            earliest = np.full(len(distinct), len(self), np.intp)
            np.minimum.at(earliest, codes, own)
            first[own] = earliest.take(codes)
        is_first = first == np.arange(len(self), dtype=np.int32)
        return np.cumsum(is_first, dtype=np.int32).take(first) - 1, self.take(is_first)

    def order(self) -> NDArray[np.intp]:
        """Return the places of the strings, sorted by code point."""
        order, sizes = np.arange(len(self)), self.sizes
        fours = np.ndarray(len(self.data) + 1, ">u4", np.append(self.data, np.zeros(4, np.uint8)), strides=(1,))
        # Four bytes at a time, among the strings that are alike so far. A key ends in how many bytes are left, to 5.
        tied, groups, at = order.copy(), np.zeros(len(self), np.int64), 0
        while len(tied):
            own = order.take(tied)
            left = np.minimum(sizes.take(own) - at, 5).astype(np.int64)
            past = 8 * np.maximum(4 - left, 0)
            keys = groups << 35 | fours[self.offsets.take(own) + at] >> past << past + 3 | left
            order[tied], keys = own.take(by := np.argsort(keys)), keys.take(by)
            new = np.diff(keys, prepend=-1, append=-1) != 0
            kept = ~(new[:-1] & new[1:]) & (keys & 7 == 5)
            tied, groups, at = tied.compress(kept), np.cumsum(new[:-1]).compress(kept), at + 4
        return order

    def convert(self, meaning: Callable[[str], Any], dtype: DTypeLike = bool) -> NDArray:
        """Apply ``meaning`` once to each distinct string."""
        codes, distinct = self.encode()
        return np.fromiter(map(meaning, distinct.text().split("\n")[:-1]), dtype, len(distinct)).take(codes)

    def rewritten(self, change: Callable[[str], str]) -> "Strings":
        """Apply a function that keeps line breaks, such as ``str.lower``, to many strings at a time."""
        return Strings.concat(Strings.of_lines(change(batch.text())) for batch in self.batches())

    def places_in(self, words: Iterable[str]) -> NDArray[np.int32]:
        """Return each string's place among distinct ``words``, or -1."""
        wanted, places = Strings.of(words), np.full(len(self), -1, np.int32)
        possible = np.zeros(1 << _SKETCH_BITS, bool)
        possible[wanted._sketches] = True
        at = np.flatnonzero(possible.take(self._sketches))
        codes = Strings.concat([wanted, self.take(at)]).encode()[0][len(wanted) :]
        places[at] = np.where(codes < len(wanted), codes, -1)
        return places

    def among(self, words: Iterable[str]) -> Mask:
        return self.places_in(set(words)) >= 0

    def end_with(self, ending: str) -> Mask:
        found = self.sizes >= len(wanted := ending.encode())
        for at, byte in enumerate(wanted, start=-len(wanted)):
            found &= self.byte(at) == byte
        return found

    def points(self) -> NDArray[np.uint32]:
        """Return the code points of :meth:`text`."""
        return np.frombuffer(self.text().encode("utf-32-le"), np.uint32)

    def initials(self) -> "Strings":
        """Return the first character of each string."""
        width = np.minimum(np.digitize(np.arange(256), [0, 0xC0, 0xE0, 0xF0]).take(self.byte(0)), self.sizes)
        return Strings.spans(self.data, self.offsets[:-1], self.offsets[:-1] + width)

    def before(self, sign: str) -> "Strings":
        """Return each string up to its first ``sign``, which is ASCII."""
        if not len(signs := np.flatnonzero(self.data == ord(sign))):
            return self
        first = np.append(signs, len(self.data)).take(np.searchsorted(signs, self.offsets[:-1]))
        return Strings.spans(self.data, self.offsets[:-1], np.minimum(first, self.offsets[1:]))

    def split(self, sign: str) -> tuple["Strings", NDArray[np.intp]]:
        """Cut at an ASCII sign. String ``i`` gives the parts from ``bounds[i]`` to ``bounds[i + 1]``; return both."""
        data = _inserted(self.data, self.offsets[1:], "\n")
        ends = np.flatnonzero((data == ord(sign)) | (data == _NEWLINE))
        bounds = np.append(0, np.flatnonzero(data.take(ends) == _NEWLINE) + 1)
        return Strings.spans(data, np.append(0, ends + 1)[:-1], ends), bounds

    @cached_property
    def _sketches(self) -> NDArray[np.uint32]:
        """A rough hash, of the size and three bytes, which rules out most strings far sooner than a true one."""
        sizes = self.sizes
        mixed: NDArray = sizes.astype(np.uint32)
        for at in (sizes >> 2, sizes >> 1, -1):
            mixed = mixed << 8 | self.byte(at)
        return (mixed * np.uint32(0x9E3779B1) >> 32 - _SKETCH_BITS) * (sizes > 0)


def encode_numbers(numbers: Indices) -> tuple[NDArray[np.int32], Indices]:
    """As :meth:`Strings.encode`. Hashing is several times as fast as the sort in ``np.unique``."""
    codes, distinct = _encode(core.Array(numbers))
    return codes, distinct.to_numpy()


def class_bits(points: Indices, classes: tuple[str, ...]) -> NDArray[np.uint8]:
    """Return for each code point 1, and above it a bit for each of a few classes such as ``\\p{L}`` that it is in."""
    table, found = _class_bits(classes), np.empty(len(points), np.uint8)
    for start in range(0, len(points), _POINTS_IN_CACHE):
        own = points[start : start + _POINTS_IN_CACHE]
        if not (bits := table.take(own)).all():
            for point in np.flatnonzero(np.bincount(own[bits == 0])):
                fits = (bool(compiled(one).match(chr(point))) for one in classes)
                table[point] = 1 + sum(2 << bit for bit, fit in enumerate(fits) if fit)
            bits = table.take(own)
        found[start : start + _POINTS_IN_CACHE] = bits
    return found


def lines_having(points: Indices, classes: tuple[str, ...]) -> list[Mask]:
    """Mark, for each class, the lines that have a character of it. Each line ends with a line break."""
    starts = np.append(0, np.flatnonzero(points == _NEWLINE) + 1)[:-1]
    found = np.bitwise_or.reduceat(class_bits(points, classes), starts)
    return [found & 2 << bit != 0 for bit in range(len(classes))]


def _inserted(data: NDArray[np.uint8], places: Indices, sign: str) -> NDArray[np.uint8]:
    """As ``np.insert``, which would first sort the places."""
    result = np.full(len(data) + len(places), ord(sign), np.uint8)
    kept = np.ones(len(result), bool)
    kept[places + np.arange(len(places))] = False
    result[kept] = data
    return result


def _encode(values: core.Array) -> tuple[NDArray[np.int32], core.Array]:
    encoded = values.cast(core.DataType.dictionary(core.DataType.int32(), values.type))
    return core.dictionary_indices(encoded).to_numpy(), core.dictionary_dictionary(encoded)


def _from_arrow(array: core.Array) -> Strings:
    _, offsets, data = nanoarrow.c_array(array).view().buffers
    if not len(array):
        return Strings(np.zeros(1, np.int32), np.empty(0, np.uint8))
    return Strings(np.frombuffer(offsets, np.int32), np.frombuffer(data, np.uint8))


@cache
def _class_bits(classes: tuple[str, ...]) -> NDArray[np.uint8]:
    """For each character that has been met: 1, and above it a bit for each class. A line break is in none."""
    table = np.zeros(0x110000, np.uint8)
    table[_NEWLINE] = 1
    return table
