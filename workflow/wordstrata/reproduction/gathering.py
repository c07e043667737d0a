"""Join the small tables of several runs, so that each model is run only once."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from wordstrata.errors import InputError
from wordstrata.files.sheets import read_rows
from wordstrata.reproduction.comparison import Tables
from wordstrata.study.targets import GATHERED

KEYS = {"model", "concept_set"}  # every table has one of these
TEXT = {*KEYS, "sample", "sets", "base_model"}
OWN_TEXT = {
    "compositional_alignment": {"tags"},
    "functionality_continuum": {
        *("group", "words", "highly_contextual"),
        *("expected", "observed", "as_expected"),
    },
}


def _read_table(path: Path) -> pd.DataFrame:
    def fault(line: int, cause: str) -> InputError:
        return InputError(f"{path}, line {line}: {cause}. Use the file as the study wrote it.")

    rows = dict(read_rows(path))
    start = next((line for line, cells in rows.items() if KEYS & {*map(str.lower, cells)}), None)
    if start is None:
        raise fault(1, "there is no column `model`")
    header = [name.lower() for name in rows[start]]
    body = {line: cells for line, cells in rows.items() if line > start}
    for line, cells in body.items():
        if len(cells) != len(header):
            raise fault(line, f"there are {len(cells)} cells, but the header has {len(header)}")
    table = pd.DataFrame.from_dict(body, orient="index", columns=header, dtype="str")
    table = table.where(table != "").drop(columns="", errors="ignore")
    for name in table.columns.difference([*TEXT, *OWN_TEXT.get(path.stem, ())]):
        numbers = pd.to_numeric(table[name], errors="coerce")
        if len(bad := table[name][numbers.isna()].dropna()):
            raise fault(bad.index[0], f"`{name}` is {bad.iloc[0]!r}, which is not a number")
        table[name] = numbers
    return table.reset_index(drop=True)


def read_results(paths: Iterable[str | Path]) -> Tables:
    """Read those of some CSV files that the comparison keeps."""
    return {path.stem: _read_table(path) for path in map(Path, paths) if path.stem in GATHERED}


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
