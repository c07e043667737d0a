"""Write a sample, its labels and its cuts as ConceptX reads them."""

import json
from pathlib import Path

import numpy as np

from wordstrata.clustering.cut import NO_CLUSTER
from wordstrata.concepts.labels import Labels
from wordstrata.corpus.sample import Sample


def _token(text: str) -> str:
    """These formats split at white space, so a word or label may hold none."""
    return "_".join(text.split()) or "_"


def _write_lines(rows: list[list[str]], as_json: Path, as_text: Path) -> None:
    lines = [" ".join(map(_token, row)) for row in rows]
    as_json.write_text(json.dumps(lines))
    as_text.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def export_sample(sample: Sample, sets: dict[str, Labels], folder: Path) -> None:
    """Words that are not in the sample have no label."""
    folder.mkdir(parents=True)
    sentences = [list(sentence.words) for sentence in sample.sentences]
    _write_lines(sentences, folder / "main-sentences.json", folder / "main.word")
    places = sample.places.tolist()
    for name, labels in sets.items():
        rows = [[f"{name}_UNK"] * len(words) for words in sentences]
        for (sentence, position), own in zip(places, labels.listed()):
            rows[sentence][position] = "|||".join(own) or f"{name}_UNK"
        _write_lines(rows, folder / f"labels_{name}.json", folder / f"{name}.label")


def export_cut(
    sample: Sample, clusters: np.ndarray, vectors: np.ndarray | None, folder: Path
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    own = sample.occurrences.assign(cluster=clusters)[clusters != NO_CLUSTER]
    fields = zip(own["word"], own.groupby("word").cumcount() + 1, own["sentence"], own["position"])
    vocab = [f"{_token(word)}|||{n}|||{sentence}|||{place}" for word, n, sentence, place in fields]
    lines = (f"{entry}|||{cluster}\n" for entry, cluster in zip(vocab, own["cluster"]))
    (folder / f"clusters-{clusters.max() + 1}.txt").write_text("".join(lines), "utf-8")
    if vectors is not None:
        np.save(folder / "processed-vocab.npy", np.array(vocab))
        np.save(folder / "processed-point.npy", vectors)
