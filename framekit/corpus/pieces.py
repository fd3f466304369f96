"""Cutting text into short pieces, and dropping most of their repeats.

Text is an array of UTF-16 units here, which Python hands over far sooner than UTF-8.
"""

import numpy as np
from numpy.typing import NDArray

from framekit.corpus.tokens import ranges
from framekit.strings import Indices, Strings

Units = NDArray[np.uint16]

_NEWLINE = ord("\n")
_WIDTH = 16
_PIECES_IN_CACHE, _UNITS_IN_CACHE = 1 << 13, 1 << 17
#: By a piece's length, the bits of its key that it fills.
_OWN_BITS = ((np.arange(_WIDTH) < np.arange(_WIDTH + 1)[:, None]) * np.uint16(0xFFFF)).view(np.uint64)
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xD6E8FEB86659FD93], np.uint64)


def pieces_of(text: str) -> tuple[NDArray[np.int32], Units]:
    """Cut text at each space and line end. Return the pieces as :func:`condensed` does."""
    units = np.frombuffer(text.encode("utf-16-le"), np.uint16)
    del text  # mostly a copy, and as large as the units
    gaps = _gaps(units)
    return condensed(units, gaps[:-1] + 1, gaps[1:])


def _gaps(units: Units) -> NDArray[np.int32]:
    """Return the places of spaces and line ends, between the two places just outside the text."""
    found = [np.array([-1], np.int32)]
    for start in range(0, len(units), _UNITS_IN_CACHE):
        part = units[start : start + _UNITS_IN_CACHE]
        found.append(np.flatnonzero((part == ord(" ")) | (part == _NEWLINE)).astype(np.int32) + start)
    return np.concatenate([*found, [len(units)]], dtype=np.int32)


def condensed(units: Units, starts: Indices, ends: Indices) -> tuple[NDArray[np.int32], Units]:
    """Give each span the number of a line that equals it. Return the numbers, and the lines as they first appear.

    Each slot of a table remembers the last line whose hash led there. A span that equals it, unit for unit, takes
    its number. Any other, or one too long to compare, makes a new line. So a few lines are repeats, but this takes
    a fraction of the time of an exact hash table.
    """
    bits = max(len(starts).bit_length() - 1, 1)
    table, known = np.full(1 << bits, -1, np.int32), np.empty((len(starts) + 1, len(_MIXERS)), np.uint64)
    known[-1] = _OWN_BITS[-1]  # empty slots point at this key, which no short span has
    codes, lines, count = np.empty(len(starts), np.int32), [np.empty(0, np.uint16)], 0
    for at in range(0, len(starts), _PIECES_IN_CACHE):
        run = slice(at, at + _PIECES_IN_CACHE)
        part = np.append(units[starts[at] : ends[run][-1]], np.zeros(_WIDTH, np.uint16))
        places, lengths = starts[run] - starts[at], ends[run] - starts[run]
        keys = _keys(part, places, lengths)
        slots = (keys @ _MIXERS >> np.uint64(64 - bits)).view(np.int64)
        found = table.take(slots)
        differs = (known.take(found, axis=0) != keys).view(np.uint32).ravel() != 0
        new = np.flatnonzero(differs | (lengths >= _WIDTH))
        known[count : count + len(new)] = keys.take(new, axis=0)
        table[slots.take(new)] = found[new] = np.arange(count, count + len(new), dtype=np.int32)
        codes[run], count = found, count + len(new)
        lines.append(_lines(part, places.take(new), lengths.take(new)))
    return codes, np.concatenate(lines)


def as_strings(lines: Units) -> Strings:
    return Strings.of_lines(str(lines.data, "utf-16-le"))


def _keys(units: Units, starts: Indices, lengths: Indices) -> NDArray[np.uint64]:
    """Return each span as a row of numbers: its units, then zeros, and last its length."""
    windows = np.ndarray(len(units) - _WIDTH + 1, f"V{_WIDTH * units.itemsize}", units, strides=units.strides)
    keys = windows[starts.astype(np.intp)].view(np.uint64).reshape(len(starts), -1)
    keys &= _OWN_BITS.take(lengths, axis=0, mode="clip")
    keys.view(np.uint16)[:, -1] = np.minimum(lengths, _WIDTH)
    return keys


def _lines(units: Units, starts: Indices, lengths: Indices) -> Units:
    lines = units.take(ranges(starts, lengths + 1))
    lines[np.cumsum(lengths + 1) - 1] = _NEWLINE
    return lines
