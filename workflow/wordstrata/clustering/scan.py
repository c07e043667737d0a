"""Turn one tile of products into lower bounds on merge costs, and keep each cluster's lowest."""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from wordstrata.arithmetic.compiling import compiled
from wordstrata.arithmetic.vector import row_product, sign_bits
from wordstrata.clustering.forest import LISTED, merge_cost
from wordstrata.clustering.sketch import HEAD, Sketch

TILE = 384
STEP, BASE, INVERSE, LIMIT, END = range(HEAD * TILE, (HEAD + 5) * TILE, TILE)
SHRINK = np.float32(1 - 4e-6)  # more than the float32 rounding of any one step below
LOOSE = np.float32(0.12)  # errors above this share of a distance make its bound useless
ROOM = 0.02  # t in (a + b + c)² ≤ (1 + t)a² + 2(1 + 1/t)(b² + c²)


class Pass(NamedTuple):
    """What one pass over all pairs reads and writes. Rows follow `alive`."""

    quick: Sketch  # the one whose tails are multiplied: `full`, or its shadow on a few axes
    full: Sketch
    base: np.ndarray  # (clusters,) see `lowered_squares`
    inverse_size: np.ndarray  # (clusters,) float32
    keys: np.ndarray  # (clusters, LISTED + 1) sorted; a bound's bits, then an index to break ties
    limit: np.ndarray  # (clusters,) float32; the bound in the last key
    alive: np.ndarray
    centroid: np.ndarray
    size: np.ndarray


def lowered_squares(sketch: Sketch, room: float = ROOM) -> np.ndarray:
    """Return squared norms that leave room for every error, so that in float32
    `base[i] + base[j] - 2 * dot(i, j)` is at most `1 + room` times the true squared distance.
    """
    square = sketch.square + np.einsum("ij,ij->i", sketch.head, sketch.head, dtype=np.float64)
    return (SHRINK**2 * square - 2.01 * (1 + 1 / room) * sketch.error.astype(float) ** 2).astype(
        "f4"
    )


@compiled(inline="always")
def _keep_lowest(keys: np.ndarray, row: int, other: int, bound: float) -> np.float32:
    """Insert into a row's keys, and return its last bound."""
    key = np.int64(np.float32(bound).view(np.int32)) << 32 | other
    last, below = LISTED, np.int64(-1)
    for place in range(LISTED + 1):  # no branch, so it is vectorised
        old = keys[row, place]
        keys[row, place] = min(old, max(below, key))
        below = old
    return np.int32(keys[row, last] >> 32).view(np.float32)


@compiled(inline="always")
def _apart(heads: np.float32, tails: np.float32, errors: np.float32) -> np.float32:
    """By the triangle inequality, two centroids are at least this far apart."""
    return max(np.sqrt(heads + max(tails, np.float32(0))) * SHRINK - errors, np.float32(0))


@compiled(fastmath={"contract", "nsz"}, error_model="numpy")
def scan(dots: np.ndarray, top: int, left: int, state: Pass) -> None:
    """Offer the lower bound of each pair in a tile to the lists of both its clusters."""
    quick, full, base, inverse_size, keys, limit, alive, centroid, size = state
    (head, _, step, square, error), (_, tail, full_step, full_square, full_error) = quick, full
    pruned = quick.tail.shape[1] < tail.shape[1]
    # Rows of one flat array, at fixed offsets, let the compiler vectorise with no checks.
    column = np.zeros(END, np.float32)
    for c in range(dots.shape[1]):
        for h in range(HEAD):
            column[h * TILE + c] = head[left + c, h]
        column[STEP + c], column[BASE + c] = step[left + c], base[left + c]
        column[INVERSE + c], column[LIMIT + c] = inverse_size[left + c], limit[left + c]
    excess, own = np.zeros(TILE, np.float32), np.empty(HEAD, np.float32)
    generous, room, two = np.float32(1.0001 + ROOM), np.float32(ROOM), np.float32(2)
    for r in range(len(dots)):
        i = top + r
        width = min(dots.shape[1], i - left)
        own_step, own_base = two * step[i], base[i]
        own_inverse, own_limit = inverse_size[i], limit[i]
        for h in range(HEAD):
            own[h] = two * head[i, h]
        for c in range(width):  # a quick, generous form of the tests below
            even = own_base - own_step * column[STEP + c] * np.float32(dots[r, c])
            odd = column[BASE + c]
            for h in range(0, HEAD, 2):
                even -= own[h] * column[h * TILE + c]
                odd -= own[h + 1] * column[(h + 1) * TILE + c]
            reach = max(own_limit, column[LIMIT + c]) * (own_inverse + column[INVERSE + c])
            excess[c] = even + odd - generous * reach
        for c in range(max(width, 0), TILE):
            excess[c] = 1
        for group in range(0, width, 64):
            flags = sign_bits(excess, group)
            while flags:
                at = np.uint64(group + np.int64(trailing_zeros(flags)))
                flags &= flags - np.uint64(1)
                j, heads = np.uint64(left) + at, np.float32(0)
                for h in range(HEAD):
                    heads += (head[i, h] - head[j, h]) ** 2
                dot = row_product(tail, i, j) if pruned else np.float32(dots[r, at])
                tails = full_square[i] + full_square[j] - two * full_step[i] * full_step[j] * dot
                errors, inverses = full_error[i] + full_error[j], own_inverse + inverse_size[j]
                reach = max(own_limit, limit[j])
                if heads + tails > generous * (reach * inverses + errors * errors / room):
                    continue
                low = _apart(heads, tails, errors)
                if pruned:  # so that a pair's bound is the same whenever it is met
                    tails = square[i] + square[j] - own_step * step[j] * np.float32(dots[r, at])
                    low = max(low, _apart(heads, tails, error[i] + error[j]))
                bound = low * low * SHRINK / inverses
                if bound > reach:
                    continue
                if errors > LOOSE * low:
                    cost = merge_cost(centroid, size, alive[i], alive[j])
                    bound = max(bound, np.float32(cost) * SHRINK) if cost > 1e-36 else bound
                if bound <= own_limit:
                    own_limit = limit[i] = _keep_lowest(keys, i, np.int64(j), bound)
                if bound <= limit[j]:
                    column[LIMIT + at] = limit[j] = _keep_lowest(keys, j, i, bound)
