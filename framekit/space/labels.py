"""Finding a row by its label, however the label was typed."""

from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framekit.marks import unmarked
from framekit.text import clean, fold

_SIGNS = "\n-.'_0123456789"
#: A word that keeps to one of these alphabets is folded already, but for a first capital. Nearly all lemmas do.
_ALPHABETS = ("abcdefghijklmnopqrstuvwxyzßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿœ", "абвгдежзийклмнопрстуфхцчшщъыьэюя")
#: The places of the bytes that tell labels apart. In Cyrillic every other byte is nearly the same.
_TELLING, _KINDS = (1, 3, 5, 7), 1 << 16


class PackedLabels:
    """Labels as lines of UTF-8. Only those that are asked for, and their like, are read.

    >>> labels = PackedLabels("saw\\nёж".encode())
    >>> labels.find("ЕЖ"), labels[1]
    (1, 'ёж')
    """

    def __init__(self, packed: bytes | NDArray[np.uint8]) -> None:
        self._text = b"\n%b\n" % bytes(packed)
        self._bytes = np.frombuffer(self._text, np.uint8)
        self._gaps = np.flatnonzero(self._bytes == ord("\n"))
        self._by_kind: dict[int, dict[bytes, int]] = {}

    def __len__(self) -> int:
        return len(self._gaps) - 1

    def __getitem__(self, row: int) -> str:
        return self._text[self._gaps[row] + 1 : self._gaps[row + 1]].decode(errors="surrogatepass")

    def first(self, count: int) -> "Labels":
        return Labels(self._text[1 : self._gaps[count]].decode(errors="surrogatepass").split("\n")[:count])

    def find(self, label: str) -> int | None:
        """Return the label's row, the earliest if several fit, or None. Only if none has this very spelling are letter
        case, ё and stress marks ignored."""
        if (row := self._exact(clean(label))) is not None:
            return row
        # Files of vectors spell "fall off" with an underscore, and a word may be asked for with the marks that it had.
        keys = (fold(label), fold(label).replace(" ", "_"), fold(unmarked(label).word))
        return next((row for row in map(self._find_folded, dict.fromkeys(keys)) if row is not None), None)

    def has(self, label: str) -> bool:
        """Tell whether a row has this very spelling."""
        return self._exact(clean(label)) is not None

    def _find_folded(self, key: str) -> int | None:
        rows = [self._exact(own) for own in (key, key.capitalize()) if own.lower() == key]
        return min((row for row in (*rows, self._folded.get(key)) if row is not None), default=None)

    def _exact(self, label: str) -> int | None:
        spelt = label.encode(errors="surrogatepass")
        ended, size = spelt + b"\n", len(spelt)
        kind = _kind(size, (ended[min(place, size)] for place in _TELLING)) % _KINDS
        if kind not in self._by_kind:
            order, starts = self._sorted
            rows = order[starts[kind] : starts[kind + 1]][::-1]
            self._by_kind[kind] = dict(zip(self._spelt(rows), rows.tolist(), strict=True))
        return self._by_kind[kind].get(spelt)

    def _spelt(self, rows: NDArray[np.intp]) -> Iterator[bytes]:
        return map(self._text.__getitem__, map(slice, (self._gaps[rows] + 1).tolist(), self._gaps[rows + 1].tolist()))

    @cached_property
    def _sorted(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows by their kinds, and where each kind starts."""
        firsts, ends = self._gaps[:-1] + 1, self._gaps[1:]
        telling = (self._bytes.take(np.minimum(firsts + place, ends)) for place in _TELLING)
        kinds = _kind((ends - firsts).astype(np.uint16), telling)
        return np.argsort(kinds, kind="stable"), np.append(0, np.cumsum(np.bincount(kinds, minlength=_KINDS)))

    @cached_property
    def _folded(self) -> dict[str, int]:
        """The keys of the labels that do not keep to ``_ALPHABETS``."""
        text = self._text[1:].decode(errors="surrogatepass")
        points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        starts = np.append(0, np.flatnonzero(points == ord("\n"))[:-1] + 1)
        anywhere, first = np.zeros((2, 0x500), np.uint8)
        for bit, letters in enumerate(_ALPHABETS):
            anywhere[list(map(ord, letters + _SIGNS))] |= 1 << bit
            first[list(map(ord, letters.upper()))] |= 1 << bit
        bits = anywhere.take(points, mode="clip")
        bits[starts] |= first.take(points[starts], mode="clip")
        rows = np.flatnonzero(np.bitwise_and.reduceat(bits, starts) == 0)[::-1]
        keys = fold(b"\0".join(self._spelt(rows)).decode(errors="surrogatepass"))
        return dict(zip(keys.split("\0"), rows.tolist(), strict=False))


class Labels(tuple[str, ...]):
    """The names of a matrix's rows. Look-up is exact first; then letter case, ё and stress marks are ignored."""

    def find(self, label: str) -> int | None:
        """Return the label's row, the earliest if several fit, or None."""
        return self._packed.find(label) if self else None

    def has(self, label: str) -> bool:
        """Tell whether a row has this very spelling."""
        return bool(self) and self._packed.has(label)

    @cached_property
    def _packed(self) -> PackedLabels:
        return PackedLabels("\n".join([label.replace("\n", " ") for label in self]).encode(errors="surrogatepass"))


def _kind(size: Any, telling: Iterable[Any]) -> Any:
    """Hash a label's size and some of its bytes, or arrays of those, so that few labels are of one kind."""
    return reduce(lambda kind, byte: 251 * kind + byte, telling, size)
