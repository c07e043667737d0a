"""Gather the small tables, and set them beside the published figures and claims."""

from pathlib import Path
from typing import TYPE_CHECKING

from wordstrata.figures.across_models import across_models
from wordstrata.figures.style import save
from wordstrata.files.logs import logged
from wordstrata.files.staging import staged
from wordstrata.reproduction.claims import judge
from wordstrata.reproduction.comparison import as_markdown, compare
from wordstrata.reproduction.gathering import gather_results, read_results
from wordstrata.tables.writing import write_csv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]), staged(Path(snakemake.output[0])) as folder:
    tables = gather_results(*map(read_results, (snakemake.input.tables, snakemake.params.earlier)))
    comparison, claims = compare(tables), judge(tables)
    folder.mkdir()
    for name, table in (tables | {"comparison": comparison, "claims": claims}).items():
        write_csv(table, folder / f"{name}.csv")
    (folder / "comparison.md").write_text(as_markdown(comparison, claims), "utf-8")
    if "alignment" in tables:
        save(across_models(tables["alignment"]), [str(folder / "across_models.png")])
