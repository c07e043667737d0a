"""Read gold data: CoNLL-U, a word on each line in columns, or `.word` and `.label` files."""

import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from wordstrata.concepts.annotations import parallel_labels
from wordstrata.corpus.conllu import column_values, read_conllu
from wordstrata.corpus.formats import Corpus
from wordstrata.errors import InputError
from wordstrata.files.text import Lines, members, read_lines

PENN_ESCAPES = {
    "``": '"',
    "''": '"',
    "`": "'",
    "-LRB-": "(",
    "-RRB-": ")",
    "-LCB-": "{",
    "-RCB-": "}",
}
DOCUMENT = 80  # words; a longer block is split at its stops
HELD_OUT = 10  # one sentence in this many, where there is no test split


class Tagged(NamedTuple):
    words: tuple[str, ...]
    tags: tuple[str, ...]


Block = list[tuple[str, str]]


def _columns(name: str, lines: Lines, word_column: int, label_column: int) -> Iterator[Block]:
    block: Block = []
    for number, line in lines:
        cells = line.strip().split("\t" if "\t" in line else None)
        if not line.strip() or line.startswith("-DOCSTART-"):
            yield block
            block = []
        elif line.startswith("#") and (len(cells) > 3 or "\t" not in line) and cells[1:2] != ["#"]:
            continue  # a comment; the word "#" has the tag "#"
        elif len(cells) < max(word_column, label_column):
            raise InputError(
                f"{name}, line {number}: {len(cells)} columns, but the word is expected in column "
                f"{word_column} and its tag in {label_column}. Set word_column and label_column."
            )
        else:
            block.append((cells[word_column - 1], cells[label_column - 1].strip()))
    yield block


def _sentences(block: Block) -> Iterator[Tagged]:
    """Spell words as running text does. Each word of a multiword token takes its tag."""
    pairs = [
        (PENN_ESCAPES.get(word, word).replace("\\/", "/"), tag)
        for token, tag in block
        for word in re.split(r"\s+|(?<=.)~(?=.)", token.strip())
    ]
    start = 0
    for end, (word, _) in enumerate(pairs, 1):
        if end == len(pairs) or (
            len(pairs) > DOCUMENT and word in (".", "?", "!") and pairs[end][0][:1].isupper()
        ):
            yield Tagged(*zip(*pairs[start:end]))
            start = end


def read_gold(
    path: str, pattern: str = "*", column: str = "xpos", word_column: int = 1, label_column: int = 2
) -> list[Tagged]:
    """Read a file, or the members of a folder or archive that match a pattern."""
    sentences: list[Tagged] = []
    blocks: Iterable[Block]
    for name, stream in members(path, pattern):
        if ".conllu" in Path(name).suffixes:
            blocks = (
                [(own[1], "|".join(column_values(own, column)) or "_") for own in sentence.fields]
                for sentence in read_conllu(name, read_lines(name, stream))
            )
        elif name.endswith(".word"):
            rows = parallel_labels(Corpus(name, "tokenized"), Path(name).with_suffix(".label"))
            blocks = (list(zip(sentence.words, tags)) for sentence, tags in rows)
        elif not name.endswith(".label"):
            blocks = _columns(name, read_lines(name, stream), word_column, label_column)
        else:
            continue
        sentences += (sentence for block in blocks for sentence in _sentences(block))
    if len({tag for sentence in sentences for tag in sentence.tags}) < 2:
        raise InputError(
            f"{path} gives fewer than two tags. Check the file, and the tagger's column settings."
        )
    return sorted(sentences)


def read_splits(sources: dict[str, list[str]], **columns: Any) -> dict[str, list[Tagged]]:
    """Read `train` and any of `dev`, `test` and `silver`, each a path and a member pattern.

    No held-out sentence stays in the training data.
    """
    splits = {
        name: read_gold(path, pattern, **columns) for name, (path, pattern) in sources.items()
    }
    if "test" not in splits:
        train = splits["train"]
        splits["test"] = [
            s for s in train if zlib.crc32(" ".join(s.words).encode()) % HELD_OUT == 0
        ]
    held_out = {s.words for name in ("dev", "test") for s in splits.get(name, [])}
    for name in splits.keys() & {"train", "silver"}:
        splits[name] = [s for s in splits[name] if s.words not in held_out]
    if not splits["train"] or not splits["test"]:
        raise InputError(
            f"{sources['train'][0]} leaves no sentences for training, or none for testing. "
            "Give more data, and a test split that differs from it."
        )
    return splits
