"""Tab-separated UTF-8, cut into columns by position. Text is neither decoded nor copied until it is needed."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Indices = NDArray[np.integer]


class Fields:
    """The fields of lines that each end with a line break. Methods take the indices of fields, in rising order."""

    def __init__(self, data: bytes) -> None:
        self.data = np.frombuffer(data, np.uint8)
        ends = np.flatnonzero(self.data <= ord("\n"))
        kinds = self.data.take(ends, mode="wrap")
        if kinds.min() < ord("\t"):
            ends, kinds = ends[kinds >= ord("\t")], kinds[kinds >= ord("\t")]
        self.ends = ends
        lasts = np.flatnonzero(kinds == ord("\n"))
        #: For each line: its number of fields, its first field and its first byte.
        self.widths = np.diff(lasts, prepend=-1)
        self.firsts = lasts - self.widths + 1
        self.initials = self.data.take(self._starts(self.firsts))

    def _starts(self, fields: Indices) -> Indices:
        starts = self.ends.take(fields - 1) + 1
        starts[:1] *= fields[:1] > 0
        return starts

    def _spans(self, starts: Indices, ends: Indices) -> pa.Array:
        """Return the spans at even places, with nulls for the text between them."""
        offsets = np.full(2 * len(starts) + 1, len(self.data), np.int32)
        offsets[:-1:2], offsets[1::2] = starts, ends
        alternate = np.full(len(starts) // 4 + 1, 0b01010101, np.uint8)
        return pa.Array.from_buffers(
            pa.string(), 2 * len(starts), list(map(pa.py_buffer, (alternate, offsets, self.data)))
        )

    def text(self, fields: Indices) -> pa.Array:
        return self._spans(self._starts(fields), self.ends.take(fields)).take(np.arange(0, 2 * len(fields), 2))

    def without(self, first: Indices, last: Indices, omitted: Indices) -> pa.Array:
        """Return the text from each ``first`` field to its ``last``, less one field in between."""
        starts = np.column_stack([self._starts(first), self.ends.take(omitted)]).ravel()
        ends = np.column_stack([self.ends.take(omitted - 1), self.ends.take(last)]).ravel()
        halves = self._spans(starts, ends).take(np.arange(0, 2 * len(starts), 2))
        offsets = np.frombuffer(halves.buffers()[1], np.int32, len(halves) + 1)[::2].copy()
        return pa.Array.from_buffers(pa.string(), len(first), [None, pa.py_buffer(offsets), halves.buffers()[2]])

    def encode(self, first: Indices, last: Indices) -> tuple[NDArray[np.int32], pa.Array]:
        """Return a code for the text from each ``first`` field to its ``last``, and the distinct texts."""
        encoded = self._spans(self._starts(first), self.ends.take(last)).dictionary_encode()
        return np.frombuffer(encoded.indices.buffers()[1], np.int32, 2 * len(first))[::2], encoded.dictionary

    def convert(self, fields: Indices, meaning: Callable[[str], int]) -> NDArray[np.int32]:
        """Apply ``meaning`` once to each distinct value."""
        codes, values = self.encode(fields, fields)
        return np.array([meaning(value) for value in values.to_pylist()], np.int32).take(codes)

    def numbers(self, fields: Indices, otherwise: Callable[[str], int]) -> NDArray[np.int32]:
        """Read one or two digits as a number, and any other value by ``otherwise``."""
        ends = self.ends.take(fields)
        units, tens, before = (self.data.take(ends - back, mode="wrap") for back in (1, 2, 3))
        single = (tens == ord("\t")) | (tens == ord("\n"))
        units, tens = units - ord("0"), (tens - ord("0")) * ~single
        numbers = (tens * 10 + units).astype(np.int32)
        rest = np.flatnonzero((units > 9) | (tens > 9) | ~(single | (before == ord("\t")) | (before == ord("\n"))))
        numbers[rest] = self.convert(fields[rest], otherwise)
        return numbers
