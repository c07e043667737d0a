"""Record what the study was made from, and set aside what it no longer makes."""

from pathlib import Path
from typing import TYPE_CHECKING

from wordstrata.files.logs import logged
from wordstrata.study.provenance import set_aside_outdated, write_provenance

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    path, params = Path(snakemake.output[0]), snakemake.params
    set_aside_outdated(path.parent, params.current)
    write_provenance(path, params.record, params.files, snakemake.input.checkpoints)
