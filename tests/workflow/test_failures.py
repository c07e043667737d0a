"""Bad studies end early with one message, and interrupted ones finish on the next try."""

import os
import resource
import signal
import subprocess
import time

import pytest

from runner import Project
from wordstrata import InputError
from wordstrata.study.preflight import _require_disk


@pytest.fixture(scope="module")
def shared_project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("failures"), contextualization={"enabled": False})
    (project.folder / "empty.txt").write_text("\n")
    (project.folder / "big.txt").write_text("\n".join(f"w{n % 9000} s{n}" for n in range(90_000)))
    return project, dict(project.study)


@pytest.fixture
def project(shared_project):
    project, study = shared_project
    project.study = dict(study)
    project.set()
    return project


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"corpus": {"path": "gone.txt"}}, "corpus.path: gone.txt does not exist"),
        ({"cluster": [5]}, "unknown key. Did you mean 'clusters'?"),
        ({"corpus": {"path": "empty.txt"}}, "empty.txt holds no sentences"),
        ({"sampling": {"min_count": 999}}, "The sample is empty"),
        ({"layers": [7]}, "bert has no layer 7"),
        ({"clusters": [12, 5000]}, "K is 5000, but the sample main has only"),
        ({"models": ["nobody/nothing"]}, "Cannot find the model 'nobody/nothing'"),
    ],
    ids=["missing", "key", "empty", "sample", "layer", "k", "model"],
)
def test_one_message_before_the_long_work(project, change, message):
    project.set(**change)
    assert message in project.error(env=os.environ | {"HF_HUB_OFFLINE": "1"})
    assert not list(project.results.glob("vectors/*/*"))


def test_a_target_that_the_study_lacks_says_what_to_add(project):
    assert "needs a trained concept set" in project.error("results/tiny/tables/tagger_accuracy.csv")


def test_too_much_for_a_memory_cap(project):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (12 << 30, 12 << 30))

    project.set(corpus={"path": "big.txt"}, engine="fastcluster")
    assert "about 30.7 GB of memory, but there are" in project.error(preexec_fn=cap)


def test_too_much_for_the_disk(tmp_path):
    with pytest.raises(InputError, match=r"need 1048576\.0 GB .* Set scratch"):
        _require_disk(1 << 30, tmp_path)


def test_the_same_command_finishes_after_a_kill_or_a_full_disk(tmp_path):
    whole, broken = (
        Project(tmp_path / name, contextualization={"enabled": False}) for name in "ab"
    )
    whole.run("concepts")

    def full():  # no file may pass 50 kB, which the vectors do
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    assert "The disk is full" in broken.error("concepts", preexec_fn=full)
    for stage in ("extract", "tree"):
        for log in broken.folder.glob(f"logs/tiny/{stage}/**/*.log"):
            log.unlink()
        run = subprocess.Popen(
            broken.command("concepts"), cwd=broken.folder, start_new_session=True
        )
        while not list(broken.folder.glob(f"logs/tiny/{stage}/**/*.log")):
            assert run.poll() is None
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGKILL)
        run.wait()
    (broken.results / "layers/main/bert/layer-2/tree.npy").write_bytes(b"half written")
    broken.run("concepts")
    assert broken.table("concepts").equals(whole.table("concepts"))
