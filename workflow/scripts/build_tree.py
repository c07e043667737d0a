"""Build one layer's Ward tree."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wordstrata.clustering.layers import as_clustered, build_tree, geometry
from wordstrata.extraction.coverage import load_layer
from wordstrata.files.logs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    model, layer = snakemake.wildcards.model, int(snakemake.wildcards.layer)
    vectors = load_layer(snakemake.input.vectors, layer)
    points = as_clustered(vectors, snakemake.params.standardize)
    device = snakemake.config.get("device") or "auto"
    tree = build_tree(points, snakemake.params.engine, snakemake.threads, device)
    np.save(snakemake.output.tree, tree)
    facts = {"model": model, "layer": layer, **geometry(vectors, tree)}
    Path(snakemake.output.geometry).write_text(json.dumps(facts))
