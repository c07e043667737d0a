"""Cheap stand-ins for the centroids, each with a known distance from the one it stands for."""

from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from wordstrata.arithmetic.compiling import compiled
from wordstrata.arithmetic.grid import FLOAT32_ROUNDING, Grid, round_rows

HEAD = 8
BLOCK = 256


class Frame(NamedTuple):
    """Where the clusters lie. A poor choice only costs time."""

    centre: np.ndarray  # (dimensions,)
    directions: np.ndarray  # (HEAD, dimensions) rows, orthonormal or zero


class Sketch(NamedTuple):
    """Centroids as a few principal coordinates (the head) and the rounded rest (the tail).

    Transformers put most of their variance into a few directions. Keeping those out of the tail
    leaves the whole range of a small integer for the differences between neighbours.
    """

    head: np.ndarray  # (clusters, HEAD) float32
    tail: np.ndarray  # (clusters, padded dimensions) int8 or float32, in units of `step`
    step: np.ndarray  # (clusters,) float32
    square: np.ndarray  # (clusters,) the tail's squared norm, less what a product may round off
    error: np.ndarray  # (clusters,) an upper bound on the distance to what is sketched

    def take(self, rows: np.ndarray | slice) -> "Sketch":
        return Sketch(*(array[rows] for array in self))


def typical_rows(rows: int, count: int) -> np.ndarray:
    """Return up to `count` evenly spread indices."""
    return np.linspace(0, rows - 1, min(rows, count)).astype(np.int64)


def find_frame(centroid: np.ndarray, alive: np.ndarray) -> Frame:
    sample = centroid[alive[typical_rows(len(alive), min(384, 32 + len(alive) // 32))]]
    centre = np.median(sample[::6], axis=0)
    sample -= centre
    basis = np.random.default_rng(0).standard_normal((sample.shape[1], HEAD))
    for _ in range(3):
        basis = np.linalg.qr(sample.T @ (sample @ basis))[0]
    directions = np.zeros((HEAD, sample.shape[1]))
    directions[: basis.shape[1]] = basis.T
    return Frame(centre, directions)


@compiled(fastmath=True)
def split(centroid: np.ndarray, slots: np.ndarray, frame: Frame) -> tuple[np.ndarray, np.ndarray]:
    """Return the heads and the unrounded tails of some clusters, as float32."""
    (centre, directions), dimensions = frame, centroid.shape[1]
    head, rest = np.empty((len(slots), HEAD), "f4"), np.empty((len(slots), dimensions), "f4")
    row, along = np.empty(dimensions), np.empty(HEAD)
    for i, slot in enumerate(slots):
        for k in range(dimensions):
            row[k] = centroid[slot, k] - centre[k]
        for h in range(0, HEAD, 4):
            a = b = c = d = 0.0
            for k in range(dimensions):
                a, b = a + row[k] * directions[h, k], b + row[k] * directions[h + 1, k]
                c, d = c + row[k] * directions[h + 2, k], d + row[k] * directions[h + 3, k]
            along[h], along[h + 1], along[h + 2], along[h + 3] = a, b, c, d
        head[i] = along
        for k in range(dimensions):
            value = row[k]
            for h in range(HEAD):
                value -= along[h] * directions[h, k]
            rest[i, k] = value
    return head, rest


def draw_sketch(
    centroid: np.ndarray,
    alive: np.ndarray,
    frame: Frame,
    grid: Grid,
    pool: Executor,
    axes: np.ndarray | None = None,
) -> Sketch:
    """Sketch the `alive` clusters, or their shadows on orthonormal (dimensions, kept) `axes`."""

    def draw(slots: np.ndarray) -> Sketch:
        head, rest = split(centroid, slots, frame)
        norms = (np.sqrt(np.einsum("ij,ij->i", part, part)) for part in (head, rest))
        # The roundings of storage, of a product that rounds at each dimension, and of underflow.
        steps = 8 if axes is None else 8 + 1.1 * (len(axes) + 2) * axes.shape[1] ** 0.5
        slack = FLOAT32_ROUNDING * (8 * next(norms) + steps * next(norms)) + 1e-15
        tail, step, square, error = round_rows(rest if axes is None else rest @ axes, grid)
        return Sketch(head, tail, step, square, error + slack)

    def fill(start: int) -> None:
        for whole, part in zip(sketch, draw(alive[start : start + BLOCK])):
            whole[start : start + BLOCK] = part

    sketch = Sketch(*(np.empty((len(alive), *a.shape[1:]), a.dtype) for a in draw(alive[:1])))
    list(pool.map(fill, range(0, len(alive), BLOCK)))
    return sketch
