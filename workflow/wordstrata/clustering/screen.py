"""Give every cluster its candidates and radius, by one pass over all pairs in low precision."""

from concurrent.futures import Executor
from threading import Lock

import numpy as np
from numba import njit
from tqdm import tqdm

from wordstrata.clustering.forest import LISTED, Forest, merge_cost
from wordstrata.clustering.products import Product
from wordstrata.clustering.sketch import HEAD, Sketch, draw_sketch

TILE = 768
SHRINK = np.float32(1 - 4e-6)  # more than the float32 rounding of any one step below
LOOSE = np.float32(0.12)  # errors above this share of a distance make its bound useless
EMPTY = np.int64(0x7F800000) << 32  # infinity, with no index


@njit(cache=True, nogil=True, inline="always")
def _keep_lowest(keys: np.ndarray, limit: np.ndarray, row: int, other: int, bound: float) -> None:
    """Insert into a row's sorted keys. A key is a bound's bits, then an index to break ties."""
    key = np.int64(np.float32(bound).view(np.int32)) << 32 | other
    place = LISTED
    if key < keys[row, place]:
        while place and keys[row, place - 1] > key:
            keys[row, place] = keys[row, place - 1]
            place -= 1
        keys[row, place] = key
        limit[row] = np.int32(keys[row, LISTED] >> 32).view(np.float32)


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
    columns = slice(left, left + width)
    step, square, error = sketch.step[columns], sketch.square[columns], sketch.error[columns]
    inverse, limits = inverse_size[columns], limit[columns]
    head = np.zeros((HEAD, TILE), np.float32)
    for h in range(HEAD):
        for c in range(width):
            head[h, c] = sketch.head[h, left + c]
    distance, passed = np.empty(TILE, np.float32), np.zeros(TILE, np.uint8)
    eight_passed = passed.view(np.uint64)
    for r in range(len(dots)):
        i, row = top + r, dots[r]
        own_step, own_square, own_error = 2 * sketch.step[i], sketch.square[i], sketch.error[i]
        own_inverse, own_limit, twice = inverse_size[i], limit[i], np.float32(own_step)
        for c in range(width):
            distance[c] = max(own_square + square[c] - twice * step[c] * row[c], zero)
        for h in range(0, HEAD, 2):
            first, second = sketch.head[h, i], sketch.head[h + 1, i]
            for c in range(width):
                u, v = head[h, c] - first, head[h + 1, c] - second
                distance[c] += u * u + v * v
        for c in range(width):
            # By the triangle inequality the centroids are at least this far apart.
            low = max(np.sqrt(distance[c]) * SHRINK - (own_error + error[c]), zero)
            distance[c] = low
            reach = max(own_limit, limits[c]) * (own_inverse + inverse[c])
            passed[c] = low * low * (SHRINK * SHRINK) <= reach
        for group in range(TILE // 8):
            if eight_passed[group] == 0:
                continue
            for c in range(8 * group, 8 * group + 8):
                j = left + c
                if not passed[c] or j >= i:
                    continue
                low = distance[c]
                if own_error + error[c] > LOOSE * low:
                    cost = merge_cost(forest.centroid, forest.size, alive[i], alive[j])
                    bound = np.float32(cost) * SHRINK if cost > 1e-36 else zero
                else:
                    bound = low * low * SHRINK / (own_inverse + inverse[c])
                _keep_lowest(keys, limit, i, j, bound)
                _keep_lowest(keys, limit, j, i, bound)


def screen(forest: Forest, alive: np.ndarray, product: Product, pool: Executor, bar: tqdm) -> None:
    """Renew the candidates of the `alive` clusters. The result does not depend on the threads."""
    count = len(alive)
    sketch = draw_sketch(forest.centroid, alive, product.levels)
    inverse_size = (1 / forest.size[alive]).astype(np.float32)
    keys = np.full((count, LISTED + 1), EMPTY)
    limit = np.full(count, np.inf, np.float32)
    locks = {start: Lock() for start in range(0, count, TILE)}

    def strip(left: int) -> int:
        multiply = product.against(sketch.tail[left : left + TILE])
        for top in range(left, count, TILE):
            dots = multiply(sketch.tail[top : top + TILE])
            with locks[left], locks[top] if top != left else Lock():
                _scan(dots, top, left, sketch, inverse_size, keys, limit, forest, alive)
        return min(TILE, count - left) * (count - left)

    for pairs in pool.map(strip, locks):
        bar.update(pairs)

    bounds = (keys[:, :LISTED] >> 32).astype(np.int32).view(np.float32)
    forest.candidate[alive] = alive[keys[:, :LISTED] & 0xFFFFFFFF]
    forest.bound[alive], forest.exact_at[alive], forest.radius[alive] = bounds, 0, limit
    forest.listed[alive] = (bounds < limit[:, None]).sum(axis=1)
