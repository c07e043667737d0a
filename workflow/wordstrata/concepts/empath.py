"""Empath's categories (Fast et al. 2016), the open stand-in for LIWC."""

from collections import defaultdict
from importlib.metadata import distribution

from wordstrata.concepts.labels import Labels
from wordstrata.corpus.sample import Sample
from wordstrata.files.text import read_lines


def empath(sample: Sample) -> Labels:
    # The package's own class can call a remote server, so only its data file is used.
    path = str(distribution("empath").locate_file("empath/data/categories.tsv"))
    categories = defaultdict(set)
    for _, line in read_lines(path):
        category, *terms = line.strip().split("\t")
        for term in terms:
            categories[term.lower()].add(category)
    return Labels.of_types(sample.occurrences["word"], lambda word: categories[word.lower()])
