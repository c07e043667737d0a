"""The user's own concepts, from a table of words and labels."""

from collections import defaultdict
from pathlib import Path

from wordstrata.concepts.labels import Labels
from wordstrata.corpus.sample import Sample
from wordstrata.corpus.words import plain_spelling
from wordstrata.files.sheets import read_pairs

WORD_HEADERS = ("word", "term", "token", "form", "lemma")
LABEL_HEADERS = ("label", "category", "concept", "tag", "group", "class")


def word_list(sample: Sample, words: str | Path, match_case: bool = False) -> Labels:
    """A word may have several rows. Labels that differ only in case are one."""

    def key(word: str) -> str:
        return plain_spelling(word if match_case else word.casefold())

    spelling: dict[str, str] = {}
    labels = defaultdict(set)
    for word, label in read_pairs(words, WORD_HEADERS, LABEL_HEADERS):
        labels[key(word)].add(spelling.setdefault(label.casefold(), label))
    return Labels.of_types(sample.occurrences["word"], lambda word: labels.get(key(word), ()))
