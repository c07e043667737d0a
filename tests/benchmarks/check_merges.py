"""Check a tree that is too large for any peer, with none of the code that built it."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

BLOCK = 512


def clusters_after(tree, steps):
    """Return the cluster of each point and node, once the first merges are made."""
    n = len(tree) + 1
    children, parents = tree[:steps, :2].astype(int).ravel(), np.arange(n, n + steps).repeat(2)
    links = csr_array((np.ones(2 * steps), (children, parents)), shape=(n + steps,) * 2)
    return connected_components(links, directed=False)[1]


def check_merges(points, tree, merges):
    """At sampled merges, rebuild the clusters then alive in float64, and look for a closer one."""
    n = len(points)
    for step in (n - np.geomspace(0.9 * n, 3, merges)).astype(int):
        cluster = clusters_after(tree, step)
        sizes, pair = np.bincount(cluster[:n]), cluster[tree[step, :2].astype(int)]
        members = csr_array((1 / sizes[cluster[:n]], (cluster[:n], np.arange(n))))

        def means(clusters, members=members):
            part = members[clusters]
            rows = np.arange(part.nnz)
            return csr_array((part.data, rows, part.indptr)) @ points[part.indices].astype(float)

        own, squares = means(pair), []
        for start in range(0, len(sizes), BLOCK):
            others = means(slice(start, start + BLOCK))
            squares.append([np.einsum("ij,ij->i", d, d) for d in (others - m for m in own)])
        heights = np.sqrt(2 * np.hstack(squares) / (1 / sizes + 1 / sizes[pair, None]))
        heights[[0, 1], pair] = np.inf
        found = [*heights[[0, 1], pair[::-1]], heights.min()]
        np.testing.assert_allclose(found, tree[step, 2], 1e-9, 1e-10)
