"""Concept sets that can be read off a word's spelling or place."""

from pathlib import Path

from wordstrata.concepts.labels import Labels
from wordstrata.corpus.sample import Sample
from wordstrata.errors import InputError
from wordstrata.files.text import read_lines

LISTS = Path(__file__).with_name("lists")
LONGEST_NGRAM = 64  # keeps the count of n-grams linear in the length of a freak word


def ngram(sample: Sample) -> Labels:
    def grams(word: str) -> list[str]:
        sizes = range(2, min(len(word), LONGEST_NGRAM) + 1)
        return [word[i : i + n] for n in sizes for i in range(len(word) - n + 1)]

    return Labels.of_types(sample.occurrences["word"], grams)


def read_affixes(path: str | Path) -> set[str]:
    """Read affixes separated by white space or commas. Their hyphens are optional."""
    lines = (line.partition("#")[0].lower() for _, line in read_lines(path))
    affixes = {a.strip('-;"') for line in lines for a in line.replace(",", " ").split()} - {""}
    if not affixes:
        raise InputError(f"{path} holds no affixes. Write one on each line.")
    return affixes


def _affixed(sample: Sample, affixes: set[str], at_end: bool) -> Labels:
    longest = max(map(len, affixes))

    def found(word: str) -> set[str]:
        sizes = range(1, min(len(word) - 1, longest) + 1)
        return affixes & {word[-n:].lower() if at_end else word[:n].lower() for n in sizes}

    return Labels.of_types(sample.occurrences["word"], found)


def suffix(sample: Sample, affixes: str | Path = LISTS / "suffixes.txt") -> Labels:
    return _affixed(sample, read_affixes(affixes), at_end=True)


def prefix(sample: Sample, affixes: str | Path = LISTS / "prefixes.txt") -> Labels:
    return _affixed(sample, read_affixes(affixes), at_end=False)


def casing(sample: Sample) -> Labels:
    def case(word: str) -> list[str]:
        if word.isupper() and sum(map(str.isupper, word)) > 1:
            return ["upper"]
        return ["title"] if word[:1].istitle() else []

    return Labels.of_types(sample.occurrences["word"], case)


def position(sample: Sample) -> Labels:
    places = sample.places.tolist()
    return Labels.of(
        ["first"] * (place == 0) + ["last"] * (place == len(sample.sentences[sentence].words) - 1)
        for sentence, place in places
    )
