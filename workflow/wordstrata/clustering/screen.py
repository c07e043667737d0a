"""Give every cluster its candidates and radius, by one pass over all pairs in low precision."""

from concurrent.futures import Executor
from threading import Lock

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros
from tqdm import tqdm

from wordstrata.clustering.forest import LISTED, Forest, merge_cost
from wordstrata.clustering.products import Product
from wordstrata.clustering.sketch import HEAD, Sketch, draw_sketch

TILE = 384
SHRINK = np.float32(1 - 4e-6)  # more than the float32 rounding of any one step below
LOOSE = np.float32(0.12)  # errors above this share of a distance make its bound useless
EMPTY = np.int64(0x7F800000) << 32  # infinity, with no index


@njit(cache=True, nogil=True, inline="always")
def _keep_lowest(keys: np.ndarray, limit: np.ndarray, row: int, other: int, bound: float) -> None:
    """Insert into a row's sorted keys. A key is a bound's bits, then an index to break ties."""
    key = np.int64(np.float32(bound).view(np.int32)) << 32 | other
    place = last = keys.shape[1] - 1
    if key < keys[row, place]:
        while place and keys[row, place - 1] > key:
            keys[row, place] = keys[row, place - 1]
            place -= 1
        keys[row, place] = key
        limit[row] = np.int32(keys[row, last] >> 32).view(np.float32)


@njit(cache=True, nogil=True, fastmath={"contract", "nsz", "afn"}, error_model="numpy")
def _scan(
    dots: np.ndarray,
    top: int,
    left: int,
    sketch: Sketch,
    inverse_size: np.ndarray,
    keys: np.ndarray,
    limit: np.ndarray,
    forest: Forest,
    alive: np.ndarray,
) -> None:
    """Offer the lower bound of each pair in a tile to the lists of both its clusters."""
    width, zero = dots.shape[1], np.float32(0)
    # One array of fixed shape lets the compiler vectorise the loop over a row with no checks.
    column = np.zeros((HEAD + 5, TILE), np.float32)
    step, square, error, inverse, limits = range(HEAD, HEAD + 5)
    for c, j in enumerate(range(left, left + width)):
        column[:HEAD, c] = sketch.head[:, j]
        column[step, c], column[square, c] = sketch.step[j], sketch.square[j]
        column[error, c], column[inverse, c] = sketch.error[j], inverse_size[j]
        column[limits, c] = limit[j]
    distance, passed = np.empty(TILE, np.float32), np.zeros(TILE, np.uint8)
    eight_passed, centroid, size = passed.view(np.uint64), forest.centroid, forest.size
    own = np.empty(HEAD, np.float32)
    for r in range(len(dots)):
        i = top + r
        own_step, own_square = np.float32(2) * sketch.step[i], sketch.square[i]
        own_error, own_inverse, own_limit = sketch.error[i], inverse_size[i], limit[i]
        own[:] = sketch.head[:, i]
        for c in range(width):
            tail = own_step * column[step, c] * np.float32(dots[r, c])
            total = max(own_square + column[square, c] - tail, zero)
            for h in range(HEAD):
                total += (column[h, c] - own[h]) * (column[h, c] - own[h])
            distance[c] = total
            # A quick, generous form of the test below: (a + b)² ≤ (1 + t)a² + (1 + 1/t)b².
            reach = max(own_limit, column[limits, c]) * (own_inverse + column[inverse, c])
            errors = own_error + column[error, c]
            passed[c] = total <= np.float32(1.041) * reach + np.float32(26.1) * errors * errors
        for group in range(TILE // 8):
            flags = eight_passed[group]
            while flags:
                c = 8 * group + int(np.int32(trailing_zeros(flags))) // 8
                flags &= flags - np.uint64(1)
                j, errors = left + c, own_error + column[error, c]
                # By the triangle inequality the centroids are at least this far apart.
                low = max(np.sqrt(distance[c]) * SHRINK - errors, zero)
                bound = low * low * SHRINK / (own_inverse + column[inverse, c])
                if j >= i or bound > max(limit[i], limit[j]):
                    continue
                if errors > LOOSE * low:
                    cost = merge_cost(centroid, size, alive[i], alive[j])
                    bound = max(bound, np.float32(cost) * SHRINK) if cost > 1e-36 else bound
                _keep_lowest(keys, limit, i, j, bound)
                _keep_lowest(keys, limit, j, i, bound)
                column[limits, c] = limit[j]


def screen(forest: Forest, alive: np.ndarray, product: Product, pool: Executor, bar: tqdm) -> None:
    """Renew the candidates of the `alive` clusters. The result does not depend on the threads."""
    count = len(alive)
    sketch = draw_sketch(forest.centroid, alive, product.grid)
    inverse_size = (1 / forest.size[alive]).astype(np.float32)
    keys, limit = np.full((count, LISTED + 1), EMPTY), np.full(count, np.inf, np.float32)
    locks = {start: Lock() for start in range(0, count, TILE)}

    def strip(left: int) -> int:
        multiply = product.against(sketch.tail[left : left + TILE])
        for top in range(left, count, TILE):
            dots = multiply(sketch.tail[top : top + TILE])
            with locks[left], locks[top] if top != left else Lock():
                _scan(dots, top, left, sketch, inverse_size, keys, limit, forest, alive)
        return min(TILE, count - left) * (count - left)

    bar.total = bar.n + sum(min(TILE, count - left) * (count - left) for left in locks)
    for pairs in pool.map(strip, locks):
        bar.update(pairs)

    keys = keys[:, :LISTED]
    bounds = (keys >> 32).astype(np.int32).view(np.float32)
    forest.candidate[alive] = alive[keys & 0xFFFFFFFF]
    forest.bound[alive], forest.exact_at[alive], forest.radius[alive] = bounds, 0, limit
    forest.listed[alive] = (bounds < limit[:, None]).sum(axis=1)
