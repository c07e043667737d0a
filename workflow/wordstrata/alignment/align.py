"""θ-alignment: does one label cover nearly all of a cluster?"""

from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from wordstrata.concepts.labels import Labels
from wordstrata.errors import InputError


def reaches(count: np.ndarray, total: np.ndarray, theta: float, strict: bool = False) -> np.ndarray:
    """Compare `count / total` with θ in whole numbers, so that 9 of 10 meets 0.9."""
    fraction = Fraction(float(theta)).limit_denominator(10**6)
    margin = np.int64(fraction.denominator) * count - np.int64(fraction.numerator) * total
    return (count > 0) & (margin > 0 if strict else margin >= 0)


class Tally(NamedTuple):
    """How many of each cluster's occurrences carry each label."""

    counts: csr_array  # (clusters, labels)
    totals: np.ndarray  # (clusters,) the denominators
    strict: bool = False
    eligible: np.ndarray | bool = True

    def meeting(self, theta: float) -> tuple[np.ndarray, np.ndarray]:
        """Return the cluster of each stored count, and whether that count aligns it."""
        cluster = np.repeat(np.arange(len(self.totals)), np.diff(self.counts.indptr))
        meets = reaches(self.counts.data, self.totals[cluster], theta, self.strict)
        return cluster, meets & np.broadcast_to(self.eligible, self.totals.shape)[cluster]

    def aligned(self, theta: float) -> np.ndarray:
        """Return whether each cluster aligns with any label."""
        cluster, meets = self.meeting(theta)
        return np.bincount(cluster[meets], minlength=len(self.totals)) > 0

    def best(self, theta: float, names: list[str], longest: bool = False) -> pd.DataFrame:
        """Return each cluster's most frequent label, or with `longest` the longest that aligns."""
        cluster, meets = self.meeting(theta)
        label, count = self.counts.indices, self.counts.data
        top = np.zeros(len(self.totals), count.dtype)
        np.maximum.at(top, cluster, count)
        rivals = np.flatnonzero(meets | (count == top[cluster]))
        length = np.array([len(names[i]) * longest for i in label[rivals]], int)
        order = rivals[np.lexsort([label[rivals], -count[rivals], -length, cluster[rivals]])]
        found, first = np.unique(cluster[order], return_index=True)
        best = order[first]
        table = pd.DataFrame({"cluster": np.arange(len(top)), "share": 0.0, "aligned": False})
        table.insert(1, "label", pd.Series([names[i] for i in label[best]], found, dtype="str"))
        table.loc[found, "share"] = count[best] / self.totals[found]
        table.loc[found, "aligned"] = meets[best]
        return table


def align(
    clusters: ArrayLike, labels: Iterable[str | Collection[str] | None], theta: float = 0.9
) -> pd.DataFrame:
    """Which clusters are human concepts? Return `cluster, label, share, aligned` for each.

    Each occurrence has a label, a collection of labels, or None. `label` is the cluster's most
    frequent one, and it aligns if at least `theta` of all the cluster's occurrences carry it.

    >>> align([0, 0, 1, 1], ["noun", "noun", "verb", None])
       cluster label  share  aligned
    0        0  noun    1.0     True
    1        1  verb    0.5    False
    """
    if not 0 < theta <= 1:
        raise InputError(f"theta is {theta}. Give a share above 0 and at most 1, such as 0.9.")
    given: list = [[own] if pd.api.types.is_scalar(own) else own for own in labels]
    named = [
        {str(label): label for label in own if not pd.isna(label) and label != ""} for own in given
    ]
    ids, index = np.unique(np.asarray(clusters), return_inverse=True)
    if index.shape != (len(named),):
        raise InputError(
            f"There are {index.size} clustered occurrences, but labels for {len(named)}."
        )
    matrix = Labels.of(named)
    table = Tally(matrix.count(index, len(ids)), np.bincount(index)).best(theta, matrix.names)
    originals = {name: label for own in named for name, label in own.items()}
    return table.assign(cluster=ids, label=table["label"].map(originals))
