"""Train a tagger on gold data."""

from pathlib import Path
from typing import TYPE_CHECKING

from wordstrata.extraction.hub import Checkpoint
from wordstrata.files.logs import logged
from wordstrata.taggers.gold import read_splits
from wordstrata.taggers.training import train_tagger

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    recipe = snakemake.params.recipe
    train_tagger(
        read_splits(recipe["splits"], **recipe["columns"]),
        Checkpoint.load(snakemake.input.checkpoint),
        Path(snakemake.output[0]),
        device=snakemake.config.get("device") or "auto",
        **recipe["training"],
    )
