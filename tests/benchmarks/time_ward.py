"""Ward on up to 20,000 real vectors and one thread, beside every exact peer."""

import json

import fastcluster
import numpy as np
from measure import timed
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import ward_tree
from threadpoolctl import threadpool_limits

from wordstrata import ward

POINTS = 20_000
PEERS = {
    "fastcluster.linkage": lambda points: fastcluster.linkage(points, "ward")[:, 2],
    "fastcluster.linkage_vector": lambda points: fastcluster.linkage_vector(points, "ward")[:, 2],
    "SciPy": lambda points: linkage(points, "ward")[:, 2],
    "scikit-learn": lambda points: ward_tree(points, return_distance=True)[-1],
}


def ours(points):
    """Return the tree, and the median time of three runs."""
    runs = [timed(ward, points, threads=1, device="cpu") for _ in range(3)]
    return runs[0][0], np.median([seconds for _, seconds in runs])


def run(case, options):
    """The peers' time lies in computing all distances, so they run on the last layer alone."""
    files, rows = case.layers, case.rows_of_a_smaller_study(POINTS)
    last = np.load(files[-1], mmap_mode="r")
    inputs = {file.stem: (file, rows) for file in (files[0], files[len(files) // 2], files[-1])}
    if len(last) > POINTS:
        unrelated = np.sort(np.random.default_rng(0).permutation(len(last))[:POINTS])
        inputs[f"{files[-1].stem}, single occurrences at random"] = files[-1], unrelated
    found = {name: ours(np.load(file, mmap_mode="r")[own]) for name, (file, own) in inputs.items()}

    points, peers = last[rows].astype(float), {}
    case.say(f"Ward on {len(points):,} x {points.shape[1]}, one thread")
    for name, peer in PEERS.items():
        with threadpool_limits(1):
            heights, peers[name] = timed(peer, points)
        slack = 1e-12 * np.linalg.norm(points, axis=1).max()
        np.testing.assert_allclose(found[files[-1].stem][0][:, 2], heights, 1e-9, slack)
        case.say(f"  {name}: {peers[name]:.1f} s, with the same heights")
    for name, (_, seconds) in found.items():
        case.say(f"  {name}: {seconds:.2f} s, {min(peers.values()) / seconds:.1f} times as fast")
    record = {"points": len(points), "seconds": min(peers.values())}
    (options.work / f"{case.name}-peer.json").write_text(json.dumps(record))
