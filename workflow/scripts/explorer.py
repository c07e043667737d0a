"""Write the explorer page."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wordstrata.corpus.sample import Sample
from wordstrata.explorer.page import write_page
from wordstrata.explorer.payload import Payload
from wordstrata.files.logs import logged
from wordstrata.study.layout import layer_of
from wordstrata.tables.data import read_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    files, params = snakemake.input, snakemake.params
    samples = {Path(folder).name: Sample.load(folder) for folder in files.samples}
    payload = Payload(params.study, params.theta, params.shown, samples)
    for clusters, labels in zip(files.clusters, files.labels):
        payload.add_cut(*layer_of(clusters), np.load(clusters), read_tables([labels]))
    for (model, sample), scores, points in zip(
        params.scored.items(), files.scores, files.projections
    ):
        payload.add_words(model, sample, read_tables([scores]), read_tables([points]))
    write_page(payload, Path(snakemake.output[0]))
