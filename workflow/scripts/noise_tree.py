"""Cluster a layer again on 90% of its occurrences."""

import numpy as np
from typing import TYPE_CHECKING

from wordstrata.files.logs import logged
from wordstrata.clustering.layers import as_clustered, build_tree, most_of
from wordstrata.extraction.coverage import load_layer

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    vectors = load_layer(snakemake.input.vectors, snakemake.wildcards.layer)
    points = as_clustered(vectors[most_of(len(vectors))], snakemake.params.standardize)
    np.save(snakemake.output[0], build_tree(points, snakemake.params.engine, snakemake.threads))
