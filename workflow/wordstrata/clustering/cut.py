"""Cut a tree into K clusters."""

import numpy as np
from numpy.typing import ArrayLike

from wordstrata.errors import InputError

NO_CLUSTER = -1


def cut(tree: ArrayLike, k: int) -> np.ndarray:
    """Return each point's cluster after all merges but the last `k - 1`.

    Clusters are numbered from 0 in the order of their first points.

    >>> cut([[0, 1, 1.0, 2], [2, 3, 5.2, 3]], 2).tolist()
    [0, 0, 1]
    """
    merges = np.asarray(tree)
    if merges.ndim != 2 or merges.shape[1] != 4:
        raise InputError(f"A tree is a (points - 1, 4) array, but this has shape {merges.shape}.")
    n = len(merges) + 1
    if not isinstance(k, int | np.integer) or not 1 <= k <= n:
        raise InputError(f"K is {k}, but there are {n} occurrences. Choose K from 1 to {n}.")
    parent = np.arange(2 * n - k)
    parent[merges[: n - k, :2].astype(np.int64)] = np.arange(n, 2 * n - k)[:, None]
    while not np.array_equal(parent, higher := parent[parent]):
        parent = higher
    _, first, clusters = np.unique(parent[:n], return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[clusters]


def centroids(vectors: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """Return the (clusters, dimensions) means of (points, dimensions) vectors."""
    members = np.split(np.argsort(clusters, kind="stable"), np.bincount(clusters).cumsum()[:-1])
    return np.stack([vectors[rows].mean(axis=0, dtype=np.float64) for rows in members])


def spread(clusters: np.ndarray, clustered: np.ndarray) -> np.ndarray:
    """Return a cluster for every occurrence of the sample, NO_CLUSTER for those left out."""
    everywhere = np.full(len(clustered), NO_CLUSTER, np.int32)
    everywhere[clustered] = clusters
    return everywhere
