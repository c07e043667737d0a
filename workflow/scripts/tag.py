"""Label a sample with a tagger: a folder that we trained, or a model that we fetched."""

from pathlib import Path
from typing import TYPE_CHECKING

from wordstrata.corpus.sample import Sample
from wordstrata.extraction.hub import Checkpoint, fetch_model
from wordstrata.files.logs import logged
from wordstrata.taggers.tagging import tag

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    path = Path(snakemake.input.checkpoint)
    checkpoint = fetch_model(path) if path.is_dir() else Checkpoint.load(path)
    device = snakemake.config.get("device") or "auto"
    labels = tag(Sample.load(snakemake.input.sample), checkpoint, device, snakemake.params.dtype)
    labels.save(snakemake.output[0])
