"""Refuse a study that cannot finish, before the long work."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from wordstrata.files.logs import logged
from wordstrata.study.preflight import preflight

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    samples = {Path(folder).name: Path(folder) for folder in snakemake.input.samples}
    on_cluster = bool(snakemake.resources.on_cluster)
    needs = preflight(snakemake.params.demands, samples, Path(snakemake.params.bulk), on_cluster)
    Path(snakemake.output[0]).write_text(json.dumps(needs, indent=1))
