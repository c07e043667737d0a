"""Cluster a layer again on 90% of its occurrences."""

from typing import TYPE_CHECKING

import numpy as np

from wordstrata.clustering.layers import as_clustered, build_tree, most_of
from wordstrata.extraction.coverage import load_layer
from wordstrata.files.logs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    vectors = load_layer(snakemake.input.vectors, snakemake.wildcards.layer)
    points = as_clustered(vectors[most_of(len(vectors))], snakemake.params.standardize)
    device = snakemake.config.get("device") or "auto"
    tree = build_tree(points, snakemake.params.engine, snakemake.threads, device)
    np.save(snakemake.output[0], tree)
