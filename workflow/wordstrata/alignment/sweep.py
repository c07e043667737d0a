"""How much do the results hang on K and θ?"""

import numpy as np
import pandas as pd

from wordstrata.alignment.rules import Clustering
from wordstrata.clustering.cut import cut, spread
from wordstrata.concepts.labels import Labels

THETAS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0)


def sweep(
    tree: np.ndarray,
    ks: list[int],
    embedded: np.ndarray,
    words: pd.Series,
    sets: dict[str, Labels],
    theta: float,
    rule: str,
) -> pd.DataFrame:
    """Return the share of clusters aligned with any of `sets`, for a grid of K and θ."""
    rows = []
    for k in ks:
        clustering = Clustering.of(spread(cut(tree, k), embedded), words)
        tallies = [clustering.tally(n, own.take(clustering.rows), rule) for n, own in sets.items()]
        for value in sorted({*THETAS, theta}):
            aligned = np.any([tally.aligned(value) for tally in tallies], axis=0)
            rows.append((k, value, 100 * aligned.mean()))
    return pd.DataFrame(rows, columns=["k", "theta", "percent"])
