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
STEP, SQUARE, ERROR, INVERSE, LIMIT, TOTAL = range(HEAD * TILE, (HEAD + 6) * TILE, TILE)
SHRINK = np.float32(1 - 4e-6)  # more than the float32 rounding of any one step below
LOOSE = np.float32(0.12)  # errors above this share of a distance make its bound useless
EMPTY = np.int64(0x7F800000) << 32  # infinity, with no index


@njit(cache=True, nogil=True, inline="always")
def _keep_lowest(keys: np.ndarray, row: int, other: int, bound: float) -> np.float32:
    """Insert into a row's sorted keys, and return its last bound.

    A key is a bound's bits, then an index to break ties.
    """
    key = np.int64(np.float32(bound).view(np.int32)) << 32 | other
    last, below = LISTED, np.int64(-1)
    for place in range(LISTED + 1):  # no branch, so it is vectorised
        old = keys[row, place]
        keys[row, place] = min(old, max(below, key))
        below = old
    return np.int32(keys[row, last] >> 32).view(np.float32)


@njit(cache=True, nogil=True, fastmath={"contract", "nsz"}, error_model="numpy")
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
    (head, _, step, square, error), centroid, size = sketch, forest.centroid, forest.size
    # Rows of one flat array, at fixed offsets, let the compiler vectorise with no checks.
    column = np.zeros(TOTAL + TILE, np.float32)
    for c, j in enumerate(range(left, left + dots.shape[1])):
        for h in range(HEAD):
            column[h * TILE + c] = head[h, j]
        column[STEP + c], column[SQUARE + c], column[ERROR + c] = step[j], square[j], error[j]
        column[INVERSE + c], column[LIMIT + c] = inverse_size[j], limit[j]
    passed, own, zero = np.zeros(TILE, np.uint8), np.empty(HEAD, np.float32), np.float32(0)
    eight_passed = passed.view(np.uint64)
    for r in range(len(dots)):
        i = top + r
        width = min(dots.shape[1], i - left)
        own_step, own_square = np.float32(2) * step[i], square[i]
        own_error, own_inverse, own_limit = error[i], inverse_size[i], limit[i]
        for h in range(HEAD):
            own[h] = head[h, i]
        # Short loops keep the processor's pipeline full, where one long one would wait on itself.
        for c in range(width):
            tail = own_step * column[STEP + c] * np.float32(dots[r, c])
            column[TOTAL + c] = max(own_square + column[SQUARE + c] - tail, zero)
        for c in range(width):
            even = odd = zero
            for h in range(0, HEAD, 2):
                u, v = column[h * TILE + c] - own[h], column[(h + 1) * TILE + c] - own[h + 1]
                even, odd = even + u * u, odd + v * v
            column[TOTAL + c] += even + odd
        for c in range(width):
            # A quick, generous form of the test below: (a + b)² ≤ (1 + t)a² + (1 + 1/t)b².
            reach = max(own_limit, column[LIMIT + c]) * (own_inverse + column[INVERSE + c])
            errors = own_error + column[ERROR + c]
            generous = np.float32(1.0301) * reach + np.float32(34.4) * errors * errors
            passed[c] = column[TOTAL + c] <= generous
        for group in range((width + 7) // 8):
            flags = eight_passed[group]
            while flags:
                c = 8 * group + int(np.int32(trailing_zeros(flags))) // 8
                flags &= flags - np.uint64(1)
                j, errors = left + c, own_error + column[ERROR + c]
                # By the triangle inequality the centroids are at least this far apart.
                low = max(np.sqrt(column[TOTAL + c]) * SHRINK - errors, zero)
                bound = low * low * SHRINK / (own_inverse + column[INVERSE + c])
                if bound > max(own_limit, column[LIMIT + c]):
                    continue
                if errors > LOOSE * low:
                    cost = merge_cost(centroid, size, alive[i], alive[j])
                    bound = max(bound, np.float32(cost) * SHRINK) if cost > 1e-36 else bound
                if bound <= own_limit:
                    own_limit = limit[i] = _keep_lowest(keys, i, j, bound)
                if bound <= column[LIMIT + c]:
                    column[LIMIT + c] = limit[j] = _keep_lowest(keys, j, i, bound)


def screen(forest: Forest, alive: np.ndarray, product: Product, pool: Executor, bar: tqdm) -> None:
    """Renew the candidates of the `alive` clusters. The result does not depend on the threads."""
    count = len(alive)
    sketch = draw_sketch(forest.centroid, alive, product.grid)
    # Like clusters share a tile, and meet each other first, so their lists seldom change later.
    order = np.lexsort(sketch.head[::-1] > 0)
    alive, sketch = (
        alive[order],
        Sketch(sketch.head.take(order, 1), *(a[order] for a in sketch[1:])),
    )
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
    for pairs in pool.map(strip, reversed(locks)):
        bar.update(pairs)

    keys = keys[:, :LISTED]
    bounds = (keys >> 32).astype(np.int32).view(np.float32)
    forest.candidate[alive] = alive[keys & 0xFFFFFFFF]
    forest.bound[alive], forest.exact_at[alive], forest.radius[alive] = bounds, 0, limit
    forest.listed[alive] = (bounds < limit[:, None]).sum(axis=1)
