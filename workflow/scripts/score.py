"""Score how contextual each word is, in every layer of one model."""

from typing import TYPE_CHECKING

from wordstrata.contextualization.scores import score_model
from wordstrata.contextualization.words import StoredWords
from wordstrata.files.logs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    files = snakemake.input
    scores = score_model(
        StoredWords.load(files.sample, files.vectors, files.coverage), snakemake.params.reference
    )
    scores.insert(0, "model", snakemake.wildcards.model)
    scores.to_parquet(snakemake.output[0])
