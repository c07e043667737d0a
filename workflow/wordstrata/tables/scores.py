"""How contextual are the words, and what goes with it?"""

import warnings
from typing import Any

import pandas as pd

from wordstrata.contextualization.areas import SCORES


def contextualization(scores: pd.DataFrame) -> pd.DataFrame:
    return scores


def score_summary(scores: pd.DataFrame) -> pd.DataFrame:
    columns = {
        "words": ("self_similarity", "count"),
        "mean": ("self_similarity", "mean"),
        "deviation": ("self_similarity", "std"),
        "baseline": ("self_similarity_baseline", "mean"),
        "adjusted": ("self_similarity_adjusted", "mean"),
    }
    return scores.groupby(["model", "layer"], sort=False).agg(**columns).reset_index()


def neighbour_classes(neighbours: pd.DataFrame) -> pd.DataFrame:
    return neighbours


def score_frequency(scores: pd.DataFrame) -> pd.DataFrame:
    """Spearman's correlation, which is empty where a score or the count is constant."""
    names = [name for name in SCORES if name in scores]

    def correlate(layer: pd.DataFrame) -> pd.Series:
        with warnings.catch_warnings(action="ignore"):
            return layer[names].round(6).rank().corrwith(layer["count"].rank())

    return scores.groupby(["model", "layer"], sort=False).apply(correlate).reset_index()


def functionality_continuum(scores: pd.DataFrame, groups: list[dict[str, Any]]) -> pd.DataFrame:
    """A word is highly contextual if it lies below the mid area in at least half of the upper
    half of the layers. A group is `high` if two thirds of its words are, `low` if at most one
    third is, and otherwise `low/high`.
    """
    rows = []
    for model, own in scores.groupby("model", sort=False):
        upper = own[own["layer"] >= own["layer"].median()]
        high = upper["area"].str.startswith("min").groupby(upper["word"]).mean() >= 0.5
        for group in groups:
            found = high[high.index.isin(group["words"])]
            level = int(3 * found.sum() > len(found)) + int(3 * found.sum() >= 2 * len(found))
            observed = ("low", "low/high", "high")[level] if len(found) else None
            verdict = "yes" if observed == group["expected"] else "no"
            rows.append(
                {
                    "model": model,
                    "group": group["name"],
                    "words": " ".join(found.index),
                    "self_similarity": upper["self_similarity"][
                        upper["word"].isin(found.index)
                    ].mean(),
                    "highly_contextual": " ".join(found.index[found]),
                    "expected": group["expected"],
                    "observed": observed,
                    "as_expected": verdict if observed and group["expected"] else None,
                }
            )
    return pd.DataFrame(rows)
