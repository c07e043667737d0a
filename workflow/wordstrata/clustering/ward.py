"""Exact Ward clustering in memory that is linear in the number of points."""

import os
import re
from concurrent.futures import Executor, ThreadPoolExecutor
from ctypes.util import find_library

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import threadpool_info, threadpool_limits
from tqdm import tqdm

from wordstrata.arithmetic.products import PRODUCTS, fastest, is_exact, work_alone
from wordstrata.clustering.chain import merge_certain
from wordstrata.clustering.forest import (
    LISTED,
    Forest,
    fingerprint,
    join_identical,
    linkage_matrix,
    plant,
)
from wordstrata.clustering.screen import screen
from wordstrata.clustering.sketch import typical_rows
from wordstrata.errors import InputError

POOR_PASS = 0.9  # the share of clusters left by a pass whose bounds were too loose
GPU_PAYS = 2e12  # points² × dimensions, above which a GPU saves more than starting it costs
BLOCK = 64


def _checked(points: ArrayLike) -> tuple[np.ndarray, float]:
    """Return the points as an array, and their largest magnitude."""
    array = np.asarray(points)
    if array.ndim != 2 or len(array) < 2 or not array.shape[1] or array.dtype.kind not in "fiub":
        raise InputError(
            "Ward needs a (points, dimensions) array of real numbers with at least 2 points, "
            f"but got shape {array.shape} of {array.dtype}."
        )
    largest = np.maximum(abs(float(array.min())), abs(float(array.max())))
    if not np.isfinite(largest):
        rows = np.flatnonzero(~np.isfinite(array).all(axis=1))
        raise InputError(
            f"{len(rows)} of the vectors hold NaN or infinity, first row {rows[0]}. "
            "Remove those rows, or compute them in float32."
        )
    return array, float(largest)


def _planted(points: np.ndarray, exponent: int, pool: Executor) -> Forest:
    """Centre the points, scale them by a power of two, and merge the identical ones."""
    centroids = np.empty(points.shape)
    weights = np.random.default_rng(0).integers(1 << 62, size=points.shape[1], dtype=np.uint64) | 1
    typical = points[typical_rows(len(points), 129)].astype(np.float64)
    centre = np.median(np.ldexp(typical, -exponent), axis=0)

    def fill(start: int) -> np.ndarray:
        block = centroids[start : start + BLOCK]
        np.multiply(points[start : start + BLOCK], 2.0**-exponent, out=block, dtype=np.float64)
        block -= centre
        return fingerprint(block.view(np.uint64), weights)

    fingerprints = np.concatenate(list(pool.map(fill, range(0, len(points), BLOCK))))
    forest = plant(centroids)
    join_identical(forest, fingerprints, np.argsort(fingerprints, kind="stable"))
    return forest


def _gpu(device: str, work: float) -> str | None:
    """Return the GPU to screen on. PyTorch is slow to import, so `auto` first seeks a driver."""
    if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", device):
        raise InputError(f"device is {device!r}. Use auto, cpu, cuda or one such as cuda:1.")
    pays = device == "auto" and work > GPU_PAYS and any(map(find_library, ("cuda", "nvcuda")))
    if not pays and not device.startswith("cuda"):
        return None
    from wordstrata.arithmetic.devices import choose_device

    return chosen if (chosen := choose_device(device)) != "cpu" else None


def _merge_on_gpu(forest: Forest, device: str, pool: Executor) -> None:
    """Merge until few clusters are left, or clumps that need the CPU's float64 search."""
    from wordstrata.clustering.gpu import screen_on

    before, alive = np.inf, np.flatnonzero(forest.size)
    while LISTED + 1 < len(alive) <= POOR_PASS * before:
        screen_on(device, forest, alive, pool)
        merge_certain(forest, alive, 0)
        before, alive = len(alive), np.flatnonzero(forest.size)


def _merge_on_cpu(forest: Forest, precision: str, pool: Executor, bar: tqdm) -> None:
    """Merge all that is left. Each poor pass makes the next ones more thorough."""
    alive, searches, may_cap = np.flatnonzero(forest.size), 0, True
    while len(alive) > 1:
        capped = screen(forest, alive, PRODUCTS[precision], may_cap, pool, bar)
        merge_certain(forest, alive, searches)
        before, alive = len(alive), np.flatnonzero(forest.size)
        if len(alive) <= POOR_PASS * before:
            searches //= 2
        elif capped:
            may_cap = False
        elif precision != "float32":
            precision = "float32"
        else:
            searches = 4 * searches + 16


def ward(
    points: ArrayLike,
    *,
    threads: int | None = None,
    precision: str = "auto",
    device: str = "auto",
    progress: bool = False,
) -> np.ndarray:
    """Which vectors belong together? Return what `scipy.cluster.hierarchy.linkage(points, "ward")`
    does, without its matrix of distances.

    `points` is (points, dimensions), and may be memory-mapped. `threads` defaults to the number
    that NumPy uses. `precision` is that of the search for candidates: `float32`, or int8 by
    `avx2` or `vnni`. `device` may move that search to `cuda`, as `auto` does for a large job.
    Merges are always decided in float64.

    >>> ward([[0.0], [1.0], [5.0]]).round(2).tolist()
    [[0.0, 1.0, 1.0, 2.0], [2.0, 3.0, 5.2, 3.0]]
    """
    if precision != "auto" and not is_exact(precision):
        usable = ", ".join(filter(is_exact, PRODUCTS))
        raise InputError(f"precision is {precision!r}. This processor can use: auto, {usable}.")
    array, largest = _checked(points)
    exponent = max(int(np.frexp(largest)[1]), -1000)
    threads = threads or min((p["num_threads"] for p in threadpool_info()), default=os.cpu_count())
    work = len(array) ** 2 * array.shape[1]
    gpu, precision = _gpu(device, work), fastest(work) if precision == "auto" else precision
    bar = tqdm(desc="Ward", total=0, unit=" pairs", unit_scale=True, disable=not progress)
    with bar, threadpool_limits(1), ThreadPoolExecutor(threads, initializer=work_alone) as pool:
        forest = _planted(array, exponent, pool)
        if gpu:
            _merge_on_gpu(forest, gpu, pool)
        _merge_on_cpu(forest, precision, pool, bar)
    tree = linkage_matrix(forest)
    tree[:, 2] = np.ldexp(tree[:, 2], exponent)
    return tree
