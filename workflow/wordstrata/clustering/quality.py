"""Measures of a layer's vectors and of its cuts."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from wordstrata.clustering.cut import cut

SILHOUETTE_POINTS = 400
BLOCK = 4096


def usual_ks(main: int, points: int) -> list[int]:
    """Return the paper's range about the main K, and the small values that silhouettes prefer."""
    around = [round(main * step / 5) for step in range(1, 9)]
    small = [k for k in (10, 30, 100) if k < around[0]]
    return sorted({k for k in (*small, *around) if 2 <= k < points} | {main})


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


def cut_quality(vectors: np.ndarray, tree: np.ndarray, main: int) -> pd.DataFrame:
    """Return the distortion and silhouette for a range of K about the main one."""
    ks = usual_ks(main, len(vectors))
    scores = silhouettes(vectors, [cut(tree, k) for k in ks])
    return pd.DataFrame(
        {"k": ks, "distortion": [distortion(tree, k) for k in ks], "silhouette": scores}
    )
