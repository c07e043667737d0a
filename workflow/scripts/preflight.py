"""Refuse a study that cannot finish, before the long work."""

from pathlib import Path
from typing import TYPE_CHECKING

from wordstrata.files.logs import logged
from wordstrata.study.preflight import preflight

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    samples, bulk = Path(snakemake.input[0]).parent, Path(snakemake.params.bulk)
    preflight(snakemake.params.demands, samples, bulk, bool(snakemake.resources.on_cluster))
