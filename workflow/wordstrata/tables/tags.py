"""The tag sets, and the taggers that gave them."""

import json
from pathlib import Path

import pandas as pd

from wordstrata.concepts.labels import load_sets


def tagsets(tag_sets: list[str], coarse_sets: list[str], coarse: dict[str, str]) -> pd.DataFrame:
    classes, tables = load_sets(coarse_sets), []
    for name, labels in load_sets(tag_sets).items():
        table = pd.DataFrame({"concept_set": name, "tag": labels.listed(), "coarse": ""})
        if name in coarse:
            table["coarse"] = [", ".join(own) for own in classes[coarse[name]].listed()]
        tables.append(table.explode("tag").value_counts().sort_index().reset_index())
    return pd.concat(tables)


def tagger_accuracy(taggers: list[str]) -> pd.DataFrame:
    """The sizes are in sentences. `silver` counts the automatically tagged ones."""
    table = pd.DataFrame(
        {"concept_set": Path(folder).name.partition("-")[0]}
        | json.loads(Path(folder, "scores.json").read_text())
        for folder in taggers
    )
    columns = ["concept_set", "accuracy", "train", "silver", "dev", "test", "tags", "dev_accuracy"]
    return table.rename(columns={"test_accuracy": "accuracy"}).reindex(
        columns=[*columns, "base_model"]
    )
