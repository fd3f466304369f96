"""The product of a CSR matrix with a narrow dense block, which is most of an SVD's work.

A row of the block is one SIMD vector, so that a row's sum stays in registers. That makes the product over three
times as fast as SciPy's. Numba has no vector type, so the loop over a row's cells is built with its intrinsic API.
"""

from typing import Any

import numpy as np
import pyarrow as pa
from llvmlite import ir
from numba import njit, void
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float32]

LANES = 32


def new_block(rows: int) -> Floats:
    """Return room for a block. It starts on a cache line, as Arrow's buffers do and NumPy's need not."""
    return np.frombuffer(pa.allocate_buffer(4 * rows * LANES), np.float32).reshape(rows, LANES)


def as_block(columns: Floats) -> Floats:
    """Copy up to ``LANES`` columns into a block, filled out with zeros."""
    block = new_block(len(columns))
    block[:, : columns.shape[1]], block[:, columns.shape[1] :] = columns, 0
    return block


def multiply(matrix: csr_array, block: Floats, rows: slice = slice(0, None)) -> Floats:
    """Return ``matrix[rows] @ block``, for a float32 matrix and a block from this module."""
    assert matrix.dtype == block.dtype == np.float32
    assert block.shape == (matrix.shape[1], LANES) and block.flags.c_contiguous
    starts = matrix.indptr[rows.start : None if rows.stop is None else rows.stop + 1].astype(np.int64)
    out = new_block(len(starts) - 1)
    _multiply(starts, matrix.indices, matrix.data, block, out)
    return out


@intrinsic
def _sum_row(_: Any, first: Any, last: Any, indices: Any, data: Any, block: Any, out: Any, row: Any) -> Any:
    """``out[row] = sum(data[cell] * block[indices[cell]] for cell in range(first, last))``"""

    def emit(context: Any, code: Any, signature: Any, values: Any) -> None:
        first, last, *arrays, row = values
        indices, data, block, out = (
            context.make_array(kind)(context, code, array).data
            for kind, array in zip(signature.args[2:-1], arrays, strict=True)
        )
        vector, int32 = ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)
        block, out = code.bitcast(block, vector.as_pointer()), code.bitcast(out, vector.as_pointer())
        total = cgutils.alloca_once_value(code, vector(None))
        with cgutils.for_range_slice(code, first, last, first.type(1)) as (cell, _):
            weight = code.insert_element(vector(None), code.load(code.gep(data, [cell])), int32(0))
            weights = code.shuffle_vector(weight, weight, ir.VectorType(int32, LANES)(None))
            source = code.load(code.gep(block, [code.load(code.gep(indices, [cell]))]), align=4)
            code.store(code.fadd(code.load(total), code.fmul(weights, source, flags=["fast"]), flags=["fast"]), total)
        code.store(code.load(total), code.gep(out, [row]), align=4)

    return void(first, last, indices, data, block, out, row), emit


@njit(nogil=True, cache=True)
def _multiply(
    starts: NDArray[np.int64], indices: NDArray[np.integer], data: Floats, block: Floats, out: Floats
) -> None:
    for row in range(len(out)):
        _sum_row(starts[row], starts[row + 1], indices, data, block, out, row)  # type: ignore[call-arg]
