"""NeuroX's `.hdf5` files: a (layers, words, hidden) dataset for each sentence."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import h5py
import numpy as np

from wordstrata.corpus.sample import Sample
from wordstrata.errors import InputError

if TYPE_CHECKING:
    from wordstrata.extraction.embed import Embedding


def read_activations(sample: Sample, path: str, layers: list[int]) -> Iterator[np.ndarray]:
    """Yield the (layers, occurrences, hidden) vectors of each of a sample's sentences."""
    if not h5py.is_hdf5(path):
        raise InputError(f"{path} is not an HDF5 file. Extract with NeuroX's output_type hdf5.")
    with h5py.File(path) as file:
        for sentence, positions in sample.occurrences.groupby("sentence")["position"]:
            origin, words = sample.origins[sentence], len(sample.sentences[sentence].words)
            shape: Any = file[str(origin)].shape if str(origin) in file else ()
            if len(shape) != 3 or shape[1] != words or shape[0] <= max(layers):
                raise InputError(
                    f"{path}: sentence {origin} has shape {shape or 'none'}, but the corpus gives "
                    f"it {words} words and the study needs layer {max(layers)}. Check corpus.path "
                    "and layers."
                )
            yield file[str(origin)][()][layers][:, positions]


def write_activations(embedding: "Embedding", path: str | Path) -> None:
    """Save what `wordstrata.embed` returned. Words that it skipped are left out of the text too."""
    index = {}
    with h5py.File(path, "w") as file:
        for number, (_, words) in enumerate(embedding.words.groupby("sentence")["word"]):
            file[str(number)], text = embedding.vectors[:, words.index], " ".join(words)
            repeats = 1
            while text + f" (Occurrence {repeats})" * (repeats > 1) in index:
                repeats += 1
            index[text + f" (Occurrence {repeats})" * (repeats > 1)] = str(number)
        file.create_dataset(
            "sentence_to_index", data=[json.dumps(index)], dtype=h5py.string_dtype()
        )
