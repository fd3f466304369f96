"""Finding a row by its label, however the label was typed."""

from collections.abc import Iterable
from functools import cached_property

from framekit.marks import unmarked
from framekit.text import clean, fold


class Labels(tuple[str, ...]):
    """The names of a matrix's rows. Look-up is exact first; then letter case, ё and stress marks are ignored."""

    def find(self, label: str) -> int | None:
        """Return the label's row, the earliest if several fit, or None."""
        row = self._exact.get(clean(label))
        if row is not None:
            return row
        # Files of vectors spell "fall off" with an underscore, and a word may be asked for with the marks that it had.
        keys = (fold(label), fold(label).replace(" ", "_"), fold(unmarked(label).word))
        return next((self._folded[key] for key in keys if key in self._folded), None)

    def has(self, label: str) -> bool:
        """Tell whether a row has this very spelling."""
        return clean(label) in self._exact

    @cached_property
    def _exact(self) -> dict[str, int]:
        return self._rows(reversed(self))

    @cached_property
    def _folded(self) -> dict[str, int]:
        return self._rows(reversed(fold("\0".join(self)).split("\0"))) if self else {}

    def _rows(self, backwards: Iterable[str]) -> dict[str, int]:
        return dict(zip(backwards, reversed(range(len(self))), strict=True))
