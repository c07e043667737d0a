"""How much do the results hang on K and θ?"""

import numpy as np
import pandas as pd

from wordstrata.alignment.rules import Clustering
from wordstrata.clustering.cut import cut, spread
from wordstrata.clustering.quality import distortion, silhouettes
from wordstrata.concepts.labels import Labels

THETAS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0)


def usual_ks(main: int, points: int) -> list[int]:
    """Return the paper's range about the main K, and the small values that silhouettes prefer."""
    around = [round(main * step / 5) for step in range(1, 9)]
    small = [k for k in (10, 30, 100) if k < around[0]]
    return sorted({k for k in (*small, *around) if 2 <= k < points} | {main})


def sweep(
    tree: np.ndarray,
    vectors: np.ndarray,
    embedded: np.ndarray,
    words: pd.Series,
    sets: dict[str, Labels],
    main: int,
    theta: float,
    rule: str,
) -> pd.DataFrame:
    """Return the share of clusters aligned with any of `sets`, for a grid of K and θ."""
    cuts = {k: cut(tree, k) for k in usual_ks(main, len(vectors))}
    rows = []
    for (k, clusters), silhouette in zip(cuts.items(), silhouettes(vectors, list(cuts.values()))):
        clustering = Clustering.of(spread(clusters, embedded), words)
        tallies = [clustering.tally(n, own.take(clustering.rows), rule) for n, own in sets.items()]
        for value in sorted({*THETAS, theta}):
            aligned = np.any([tally.aligned(value) for tally in tallies], axis=0)
            rows.append((k, value, 100 * aligned.mean(), distortion(tree, k), silhouette))
    return pd.DataFrame(rows, columns=["k", "theta", "percent", "distortion", "silhouette"])
