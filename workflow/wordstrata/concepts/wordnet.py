"""WordNet's lexicographer files, such as `noun.animal`, for all senses of a word."""

import warnings
import zipfile
from pathlib import Path

import nltk.data
from nltk.corpus.reader import WordNetCorpusReader

from wordstrata.concepts.labels import Labels
from wordstrata.corpus.sample import Sample
from wordstrata.errors import InputError


class _EnglishWordNet(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the map to other languages, which would look for a second copy of WordNet."""


def wordnet(sample: Sample, database: str | Path) -> Labels:
    """`database` is NLTK's wordnet.zip, or the folder inside it."""
    path = Path(database).resolve()
    nltk.data.path.append(str(path.parent))  # NLTK opens nothing outside its data path
    try:
        root = str(path) if path.is_dir() else nltk.data.ZipFilePathPointer(str(path), "wordnet/")
        with warnings.catch_warnings(action="ignore"):
            reader = _EnglishWordNet(root, None)
    except (OSError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{database} is not WordNet ({error}). Point downloads.wordnet at NLTK's wordnet.zip."
        ) from None
    words = sample.occurrences["word"]
    return Labels.of_types(words, lambda word: [sense.lexname() for sense in reader.synsets(word)])
