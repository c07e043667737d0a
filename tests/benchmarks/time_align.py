"""The align job, from its start to its exit, on the sample of a corpus with 13 concept sets.

The lexical sets and Empath are real. The clusters are a word's first letters, and the other sets
are random labels of the same sizes, since neither changes the work.
"""

import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from measure import timed
from snakemake.iocontainers import Namedlist

from wordstrata.concepts import lexical
from wordstrata.concepts.empath import empath
from wordstrata.concepts.labels import Labels
from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.sampling import draw_sample

SCRIPT = Path(__file__).parents[2] / "workflow/scripts/align.py"
TAGS = {
    "pos": 49,
    "sem": 73,
    "chunk": 22,
    "ccg": 294,
    "pos_coarse": 27,
    "sem_coarse": 15,
    "wordnet": 45,
}
JOB = """import pickle, runpy, sys, types
snakemake = types.SimpleNamespace(**pickle.load(sys.stdin.buffer))
runpy.run_path(sys.argv[1], {"snakemake": snakemake})"""


def run(case, options):
    if case.name != "news":
        return
    sample, rng = draw_sample(Corpus(**case.corpus)), np.random.default_rng(0)
    n = len(sample.occurrences)
    makers = (
        lexical.ngram,
        lexical.suffix,
        lexical.prefix,
        lexical.casing,
        lexical.position,
        empath,
    )
    sets = {make.__name__: make(sample) for make in makers}
    sets |= {
        name: Labels.of([f"{tag}"] for tag in rng.integers(size, size=n))
        for name, size in TAGS.items()
    }
    with tempfile.TemporaryDirectory() as folder:
        sample.save(folder)
        for name, labels in sets.items():
            labels.save(f"{folder}/{name}.npz")
        types = pd.factorize(sample.occurrences["word"], sort=True)[0]
        np.save(
            f"{folder}/clusters.npy",
            (types * 1000 // (types.max() + 1) + rng.integers(3, size=n)) % 1000,
        )
        parts = {
            "input": {
                "sample": ".",
                "clusters": "clusters.npy",
                "coverage": [],
                "sets": [f"{s}.npz" for s in sets],
            },
            "params": {
                "theta": 0.9,
                "rule": "at_least",
                "unions": {"overall": [*sets]},
                "pos": "pos",
            },
            "wildcards": {"sample": "main", "model": "m", "layer": "0"},
            "output": {name: f"{name}.parquet" for name in ("concepts", "labels", "summary")},
            "log": {"log": "log"},
        }
        job = pickle.dumps({name: Namedlist(fromdict=part) for name, part in parts.items()})
        call = subprocess.run, [sys.executable, "-c", JOB, SCRIPT]
        times = [timed(*call, input=job, cwd=folder, check=True)[1] for _ in range(3)]
        case.say(f"the align job, median of 3: {np.median(times):.2f} s")
