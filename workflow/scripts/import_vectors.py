"""Store vectors from ConceptX or NeuroX as if we had extracted them."""

from pathlib import Path
from typing import TYPE_CHECKING

from wordstrata.corpus.sample import Sample
from wordstrata.files.logs import logged
from wordstrata.interchange.vectors import import_vectors

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    sample, folder = Sample.load(snakemake.input.sample), Path(snakemake.output.vectors)
    coverage = import_vectors(sample, snakemake.params.kind, snakemake.params.files, folder)
    coverage.save(snakemake.output.coverage)
