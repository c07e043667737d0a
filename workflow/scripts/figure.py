"""Draw one figure, and save it in every format."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from wordstrata.figures.style import save
from wordstrata.files.logs import logged
from wordstrata.tables.data import gather

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    maker, settings = snakemake.params.call
    figure = resolve_name(f"wordstrata.figures.{maker}")(**gather(snakemake.input), **settings)
    save(figure, snakemake.output)
