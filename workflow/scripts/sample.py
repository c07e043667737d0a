"""Draw a sample from the corpus, or take the one that imported files list."""

from typing import TYPE_CHECKING

from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.sampling import draw_sample
from wordstrata.files.logs import logged
from wordstrata.interchange.conceptx import listed_sample

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    corpus = Corpus(**snakemake.params.corpus)
    if snakemake.params.listings:
        sample = listed_sample(corpus, snakemake.params.listings)
    else:
        sample = draw_sample(corpus, **snakemake.params.drawing)
    sample.save(snakemake.output[0])
    print(f"{len(sample.occurrences):,} occurrences in {len(sample.sentences):,} sentences")
