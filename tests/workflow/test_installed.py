"""The wheel, outside the checkout, and the workflow as a module of another."""

import os
import subprocess
import sys
import sysconfig
import tomllib

import pandas as pd
import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from runner import ROOT, Project


def call(*command, cwd):
    clean = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=clean, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A new environment that has the wheel, and borrows only the dependencies from this one."""
    folder = tmp_path_factory.mktemp("installed")
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, cwd=ROOT)
    call(sys.executable, "-m", "venv", "--without-pip", "env", cwd=folder)
    pip = (sys.executable, "-m", "pip", "--python", folder / "env/bin/python")
    call(*pip, "install", "--no-deps", "--no-index", *folder.glob("*.whl"), cwd=folder)
    (packages,) = folder.glob("env/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "env/bin/wordstrata"


def test_init_and_run(installed, tmp_path):
    assert "results/sotu/" in call(installed, "run", "--dry-run", cwd=tmp_path)
    call(installed, "init", cwd=tmp_path)
    assert "results/mine/" in call(installed, "run", "--dry-run", cwd=tmp_path)
    assert subprocess.run([installed, "init"], cwd=tmp_path).returncode

    (tmp_path / "study.yaml").write_text("study: mine\n\ttheta: 0.8\n")
    refusal = subprocess.run([installed, "run"], cwd=tmp_path, capture_output=True, text=True)
    assert refusal.stderr.startswith("Error: study.yaml, line 2: not YAML")

    # Two models with one last name, two seeds, and a control.
    project = Project(tmp_path, seeds=[0, 1], contextualization={"enabled": False})
    (tmp_path / "tuned").mkdir()
    (tmp_path / "tuned/bert").symlink_to(tmp_path / "bert")
    project.set(models=["bert", {"source": "tuned/bert", "random_weights": True}])
    printed = call(installed, "run", "overall_alignment", "layerwise_alignment", cwd=tmp_path)
    assert str(ROOT / "workflow") not in printed
    table = pd.read_csv(project.results / "tables/overall_alignment.csv")
    assert table["model"].tolist() == ["bert", "tuned--bert--random"]
    assert table["percent"].between(table["low"], table["high"]).all()


def test_as_a_module(tmp_path):
    Project(tmp_path, contextualization={"enabled": False})
    (tmp_path / "Snakefile").write_text(
        f"""
configfile: "study.yaml"
module strata:
    snakefile: {str(ROOT / "workflow/Snakefile")!r}
    config: config
    pathvars:
        results="elsewhere"
use rule * from strata as strata_*
"""
    )
    call(sys.executable, "-m", "snakemake", "strata_geometry", "--cores", "2", cwd=tmp_path)
    assert pd.read_csv(tmp_path / "elsewhere/tiny/tables/geometry.csv")["layer"].tolist() == [2]


def test_the_environments_follow_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = dict(line.split("==") for line in (ROOT / "envs/pins.txt").read_text().splitlines()[1:])
    direct = list(map(Requirement, project["dependencies"]))
    extras = [
        Requirement(text) for own in project["optional-dependencies"].values() for text in own
    ]
    assert all(
        pins[canonicalize_name(wanted.name)] in wanted.specifier for wanted in direct + extras
    )
    conda = yaml.safe_load((ROOT / "envs/environment.yaml").read_text())["dependencies"][-1]["pip"]
    assert conda == [f"{wanted.name}=={pins[wanted.name]}" for wanted in direct]
