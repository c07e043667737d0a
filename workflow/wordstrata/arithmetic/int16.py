"""A linear layer in 16-bit integers, for x86 processors with AVX2.

Each row of the input and of the weights is rounded in a unit of its own. From there the product is
exact: sums may wrap around on the way, but end at the true value, which the rows' norms keep below
2^31. Processors have more adders than multipliers, so it uses Winograd's identity (1968). With a
and b the halves of a row, and c and d those of a column, a·c + b·d = (a + d)·(b + c) − a·b − c·d.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from wordstrata.arithmetic.avx2 import CACHED
from wordstrata.arithmetic.compiling import compiled
from wordstrata.arithmetic.grid import peak
from wordstrata.arithmetic.instructions import I16, I32, Instructions

LEVELS = 2**14 - 1  # the sum of two values must fit in 16 bits
NORM = 46_000  # a little under the square root of 2^31
ROWS, COLUMNS = 4, 16  # 8 sums, 4 column registers, 2 row registers and 2 spare ones
PAIRS = 2  # of values, from each half of a row, in one turn of the loop


class HalvedRows(NamedTuple):
    values: np.ndarray  # (padded rows, padded dimensions) int16
    step: np.ndarray  # (padded rows,) float32, and not finite where the row is not
    crossed: np.ndarray  # (padded rows,) int32, the product of each row's halves


@compiled(fastmath={"reassoc", "contract"}, error_model="numpy")
def _round(rows: np.ndarray, multiple: int) -> HalvedRows:
    count, width = rows.shape
    padded, half = count + -count % multiple, (width + -width % (4 * PAIRS)) // 2
    values = np.zeros((padded, 2 * half), np.int16)
    steps, crossed = np.zeros(padded, np.float32), np.zeros(padded, np.int32)
    room = NORM - 0.5 * np.sqrt(width)  # rounding can add that much
    for i in range(count):
        row, own = rows[i], values[i]
        square, cross = np.float32(0), np.int32(0)
        for k in range(width):
            square += row[k] * row[k]
        step = np.float32(np.maximum(np.sqrt(square) / room, peak(row) / LEVELS))
        if np.isfinite(step):
            inverse = np.float32(1) / step
            for k in range(width):
                own[k] = np.int32(np.rint(row[k] * inverse))
        second = own[half:]
        for k in range(half):
            cross = np.int32(cross + np.int32(own[k]) * np.int32(second[k]))
        steps[i], crossed[i] = step, cross
    return HalvedRows(values, steps, crossed)


@intrinsic
def _block(typing: Any, *addresses: Any) -> Any:
    """Write (a + d)·(b + c) for ROWS rows and one panel. A half row takes `half` bytes."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
        rows, half, panel, out, out_stride = cgutils.unpack_tuple(builder, *arguments)
        cpu = Instructions(builder)
        sums = {
            (r, side): cgutils.alloca_once_value(builder, I32(None))
            for r in range(ROWS)
            for side in (0, 1)
        }
        with cgutils.for_range(builder, builder.udiv(half, half.type(4 * PAIRS))) as loop:
            left = cpu.advance(rows, loop.index, 4 * PAIRS)
            right = cpu.advance(panel, loop.index, 128 * PAIRS)
            for pair in range(PAIRS):
                c, d = (
                    [cpu.load(I16, right, 128 * pair + 64 * part + 32 * side) for side in (0, 1)]
                    for part in (0, 1)
                )
                for r in range(ROWS):
                    a, b = (
                        cpu.spread(I16, cpu.advance(left, half, 2 * r + part), 4 * pair)
                        for part in (0, 1)
                    )
                    for side in (0, 1):
                        factors = builder.add(a, d[side]), builder.add(b, c[side])
                        cpu.accumulate(sums[r, side], cpu.pair_products(*factors))
        for (r, side), total in sums.items():
            cpu.store(builder.load(total), cpu.advance(out, out_stride, r), 32 * side)

    return types.void(types.StarArgTuple((types.int64,) * 5)), generate


@compiled(fastmath={"contract"})
def _apply(rows: HalvedRows, weights: HalvedRows, bias: np.ndarray, out: np.ndarray) -> None:
    """The values of `weights` are in panels of COLUMNS."""
    width = rows.values.shape[1]
    together = COLUMNS * max(1, CACHED // (2 * width * COLUMNS))
    sums = np.empty((ROWS, together), np.int32)
    for first in range(0, len(bias), together):
        last = min(first + together, len(bias))
        units, crossed, added = weights.step[first:], weights.crossed[first:], bias[first:]
        for r in range(0, len(out), ROWS):
            for column in range(first, last, COLUMNS):
                _block(
                    np.int64(rows.values.ctypes.data) + 2 * width * r,
                    width,
                    np.int64(weights.values.ctypes.data) + 2 * width * column,
                    np.int64(sums.ctypes.data) + 4 * (column - first),
                    4 * together,
                )
            for i in range(r, min(r + ROWS, len(out))):
                own, target = sums[i - r], out[i, first:last]
                step, cross = rows.step[i], rows.crossed[i]
                for k in range(last - first):
                    dot = np.float32(np.int32(own[k] - cross - crossed[k]))
                    target[k] = dot * step * units[k] + added[k]


def linear(weight: np.ndarray, bias: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """Return the function `rows @ weight.T + bias`, for float32 rows."""
    rounded = _round(weight, COLUMNS)
    pairs = rounded.values.view(np.int32).reshape(len(rounded.step) // COLUMNS, COLUMNS, 2, -1)
    # A register's load must not straddle two lines of the cache.
    spare = np.empty(pairs.size + 16, np.int32)
    panels = spare[-spare.ctypes.data % 64 // 4 :][: pairs.size]
    panels[:] = pairs.transpose(0, 3, 2, 1).ravel()
    weights = rounded._replace(values=panels)

    def apply(rows: np.ndarray) -> np.ndarray:
        out = np.empty((len(rows), len(bias)), np.float32)
        _apply(_round(rows, ROWS), weights, bias, out)
        return out

    return apply
