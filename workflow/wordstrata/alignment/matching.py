"""What becomes of each concept in another clustering of the same occurrences?"""

import numpy as np
import pandas as pd

from wordstrata.clustering.cut import NO_CLUSTER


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
    source_size, target_size = np.bincount(source, count)[source], np.bincount(target, count)[target]
    goes, comes = _mostly(count, source_size), _mostly(count, target_size)

    persists = goes & comes
    free = ~np.isin(source, source[persists]) & ~np.isin(target, target[persists])
    splits = free & comes & _mostly(np.bincount(source, count * (free & comes))[source], source_size)
    merges = free & goes & _mostly(np.bincount(target, count * (free & goes))[target], target_size)
    explained = persists | splits | merges
    dissolves = ~pd.Index(source).duplicated() & ~np.isin(source, source[explained])
    new = ~pd.Index(target).duplicated() & ~np.isin(target, target[explained])

    table = pd.DataFrame({"source": source, "fate": "", "target": target}).astype({"source": "Int64"})
    fates = {"persists": persists, "splits": splits, "merges": merges, "dissolves": dissolves}
    parts = [table.assign(fate=f, overlap=count / source_size)[rows] for f, rows in fates.items()]
    parts.append(table.assign(source=pd.NA, fate="new", overlap=count / target_size)[new])
    joined = pd.concat(parts).astype({"source": "Int64"})
    return joined.sort_values(["source", "target"], ignore_index=True)
