"""A sample's stored vectors, grouped by word type."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from wordstrata.corpus.sample import load_occurrences
from wordstrata.errors import InputError
from wordstrata.extraction.coverage import Coverage, load_layer


@dataclass(frozen=True)
class StoredWords:
    """The types that have at least two vectors."""

    occurrences: pd.DataFrame  # one row per vector, indexed by its row in the sample
    rows: dict[str, np.ndarray]  # each word's rows among the vectors
    folder: Path

    @classmethod
    def load(cls, sample: str | Path, vectors: str | Path, coverage: str | Path) -> "StoredWords":
        occurrences = load_occurrences(sample)[Coverage.load(coverage).embedded]
        rows = {w: own for w, own in occurrences.groupby("word").indices.items() if len(own) > 1}
        if not rows:
            raise InputError(
                "No word has two vectors to compare. Use more text, or set "
                "contextualization.enabled: false."
            )
        return cls(occurrences, rows, Path(vectors))

    @property
    def layers(self) -> list[int]:
        return sorted(int(file.stem.split("-")[1]) for file in self.folder.glob("layer-*.npy"))

    @property
    def counts(self) -> pd.Series:
        """Each word's count in the corpus."""
        return self.occurrences.groupby("word")["count"].first()[list(self.rows)]

    def vectors(self, layer: int) -> np.ndarray:
        return np.asarray(load_layer(self.folder, layer))

    def baselines(self, layer: int) -> tuple[np.ndarray, dict[str, np.ndarray]] | None:
        """Return each vector's sentence mean and each word's vector alone, unless imported."""
        if not (self.folder / "alone.npy").exists():
            return None
        words = self.occurrences["word"][np.load(self.folder / "alone.npy")]
        alone = dict(zip(words, np.asarray(load_layer(self.folder, layer, "alone"))))
        return np.asarray(load_layer(self.folder, layer, "sentence")), alone


def unit(vectors: np.ndarray) -> np.ndarray:
    """Return float64 rows of length 1. A zero row stays zero."""
    rows = np.asarray(vectors, np.float64)
    norms = np.sqrt(np.einsum("...i,...i", rows, rows))[..., None]
    return rows / np.where(norms > 0, norms, 1)
