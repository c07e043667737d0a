"""From a layer's stored vectors to its tree, with the facts that may distort it."""

import numpy as np

from wordstrata.errors import InputError
from wordstrata.study.limits import require_memory, tree_mb

BLOCK = 4096
NOISE_SHARE = 0.9


def moments(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each dimension's mean and standard deviation, without copying a mapped array."""
    mean = vectors.mean(axis=0, dtype=np.float64)
    blocks = (vectors[start : start + BLOCK] for start in range(0, len(vectors), BLOCK))
    return mean, np.sqrt(sum(((block - mean) ** 2).sum(axis=0) for block in blocks) / len(vectors))


def scaling(vectors: np.ndarray, standardize: bool) -> np.ndarray:
    """Return what each dimension is divided by before clustering. Ward ignores the mean."""
    if not standardize:
        return np.ones(vectors.shape[1], np.float32)
    deviation = moments(vectors)[1]
    return np.where(deviation > 0, deviation, 1).astype(np.float32)


def as_clustered(vectors: np.ndarray, standardize: bool) -> np.ndarray:
    return vectors / scaling(vectors, True) if standardize else vectors


def build_tree(vectors: np.ndarray, engine: str, threads: int, device: str = "auto") -> np.ndarray:
    job = f"Clustering {len(vectors):,} vectors with engine: {engine}"
    require_memory(tree_mb(len(vectors), vectors.shape[1], engine), job, "Use a smaller sample.")
    if engine == "fastcluster":
        import fastcluster

        if not np.isfinite(vectors).all():
            raise InputError("The vectors hold NaN or infinity. Compute them again in float32.")
        return fastcluster.linkage(np.array(vectors, np.float64), "ward")
    from wordstrata.clustering.ward import ward

    return ward(vectors, threads=threads, device=device, progress=len(vectors) > 30_000)


def most_of(points: int) -> np.ndarray:
    """Return the mask of the random 90% on which the noise floor is measured."""
    return np.random.default_rng(0).permutation(points) < max(2, round(NOISE_SHARE * points))


def geometry(vectors: np.ndarray, tree: np.ndarray) -> dict[str, float]:
    """Return the shares of vectors with an identical twin, and of variance in one dimension."""
    twins = (tree[tree[:, 2] == 0, :2] < len(vectors)).sum()
    variance = moments(vectors)[1] ** 2
    return {
        "identical_share": float(twins / len(vectors)),
        "top_dimension": int(variance.argmax()),
        "top_dimension_share": float(variance.max() / (variance.sum() or 1)),
    }
