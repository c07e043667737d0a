"""Check that a study can finish, once the sizes of its samples and models are known."""

import math
import shutil
from pathlib import Path
from typing import Any

from wordstrata.errors import InputError
from wordstrata.extraction.hub import Checkpoint
from wordstrata.study import limits

WEIGHT_BYTES = {"float32": 4, "bfloat16": 2, "float16": 2, "int16": 6}  # int16 adds a copy
SMALLER = "Raise sampling.min_count, lower sampling.per_word, or use a larger machine."


def _require_disk(needed: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    there = sum(file.stat().st_size for file in folder.rglob("*.npy"))
    available = shutil.disk_usage(folder).free + there >> 20
    if needed > available:
        raise InputError(
            f"The vectors need {needed / 1024:.1f} GB in {folder}, but there are "
            f"{available / 1024:.1f} GB. Set scratch to a larger disk, set keep_vectors: false, "
            "or choose fewer layers."
        )


def preflight(demands: dict[str, Any], samples: Path, bulk: Path, on_cluster: bool) -> None:
    """Check the samples and models that are there, which for one target may not be all."""
    memory: dict[str, int] = {}
    disk = []
    fetched = {name: own for name, own in demands["models"].items() if Path(own[0]).exists()}
    for sample, (models, ks) in demands["samples"].items():
        if not (samples / sample / "size.json").exists():
            continue
        size = limits.sample_size(samples / sample)
        n = size["occurrences"]
        for k in ks:
            if limits.resolve_k(k, samples / sample) > n:
                raise InputError(
                    f"K is {k}, but the sample {sample} has only {n:,} occurrences. Lower "
                    "clusters, or set it to auto."
                )
        for name in (name for name in models if name in fetched):
            path, options = fetched[name]
            model = Checkpoint.load(path)
            layers = model.check_layers(options["layers"])
            if demands["reference_layer"] not in (None, *layers):
                raise InputError(
                    f"contextualization.reference_layer is not among the layers of {name}. "
                    f"Choose from {layers}."
                )
            weights = model.megabytes * WEIGHT_BYTES[options["dtype"]] // 4
            memory[f"Running {name}"] = limits.model_mb(weights, size["words"])
            if ks:
                job = f"Clustering the {n:,} vectors of {name} with engine: {demands['engine']}"
                memory[job] = limits.tree_mb(n, model.hidden, demands["engine"])
            rows = n if ks else 2 * n + size["types"]  # with sentence means and words alone
            disk.append(limits.vectors_mb(rows, model.hidden, len(layers)))

    # On a cluster each job gets what it asks for, whatever the submitting host has.
    available = 1024 * (demands["max_memory_gb"] or math.inf) if on_cluster else None
    for job, needed in memory.items():
        limits.require_memory(needed, job, SMALLER, available)
    stored = sum(disk) if demands["keep_vectors"] else sum(sorted(disk)[-2:])
    _require_disk(stored, bulk)
