"""Give every cluster its candidates and radius, by one pass over all pairs in low precision."""

from concurrent.futures import Executor
from threading import Lock

import numpy as np
from tqdm import tqdm

from wordstrata.arithmetic.products import Product
from wordstrata.clustering.forest import LISTED, Forest, relist
from wordstrata.clustering.pruning import plan_pruning
from wordstrata.clustering.scan import TILE, Pass, lowered_squares, scan
from wordstrata.clustering.sketch import draw_sketch, find_frame


def screen(
    forest: Forest, alive: np.ndarray, product: Product, may_cap: bool, pool: Executor, bar: tqdm
) -> bool:
    """Renew the candidates of the `alive` clusters, and tell whether their costs were capped.

    The result does not depend on the threads.
    """
    count, centroid = len(alive), forest.centroid
    frame = find_frame(centroid, alive)
    full = draw_sketch(centroid, alive, frame, product.grid, pool)
    # Like clusters share a tile, and meet each other first, so their lists seldom change later.
    order = np.lexsort(full.head.T[::-1] > 0)
    alive, full = alive[order], full.take(order)
    axes, cap = plan_pruning(forest, alive, frame, full, product, may_cap, pool)
    quick = full if axes is None else draw_sketch(centroid, alive, frame, product.grid, pool, axes)
    limit = np.full(count, cap, np.float32)
    keys = np.full((count, LISTED + 1), np.int64(limit.view(np.int32)[0]) << 32)
    inverse_size = (1 / forest.size[alive]).astype(np.float32)
    base = lowered_squares(quick)
    state = Pass(quick, full, base, inverse_size, keys, limit, alive, centroid, forest.size)
    locks = {start: Lock() for start in range(0, count, TILE)}

    def strip(left: int) -> int:
        multiply = product.against(quick.tail[left : left + TILE])
        for top in range(left, count, TILE):
            dots = multiply(quick.tail[top : top + TILE])
            with locks[left], locks[top] if top != left else Lock():
                scan(dots, top, left, state)
        return min(TILE, count - left) * (count - left)

    bar.total = bar.n + sum(min(TILE, count - left) * (count - left) for left in locks)
    for pairs in pool.map(strip, reversed(locks)):
        bar.update(pairs)
    others, bounds = np.moveaxis(keys.view("<i4").reshape(count, -1, 2), 2, 0)
    relist(forest, alive, others, bounds.view(np.float32))
    return bool(np.isfinite(cap))
