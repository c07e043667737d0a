"""Export a study, and import its files into one that runs no model."""

import numpy as np

from runner import Project
from wordstrata import embed
from wordstrata.interchange.neurox import write_activations


def test_imported_files_give_the_same_concepts(tmp_path, served):
    folder, address = served
    source = Project(tmp_path / "source", contextualization={"enabled": False}, theta=0.3)
    (source.folder / "text.word").rename(folder / "text.word")
    source.set(corpus={"path": f"{address}/text.word", "format": "tokenized"})
    source.set(concepts=[{"name": "tags", "labels": "text.label"}])
    source.run("concepts", "export")
    files = source.results / "export"
    sentences = [line.split() for line in (files / "main.word").read_text().splitlines()]
    write_activations(embed(sentences, source.folder / "bert"), tmp_path / "all.hdf5")

    layer = f"{files}/bert/layer{{layer}}"
    models = [
        {"name": "listed", "clusters": f"{layer}/clusters-{{k}}.txt"},
        {
            "name": "points",
            "vectors": f"{layer}/processed-point.npy",
            "vocab": f"{layer}/processed-vocab.npy",
        },
        {"name": "neurox", "activations": str(tmp_path / "all.hdf5")},
    ]
    copy = Project(
        tmp_path / "copy", models=models, contextualization={"points": "median", "max_points": 5}
    )
    copy.set(corpus={"path": str(files / "main-sentences.json")}, matching={"noise_layers": []})
    copy.set(theta=0.3, concepts=[{"name": "tags", "labels": str(files / "labels_tags.json")}])
    printed = copy.run("concepts", "concept_matching", "results/tiny/explorer.html")
    assert "fetch_model" not in printed

    expected = source.table("concepts").drop(columns="model")
    assert expected["aligned"].any() and "|||" in " ".join(expected["words"]).split()
    for _, found in copy.table("concepts").groupby("model"):
        assert found.drop(columns="model").reset_index(drop=True).equals(expected)
    assert np.array_equal(copy.table("concept_matching")["persists"], [100, 100])
