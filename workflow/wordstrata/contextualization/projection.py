"""Project every layer into a plane, with the planes aligned and the links between them bundled."""

import warnings
from collections.abc import Collection

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import linkage

from wordstrata.clustering.cut import centroids, cut
from wordstrata.contextualization.words import StoredWords, unit

FEWEST_FOR_UMAP = 6
LINKS_PER_BUNDLE = 12
MOST_BUNDLES = 48


def _principal_plane(points: np.ndarray) -> np.ndarray:
    left, values, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    return np.pad(left * values, [(0, 0), (0, 2)])[:, :2]


def _umap(layers: list[np.ndarray], seed: int) -> list[np.ndarray]:
    import umap

    n = len(layers[0])
    options = {
        "n_neighbors": min(15, n - 2),
        "min_dist": 0.25,
        "n_epochs": 120,
        "random_state": seed,
    }
    with warnings.catch_warnings(action="ignore"):
        if len(layers) == 1:
            return [umap.UMAP(compatibility_layout=True, **options).fit_transform(layers[0])]
        same = [dict(enumerate(range(n)))] * (len(layers) - 1)
        return list(
            umap.AlignedUMAP(compatibility_layout=True, **options)
            .fit(layers, relations=same)
            .embeddings_
        )


def project(layers: list[np.ndarray], seed: int = 0) -> np.ndarray:
    """Return (layers, points, 2) coordinates in the unit square, for (points, hidden) layers.

    Points are compared by cosine. A handful are too few for UMAP, and get their principal plane.
    """
    units = [unit(points).astype(np.float32) for points in layers]
    few = len(units[0]) < FEWEST_FOR_UMAP
    planes = np.array(list(map(_principal_plane, units)) if few else _umap(units, seed), float)
    planes -= planes.mean(axis=1, keepdims=True)
    # Turn each plane to face the one before, and all of them to lie wide.
    for index in range(1, len(planes)):
        left, _, right = np.linalg.svd(planes[index].T @ planes[index - 1])
        planes[index] = planes[index] @ left @ right
    planes = planes @ np.linalg.eigh(np.einsum("lpi,lpj", planes, planes))[1][:, ::-1]
    low, size = planes.min(axis=1, keepdims=True), np.ptp(planes, axis=1, keepdims=True)
    return np.where(size > 1e-6, (planes - low) / np.maximum(size, 1e-6), 0.5)


def waypoints(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """Return the x at which each link crosses between two planes. Links that run alike share it."""
    middle = (above[:, :1] + below[:, :1]) / 2
    if len(middle) < 2:
        return middle[:, 0]
    ends = np.hstack([above, below]) * [1, 0.3, 1, 0.3]
    bundles = cut(linkage(ends, "ward"), min(MOST_BUNDLES, -(-len(ends) // LINKS_PER_BUNDLE)))
    return (0.9 * centroids(middle, bundles)[bundles] + 0.1 * middle)[:, 0]


def project_model(
    words: StoredWords, points: str, max_points: int, first: Collection[str], seed: int
) -> pd.DataFrame:
    """Return a row for each layer and point. The words in `first` are kept before any others."""
    counts = words.counts
    order = sorted(words.rows, key=lambda word: (word not in first, -counts[word], word))
    if points == "occurrences":
        each = max(2, max_points // len(order))
        chosen = [
            (word, words.rows[word][i : i + 1])
            for word in order
            for i in range(min(each, len(words.rows[word])))
        ]
    else:
        chosen = [(word, words.rows[word]) for word in order]
    chosen, centre = chosen[:max_points], np.median if points == "median" else np.mean
    layers = [
        np.stack([centre(vectors[rows], axis=0) for _, rows in chosen])
        for vectors in map(words.vectors, words.layers)
    ]
    planes = project(layers, seed)
    names = {
        "word": [word for word, _ in chosen],
        "occurrence": [words.occurrences.index[r[0]] if len(r) == 1 else -1 for _, r in chosen],
    }
    return pd.concat(
        pd.DataFrame(
            {"layer": layer, **names, "x": own[:, 0], "y": own[:, 1], "via": waypoints(own, below)}
        )
        for layer, own, below in zip(words.layers, planes, [*planes[1:], planes[-1]])
    )
