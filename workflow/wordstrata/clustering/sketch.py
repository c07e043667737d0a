"""Cheap stand-ins for the centroids, each with a known distance from the one it stands for."""

from typing import NamedTuple

import numpy as np
from numba import njit

HEAD = 8
MIXED = 64
CHUNK = 64  # tails are padded to whole chunks; alternate pairs of values form a chunk's two lanes
FLOAT32_ROUNDING = 2.0**-24


class Grid(NamedTuple):
    """The integer tails that a product multiplies exactly."""

    levels: int  # the largest value, or 0 for float32 tails
    lane_norm: float  # the largest norm of a lane, before rounding


class Sketch(NamedTuple):
    """Centroids as a few principal coordinates (the head) and a coarse, rotated rest (the tail).

    Transformers put most of their variance into a few directions. Keeping those out of the tail
    leaves the whole range of a small integer for the differences between neighbours.
    """

    head: np.ndarray  # (HEAD, clusters) float32
    tail: np.ndarray  # (clusters, padded dimensions) int8 or float32, in units of `step`
    step: np.ndarray  # (clusters,) float32
    square: np.ndarray  # (clusters,) the tail's squared norm, less what a product may round off
    error: np.ndarray  # (clusters,) an upper bound on the distance to the true centroid


def typical_rows(rows: int, count: int) -> np.ndarray:
    """Return up to `count` evenly spread indices."""
    return np.linspace(0, rows - 1, min(rows, count)).astype(np.int64)


def _principal_directions(sample: np.ndarray) -> np.ndarray:
    """Return (HEAD, dimensions) rows, orthonormal or zero. A poor choice only costs time."""
    basis = np.random.default_rng(0).standard_normal((sample.shape[1], HEAD))
    for _ in range(3):
        basis = np.linalg.qr(sample.T @ (sample @ basis))[0]
    directions = np.zeros((HEAD, sample.shape[1]))
    directions[: basis.shape[1]] = basis.T
    return directions


@njit(cache=True, nogil=True, fastmath=True)
def _mix(row: np.ndarray) -> None:
    """Spread each coordinate over MIXED of them, by a Hadamard transform that is not normalised."""
    half = len(row) // 2
    while half * MIXED >= len(row):
        for start in range(0, len(row), 2 * half):
            left, right = row[start : start + half], row[start + half : start + 2 * half]
            for k in range(half):
                left[k], right[k] = left[k] + right[k], left[k] - right[k]
        half //= 2


@njit(cache=True, nogil=True, fastmath=True)
def _step(row: np.ndarray, grid: Grid) -> float:
    """Return the smallest float32 unit in which a row fits the grid."""
    largest = heaviest = 1e-36
    for start in range(0, len(row), CHUNK):
        first = second = 0.0
        for k in range(start, start + CHUNK, 4):
            a, b, c, d = row[k] ** 2, row[k + 1] ** 2, row[k + 2] ** 2, row[k + 3] ** 2
            first, second = first + (a + b), second + (c + d)
            largest = max(largest, max(max(a, b), max(c, d)))
        heaviest = max(heaviest, first, second)
    return float(np.float32(max(largest**0.5 / grid.levels, heaviest**0.5 / grid.lane_norm)))


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _fill(
    sketch: Sketch,
    centroid: np.ndarray,
    alive: np.ndarray,
    centre: np.ndarray,
    directions: np.ndarray,
    signs: np.ndarray,
    grid: Grid,
) -> None:
    dimensions, padded = centroid.shape[1], sketch.tail.shape[1]
    tail, along = sketch.tail, np.empty(HEAD)
    row, levels = np.zeros(padded), grid.levels
    # A float32 product rounds once per dimension; an integer one only when it is scaled.
    kept = 1.0 - 1.1 * FLOAT32_ROUNDING * (16 if levels else 16 + padded)
    for i, slot in enumerate(alive):
        norm = 0.0
        row[dimensions:] = 0.0
        for k in range(dimensions):
            row[k] = centroid[slot, k] - centre[k]
            norm += row[k] * row[k]
        for h in range(HEAD):
            total = 0.0
            for k in range(dimensions):
                total += row[k] * directions[h, k]
            along[h], sketch.head[h, i] = total, total
        for k in range(dimensions):
            rest = row[k]
            for h in range(HEAD):
                rest -= along[h] * directions[h, k]
            row[k] = rest * signs[k]
        _mix(row)
        step = np.float64(_step(row, grid)) if levels else 1.0
        square = lost = 0.0
        for k in range(padded):
            value = np.rint(row[k] / step) if levels else row[k]
            tail[i, k] = np.int32(value) if levels else value
            square += value * value
            lost += (row[k] - value * step) ** 2
        sketch.step[i] = step
        sketch.square[i] = kept * square * step * step
        # The last terms cover storage as float32, and its underflow.
        sketch.error[i] = np.sqrt(lost) + 8 * FLOAT32_ROUNDING * np.sqrt(norm) + 1e-15


def draw_sketch(centroid: np.ndarray, alive: np.ndarray, grid: Grid) -> Sketch:
    """Sketch the `alive` rows, with their tails on a grid."""
    count, dimensions = len(alive), centroid.shape[1]
    sample = centroid[alive[typical_rows(count, min(384, 32 + count // 32))]]
    centre = np.median(sample[::6], axis=0)
    signs = np.random.default_rng(0).choice([-1.0, 1.0], dimensions) / np.sqrt(MIXED)
    sketch = Sketch(
        np.empty((HEAD, count), np.float32),
        np.empty((count, dimensions + -dimensions % CHUNK), np.int8 if grid.levels else np.float32),
        *np.empty((3, count), np.float32),
    )
    _fill(sketch, centroid, alive, centre, _principal_directions(sample - centre), signs, grid)
    return sketch
