"""Measure how far each word's nearest neighbours share its class."""

from typing import TYPE_CHECKING

from wordstrata.concepts.labels import load_sets
from wordstrata.contextualization.neighbours import neighbour_classes
from wordstrata.contextualization.words import StoredWords
from wordstrata.files.logs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    files = snakemake.input
    words = StoredWords.load(files.sample, files.vectors, files.coverage)
    table = neighbour_classes(words, load_sets(files.sets))
    table.insert(0, "model", snakemake.wildcards.model)
    table.to_parquet(snakemake.output[0])
