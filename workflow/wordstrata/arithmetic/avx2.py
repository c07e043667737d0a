"""An exact int8 matrix product for x86 processors that have AVX2 but no VNNI.

Libraries widen every pair of byte products to 32 bits. This adds them up in 16 bits, which takes
two instructions in place of three. The sums may wrap around on the way, but end at the true value,
because the grid keeps the norm of each lane below the square root of 2^15.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from wordstrata.arithmetic.compiling import compiled
from wordstrata.arithmetic.grid import CHUNK
from wordstrata.arithmetic.instructions import F32, I8, I16, Instructions

LEVELS = 90  # two products of a shifted and a signed value must not saturate: 2 × 180 × 90 < 2^15
LANE_NORM = 178.0  # rounding adds at most 3, and 181² < 2^15
ROWS, COLUMNS = 6, 16  # 12 sums, 2 column registers and 2 spare ones fill AVX2's 16
CACHED = 300_000  # bytes of columns, which stay in the second-level cache while the rows pass


@intrinsic
def _add_block(typing: Any, *addresses: Any) -> Any:
    """Add one chunk's share of a ROWS × COLUMNS block of products to `out`. Strides are bytes."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
        rows, row_stride, columns, starts, out, out_stride = cgutils.unpack_tuple(
            builder, *arguments
        )
        cpu = Instructions(builder)
        sums = {
            (r, half): cgutils.alloca_once_value(builder, cpu.load(I16, starts, 32 * half))
            for r in range(ROWS)
            for half in (0, 1)
        }
        with cgutils.for_range(builder, rows.type(CHUNK // 4)) as loop:
            four, panel = cpu.advance(rows, loop.index, 4), cpu.advance(columns, loop.index, 64)
            halves = [cpu.load(I8, panel, 32 * half) for half in (0, 1)]
            for r in range(ROWS):
                spread = cpu.spread(I8, cpu.advance(four, row_stride, r))
                for half in (0, 1):
                    cpu.accumulate(sums[r, half], cpu.pair_products(spread, halves[half]))
        for (r, half), total in sums.items():
            wide = builder.sitofp(cpu.pair_products(builder.load(total), I16([1] * 16)), F32)
            target = cpu.advance(out, out_stride, r)
            cpu.store(builder.fadd(cpu.load(F32, target, 32 * half), wide), target, 32 * half)

    return types.void(types.StarArgTuple((types.int64,) * 6)), generate


@compiled()
def _multiply(rows: np.ndarray, panels: np.ndarray, starts: np.ndarray, out: np.ndarray) -> None:
    together = max(1, CACHED // panels[0].size)
    for first in range(0, len(panels), together):
        last = min(first + together, len(panels))
        for r in range(0, len(rows), ROWS):
            for row in range(r, r + ROWS):
                out[row, first * COLUMNS : last * COLUMNS] = 0
            for panel in range(first, last):
                for chunk in range(panels.shape[1]):
                    step = panel * panels.shape[1] + chunk
                    _add_block(
                        np.int64(rows.ctypes.data) + r * rows.shape[1] + chunk * CHUNK,
                        rows.shape[1],
                        np.int64(panels.ctypes.data) + step * CHUNK * COLUMNS,
                        np.int64(starts.ctypes.data) + step * 4 * COLUMNS,
                        np.int64(out.ctypes.data) + 4 * (r * out.shape[1] + panel * COLUMNS),
                        4 * out.shape[1],
                    )


def _padded(matrix: np.ndarray, multiple: int) -> np.ndarray:
    return (
        np.pad(matrix, [(0, -len(matrix) % multiple), (0, 0)]) if len(matrix) % multiple else matrix
    )


def against(columns: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """Pack int8 `columns`, and return the function that multiplies rows by them."""
    fours = _padded(columns, COLUMNS).view(np.int32).reshape(-1, COLUMNS, columns.shape[1] // 4)
    shape = (len(fours), -1, CHUNK // 4, 4 * COLUMNS)
    panels = np.ascontiguousarray(fours.transpose(0, 2, 1)).view(np.int8).reshape(shape)
    # The instruction wants one side unsigned. Each sum starts by taking that shift back out.
    by_byte = panels.sum(axis=2, dtype=np.int16)
    starts = (by_byte[..., ::2] + by_byte[..., 1::2]) * np.int16(-LEVELS)

    def multiply(rows: np.ndarray) -> np.ndarray:
        unsigned = _padded(rows, ROWS).view(np.uint8) + np.uint8(LEVELS)
        out = np.empty((len(unsigned), len(panels) * COLUMNS), np.float32)
        _multiply(unsigned, panels, starts, out)
        return np.ascontiguousarray(out[: len(rows), : len(columns)])

    return multiply
