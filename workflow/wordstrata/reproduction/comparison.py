"""Our figures beside the published ones."""

from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from wordstrata.tables.writing import to_markdown

Tables = dict[str, pd.DataFrame]


@cache
def published() -> dict[str, Any]:
    return yaml.safe_load(Path(__file__).with_name("published.yaml").read_text())


def _ours(table: pd.DataFrame | None, where: dict[str, str], value: str) -> Any:
    if table is None:
        return None
    found = table.loc[(table[list(where)] == pd.Series(where)).all(axis=1), value].dropna()
    return found.tolist()[0] if len(found) else None


def compare(tables: Tables) -> pd.DataFrame:
    """Return a row for each published figure. `ours` is empty where it was not run."""
    rows = [
        (
            part["title"],
            part["table"],
            name,
            column,
            figure,
            _ours(
                tables.get(part["table"]),
                row.get("where", {}) | {part["key"]: column},
                row["value"],
            ),
        )
        for part in published()["comparisons"]
        for name, row in part["rows"].items()
        for column, figure in zip(part["columns"], row["published"], strict=True)
    ]
    columns = ["title", "table", "row", "column", "published", "ours"]
    return pd.DataFrame(rows, columns=columns, dtype=object)


def _cell(ours: Any, figure: Any) -> str:
    shown = "–" if ours is None else f"{ours:.1f}" if isinstance(ours, float) else ours
    return f"{shown} ({figure})"


def as_markdown(comparison: pd.DataFrame, claims: pd.DataFrame) -> str:
    """Each cell holds our figure, and the published one in brackets."""
    parts = []
    cells = comparison.assign(cell=list(map(_cell, comparison["ours"], comparison["published"])))
    for title, own in cells.groupby("title", sort=False):
        wide = own.pivot(index="row", columns="column", values="cell")
        wide = wide.loc[own["row"].unique(), own["column"].unique()]
        parts.append(f"### {title}\n\n{to_markdown(wide.rename_axis('').reset_index())}")
    return "\n".join([*parts, f"### The claims\n\n{to_markdown(claims.rename(columns=str.title))}"])
