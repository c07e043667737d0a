"""Fetch one URL."""

from pathlib import Path
from typing import TYPE_CHECKING

from wordstrata.files.download import download
from wordstrata.files.logs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    download(target=Path(snakemake.output[0]), **snakemake.params.source)
