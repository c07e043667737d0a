"""Read a corpus in any of its formats, as a stream of sentences."""

import csv
import itertools
import json
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from wordstrata.corpus.conllu import read_conllu
from wordstrata.corpus.prose import split_prose
from wordstrata.corpus.sentence import Sentence
from wordstrata.corpus.words import splitter
from wordstrata.errors import InputError
from wordstrata.files.text import members, read_lines, read_text
from wordstrata.study.names import SOTU


def read_strings(name: str, stream: IO[bytes] | None = None) -> list[str]:
    """Read a JSON array of strings, the form in which ConceptX keeps sentences and labels."""
    try:
        strings = json.loads(read_text(name, stream))
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: not JSON: {error.msg}. Mend it.") from None
    if not isinstance(strings, list) or not all(isinstance(item, str) for item in strings):
        raise InputError(f"{name} must be a JSON array of strings, one for each sentence.")
    return strings


def _addresses() -> Iterator[tuple[str, None]]:
    """Yield the files of the presidents' addresses to Congress since 2017."""
    data = Path(str(distribution("sotu").locate_file("sotu/data")))
    for row in csv.DictReader(line for _, line in read_lines(data / "metadata.csv")):
        if int(row["year"]) >= 2017:
            yield str(data / "speeches" / f"{row['fileid']}.txt"), None


def _pairs(name: str, stream: IO[bytes] | None) -> Iterator[str]:
    """Yield the texts and hypotheses of an RTE file, each as a paragraph."""
    try:
        root = ElementTree.fromstring(read_text(name, stream))
    except ElementTree.ParseError as error:
        raise InputError(f"{name} is not the XML of an RTE corpus: {error}.") from None
    for element in root.iterfind("pair/*"):
        yield from (element.text or "", "")


@dataclass(frozen=True)
class Corpus:
    """The `corpus` of a study, with a local path. Each iteration reads it anew."""

    path: str
    format: str = "text"
    language: str = "en"
    head: int | None = None
    space_words: bool = False

    def __iter__(self) -> Iterator[Sentence]:
        pattern = "*.xml" if self.format == "rte" else "*"
        files = _addresses() if self.path == SOTU else members(self.path, pattern)
        sentences = itertools.chain.from_iterable(itertools.starmap(self._read, files))
        for sentence in itertools.islice(sentences, self.head):
            if self.space_words:
                sentence = Sentence.of_words(sentence.words)._replace(fields=sentence.fields)
            yield sentence

    def _read(self, name: str, stream: IO[bytes] | None) -> Iterator[Sentence]:
        if self.format == "conllu":
            yield from read_conllu(name, read_lines(name, stream))
            return
        if self.format == "json":
            texts = iter(read_strings(name, stream))
        elif self.format == "rte":
            texts = _pairs(name, stream)
        else:
            texts = (line for _, line in read_lines(name, stream))
        if self.format in ("prose", "rte"):
            texts = split_prose(texts, self.language)
        yield from (sentence for sentence in map(self.split, texts) if sentence.words)

    def split(self, text: str) -> Sentence:
        """Find the words of one sentence, as this corpus's format and language have it."""
        if self.format in ("tokenized", "json"):
            return Sentence.of_words(text.split())
        # An accent is the same however an editor stored it.
        runs = unicodedata.normalize("NFC", text).split()
        words = itertools.chain.from_iterable(map(splitter(self.language), runs))
        return Sentence(" ".join(runs), list(words))
