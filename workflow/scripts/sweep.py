"""Align a model's cuts for a grid of K and θ."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from wordstrata.alignment.sweep import sweep
from wordstrata.concepts.labels import load_sets
from wordstrata.corpus.sample import load_occurrences
from wordstrata.extraction.coverage import Coverage
from wordstrata.files.logs import logged
from wordstrata.study.layout import by_layer

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    files, params = snakemake.input, snakemake.params
    quality, sets = pd.read_parquet(files.quality), load_sets(files.sets)
    embedded, words = Coverage.load(files.coverage).embedded, load_occurrences(files.sample)["word"]
    ks = quality["k"].unique().tolist()
    grids = [
        sweep(np.load(tree), ks, embedded, words, sets, params.theta, params.rule).assign(
            layer=layer
        )
        for (_, layer), tree in by_layer(files.trees).items()
    ]
    quality.merge(pd.concat(grids)).to_parquet(snakemake.output[0])
