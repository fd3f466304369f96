"""Ridge regression of vectors on vectors, which never forms the full matrix of coefficients."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from framekit.space.space import Vectors

# The penalties that are tried, as multiples of the inputs' mean eigenvalue, so that scale does not matter.
_PENALTIES = np.logspace(-6, 3, 46)


@dataclass(frozen=True, eq=False)
class Ridge:
    """The map x → Wx + b, kept as the factors of W, which are small even for 10,000 dimensions."""

    inputs: Vectors
    left: Vectors
    right: Vectors
    centre: Vectors
    offset: Vectors
    penalty: float

    @classmethod
    def fit(cls, x: Vectors, y: Vectors, *, penalty: float | None = None) -> "Ridge":
        """Leave b unpenalised. By default, choose the penalty by generalised cross-validation (Golub et al. 1979)."""
        centre, offset = x.mean(axis=0), y.mean(axis=0)
        x, y = x - centre, y - offset
        wide = len(x) <= x.shape[1]
        values, vectors = np.linalg.eigh((x @ x.T if wide else x.T @ x).astype(np.float64))
        kept = values > values[-1] * np.finfo(x.dtype).eps * 10
        values, vectors = values[kept], vectors[:, kept]
        left = (vectors if wide else x @ vectors / np.sqrt(values)).astype(x.dtype)
        right = left.T @ y
        if penalty is None:
            penalty = _best_penalty(values, _energies(right), float(_energies(y).sum()), len(x))
        return cls(x, (left / (values + penalty)).astype(x.dtype), right, centre, offset, penalty)

    def __call__(self, x: Vectors) -> Vectors:
        return np.linalg.multi_dot([x - self.centre, self.inputs.T, self.left, self.right]) + self.offset


def _energies(rows: Vectors) -> NDArray[np.float64]:
    return np.einsum("ij,ij->i", rows, rows, dtype=np.float64)


def _best_penalty(values: NDArray, energies: NDArray, total: float, count: int) -> float:
    if not len(values):
        return 1.0
    penalties = _PENALTIES * values.mean()
    shrunk = penalties[:, None] / (values + penalties[:, None])
    spare = count - 1 - len(values)
    # With no degree of freedom to spare the fit is exact, and what seems left over is rounding noise.
    residual = shrunk**2 @ energies + (max(total - energies.sum(), 0) if spare > 0 else 0)
    return float(penalties[np.argmin(residual / (max(spare, 0) + shrunk.sum(axis=1)) ** 2)])
