"""Project all layers of one model into aligned planes."""

from typing import TYPE_CHECKING

from wordstrata.contextualization.projection import project_model
from wordstrata.contextualization.words import StoredWords
from wordstrata.files.logs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    files = snakemake.input
    words = StoredWords.load(files.sample, files.vectors, files.coverage)
    table = project_model(words, **snakemake.params.options)
    table.insert(0, "model", snakemake.wildcards.model)
    table.to_parquet(snakemake.output[0])
