"""Make one table, and write it in every format."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from wordstrata.files.logs import logged
from wordstrata.tables.data import gather
from wordstrata.tables.writing import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    maker, settings = snakemake.params.call
    table = resolve_name(f"wordstrata.tables.{maker}")(**gather(snakemake.input), **settings)
    write_table(table, **snakemake.output)
