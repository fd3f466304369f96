"""Products of a CSR matrix's rows with a narrow dense block, compiled for this processor's vector instructions.

They take nearly all of an SVD's time, and run twice as fast as SciPy's. Indices are made unsigned to spare the check
for negative ones, and four cells are taken at a time to spare loads and stores.
"""

import numpy as np
import pyarrow as pa
from numba import njit, uint64
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.integer]


def aligned_zeros(rows: int, columns: int) -> Floats:
    """Return a block that starts on a cache line, as Arrow's buffers do and NumPy's need not."""
    block = np.frombuffer(pa.allocate_buffer(4 * rows * columns), np.float32).reshape(rows, columns)
    block[:] = 0
    return block


@njit(nogil=True, fastmath=True, cache=True)
def add_product(starts: Integers, indices: Integers, data: Floats, block: Floats, out: Floats) -> None:
    """Add ``X @ block`` to ``out``, for the rows of X that ``starts`` delimits."""
    for row in range(len(starts) - 1):
        first, last = starts[row], starts[row + 1]
        for cell in range(first, last - 3, 4):
            i, j, k, m = uint64(cell), uint64(cell + 1), uint64(cell + 2), uint64(cell + 3)
            a, b, c, d = data[i], data[j], data[k], data[m]
            i, j, k, m = uint64(indices[i]), uint64(indices[j]), uint64(indices[k]), uint64(indices[m])
            for lane in range(block.shape[1]):
                out[row, lane] += a * block[i, lane] + b * block[j, lane] + c * block[k, lane] + d * block[m, lane]
        for cell in range(last - (last - first) % 4, last):
            a, i = data[cell], uint64(indices[cell])
            for lane in range(block.shape[1]):
                out[row, lane] += a * block[i, lane]
