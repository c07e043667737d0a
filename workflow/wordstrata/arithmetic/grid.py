"""Round rows to small integers, and tell how far that moved each."""

from functools import cache
from typing import NamedTuple

import numpy as np

from wordstrata.arithmetic.compiling import compiled

CHUNK = 64  # rows are padded to whole chunks; alternate pairs of values form a chunk's two lanes
FLOAT32_ROUNDING = 2.0**-24


class Grid(NamedTuple):
    """The integer rows that a product multiplies exactly."""

    levels: int  # the largest value, or 0 for float32 rows
    lane_norm: float  # the largest norm of a lane, before rounding


class Rounded(NamedTuple):
    values: np.ndarray  # (rows, padded dimensions) int8 or float32, in units of `step`
    step: np.ndarray  # (rows,) float32
    square: np.ndarray  # (rows,) float32 squared norms, less what a product may round off
    error: np.ndarray  # (rows,) float32 upper bounds on how far the rows moved


@compiled(fastmath=True)
def _mix(row: np.ndarray, spare: np.ndarray) -> None:
    """Spread each value over 64 places, by a Hadamard transform that scales norms by 8."""
    half = np.uint64(len(row) // 2)
    for _ in range(6):
        for k in range(half):
            a, b = row[k + k], row[k + k + np.uint64(1)]
            spare[k], spare[half + k] = a + b, a - b
        row, spare = spare, row


@compiled(inline="always")
def peak(row: np.ndarray) -> np.float32:
    """Return a row's largest magnitude, or a tiny one that can still be divided by."""
    largest = np.int32(0)
    for bits in row.view(np.int32):  # magnitudes order as their bits do, and this vectorises
        largest = max(largest, np.int32(bits & 0x7FFFFFFF))
    return max(np.int32(largest).view(np.float32), np.float32(1e-18))


@compiled(fastmath=True)
def _step(row: np.ndarray, grid: Grid) -> np.float32:
    """Return the smallest unit in which a row fits the grid."""
    heaviest = np.float32(1e-36)
    for start in range(0, len(row), CHUNK):
        first = second = np.float32(0)
        for k in range(CHUNK):
            square = row[np.uint64(start + k)] ** 2
            first, second = (
                first + square * np.float32(k & 2 == 0),
                second + square * np.float32(k & 2 != 0),
            )
        heaviest = max(heaviest, first, second)
    return np.float32(max(float(peak(row)) / grid.levels, float(heaviest) ** 0.5 / grid.lane_norm))


@compiled(fastmath=True, error_model="numpy")
def _round(rows: np.ndarray, signs: np.ndarray, grid: Grid, out: Rounded) -> None:
    values, padded = out.values, out.values.shape[1]
    row, spare = np.empty(padded, np.float32), np.empty(padded, np.float32)
    for i in range(len(rows)):
        row[len(signs) :] = 0
        for k in range(len(signs)):
            row[k] = rows[i, k] * signs[k]
        _mix(row, spare)
        step = _step(row, grid)
        inverse, square, lost = np.float32(1) / step, np.int32(0), np.float32(0)
        for k in range(padded):
            value = np.rint(row[k] * inverse)
            values[i, k] = whole = np.int32(value)
            square = np.int32(square + whole * whole)
            lost += (row[k] - value * step) ** 2
        # The product is exact, but scaling it rounds. So did the transform and the sum above.
        exact = square * np.float64(step) ** 2
        out.step[i], out.square[i] = step, (1 - 18 * FLOAT32_ROUNDING) * exact
        out.error[i] = 1.01 * np.sqrt(lost) + 16 * FLOAT32_ROUNDING * np.sqrt(exact)


@cache
def _signs(dimensions: int) -> np.ndarray:
    return np.random.default_rng(0).choice(np.array([-1 / 8, 1 / 8], np.float32), dimensions)


def round_rows(rows: np.ndarray, grid: Grid) -> Rounded:
    """Round float32 rows. For integers they are first rotated, alike, to even out large values."""
    count, dimensions = rows.shape
    if not grid.levels:
        kept = 1 - 1.1 * FLOAT32_ROUNDING * (16 + dimensions)  # a product rounds at each dimension
        square = kept * np.einsum("ij,ij->i", rows, rows, dtype=np.float64)
        rows = np.pad(rows, [(0, 0), (0, -dimensions % CHUNK)])
        return Rounded(rows, np.ones(count, "f4"), square.astype("f4"), np.zeros(count, "f4"))
    values = np.empty((count, dimensions + -dimensions % CHUNK), np.int8)
    out = Rounded(values, *np.empty((3, count), np.float32))
    _round(rows, _signs(dimensions), grid, out)
    return out
