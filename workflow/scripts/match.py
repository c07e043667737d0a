"""Match concepts between layers and between models."""

from typing import TYPE_CHECKING

import numpy as np

from wordstrata.alignment.matching import match_all
from wordstrata.files.logs import logged
from wordstrata.study.layout import by_layer

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    cuts = {layer: np.load(path) for layer, path in by_layer(snakemake.input.clusters).items()}
    noise = {layer: np.load(path) for layer, path in by_layer(snakemake.input.noise).items()}
    match_all(cuts, noise, snakemake.params.pairs).to_parquet(snakemake.output[0])
