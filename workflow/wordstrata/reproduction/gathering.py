"""Join the small tables of several runs, so that each model is run only once."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from wordstrata.errors import InputError
from wordstrata.reproduction.comparison import Tables
from wordstrata.study.targets import GATHERED


def read_results(paths: Iterable[str | Path]) -> Tables:
    """Read those of some CSV files that the comparison keeps."""
    tables = {}
    for path in (path for path in map(Path, paths) if path.stem in GATHERED):
        text = ["model", "sample", *["tags"] * (path.stem == "compositional_alignment")]
        try:
            table = pd.read_csv(
                path, dtype=dict.fromkeys(text, str), keep_default_na=False, na_values=[""]
            )
        except ValueError as error:
            raise InputError(f"{path} is not a table: {error}. Copy it again.") from None
        if not {"model", "concept_set"} & set(table):
            raise InputError(
                f"{path}, line 1: there is no column `model`. Use the file as the study wrote it."
            )
        tables[path.stem] = table
    return tables


def gather_results(new: Tables, earlier: Tables) -> Tables:
    """A model that ran again loses all its earlier rows, also in tables that this run lacks."""
    models = {model for table in new.values() for model in table.get("model", [])}
    kept = {
        name: table[~table["model"].isin(models)] if "model" in table else table
        for name, table in earlier.items()
        if "model" in table or name not in new
    }
    parts = {n: [own[n] for own in (kept, new) if len(own.get(n, ()))] for n in GATHERED}
    return {name: pd.concat(own, ignore_index=True) for name, own in parts.items() if own}
