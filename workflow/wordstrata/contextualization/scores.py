"""Contextualization scores (Ethayarajh 2019), each beside its anisotropy baseline."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from wordstrata.clustering.layers import moments
from wordstrata.contextualization.areas import areas
from wordstrata.contextualization.words import StoredWords, unit
from wordstrata.errors import InputError

BASELINE_DRAWS = 10

Rows = dict[str, np.ndarray]


def _within(units: np.ndarray) -> float:
    """Return the mean cosine over all pairs of different rows."""
    n, total = len(units), units.sum(axis=0)
    return (total @ total - np.vdot(units, units)) / (n * (n - 1)) if n > 1 else np.nan


def self_similarity(vectors: ArrayLike, words: Iterable[str]) -> pd.Series:
    """How little does context change a word? Return the mean cosine between its occurrences.

    `vectors` is (occurrences, hidden), for one layer. A word seen once has NaN.

    >>> self_similarity([[1, 0], [1, 0], [1, 0], [0, 1]], ["yak", "yak", "set", "set"]).to_dict()
    {'set': 0.0, 'yak': 1.0}
    """
    array, names = np.asarray(vectors), pd.Series(list(words), name="word")
    if array.ndim != 2 or len(array) != len(names):
        raise InputError(
            f"There are {len(names)} words, but vectors of shape {array.shape}. Give one layer, "
            "with one row for each word."
        )
    if not np.isfinite(array).all():
        raise InputError("The vectors hold NaN or infinity. Remove those rows.")
    scores = {
        word: _within(unit(array[rows])) for word, rows in names.groupby(names).indices.items()
    }
    return pd.Series(scores, name="self_similarity", dtype=float).rename_axis("word")


def _cosines(
    rows: Rows,
    own: Callable[[np.ndarray], np.ndarray],
    other: Callable[[str, np.ndarray], np.ndarray] | None = None,
) -> tuple[list[float], float]:
    """Return each word's mean cosine between its `own` and `other` vectors, and the baseline.

    With no `other`, its occurrences are compared with each other. The baseline is the exact mean
    over all pairs of occurrences of different words.
    """
    scores, same_word, left, right = [], 0.0, np.zeros(1), np.zeros(1)
    for word, places in rows.items():
        a = unit(own(places))
        b = np.broadcast_to(unit(other(word, places)), a.shape) if other else a
        scores.append(float(np.einsum("ij,ij", a, b)) / len(a) if other else _within(a))
        sum_a, sum_b = a.sum(axis=0), b.sum(axis=0)
        same_word, left, right = same_word + sum_a @ sum_b, left + sum_a, right + sum_b
    sizes = np.array([len(places) for places in rows.values()])
    pairs = sizes.sum() ** 2 - (sizes**2).sum()
    return scores, (left @ right - same_word) / pairs if pairs else np.nan


def max_explainable_variance(vectors: np.ndarray) -> float:
    """Return the share of the uncentred variance that one direction explains."""
    rows = vectors.astype(np.float64)
    gram = rows @ rows.T if len(rows) < rows.shape[1] else rows.T @ rows
    return np.linalg.eigvalsh(gram)[-1] / (gram.trace() or np.nan)


def _variances(rows: Rows, vectors: np.ndarray) -> tuple[list[float], list[float]]:
    """The score falls with the number of occurrences, so each baseline draws as many."""
    groups, rng = list(rows.values()), np.random.default_rng(0)
    sizes = np.array([len(group) for group in groups])
    pooled, starts = np.concatenate(groups), np.cumsum(sizes) - sizes

    def draw(size: int) -> float:
        words = np.resize(rng.permutation(len(groups)), size)
        return max_explainable_variance(vectors[pooled[starts[words] + rng.integers(sizes[words])]])

    chance = {n: np.mean([draw(n) for _ in range(BASELINE_DRAWS)]) for n in np.unique(sizes)}
    return [max_explainable_variance(vectors[g]) for g in groups], [float(chance[n]) for n in sizes]


def score_layer(words: StoredWords, layer: int, reference: int) -> pd.DataFrame:
    rows, vectors, anchor = words.rows, words.vectors(layer), words.vectors(reference)
    own, (mean, deviation) = vectors.__getitem__, moments(vectors)
    deviation[deviation == 0] = 1
    found = {
        "self_similarity": _cosines(rows, own),
        "self_similarity_standardized": _cosines(rows, lambda at: (vectors[at] - mean) / deviation),
        "max_explainable_variance": _variances(rows, vectors),
        "reference_similarity": _cosines(rows, own, lambda _, at: anchor[at]),
    }
    if baselines := words.baselines(layer):
        sentence, alone = baselines
        found["intra_sentence_similarity"] = _cosines(rows, own, lambda _, at: sentence[at])
        found["no_context_similarity"] = _cosines(rows, own, lambda w, _: alone.get(w, 0 * mean))
    table = pd.DataFrame(
        {"layer": layer, "word": rows.keys(), "occurrences": map(len, rows.values())}
    )
    for name, (scores, baseline) in found.items():
        table[name], table[f"{name}_baseline"] = scores, baseline
        table[f"{name}_adjusted"] = table[name] - table[f"{name}_baseline"]
    return table.assign(
        area=areas(table["self_similarity"].to_numpy()), count=words.counts.to_numpy()
    )


def score_model(words: StoredWords, reference: int | None = None) -> pd.DataFrame:
    """Return a row for each layer and word."""
    layers = words.layers
    if reference not in (None, *layers):
        raise InputError(f"reference_layer is {reference}. Choose from {layers}.")
    anchor = layers[0] if reference is None else reference
    return pd.concat([score_layer(words, layer, anchor) for layer in layers], ignore_index=True)
