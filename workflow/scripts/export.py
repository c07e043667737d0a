"""Write the main sample, its labels, cuts and vectors as ConceptX files."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wordstrata.concepts.labels import load_sets
from wordstrata.corpus.sample import Sample
from wordstrata.extraction.coverage import load_layer
from wordstrata.files.logs import logged
from wordstrata.interchange.export import export_cut, export_sample
from wordstrata.study.layout import layer_of

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    sample, folder = Sample.load(snakemake.input.sample), Path(snakemake.output[0])
    export_sample(sample, load_sets(snakemake.input.sets), folder)
    stores = {Path(path).name: path for path in snakemake.input.vectors}
    for path in snakemake.input.clusters:
        model, layer = layer_of(path)
        vectors = load_layer(stores[model], layer) if model in stores else None
        export_cut(sample, np.load(path), vectors, folder / model / f"layer{layer}")
