"""Ward on the news corpus: whole layers, threads, K-means, and the growth to 1,000,000 points."""

import json

import numpy as np
from check_merges import check_merges
from measure import CORES, apart, best_float32_rate, peak_gb, timed
from plot_scaling import plot_scaling

from wordstrata import cut, ward

SIZES = [5_000, 10_000, 20_000, 50_000, 100_000]
MILLION = 1_000_000
MERGES = 12
PATIENCE = 2  # K-means is stopped after this many times Ward's time


def clustered(file, threads):
    points = np.load(file, mmap_mode="r")
    ward(np.array(points[:500]))  # loads the compiled kernels
    tree, seconds = timed(ward, points, threads=threads, device="cpu")
    return tree, seconds, peak_gb()


def k_means(file):
    from sklearn.cluster import KMeans

    return timed(KMeans(1000, n_init=1, random_state=0).fit, np.load(file))[1]


def measured(case, name, file, threads=CORES, merges=0):
    points = np.load(file, mmap_mode="r")
    tree, seconds, peak = apart(clustered, file, threads)
    g = 2 * points.size * len(points) / best_float32_rate(threads)
    figures = f"{seconds:.1f} s, {seconds / g:.3f} G, {peak:.2f} GB"
    case.say(f"Ward, {name}, {len(points):,} points, threads: {threads}: {figures}")
    if merges:
        check_merges(points, tree, merges)
        case.say(f"  at {merges} sampled merges, no cluster was closer")
    return tree, {"points": len(points), "seconds": seconds, "gb": peak, "g": g}


def stack_top_layers(files, path):
    """Fill a million rows with the last layers, one after another."""
    rows = np.lib.format.open_memmap(path, "w+", "f4", (MILLION, np.load(files[0], "r").shape[1]))
    start = 0
    for file in reversed(files):
        part = np.load(file, mmap_mode="r")[: MILLION - start]
        rows[start : start + len(part)], start = part, start + len(part)
    rows.flush()
    return start == MILLION


def run(case, options):
    if case.name != "news":
        return
    files, scratch, curve = case.layers, options.work / "points.npy", []
    for file in (files[0], files[len(files) // 2], files[-1]):
        tree, whole = measured(case, file.stem, file, merges=MERGES)
    alone = measured(case, file.stem, file, threads=1)[1]["seconds"]
    case.say(f"  {CORES} threads are {alone / whole['seconds']:.2f} times as fast as one")
    cuts = sum(timed(cut, tree, k)[1] for k in range(200, 1601, 200))
    limit = PATIENCE * (whole["seconds"] + cuts)
    peer = apart(k_means, file, limit=limit + 5)
    outcome = f"{peer:.0f} s" if peer else f"not finished after {limit:.0f} s"
    case.say(f"  cuts for eight K: {cuts:.1f} s more. K-means for K = 1000: {outcome}")

    for size in (size for size in SIZES if size < whole["points"]):
        np.save(scratch, np.load(file, mmap_mode="r")[case.rows_of_a_smaller_study(size)])
        curve.append(measured(case, file.stem, scratch)[1])
    curve.append(whole)
    if stack_top_layers(files, scratch):
        curve.append(measured(case, "the last layers together", scratch, merges=3)[1])
    scratch.unlink()
    (options.work / "scaling.json").write_text(json.dumps(curve))
    plot_scaling(options.work)
