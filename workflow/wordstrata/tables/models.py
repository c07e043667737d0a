"""Facts about the models that can distort their clusters."""

import json
from pathlib import Path

import pandas as pd

from wordstrata.extraction.coverage import Coverage


def geometry(geometry: list[str]) -> pd.DataFrame:
    return pd.DataFrame(json.loads(Path(path).read_text()) for path in geometry)


def segmentation(coverage: list[str], summaries: pd.DataFrame) -> pd.DataFrame:
    """The last two columns are the shares of occurrences that lie in an aligned cluster."""
    overall = summaries.query("concept_set == 'overall' and sample == 'main'")
    aligned, rows = overall.groupby("model")[["whole_aligned", "split_aligned"]].mean(), []
    for path in coverage:
        model, (embedded, pieces, unknown) = Path(path).stem, Coverage.load(path)
        whole, split = (pieces[embedded] == 1).sum(), (pieces[embedded] > 1).sum()
        rows.append(
            {
                "model": model,
                "occurrences": embedded.sum(),
                "skipped": (~embedded).sum(),
                "pieces_per_word": pieces[embedded].mean(),
                "percent_split": 100 * split / embedded.sum(),
                "percent_unknown": 100 * unknown[embedded].mean(),
                "percent_aligned_whole": 100 * aligned["whole_aligned"][model] / whole
                if whole
                else None,
                "percent_aligned_split": 100 * aligned["split_aligned"][model] / split
                if split
                else None,
            }
        )
    return pd.DataFrame(rows)
