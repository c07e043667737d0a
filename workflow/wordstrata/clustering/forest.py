"""The state of a Ward clustering under way, and the two operations that are exact."""

from typing import NamedTuple

import numpy as np

from wordstrata.arithmetic.compiling import compiled

LISTED = 31  # with the radius, a whole number of vector registers


class Forest(NamedTuple):
    """Clusters, each in the slot of its first point.

    The invariant: merging cluster `a` with a cluster that holds none of `a`'s candidates costs at
    least `radius[a]`, and with any other at least the lowest bound of the candidates that it holds.
    Ward's cost is reducible, so merges of reciprocal neighbours elsewhere keep both true.
    """

    centroid: np.ndarray  # (points, dimensions) float64
    size: np.ndarray  # (points,); 0 once merged away
    parent: np.ndarray  # (points,) the slot that a cluster went into, or its own
    candidate: np.ndarray  # (points, LISTED) slots
    bound: np.ndarray  # (points, LISTED) lower bounds on the cost, all below the radius
    exact_at: np.ndarray  # (points, LISTED) the candidate's size when the bound was its true cost
    listed: np.ndarray  # (points,) how many candidates there are
    radius: np.ndarray  # (points,)
    merges: np.ndarray  # (points - 1, 3) kept slot, lost slot and cost, in the order made
    merged: np.ndarray  # (1,) how many merges there are


def plant(centroids: np.ndarray) -> Forest:
    """Return the forest in which every row is a cluster. It takes over the array."""
    n = len(centroids)
    return Forest(
        centroid=centroids,
        size=np.ones(n, np.int64),
        parent=np.arange(n),
        candidate=np.zeros((n, LISTED), np.int32),
        bound=np.zeros((n, LISTED)),
        exact_at=np.zeros((n, LISTED), np.int32),
        listed=np.zeros(n, np.int64),
        radius=np.zeros(n),
        merges=np.zeros((n - 1, 3)),
        merged=np.zeros(1, np.int64),
    )


@compiled()
def relist(forest: Forest, alive: np.ndarray, others: np.ndarray, bounds: np.ndarray) -> None:
    """Take each cluster's LISTED + 1 lowest bounds, ascending, to `others` of `alive`."""
    for row, slot in enumerate(alive):
        forest.radius[slot], forest.listed[slot] = bounds[row, LISTED], 0
        for entry in range(LISTED):
            forest.candidate[slot, entry] = alive[others[row, entry]]
            forest.bound[slot, entry], forest.exact_at[slot, entry] = bounds[row, entry], 0
            forest.listed[slot] += bounds[row, entry] < bounds[row, LISTED]


@compiled(fastmath={"reassoc", "contract"})
def merge_cost(centroid: np.ndarray, size: np.ndarray, a: int, b: int) -> float:
    """Return how much the sum of squares grows if two clusters merge, from direct differences."""
    total = 0.0
    for k in range(centroid.shape[1]):
        difference = centroid[a, k] - centroid[b, k]
        total += difference * difference
    return total * (size[a] * size[b] / (size[a] + size[b]))


@compiled()
def join(forest: Forest, kept: int, lost: int, cost: float) -> None:
    """Merge a cluster into one of a lower slot, and record it."""
    centroid, size = forest.centroid, forest.size
    share = size[lost] / (size[kept] + size[lost])
    for k in range(centroid.shape[1]):
        centroid[kept, k] += share * (centroid[lost, k] - centroid[kept, k])
    size[kept] += size[lost]
    size[lost] = 0
    forest.parent[lost] = kept
    record = forest.merges[forest.merged[0]]
    record[0], record[1], record[2] = kept, lost, cost
    forest.merged[0] += 1


@compiled()
def fingerprint(bits: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return a hash of each row of uint64."""
    marks = np.zeros(len(bits), np.uint64)
    for row in range(len(bits)):
        mark = np.uint64(0)
        for k in range(len(weights)):
            mark += (bits[row, k] ^ (bits[row, k] >> np.uint64(32))) * weights[k]
        marks[row] = mark
    return marks


@compiled()
def join_identical(forest: Forest, fingerprints: np.ndarray, order: np.ndarray) -> None:
    """Merge equal rows, which `order` brings together by their fingerprints."""
    first = order[0]
    for row in order[1:]:
        same = fingerprints[row] == fingerprints[first]
        if same and merge_cost(forest.centroid, forest.size, first, row) == 0.0:
            join(forest, first, row, 0.0)
        else:
            first = row


@compiled()
def _number_nodes(merges: np.ndarray, order: np.ndarray) -> np.ndarray:
    n = len(merges) + 1
    node, size = np.arange(n), np.ones(n)
    tree = np.empty((n - 1, 4))
    for step, index in enumerate(order):
        kept, lost = int(merges[index, 0]), int(merges[index, 1])
        size[kept] += size[lost]
        tree[step, 0], tree[step, 1] = min(node[kept], node[lost]), max(node[kept], node[lost])
        tree[step, 2], tree[step, 3] = np.sqrt(2.0 * merges[index, 2]), size[kept]
        node[kept] = n + step
    return tree


@compiled()
def _lift_to_children(merges: np.ndarray) -> None:
    """Undo rounding that left a parent below its child, so that sorting keeps it behind."""
    highest = np.zeros(len(merges) + 1)
    for record in merges:
        kept, lost = int(record[0]), int(record[1])
        record[2] = highest[kept] = max(record[2], highest[kept], highest[lost])


def linkage_matrix(forest: Forest) -> np.ndarray:
    """Return the merges of a finished forest in SciPy's form."""
    _lift_to_children(forest.merges)
    return _number_nodes(forest.merges, np.argsort(forest.merges[:, 2], kind="stable"))
