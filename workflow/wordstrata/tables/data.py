"""Read what tables and figures are made from."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq


def read_tables(paths: Iterable[str]) -> pd.DataFrame:
    parts = [pq.ParquetFile(path).read().replace_schema_metadata() for path in paths]
    table = pa.concat_tables(parts, promote_options="permissive").to_pandas()
    return table.drop(columns="__index_level_0__", errors="ignore")


def gather(files: Mapping[str, list[str]]) -> dict[str, Any]:
    """Join each group of Parquet files into one table. Other groups stay lists of paths."""
    return {
        name: read_tables(paths) if paths and paths[0].endswith(".parquet") else list(paths)
        for name, paths in files.items()
    }
