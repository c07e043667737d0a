"""How many encoded concepts align with human ones?"""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from wordstrata.alignment.assess import MOST_TAGS

CUT = ["sample", "model", "layer", "k"]
CONTROLS = ["chance", "percent_without_small", "aligned_small", "coverage"]


def over_seeds(table: pd.DataFrame, by: list[str], values: list[str]) -> pd.DataFrame:
    """Average within each seed, then over them. Several give the first value a 95% interval."""
    per_seed = table.groupby([*by, "sample"], sort=False)[values].mean().groupby(by, sort=False)
    means, seeds = per_seed.mean(), table["sample"].nunique()
    if seeds > 1:
        margin = stdtrit(seeds - 1, 0.975) * per_seed[values[0]].sem()
        means["low"], means["high"] = means[values[0]] - margin, means[values[0]] + margin
    return means.reset_index()


def with_shares(summaries: pd.DataFrame) -> pd.DataFrame:
    """Express the counts of each cut as percentages."""
    s = summaries
    return s.assign(
        percent=100 * s["aligned"] / s["clusters"],
        chance=100 * s["chance"] / s["clusters"],
        percent_without_small=100
        * (s["aligned"] - s["aligned_small"])
        / (s["clusters"] - s["clusters_small"]),
        coverage=100 * s["labels_aligned"] / s["labels"],
    )


def alignment(all_summaries: pd.DataFrame, listed: list[str]) -> pd.DataFrame:
    rows = all_summaries["concept_set"].isin(listed)
    return all_summaries.loc[rows, [*CUT, "concept_set", "aligned", "clusters"]]


def alignment_controls(all_summaries: pd.DataFrame) -> pd.DataFrame:
    columns = [*CUT, "concept_set", "aligned", "clusters", "percent", *CONTROLS, "clusters_small"]
    return with_shares(all_summaries)[columns]


def concept_alignment(summaries: pd.DataFrame, shown: list[str]) -> pd.DataFrame:
    rows = with_shares(summaries[summaries["concept_set"].isin(shown)])
    return over_seeds(rows, ["model", "concept_set"], ["percent", *CONTROLS])


def _overall(summaries: pd.DataFrame, unions: dict[str, list[str]], name: str) -> pd.DataFrame:
    table = concept_alignment(summaries, [name]).drop(columns="concept_set")
    table.insert(4, "sets", " ".join(unions[name]))
    return table


def overall_alignment(summaries: pd.DataFrame, unions: dict[str, list[str]]) -> pd.DataFrame:
    return _overall(summaries, unions, "overall")


def overall_coarse_alignment(summaries: pd.DataFrame, unions: dict[str, list[str]]) -> pd.DataFrame:
    return _overall(summaries, unions, "overall_coarse")


def coarse_alignment(summaries: pd.DataFrame, coarse: dict[str, str]) -> pd.DataFrame:
    """`coarse` gives each fine set's coarse one."""
    fine = concept_alignment(summaries, list(coarse))
    classes = concept_alignment(summaries, list(coarse.values()))
    classes["concept_set"] = classes["concept_set"].map({c: f for f, c in coarse.items()})
    table = fine.merge(classes, on=["model", "concept_set"], suffixes=("_fine", "_coarse"))
    table = table.rename(columns={"percent_fine": "fine", "percent_coarse": "coarse"})
    first = ["model", "concept_set", "fine", "coarse"]
    return table[[*first, *table.columns.drop(first)]]


def compositional_alignment(seed_concepts: pd.DataFrame) -> pd.DataFrame:
    names = [*map(str, range(1, MOST_TAGS + 1)), "more"]
    needed = pd.Categorical(np.take(names, seed_concepts["pos_tags"] - 1), names)
    shares = (
        100 * pd.get_dummies(needed).groupby([seed_concepts[c] for c in CUT], sort=False).mean()
    )
    long = shares.rename_axis(columns="tags").stack().rename("percent").reset_index()
    return over_seeds(long.astype({"tags": str}), ["model", "tags"], ["percent"])
