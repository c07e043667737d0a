"""The inputs that are timed, the clocks, and the machine's limit."""

import itertools
import multiprocessing
import re
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.sample import load_occurrences
from wordstrata.extraction.coverage import Coverage

CORES = len(psutil.Process().cpu_affinity())


class Case(NamedTuple):
    name: str
    corpus: dict
    model: str
    folder: Path  # where its study runs
    finished: Path | None = None  # the results of a study that has run already

    def sentences(self, count):
        return list(itertools.islice(Corpus(**self.corpus), count))

    @property
    def results(self):
        return self.finished or self.folder / "results" / self.name

    @property
    def layers(self):
        """The file of each layer's vectors, in order."""
        folders = sorted(self.results.glob("vectors/main/[!.]*"), key=lambda f: "albert" in f.name)
        if not folders:
            raise SystemExit(f"There are no vectors in {self.results}. Run the stage workflow.")
        return sorted(folders[0].glob("layer-*.npy"), key=lambda file: int(file.stem[6:]))

    def rows_of_a_smaller_study(self, count):
        """Return all occurrences of random word types, as a smaller corpus would give."""
        coverage = Coverage.load(self.results / f"coverage/main/{self.layers[0].parent.name}.npz")
        words = load_occurrences(self.results / "samples/main")["word"][coverage.embedded]
        types = words.factorize()[0]
        order = np.random.default_rng(0).permutation(types.max() + 1)[types]
        return np.sort(np.argsort(order, kind="stable")[:count])

    def say(self, text):
        print(f"{self.name:8}{text}", flush=True)


def timed(function, *arguments, **options):
    start = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - start


def peak_gb():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e9


def apart(function, *arguments, limit=None):
    """Call a function in a new process, whose peak memory is its own. None if it takes too long."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            return pool.apply_async(function, arguments).get(limit)
        except multiprocessing.TimeoutError:
            return None


@cache
def best_float32_rate(threads):
    """Return the most operations a second that NumPy, PyTorch or oneDNN reaches on a tile."""
    import torch

    torch.set_num_threads(threads)
    a, b = torch.randn(2, 3072, 768)
    out = torch.empty(3072, 3072)
    products = [
        lambda: np.matmul(a.numpy(), b.numpy().T, out=out.numpy()),
        lambda: torch.mm(a, b.T, out=out),
        lambda: torch.ops.mkldnn._linear_pointwise(a, b, None, "none", [], ""),
    ]
    with threadpool_limits(threads):
        seconds = min(timed(product)[1] for product in products for _ in range(5))
    torch.set_num_threads(CORES)
    return 2 * 3072**2 * 768 / seconds
