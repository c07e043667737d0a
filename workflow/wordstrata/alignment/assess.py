"""Align one cut with every concept set, beside the controls that say how much that means."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from wordstrata.alignment.align import reaches
from wordstrata.alignment.rules import FEW_TYPES, Clustering
from wordstrata.concepts.labels import Labels

SHUFFLES = 5
MOST_TAGS = 6


class Assessment(NamedTuple):
    concepts: pd.DataFrame  # a row for each cluster: sizes, words and mix of POS tags
    labels: pd.DataFrame  # a row for each cluster and set: label, share, aligned
    summary: pd.DataFrame  # a row for each set, and each union of sets


def _composition(counts: csr_array, names: list[str], sizes: np.ndarray, theta: float) -> dict:
    """Find the fewest POS tags that together reach θ (0 if too many), and name three."""
    dense = np.pad(counts.toarray(), [(0, 0), (0, 1)])
    order = np.argsort(-dense, axis=1, kind="stable")[:, :MOST_TAGS]
    top = np.take_along_axis(dense, order, axis=1)
    enough = reaches(top.cumsum(axis=1), sizes[:, None], theta)
    mixes = [
        ", ".join(f"{names[tag]} {n / size:.0%}" for tag, n in zip(tags[:3], row) if n)
        for tags, row, size in zip(order.tolist(), top.tolist(), sizes.tolist())
    ]
    return {
        "pos_tags": np.where(enough.any(axis=1), enough.argmax(axis=1) + 1, 0),
        "pos_mix": mixes,
    }


def _describe(clustering: Clustering) -> pd.DataFrame:
    edges = np.cumsum(clustering.types)[:-1]
    return pd.DataFrame(
        {
            "cluster": np.arange(len(clustering.sizes)),
            "occurrences": clustering.sizes,
            "types": clustering.types,
            "words": np.split(clustering.members["word"].to_numpy(object), edges),
            "counts": np.split(clustering.members["count"].to_numpy(), edges),
        }
    )


def assess(
    clustering: Clustering,
    sets: dict[str, Labels],
    pieces: np.ndarray,
    theta: float,
    rule: str,
    unions: dict[str, list[str]],
    pos: str | None,
) -> Assessment:
    """`unions` name groups of sets that count as one, and `pos` the set that holds POS tags."""
    concepts, shuffles = _describe(clustering), clustering.shuffles(SHUFFLES)
    tables, aligned, chance, coverage = {}, {}, {}, {}
    for name, everywhere in sets.items():
        labels = everywhere.take(clustering.rows)
        tally = clustering.tally(name, labels, rule)
        tables[name] = tally.best(theta, labels.names, longest=name == "ngram")
        aligned[name] = tables[name]["aligned"].to_numpy()
        chance[name] = [
            clustering.tally(name, labels.take(s), rule).aligned(theta) for s in shuffles
        ]
        present = int(np.count_nonzero(np.bincount(tally.counts.indices)))
        coverage[name] = present, len(np.unique(tally.counts.indices[tally.meeting(theta)[1]]))
        if name == pos:
            counts = labels.count(clustering.cluster, len(concepts))
            concepts = concepts.assign(
                **_composition(counts, labels.names, clustering.sizes, theta)
            )

    small, pieces = clustering.types <= FEW_TYPES, pieces[clustering.rows]
    rows = []
    for name, parts in ({name: [name] for name in sets} | unions).items():
        hit = np.any([aligned[part] for part in parts], axis=0)
        present, covered = np.sum([coverage[part] for part in parts], axis=0)
        rows.append(
            {
                "concept_set": name,
                "aligned": hit.sum(),
                "clusters": len(hit),
                "chance": np.any([chance[part] for part in parts], axis=0).sum() / SHUFFLES,
                "aligned_small": (hit & small).sum(),
                "clusters_small": small.sum(),
                "labels": present,
                "labels_aligned": covered,
                "whole_aligned": hit[clustering.cluster[pieces == 1]].sum(),
                "split_aligned": hit[clustering.cluster[pieces > 1]].sum(),
            }
        )
    by_set = pd.concat(tables, names=["concept_set"]).reset_index(level=0).reset_index(drop=True)
    return Assessment(concepts, by_set, pd.DataFrame(rows))
