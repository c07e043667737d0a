"""What becomes of each concept in another clustering of the same occurrences?"""

import itertools

import numpy as np
import pandas as pd

from wordstrata.clustering.cut import NO_CLUSTER, cut, spread
from wordstrata.clustering.layers import most_of
from wordstrata.errors import InputError

Layer = tuple[str, int]  # a model's name, and one of its layers


def _mostly(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return (part > 0) & (3 * part >= 2 * whole)


def match(before: np.ndarray, after: np.ndarray) -> pd.DataFrame:
    """Return `source, fate, target, overlap` rows. "Mostly" means at least two thirds.

    A source `persists` if it and a target are mostly each other. Otherwise it `splits` if it is
    mostly covered by targets that mostly come from it, and `merges` if it mostly goes to a target
    that is mostly made of such sources. The rest `dissolves`, and points to its largest heir.
    A target that none of the first three fates leads to is `new`, and has no source.
    `overlap` is the share of the source, or for a new target that of its largest contributor.
    """
    shared = (before != NO_CLUSTER) & (after != NO_CLUSTER)
    pairs = pd.DataFrame({"source": before[shared], "target": after[shared]})
    links = pairs.value_counts(sort=False).sort_index().sort_values(ascending=False, kind="stable")
    source, target = (links.index.get_level_values(level).to_numpy() for level in (0, 1))
    count = links.to_numpy()
    source_size, target_size = (
        np.bincount(source, count)[source],
        np.bincount(target, count)[target],
    )
    goes, comes = _mostly(count, source_size), _mostly(count, target_size)

    persists = goes & comes
    free = ~np.isin(source, source[persists]) & ~np.isin(target, target[persists])
    splits = (
        free & comes & _mostly(np.bincount(source, count * (free & comes))[source], source_size)
    )
    merges = free & goes & _mostly(np.bincount(target, count * (free & goes))[target], target_size)
    explained = persists | splits | merges
    dissolves = ~pd.Index(source).duplicated() & ~np.isin(source, source[explained])
    new = ~pd.Index(target).duplicated() & ~np.isin(target, target[explained])

    table = pd.DataFrame({"source": source, "fate": "", "target": target}).astype(
        {"source": "Int64"}
    )
    fates = {"persists": persists, "splits": splits, "merges": merges, "dissolves": dissolves}
    parts = [table.assign(fate=f, overlap=count / source_size)[rows] for f, rows in fates.items()]
    parts.append(table.assign(source=pd.NA, fate="new", overlap=count / target_size)[new])
    joined = pd.concat(parts).astype({"source": "Int64"})
    return joined.sort_values(["source", "target"], ignore_index=True)


def _recut(tree: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """Cut a tree of the random 90% of the clustered occurrences into as many clusters."""
    kept = clusters != NO_CLUSTER
    kept[kept] = most_of(kept.sum())
    return spread(cut(tree, min(clusters.max() + 1, len(tree) + 1)), kept)


def match_all(
    cuts: dict[Layer, np.ndarray], noise_trees: dict[Layer, np.ndarray], pairs: list[list[str]]
) -> pd.DataFrame:
    """Match neighbouring layers, the layers of each pair of models, and layers with themselves."""
    steps = [("layers", a, b) for a, b in itertools.pairwise(cuts) if a[0] == b[0]]
    steps += [("models", a, (two, a[1])) for one, two in pairs for a in cuts if a[0] == one]
    steps += [("noise", layer, layer) for layer in noise_trees]
    tables = {
        (kind, *a, *b): match(cuts[a], _recut(noise_trees[a], cuts[a]) if a == b else cuts[b])
        for kind, a, b in steps
        if b in cuts
    }
    if not tables:
        raise InputError("There is nothing to match. Choose two layers, or models that share one.")
    names = ["comparison", "model", "layer", "other_model", "other_layer"]
    return pd.concat(tables, names=names).reset_index(names).reset_index(drop=True)
