"""Run the workflow in a folder, as a user would."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pandas as pd
import yaml

import tiny

ROOT = Path(__file__).parents[1]


class Project:
    """A folder with made-up text, a tiny model and a study file."""

    def __init__(self, folder, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        tiny.write_corpus(self.folder)
        tiny.save_bert(self.folder / "bert")
        self.study = {
            "study": "tiny",
            "corpus": {"path": "text.word", "format": "tokenized"},
            "models": ["bert"],
            "layers": [2],
            "sampling": {"min_count": 3},
            "clusters": [12],
            "concepts": ["suffix"],
        }
        self.set(**settings)

    def set(self, **settings):
        self.study |= settings
        (self.folder / "study.yaml").write_text(yaml.safe_dump(self.study))

    @property
    def results(self):
        return self.folder / "results" / self.study["study"]

    def command(self, *arguments):
        fixed = ["--snakefile", ROOT / "Snakefile", "--configfile", "study.yaml", "--cores", "2"]
        return [sys.executable, "-m", "snakemake", *arguments, *fixed]

    def run(self, *arguments, fails=False, before=(), **options):
        """Return all that Snakemake printed."""
        done = subprocess.run(
            [*before, *self.command(*arguments)],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=900,
            **options,
        )
        assert bool(done.returncode) == fails, done.stdout[-6000:]
        return done.stdout

    def pending(self, *targets):
        """Return how many jobs of each rule a run would start."""
        printed = self.run(*targets, "--dry-run")
        return Counter(re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):", printed, re.MULTILINE))

    def error(self, *arguments, **options):
        """Return the one message with which a run fails."""
        printed = self.run(*arguments, fails=True, **options)
        (message,) = set(re.findall("^Error: (.*)", printed, re.MULTILINE))
        assert "Traceback" not in printed and printed.strip().endswith(message)
        return message

    def table(self, name):
        return pd.read_parquet(self.results / f"tables/parquet/{name}.parquet")
