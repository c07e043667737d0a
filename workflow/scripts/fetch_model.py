"""Download a model, and describe its shape."""

from typing import TYPE_CHECKING

from wordstrata.extraction.hub import fetch_model
from wordstrata.files.logs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    fetch_model(**snakemake.params.model).save(snakemake.output[0])
