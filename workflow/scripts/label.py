"""Label a sample with a concept set that needs no model."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.sample import Sample
from wordstrata.files.logs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    arguments = snakemake.params.arguments
    if "corpus" in arguments:
        arguments["corpus"] = Corpus(**arguments["corpus"])
    label = resolve_name(f"wordstrata.concepts.{snakemake.params.maker}")
    labels = label(Sample.load(snakemake.input.sample), **arguments)
    labels.save(snakemake.output[0])
    print(f"{snakemake.wildcards.concept_set}: {labels.labelled().mean():.1%} have a label")
