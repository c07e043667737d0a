"""Store imported vectors in the form that extraction gives."""

from pathlib import Path

import numpy as np
from numpy.lib.format import open_memmap

from wordstrata.corpus.sample import Sample
from wordstrata.errors import InputError
from wordstrata.extraction.coverage import Coverage
from wordstrata.interchange.conceptx import load_array, read_listing, rows_in
from wordstrata.interchange.neurox import read_activations


def _require_finite(vectors: np.ndarray, path: str) -> np.ndarray:
    if not np.isfinite(vectors).all():
        raise InputError(f"{path} holds NaN or infinite vectors. Extract them again in float32.")
    return vectors


def _from_conceptx(
    sample: Sample, files: dict[str, str], layers: list[int], folder: Path
) -> np.ndarray:
    first = np.zeros(0, int)
    for layer in layers:
        path, vocab = files[str(layer)], files[f"vocab-{layer}"]
        points = load_array(path, "fiu", 2, "numbers, (occurrences, hidden)")
        rows = rows_in(sample, read_listing(vocab))
        if len(rows) != len(points):
            raise InputError(
                f"{path} has {len(points)} vectors, but {vocab} names {len(rows)}. "
                "Use a matching pair."
            )
        first = first if len(first) else np.sort(rows)
        if not np.array_equal(first, np.sort(rows)):
            raise InputError(
                f"{vocab} names other occurrences than the first layer's. "
                "Import it as a model of its own."
            )
        np.save(
            folder / f"layer-{layer}.npy",
            _require_finite(points[np.argsort(rows)].astype("f4"), path),
        )
    return np.isin(np.arange(len(sample.occurrences)), first)


def _from_neurox(sample: Sample, path: str, layers: list[int], folder: Path) -> np.ndarray:
    stores: list[np.ndarray] = []
    count, done = len(sample.occurrences), 0
    for vectors in read_activations(sample, path, layers):
        shape = (count, vectors.shape[2])
        stores = stores or [
            open_memmap(folder / f"layer-{n}.npy", "w+", "f4", shape) for n in layers
        ]
        for store, rows in zip(stores, _require_finite(vectors, path)):
            store[done : done + len(rows)] = rows
        done += vectors.shape[1]
    return np.ones(count, bool)


def import_vectors(sample: Sample, kind: str, files: dict[str, str], folder: Path) -> Coverage:
    folder.mkdir(parents=True)
    layers = [int(role) for role in files if role.isdigit()]
    if kind == "activations":
        embedded = _from_neurox(sample, files[str(layers[0])], layers, folder)
    else:
        embedded = _from_conceptx(sample, files, layers, folder)
    return Coverage(embedded, np.zeros(len(embedded), np.int32), np.zeros(len(embedded), bool))
