"""Align one cut with every concept set."""

from typing import TYPE_CHECKING

import numpy as np

from wordstrata.alignment.assess import assess
from wordstrata.alignment.rules import Clustering
from wordstrata.concepts.labels import load_sets
from wordstrata.corpus.sample import load_occurrences
from wordstrata.extraction.coverage import Coverage
from wordstrata.files.logs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    files, params, at = snakemake.input, snakemake.params, snakemake.wildcards
    clusters = np.load(files.clusters)
    clustering = Clustering.of(clusters, load_occurrences(files.sample)["word"])
    pieces = Coverage.load(files.coverage[0]).pieces if files.coverage else np.zeros(len(clusters))
    sets = load_sets(files.sets)
    tables = assess(clustering, sets, pieces, params.theta, params.rule, params.unions, params.pos)
    where = {
        "sample": at.sample,
        "model": at.model,
        "layer": int(at.layer),
        "k": clusters.max() + 1,
    }
    for name, table in tables._asdict().items():
        table.assign(**where)[[*where, *table]].to_parquet(snakemake.output[name])
