"""The encoded concepts themselves, in a form that a person can read."""

import pandas as pd

KEY = ["model", "layer", "k", "cluster"]
WORDS_SHOWN = 30


def described(concepts: pd.DataFrame, labels: pd.DataFrame, shown: list[str]) -> pd.DataFrame:
    """Give each concept its `labels`: those that it aligns with, or else the three nearest."""
    own = labels[labels["concept_set"].isin(shown) & labels["label"].notna()]
    own = own.sort_values("share", ascending=False, kind="stable")
    own = own[
        own["aligned"]
        | (~own.groupby(KEY)["aligned"].transform("any") & (own.groupby(KEY).cumcount() < 3))
    ]
    texts = [
        f"{s}:{x} {n:.0%}; " for s, x, n in zip(own["concept_set"], own["label"], own["share"])
    ]
    grouped = own.assign(labels=pd.array(texts, "str")).groupby(KEY)
    table = concepts.join(grouped.agg({"aligned": "any", "labels": "sum"}), on=KEY)
    return table.assign(
        aligned=table["aligned"].eq(True), labels=table["labels"].fillna("").str[:-2]
    )


def concepts(
    all_concepts: pd.DataFrame, all_labels: pd.DataFrame, shown: list[str]
) -> pd.DataFrame:
    table = described(all_concepts, all_labels, shown)
    table["words"] = [
        " ".join(words[:WORDS_SHOWN]) + " …" * (len(words) > WORDS_SHOWN)
        for words in table["words"]
    ]
    return table[[*KEY, "occurrences", "types", "aligned", "labels", "words"]]


def casing_concepts(labels: pd.DataFrame, pos: str) -> pd.DataFrame:
    """A concept is one of names if its commonest tag is a proper noun's, Penn or Universal."""
    casing, tags = (
        labels[labels["concept_set"] == name].set_index(KEY) for name in ("casing", pos)
    )
    names = tags["label"].reindex(casing.index).isin(["NNP", "NNPS", "PROPN"])
    table = pd.DataFrame({"casing": casing["aligned"], "names": casing["aligned"] & names})
    return table.groupby(["model", "layer"], sort=False).sum().reset_index()
