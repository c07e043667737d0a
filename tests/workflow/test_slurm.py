"""A tiny study on a real one-node Slurm, with no network."""

import os
import re
import shutil
import sys

import pytest

from runner import ROOT, Project

TABLES = ("concepts", "alignment", "contextualization")
# Python runs this at start-up. It fails the first tree job, and notes what Slurm gave each try.
SABOTAGE = """
import os, pathlib, subprocess, sys
if any(word.endswith("build_tree.py") for word in sys.orig_argv):
    tries = pathlib.Path("tries.txt")
    first = not tries.exists()
    with tries.open("a") as file:
        subprocess.run(["squeue", "-h", "-o", "%m", "-j", os.environ["SLURM_JOB_ID"]], stdout=file)
    if first:
        os._exit(1)
"""


@pytest.mark.skipif(
    not os.getenv("CI") and (os.geteuid() != 0 or not shutil.which("slurmctld")),
    reason="needs root and Debian's Slurm packages; see .ci/run",
)
def test_slurm_gives_the_tables_of_a_local_run(tmp_path):
    local = Project(tmp_path / "local")
    cluster = Project(tmp_path / "cluster", slurm={"partition": "main", "gpu_memory_gb": 16})
    cluster.set(scratch=str(tmp_path / "scratch"))
    local.run(*TABLES)
    (tmp_path / "sitecustomize.py").write_text(SABOTAGE)
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120
    printed = cluster.run(
        *(*TABLES, "--profile", ROOT / "workflow/profiles/slurm", "--latency-wait", "5"),
        *("--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "1"),
        *("--seconds-between-status-checks", "1"),
        before=[ROOT / "tests/workflow/with-slurm.sh", "timeout", "-k", "5", "400"],
        env=os.environ | {"PYTHONPATH": str(tmp_path), "PATH": path},
    )
    for name in TABLES:
        assert cluster.table(name).equals(local.table(name))
    first, second = map(int, (cluster.folder / "tries.txt").read_text().replace("M", "").split())
    assert second == pytest.approx(2 * first, abs=2)
    assert (
        len(re.findall("submitted with SLURM jobid", printed)) == 5
    )  # 2 extractions, 2 tries, 1 score
    assert "gpu=1" in printed and list((tmp_path / "scratch").rglob("layer-2.npy"))
