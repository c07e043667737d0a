"""A shrunken copy of the paper's study, which runs every rule that a model's study has."""

import json
import shutil
import zipfile

import numpy as np
import pandas as pd
import pytest
import yaml

import wordstrata
from conftest import SHARED
from runner import ROOT, Project
from wordstrata.study.targets import TARGETS

PAPER = yaml.safe_load((ROOT / "config/paper.yaml").read_text())
TAGGERS = ("pos", "sem", "chunk", "ccg")


def with_stand_ins():
    corpora = SHARED / "nltk_data/corpora"
    places = {
        "ewt": SHARED / "ud-ewt",
        "pmb": SHARED / "pmb-4.0.0",
        "sem": SHARED / "sem-0.1.0.tar.xz",
    }
    places |= {name: corpora / f"{name}.zip" for name in ("conll2000", "wordnet")}
    rte = PAPER["contextualization"]["corpus"] | {"path": str(corpora / "rte.zip")}
    return {
        "corpus": PAPER["corpus"] | {"path": str(SHARED / "news-250k.txt.xz"), "head": 120},
        "downloads": {name: str(path) for name, path in places.items()},
        "contextualization": {"corpus": rte, "sentences": 60},
        "taggers": {"base_model": "bert"}
        | {name: {"epochs": 0.05} for name in TAGGERS}
        | {"sem": {"epochs": 0.05, "silver_words": 500}},
    }


def with_made_up_data():
    return {
        "corpus": {"path": "text.word", "format": "tokenized"},
        "concepts": [name for name in PAPER["concepts"] if name != "wordnet"],
        "contextualization": {},
        "taggers": {"base_model": "bert"} | {name: {"train": "text.conllu"} for name in TAGGERS},
    }


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    shrunken = {
        "models": [{"name": "BERT-c", "source": "bert"}],
        "layers": [0, 2],
        "sampling": {"min_count": 5},
        "clusters": [20, 12],
        "matching": {"noise_layers": [2]},
    }
    data = with_stand_ins() if SHARED.is_dir() else with_made_up_data()
    project = Project(
        tmp_path_factory.mktemp("paper") / "a folder with spaces", **PAPER | shrunken | data
    )
    project.printed = project.run()
    return project


def test_the_whole_study_passes_a_dry_run(tmp_path):
    project = Project(tmp_path, **PAPER)
    jobs = project.pending()
    assert (jobs["extract"], jobs["tree"], jobs["align"]) == (7 + 1 + 7, 8 * 13, 15 * 13)
    assert (jobs["train_tagger"], jobs["table"] + jobs["figure"]) == (4, len(TARGETS) + 2)


def test_every_target_is_built(project):
    endings = {"tables": ("csv", "md", "tex"), "figures": ("pdf", "png")}
    files = [f"{t.kind}/{t.name}.{ending}" for t in TARGETS for ending in endings[t.kind]]
    files += ["figures/layerwise_alignment_k12.pdf", "figures/layerwise_alignment_rare.pdf"]
    assert all((project.results / file).stat().st_size for file in [*files, "explorer.html"])
    assert project.printed.strip().splitlines()[-1].startswith("The results are in results/paper")
    assert not list(project.results.glob("vectors/**/*.npy"))


def test_the_tables_agree_with_each_other(project):
    alignment, concepts = project.table("alignment"), project.table("concepts").query("k == 20")
    assert list(alignment) == [
        "sample",
        "model",
        "layer",
        "k",
        "concept_set",
        "aligned",
        "clusters",
    ]
    assert len(alignment) == 2 * 3 * len(project.study["concepts"])
    assert project.table("overall_alignment")["percent"][0] == pytest.approx(
        100 * concepts["aligned"].mean()
    )
    sweep = project.table("sensitivity").query("k == 20 and theta == 0.9")
    assert sweep["percent"].item() == pytest.approx(100 * concepts["aligned"].mean())
    composition, coarse = (
        project.table("compositional_alignment"),
        project.table("coarse_alignment"),
    )
    assert composition["percent"].sum() == pytest.approx(100)
    assert composition["percent"][0] == pytest.approx(
        coarse.set_index("concept_set")["fine"]["pos"]
    )
    assert project.table("tagger_accuracy")["concept_set"].tolist() == list(TAGGERS)
    assert list(project.table("contextualization"))[:5] == [
        "model",
        "layer",
        "word",
        "occurrences",
        "self_similarity",
    ]


def test_a_second_run_does_nothing_and_a_figure_is_rebuilt_alone(project):
    assert not project.pending()
    (project.results / "figures/score_matrix.pdf").unlink()
    assert project.pending() == {"figure": 1, "study": 1}
    project.run("score_matrix")
    assert (project.results / "figures/score_matrix.pdf").exists()


def test_the_comparison_joins_this_run_with_an_earlier_one(project):
    project.run("reproduction")
    folder = project.results / "reproduction"
    earlier = shutil.copytree(folder, project.folder / "earlier")
    for file in earlier.glob("*.csv"):
        file.write_text(file.read_text().replace("BERT-c", "mBERT"))
    project.run("reproduction", "--config", "earlier_tables=earlier")
    overall = pd.read_csv(folder / "comparison.csv").query("table == 'overall_alignment'")
    ours = overall.set_index("column")["ours"].dropna().astype(float).to_dict()
    percent = project.table("overall_alignment")["percent"].item()
    assert ours == pytest.approx({"BERT-c": percent, "mBERT": percent})
    assert "(47.2)" in (folder / "comparison.md").read_text()
    assert (folder / "across_models.png").exists()
    assert "no result tables" in project.error("reproduction", "--config", "earlier_tables=bert")


def test_another_study_shares_the_taggers(project):
    assert "train_tagger" not in project.pending("--config", "study=another")


def test_the_report_holds_every_target(project):
    project.run("--report", "report.zip")
    names = zipfile.ZipFile(project.folder / "report.zip").namelist()
    endings = {"tables": "csv", "figures": "png"}
    assert {f"{t.name}.{endings[t.kind]}" for t in TARGETS} <= {n.rpartition("/")[2] for n in names}


def test_the_study_records_what_it_was_made_from(project):
    record = json.loads((project.results / "provenance.json").read_text())
    assert record["config"]["clusters"] == [20, 12] and "torch" in record["packages"]
    assert len(record["inputs"][project.study["corpus"]["path"]]) == 64
    assert all("model.safetensors" in own["sha256"] for own in record["checkpoints"].values())


def test_new_words_go_to_the_nearest_concept(project):
    example = (ROOT / "docs/library.md").read_text().split("```python")[2].partition("```")[0]
    names = {"wordstrata": wordstrata}
    exec(example.replace("results/sotu", str(project.results)), names)
    placed = names["placed"]
    vectors = wordstrata.embed([placed["word"].tolist()], project.folder / "bert").vectors[2]
    centroids = np.load(project.results / "layers/main/BERT-c/layer-2/k-20/centroids.npz")[
        "centroids"
    ]
    nearest = np.linalg.norm(vectors[:, None] - centroids, axis=2).argmin(axis=1)
    assert placed["cluster"].tolist() == nearest.tolist() and placed["words"].notna().all()
