"""What a study may ask for, and what its jobs need."""

import json
import os
import resource
from pathlib import Path

import psutil

from wordstrata.errors import InputError

MAX_OCCURRENCES = 5_000_000
MAX_K = 50_000
TYPES_PER_CLUSTER = 25


def sample_size(sample: str | Path) -> dict[str, int]:
    """Return a stored sample's occurrences, types, sentences and words."""
    return json.loads(Path(sample, "size.json").read_text())


def resolve_k(k: str, sample: str | Path) -> int:
    """Return K as a number. `auto` is one cluster for 25 word types, as in the paper."""
    if k != "auto":
        return int(k)
    return min(MAX_K, max(2, round(sample_size(sample)["types"] / TYPES_PER_CLUSTER)))


def vectors_mb(occurrences: int, hidden: int, layers: int = 1) -> int:
    return 4 * occurrences * hidden * layers >> 20


def tree_mb(occurrences: int, hidden: int, engine: str) -> int:
    """The mapped vectors, float64 centroids, a sketch, and lists of candidates or all distances."""
    each = 4 * occurrences if engine == "fastcluster" else 1300
    return 500 + 4 * vectors_mb(occurrences, hidden) + (occurrences * each >> 20)


def model_mb(weights_mb: int, words: int) -> int:
    """PyTorch, the weights, a batch's activations, and the sample with its pieces."""
    return 1100 + round(1.3 * weights_mb) + (words * 300 >> 20)


def memory_mb() -> int:
    """Return the memory that this process may use: the machine's, or any cap on it."""
    caps = [psutil.virtual_memory().total, int(os.environ.get("SLURM_MEM_PER_NODE", 0)) << 20]
    caps += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    groups = Path("/proc/self/cgroup")
    for line in groups.read_text().splitlines() if groups.exists() else []:
        own = Path(line.split(":", 2)[2])
        for group in (own, *own.parents):
            for pattern in ("{}/memory.max", "/memory{}/memory.limit_in_bytes"):
                file = Path("/sys/fs/cgroup" + pattern.format(group))
                if file.exists() and (cap := file.read_text().strip()).isdigit():
                    caps.append(int(cap))
    return min(cap for cap in caps if cap > 0) >> 20


def require_memory(needed: int, what: str, mend: str, available: float | None = None) -> None:
    available = memory_mb() if available is None else available
    if needed > available:
        raise InputError(
            f"{what} needs about {needed / 1024:.1f} GB of memory, but there are "
            f"{available / 1024:.1f} GB. {mend}"
        )
