"""Measures of a layer's vectors and of its cuts."""

import numpy as np
from scipy.sparse import csr_array

SILHOUETTE_POINTS = 400
BLOCK = 4096


def distortion(tree: np.ndarray, k: int) -> float:
    """Return the share of all variance that stays within the K clusters."""
    costs = tree[:, 2] ** 2
    return float(costs[: len(tree) + 1 - k].sum() / (costs.sum() or 1))


def silhouettes(vectors: np.ndarray, cuts: list[np.ndarray]) -> list[float]:
    """Return each cut's mean silhouette, exact for each of a seeded sample of the points."""
    chosen = np.sort(np.random.default_rng(0).permutation(len(vectors))[:SILHOUETTE_POINTS])
    centre = vectors[chosen].mean(axis=0)
    probes, column = vectors[chosen] - centre, np.arange(len(chosen))
    sums = [np.zeros((clusters.max() + 1, len(chosen))) for clusters in cuts]
    for start in range(0, len(vectors), BLOCK):
        block = vectors[start : start + BLOCK] - centre
        squares = (block**2).sum(axis=1)[:, None] + (probes**2).sum(axis=1) - 2 * block @ probes.T
        distances, rows = np.sqrt(squares.clip(0)), np.arange(len(block))
        for total, clusters in zip(sums, cuts):
            entries = (np.ones(len(block), np.float32), (clusters[start + rows], rows))
            total += csr_array(entries, shape=(len(total), len(block))) @ distances
    scores = []
    for total, clusters in zip(sums, cuts):
        sizes, own = np.bincount(clusters), clusters[chosen]
        within = total[own, column] / np.maximum(sizes[own] - 1, 1)
        total[own, column] = np.inf
        nearest = (total / sizes[:, None]).min(axis=0)
        defined = (sizes[own] > 1) & np.isfinite(nearest) & (np.maximum(within, nearest) > 0)
        within, nearest = within[defined], nearest[defined]
        scores.append(float(((nearest - within) / np.maximum(within, nearest)).sum() / len(chosen)))
    return scores
