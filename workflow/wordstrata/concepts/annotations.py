"""Labels that come with the corpus: a parallel file, or a column of CoNLL-U."""

from collections.abc import Iterator
from pathlib import Path

from wordstrata.concepts.labels import Labels, of_tags
from wordstrata.corpus.conllu import COLUMNS, column_values
from wordstrata.corpus.formats import Corpus, read_strings
from wordstrata.corpus.sample import Sample
from wordstrata.corpus.sampling import fetch_sentences
from wordstrata.corpus.sentence import Sentence
from wordstrata.errors import InputError
from wordstrata.files.text import read_lines


def parallel_labels(corpus: Corpus, path: str | Path) -> Iterator[tuple[Sentence, list[str]]]:
    """Yield each sentence with its line of labels, checking that the two files keep in step.

    The labels may go on past the corpus, which is often the head of a longer file.
    """
    is_json = ".json" in Path(str(path).lower()).suffixes
    lines = enumerate(read_strings(str(path)), 1) if is_json else read_lines(path)
    rows = ((number, line.split()) for number, line in lines if line.strip())
    for index, sentence in enumerate(corpus):
        if (row := next(rows, None)) is None:
            raise InputError(
                f"{path} ends after {index} sentences, but {corpus.path} goes on. "
                "Give one line of labels for each sentence."
            )
        if len(row[1]) != len(sentence.words):
            raise InputError(
                f"{path}, {'item' if is_json else 'line'} {row[0]}: {len(row[1])} labels for the "
                f"{len(sentence.words)} words of {sentence.text[:60]!r}. Give one for each word, "
                "and NONE_UNK for a word that has none."
            )
        yield sentence, row[1]


def label_file(sample: Sample, corpus: Corpus, labels: str | Path) -> Labels:
    """`|||` joins several labels, and one that ends in `_UNK` is none."""
    needed = set(sample.origins.tolist())
    lines = {i: row for i, (_, row) in enumerate(parallel_labels(corpus, labels)) if i in needed}
    cells = sample.pick([lines[origin] for origin in sample.origins])
    parts = ([part for part in cell.split("|||") if part] or [cell] for cell in cells)
    tags = [[tag for tag in own if not tag.endswith("_UNK")] for own in parts]
    return of_tags(tags, {tag for line in lines.values() for tag in line})


def conllu_column(sample: Sample, corpus: Corpus, column: str) -> Labels:
    sentences = fetch_sentences(corpus, sample.origins.tolist())
    tags = [column_values(own, column) for own in sample.pick([s.fields for s in sentences])]
    if not any(tags):
        raise InputError(
            f"No sampled word of {corpus.path} has a value for {column!r}. Name a feature, such as "
            f"Number, or a column that is filled: {', '.join(COLUMNS[2:])}."
        )
    return of_tags(tags, {tag for own in tags for tag in own})
