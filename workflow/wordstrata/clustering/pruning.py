"""Plan a pass that multiplies only the tails' shadows on their principal axes.

A shadow's length is a lower bound, so most pairs are ruled out by a part of the dimensions. Fewer
still suffice if the pass seeks only the merges below some cost. A sample predicts which choice is
quickest. It changes the time and never the tree.
"""

from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from wordstrata.arithmetic.grid import CHUNK
from wordstrata.arithmetic.products import Product
from wordstrata.clustering.forest import LISTED, Forest
from wordstrata.clustering.scan import lowered_squares
from wordstrata.clustering.sketch import Frame, Sketch, split

CLUSTERS_PER_DIMENSION = 16  # with fewer, finding the axes costs more than they save
QUERIES = 192
BLOCK = 4096
# Nanoseconds: to scan a pair, and for each dimension of a pair that its shadow does not rule out.
SCAN, SURVIVOR = 0.45, 0.07
PROJECTING = 0.05  # nanoseconds, twice over, for a cluster's dimension and an axis
LEFT_BY_A_PASS = 0.3  # the share of clusters, when the lists alone limit it
LATER = 1.3  # what finishing a tree costs, in first passes


class Pruning(NamedTuple):
    axes: np.ndarray | None  # (dimensions, kept) float32
    cap: float  # the cost from which pairs are not listed


NONE = Pruning(None, np.inf)


def _lowest_costs(
    sketch: Sketch, inverse: np.ndarray, queries: np.ndarray, product: Product, pool: Executor
) -> np.ndarray:
    """Return roughly the (queries, LISTED) costs of merging each with its nearest clusters."""
    own, base = sketch.take(queries), lowered_squares(sketch)

    def lowest(start: int) -> np.ndarray:
        rows = slice(start, start + BLOCK)
        other = sketch.take(rows)
        costs = product.against(other.tail)(own.tail) * (-2 * other.step)
        costs = costs.astype(np.float32, copy=False) * own.step[:, None]
        costs += base[rows] + base[queries, None] - 2 * own.head @ other.head.T
        costs /= inverse[rows] + inverse[queries, None]
        return np.partition(costs, min(LISTED, costs.shape[1] - 1))[:, : LISTED + 1].copy()

    found = np.hstack(list(pool.map(lowest, range(0, len(base), BLOCK))))
    return np.sort(found)[:, 1 : LISTED + 1]


def _squared_distances(rows: np.ndarray) -> np.ndarray:
    dots = rows @ rows.T
    return dots.diagonal() + dots.diagonal()[:, None] - 2 * dots


def _survivors(
    head: np.ndarray, turned: np.ndarray, inverse: np.ndarray, radii: np.ndarray, kept: np.ndarray
) -> np.ndarray:
    """Return the (kept, caps) shares of the queries' pairs that their shadows do not rule out.

    `turned` are the tails on the axes, and `radii` is (caps, queries).
    """
    i, j = np.triu_indices(len(head), 1)
    reach = np.maximum(radii[:, i], radii[:, j]) * (inverse[i] + inverse[j])
    parts = (head, *np.split(turned, kept, axis=1)[:-1])
    shadows = np.cumsum([_squared_distances(part)[i, j] for part in parts], axis=0)[1:]
    return np.array([(0.95 * shadow < reach).mean(axis=1) for shadow in shadows])


def _blended(axes: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return axes of the same span, exactly orthonormal, that share the variance evenly."""
    axes = axes @ np.linalg.qr(rng.standard_normal((axes.shape[1],) * 2))[0]
    return (axes @ np.linalg.inv(np.linalg.cholesky(axes.T @ axes)).T).astype(np.float32)


def plan_pruning(
    forest: Forest,
    alive: np.ndarray,
    frame: Frame,
    sketch: Sketch,
    product: Product,
    may_cap: bool,
    pool: Executor,
) -> Pruning:
    count, dimensions = len(alive), forest.centroid.shape[1]
    if count < CLUSTERS_PER_DIMENSION * dimensions or dimensions < 2 * CHUNK:
        return NONE
    rng, inverse = np.random.default_rng(0), (1 / forest.size[alive]).astype(np.float32)
    drawn = rng.permutation(count)[: QUERIES + min(count // 6, 24 * dimensions)]
    queries, (head, rest) = drawn[:QUERIES], split(forest.centroid, alive[drawn], frame)
    sample = rest[QUERIES:]
    sample /= np.linalg.norm(sample, axis=1, keepdims=True) + 1e-30  # so that no outlier decides
    axes = np.linalg.eigh(sample.T @ sample)[1][:, ::-1]

    nearest = _lowest_costs(sketch, inverse, queries, product, pool)
    caps = np.quantile(nearest[:, :8], np.linspace(0.1, 0.95, 18))
    caps = np.append(caps[(caps > 0) & may_cap], np.inf)
    # Of a cluster and its neighbours below the cap, about one is left.
    left = np.mean(1 / (1 + (nearest < caps[:, None, None]).sum(axis=2)), axis=1)
    left = LEFT_BY_A_PASS + (1 - LEFT_BY_A_PASS) * left
    radii = np.minimum(caps[:, None], nearest[:, -1])
    kept = np.arange(CHUNK, dimensions * 3 // 4 + 1, CHUNK)
    survivors = _survivors(head[:QUERIES], rest[:QUERIES] @ axes, inverse[queries], radii, kept)

    unpruned = product.nanoseconds * dimensions + SCAN
    each_axis = product.nanoseconds + PROJECTING * dimensions / count
    times = each_axis * kept[:, None] + SCAN + SURVIVOR * dimensions * survivors
    later = LATER * min(unpruned, times[:, -1].min())
    times += later * left**2
    if times.min() > 0.95 * (unpruned + later * left[-1] ** 2):
        return NONE
    row, column = np.unravel_index(times.argmin(), times.shape)
    return Pruning(_blended(axes[:, : kept[row]], rng), caps[column])
