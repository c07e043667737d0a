"""Do a word's nearest neighbours share its class?"""

import numpy as np
import pandas as pd

from wordstrata.concepts.labels import Labels
from wordstrata.contextualization.words import StoredWords, unit

NEIGHBOURS = 10
BLOCK = 512


def _classes(words: StoredWords, labels: Labels) -> np.ndarray:
    """Return which (words, labels) are a word's most frequent: one POS tag, or all its senses."""
    rows = np.concatenate(list(words.rows.values()))
    word = np.repeat(np.arange(len(words.rows)), [len(own) for own in words.rows.values()])
    counts = labels.take(words.occurrences.index[rows]).count(word, len(words.rows)).toarray()
    return ((counts > 0) & (counts == counts.max(axis=1, keepdims=True, initial=0))).astype("f4")


def _shared(means: np.ndarray, classes: np.ndarray) -> tuple[float, float]:
    """Return the share of near neighbours that have a class in common, and that of all pairs."""
    n, k = len(means), min(NEIGHBOURS, len(means) - 1)
    if k < 1:
        return np.nan, np.nan
    near = anywhere = 0
    for start in range(0, n, BLOCK):
        cosines = means[start : start + BLOCK] @ means.T
        common = classes[start : start + BLOCK] @ classes.T > 0
        np.fill_diagonal(cosines[:, start:], -np.inf)
        near += np.take_along_axis(common, np.argpartition(-cosines, k - 1)[:, :k], axis=1).sum()
        anywhere += common.sum() - len(common)
    return near / (n * k), anywhere / (n * (n - 1))


def neighbour_classes(words: StoredWords, sets: dict[str, Labels]) -> pd.DataFrame:
    """Compare the mean vectors of the words that have a class, by cosine."""
    classes, rows = {name: _classes(words, labels) for name, labels in sets.items()}, []
    for layer in words.layers:
        vectors = words.vectors(layer)
        means = unit(np.stack([vectors[own].mean(axis=0) for own in words.rows.values()]))
        for name, own in classes.items():
            known = own.any(axis=1)
            near, chance = _shared(means[known].astype(np.float32), own[known])
            rows.append((layer, name, known.sum(), 100 * near, 100 * chance))
    return pd.DataFrame(rows, columns=["layer", "concept_set", "words", "percent", "chance"])
