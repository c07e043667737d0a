"""Read CoNLL-U, the format of Universal Dependencies."""

import itertools
import re
from collections.abc import Iterator, Sequence

from wordstrata.corpus.sentence import Sentence
from wordstrata.errors import InputError
from wordstrata.files.text import Lines

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
WORD_ID = re.compile(r"(\d+)(?:-(\d+)|(\.\d+))?")


def _sentence(tokens: list[tuple[list[str], list[list[str]]]]) -> Sentence:
    """Spell out written tokens, each with the words that it stands for."""
    text, spans, fields = "", [], []
    for token, words in tokens:
        start = len(text)
        if "".join(word[1] for word in words) == token[1]:
            ends = list(itertools.accumulate((len(word[1]) for word in words), initial=start))
            spans += list(itertools.pairwise(ends))
        else:  # a contraction, such as French "du": its words share it
            spans += [(start, start + len(token[1]))] * len(words)
        text += token[1] + ("" if "spaceafter=no" in token[9].lower().split("|") else " ")
        fields += words
    return Sentence(text.rstrip(), [word[1] for word in fields], spans, fields)


def read_conllu(name: str, lines: Lines) -> Iterator[Sentence]:
    """Yield the sentences of a file. Empty nodes are no words."""
    tokens: list[tuple[list[str], list[list[str]]]] = []
    covered = 0
    for number, line in lines:
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        fields = [field.strip() for field in line.strip().split("\t")]
        index = WORD_ID.fullmatch(fields[0])
        if len(fields) != len(COLUMNS) or not index:
            raise InputError(
                f"{name}, line {number}: a CoNLL-U line has a word number and 9 more fields, "
                f"separated by tabs, but this is {line[:60]!r}. Mend it, or start it with #."
            )
        if index[3]:
            continue
        if int(index[1]) == 1 and tokens and tokens[-1][1]:
            yield _sentence(tokens)
            tokens, covered = [], 0
        if index[2]:
            tokens.append((fields, []))
            covered = int(index[2])
        elif int(index[1]) <= covered:
            tokens[-1][1].append(fields)
        else:
            tokens.append((fields, [fields]))
    if tokens:
        yield _sentence(tokens)


def column_values(fields: Sequence[str], column: str) -> list[str]:
    """Return a word's values in a column, or for a feature of its FEATS or MISC such as `Case`."""
    if column.lower() in COLUMNS:
        value = fields[COLUMNS.index(column.lower())]
        values = value.split("|") if column.lower() in ("feats", "deps", "misc") else [value]
        return [] if value == "_" else values
    pairs = (pair.partition("=") for pair in f"{fields[5]}|{fields[9]}".split("|"))
    return [v for key, _, value in pairs if key.lower() == column.lower() for v in value.split(",")]
