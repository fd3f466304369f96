"""Association weights for co-occurrence counts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import scipy
from numpy.typing import NDArray

from framekit.errors import FramekitError, check_choice
from framekit.space.panels import panels, rows_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WEIGHTINGS = ("none", "ppmi", "plmi", "plog", "epmi")


@dataclass(frozen=True)
class Weighting:
    """A weighting, with the column sums of the space that it was fitted to.

    For a count x with row sum r, column sum c and total N: EPMI = xN / (rc), PPMI = ln max(EPMI, 1),
    PLMI = x PPMI and PLOG = ln max(x, 1). Following Levy, Goldberg and Dagan (2015), ``smoothing`` raises
    the column sums to a power, and ``shift`` divides EPMI.
    """

    name: str
    column_sums: NDArray[np.float64]
    smoothing: float = 1.0
    shift: float = 1.0

    def __post_init__(self) -> None:
        check_choice("weighting", self.name, WEIGHTINGS)
        if not (0 < self.smoothing <= 1 and self.shift > 0):
            raise FramekitError("The smoothing must be above 0 and at most 1, and the shift above 0.")

    def apply(self, counts: csr_array) -> csr_array:
        """Weight rows of counts, each by its own sum. They need not be the rows that gave the column sums."""
        mass = self.column_sums**self.smoothing
        by_column = _reciprocal(mass) * mass.sum() / self.shift
        weights = np.empty(counts.nnz, np.float32)
        for rows in panels(counts.indptr):
            part = rows_of(counts, rows)
            scale = np.repeat(_reciprocal(part.sum(axis=1)), np.diff(part.indptr))
            scale *= by_column.take(part.indices)
            weights[counts.indptr[rows.start] : counts.indptr[rows.stop]] = self._weigh(part.data, scale)
        weighted = scipy.sparse.csr_array((weights, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
        weighted.eliminate_zeros()
        return weighted

    def _weigh(self, x: NDArray, scale: NDArray[np.float64]) -> NDArray:
        if self.name == "none":
            return x
        if self.name == "plog":
            return np.log(np.maximum(x, 1))
        if self.name == "epmi":
            return x * scale
        ppmi = np.log(np.maximum(x * scale, 1))
        return ppmi if self.name == "ppmi" else x * ppmi


def _reciprocal(values: NDArray) -> NDArray[np.float64]:
    return np.divide(1, values, out=np.zeros(len(values)), where=values > 0)
