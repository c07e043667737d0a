"""A change rebuilds exactly what depends on it."""

import os
import shutil

import pytest

import tiny
from runner import Project

TARGET = "overall_alignment"
AFTER_LABELS = {"align", "table", TARGET}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("changes"))
    (project.folder / "words.csv").write_text("word,label\notter,animal\n")
    project.set(
        concepts=["suffix", {"name": "own", "words": "words.csv"}], layers="all", clusters="auto"
    )
    project.set(contextualization={"enabled": False})
    project.run(TARGET, "results/tiny/provenance.json")
    shutil.copytree(project.folder, project.folder.with_name("changes-copy"))
    return project, dict(project.study)


@pytest.fixture
def project(finished):
    project, study = finished
    yield project
    shutil.rmtree(project.folder)
    shutil.copytree(project.folder.with_name("changes-copy"), project.folder)
    project.study = dict(study)


def rewrite_as_older(path, text):
    path.write_text(text)
    os.utime(path, (1e9, 1e9))


def test_what_changes_no_result_rebuilds_nothing(project):
    project.set(device="cpu", batch_tokens=99)
    (project.folder / "text.word").touch()
    assert not project.pending(TARGET)


@pytest.mark.parametrize(
    ("change", "rules"),
    [
        ({"theta": 0.8}, AFTER_LABELS),
        ({"clusters": [5]}, AFTER_LABELS | {"cut"}),
        ({"standardize": True}, AFTER_LABELS | {"cut", "tree"}),
        ({"pooling": "mean"}, AFTER_LABELS | {"cut", "tree", "extract", "preflight"}),
    ],
    ids=["theta", "k", "standardize", "pooling"],
)
def test_a_setting(project, change, rules):
    project.set(**change)
    assert set(project.pending(TARGET)) == rules


def test_a_word_list(project):
    rewrite_as_older(project.folder / "words.csv", "word,label\nriver,water\n")
    jobs = project.pending(TARGET)
    assert set(jobs) == AFTER_LABELS | {"label"} and jobs["label"] == 1


def test_the_corpus(project):
    rewrite_as_older(project.folder / "text.word", "another corpus\n")
    assert {"sample", "label", "extract", "tree", "table"} <= set(project.pending(TARGET))


def test_a_local_checkpoint(project):
    tiny.save_bert(project.folder / "bert", seed=1, layers=1)
    printed = project.run(TARGET, "alignment")
    assert (
        "rule extract:" in printed
        and "rule label:" not in printed
        and "rule sample:" not in printed
    )
    assert set(project.table("alignment")["layer"]) == {0, 1}


def test_what_the_study_no_longer_makes_is_set_aside(project):
    for name in ("tagger_accuracy.csv", "my-notes.csv"):
        (project.results / "tables" / name).write_text("old")
    project.set(theta=0.8)
    project.run("results/tiny/provenance.json")
    assert (project.results / "outdated/tables/tagger_accuracy.csv").exists()
    assert (project.results / "tables/my-notes.csv").exists()
