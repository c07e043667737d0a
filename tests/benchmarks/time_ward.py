"""Ward on real vectors, such as results/<study>/vectors/main/<model>/layer-12.npy."""

import argparse
import resource
import sys
import time

import fastcluster
import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from wordstrata import cut, ward


def timed(function, *arguments, **options):
    start = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - start


def best_float32_rate(dimensions, threads):
    """Return the most operations a second that NumPy, PyTorch or oneDNN reaches on a tile."""
    import torch

    torch.set_num_threads(threads)
    a, b = torch.randn(2, 3072, dimensions)
    products = [lambda: a.numpy() @ b.numpy().T, lambda: a @ b.T]
    if torch.backends.mkldnn.is_available():
        products.append(lambda: torch.ops.mkldnn._linear_pointwise(a, b, None, "none", [], ""))
    with threadpool_limits(threads):
        return 2 * 3072**2 * dimensions / min(timed(f)[1] for f in products for _ in range(5))


def verify(points, tree, merges):
    """At sampled merges, rebuild the clusters then alive in float64, and look for a closer one."""
    n = len(points)
    for step in (n - np.geomspace(n, 3, merges + 1)[1:]).astype(int):
        before, after = cut(tree, n - step), cut(tree, n - step - 1)
        sizes = np.bincount(before)
        means = csr_array((1 / sizes[before], (before, np.arange(n)))) @ points
        heir = np.zeros(len(sizes), int)
        heir[before] = after
        a, b = np.flatnonzero(heir == np.bincount(heir).argmax())
        for own, other in ((a, b), (b, a)):
            squares = np.concatenate(
                [((m - means[own]) ** 2).sum(1) for m in np.array_split(means, 64)]
            )
            heights = np.sqrt(2 * squares / (1 / sizes + 1 / sizes[own]))
            heights[own] = np.inf
            np.testing.assert_allclose([heights[other], heights.min()], tree[step, 2], 1e-9, 1e-10)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("vectors")
parser.add_argument("--threads", type=int, default=1)
parser.add_argument("--points", type=int, help="a random subset; also times fastcluster on it")
parser.add_argument("--verify", type=int, default=0, help="merges to check independently")
options = parser.parse_args()

points = np.load(options.vectors, mmap_mode="r")
if options.points:
    points = points[np.sort(np.random.default_rng(0).permutation(len(points))[: options.points])]
for precision in ("auto", "float32"):  # load the compiled kernels
    ward(points[:500], precision=precision)
tree, seconds = timed(ward, points, threads=options.threads)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
    1e9 if sys.platform == "darwin" else 1e6 / 1.024
)
n, d = points.shape
g = 2 * n * n * d / best_float32_rate(d, options.threads)
print(
    f"{n:,} x {d}, {options.threads} threads: {seconds:.2f} s, "
    f"{seconds / g:.3f} G (G = {g:.1f} s), {peak:.2f} GB"
)
if options.points:
    expected, peer = timed(fastcluster.linkage, points.astype(float), "ward")
    np.testing.assert_allclose(
        tree[:, 2], expected[:, 2], 1e-9, 1e-12 * np.linalg.norm(points, axis=1).max()
    )
    print(
        f"fastcluster.linkage: {peer:.1f} s, "
        f"{peer / seconds:.1f} times as long, with the same heights"
    )
if options.verify:
    verify(points, tree, options.verify)
    print(f"At {options.verify} sampled merges, no cluster was closer")
