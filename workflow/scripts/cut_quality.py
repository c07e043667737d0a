"""Measure a model's cuts for a range of K."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from wordstrata.clustering.layers import as_clustered
from wordstrata.clustering.quality import cut_quality
from wordstrata.extraction.coverage import load_layer
from wordstrata.files.logs import logged
from wordstrata.study.layout import by_layer
from wordstrata.study.limits import resolve_k

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    main = resolve_k(snakemake.params.k, snakemake.input.sample)
    tables = []
    for (model, layer), tree in by_layer(snakemake.input.trees).items():
        points = as_clustered(
            load_layer(snakemake.input.vectors, layer), snakemake.params.standardize
        )
        tables.append(cut_quality(points, np.load(tree), main).assign(model=model, layer=layer))
    pd.concat(tables).to_parquet(snakemake.output[0])
