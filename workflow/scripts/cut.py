"""Cut a tree into K concepts, and keep their centroids."""

from typing import TYPE_CHECKING

import numpy as np

from wordstrata.clustering.cut import centroids, cut, spread
from wordstrata.clustering.layers import scaling
from wordstrata.extraction.coverage import Coverage, load_layer
from wordstrata.files.logs import logged
from wordstrata.study.limits import resolve_k

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    k = resolve_k(snakemake.wildcards.k, snakemake.input.sample)
    clusters = cut(np.load(snakemake.input.tree), k)
    embedded = Coverage.load(snakemake.input.coverage).embedded
    np.save(snakemake.output.clusters, spread(clusters, embedded))
    vectors = load_layer(snakemake.input.vectors, snakemake.wildcards.layer)
    np.savez(
        snakemake.output.centroids,
        centroids=centroids(vectors, clusters).astype(np.float32),
        scale=scaling(vectors, snakemake.params.standardize),
    )
