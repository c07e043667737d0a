"""Write a sample's vectors for all the layers of one model."""

from pathlib import Path
from typing import TYPE_CHECKING

from wordstrata.corpus.sample import Sample
from wordstrata.extraction.encoder import Encoder
from wordstrata.extraction.hub import Checkpoint
from wordstrata.extraction.store import extract
from wordstrata.files.fingerprint import digest
from wordstrata.files.logs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    checkpoint, params = Checkpoint.load(snakemake.input.checkpoint), snakemake.params
    # These change the time and not the result, so they are no params.
    how = {key: value for key in ("device", "batch_tokens") if (value := snakemake.config.get(key))}
    encoder = Encoder(checkpoint, **params.options, **how)
    key = digest(snakemake.input.checkpoint, checkpoint.revision, list(params))
    sample, folder = Sample.load(snakemake.input.sample), Path(snakemake.output.vectors)
    extract(sample, encoder, folder, key, params.baselines).save(snakemake.output.coverage)
