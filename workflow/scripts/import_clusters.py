"""Store a ConceptX clustering as if we had cut it."""

from typing import TYPE_CHECKING

import numpy as np

from wordstrata.corpus.sample import Sample
from wordstrata.files.logs import logged
from wordstrata.interchange.conceptx import import_clusters

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    sample = Sample.load(snakemake.input.sample)
    clusters = import_clusters(sample, snakemake.input.listing[0], snakemake.wildcards.k)
    np.save(snakemake.output[0], clusters)
