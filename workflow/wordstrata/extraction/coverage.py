"""What a model made of each occurrence: the map from its vectors to the sample."""

from pathlib import Path
from typing import NamedTuple

import numpy as np


class Coverage(NamedTuple):
    """Row `i` of a model's vectors belongs to occurrence `np.flatnonzero(embedded)[i]`."""

    embedded: np.ndarray  # (occurrences,) bool
    pieces: np.ndarray  # (occurrences,) 0 where the vectors were imported
    unknown: np.ndarray  # (occurrences,) bool: one of its pieces is the unknown one

    def save(self, path: str | Path) -> None:
        np.savez_compressed(path, **self._asdict())

    @classmethod
    def load(cls, path: str | Path) -> "Coverage":
        with np.load(path) as arrays:
            return cls(**arrays)


def load_layer(folder: str | Path, layer: int | str, kind: str = "layer") -> np.ndarray:
    """Map a layer's (embedded occurrences, hidden) vectors into memory."""
    return np.load(Path(folder, f"{kind}-{layer}.npy"), mmap_mode="r")
