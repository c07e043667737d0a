"""A cut of the sample, and the three rules by which its clusters can align."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from wordstrata.alignment.align import Tally
from wordstrata.clustering.cut import NO_CLUSTER
from wordstrata.concepts.labels import Labels

FEW_TYPES = 5
LEXICONS = ("wordnet", "liwc", "empath")


@dataclass(frozen=True)
class Clustering:
    """The clustered occurrences of a sample. Those without a vector are left out."""

    rows: np.ndarray  # (clustered,) rows of the sample
    cluster: np.ndarray  # (clustered,)
    word: np.ndarray  # (clustered,) indices into `vocabulary`
    vocabulary: pd.Index

    @classmethod
    def of(cls, clusters: np.ndarray, words: pd.Series) -> "Clustering":
        rows = np.flatnonzero(clusters != NO_CLUSTER)
        return cls(
            rows, clusters[rows].astype(np.int64), *pd.factorize(words.iloc[rows], sort=True)
        )

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.cluster)

    @cached_property
    def members(self) -> pd.DataFrame:
        """The `cluster, word, count` of every type in every cluster, most frequent first."""
        pairs, counts = np.unique(
            self.cluster * len(self.vocabulary) + self.word, return_counts=True
        )
        cluster, word = np.divmod(pairs, len(self.vocabulary))
        table = pd.DataFrame({"cluster": cluster, "word": self.vocabulary[word], "count": counts})
        return table.iloc[np.lexsort([-counts, cluster])]

    @cached_property
    def types(self) -> np.ndarray:
        return np.bincount(self.members["cluster"], minlength=len(self.sizes))

    def tally(self, name: str, labels: Labels, rule: str) -> Tally:
        """Count the labels of the clustered occurrences under a rule."""
        if rule == "hawasly":
            anywhere = labels.count(self.word, len(self.vocabulary)).sign()
            counts = Labels(self.word, anywhere, labels.names).count(self.cluster, len(self.sizes))
            return Tally(counts, self.sizes, eligible=self.types > FEW_TYPES)
        totals = self.sizes
        if rule == "conceptx" and name in LEXICONS:
            labelled = np.bincount(self.cluster[labels.labelled()], minlength=len(totals))
            totals = np.where(5 * labelled >= 3 * totals, labelled, totals)
        return Tally(labels.count(self.cluster, len(totals)), totals, strict=rule == "conceptx")

    def shuffles(self, count: int) -> list[np.ndarray]:
        """For each occurrence, pick the one whose labels it takes when word types swap theirs."""
        order, sizes = np.argsort(self.word, kind="stable"), np.bincount(self.word)
        starts = np.cumsum(sizes) - sizes
        rank = np.argsort(order) - starts[self.word]
        rng = np.random.default_rng(0)
        donors = (rng.permutation(len(sizes))[self.word] for _ in range(count))
        return [order[starts[donor] + rank % sizes[donor]] for donor in donors]
