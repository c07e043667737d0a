"""Replace fine tags with their coarse classes."""

from typing import TYPE_CHECKING

from wordstrata.concepts.coarse import coarsen
from wordstrata.concepts.labels import Labels
from wordstrata.files.logs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    fine = Labels.load(snakemake.input.fine[0])
    coarsen(fine, snakemake.input.mapping[0]).save(snakemake.output[0])
