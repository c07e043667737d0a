"""What becomes of concepts in the next layer, or in another model?"""

import numpy as np
import pandas as pd

PAIR = ["comparison", "model", "layer", "other_model", "other_layer"]
FATES = ["persists", "splits", "merges", "dissolves"]


def concept_matches(matches: pd.DataFrame) -> pd.DataFrame:
    return matches[matches["comparison"] != "noise"].astype({"source": "Int64"})


def _shares(links: pd.DataFrame) -> pd.Series:
    fates = links.dropna(subset="source").drop_duplicates("source")["fate"]
    shares = {fate: (fates == fate).mean() for fate in FATES}
    return 100 * pd.Series(
        shares | {"new": (links["fate"] == "new").sum() / links["target"].nunique()}
    )


def concept_matching(matches: pd.DataFrame) -> pd.DataFrame:
    """`noise_floor` is the share that persists in the nearest layer that was clustered twice."""
    table = matches.groupby(PAIR, sort=False).apply(_shares).reset_index()
    noise = table[table["comparison"] == "noise"]

    def floor(model: str, layer: int) -> float:
        own = noise[noise["model"] == model]
        return own["persists"][(own["layer"] - layer).abs().idxmin()] if len(own) else np.nan

    return table.assign(noise_floor=list(map(floor, table["model"], table["layer"])))
