import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import fastcluster
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.cluster.hierarchy import fcluster, is_valid_linkage
from sklearn.metrics import adjusted_rand_score

from wordstrata import InputError, cut, ward
from wordstrata.arithmetic.grid import round_rows
from wordstrata.arithmetic.products import PRODUCTS, is_exact, work_alone
from wordstrata.clustering import gpu, pruning, screen
from wordstrata.clustering import ward as driver

PRECISIONS = [name for name in PRODUCTS if is_exact(name)]


def assert_same_tree(tree, points):
    expected = fastcluster.linkage(np.array(points, float), "ward")
    largest = np.linalg.norm(np.array(points, float), axis=1).max()
    assert is_valid_linkage(tree)
    np.testing.assert_allclose(tree[:, 2], expected[:, 2], rtol=1e-9, atol=1e-12 * largest)
    distinct = len(np.unique(points, axis=0))
    for k in {min(k, distinct) for k in (2, 7, 50, 400)}:
        assert adjusted_rand_score(cut(tree, k), fcluster(expected, k, "maxclust")) == 1


def assert_valid_ward(tree, points):
    """Replay the tree: each merge must cost what it says, and no pair alive may cost less."""
    alive = {i: (row, 1) for i, row in enumerate(np.array(points, float))}
    for node, (a, b, height, size) in enumerate(tree, len(points)):
        centres, sizes = map(np.array, zip(*alive.values()))
        squares = ((centres[:, None] - centres) ** 2).sum(-1)
        heights = np.sqrt(2 * squares / (1 / sizes[:, None] + 1 / sizes))
        np.fill_diagonal(heights, np.inf)
        own = heights[list(alive).index(a), list(alive).index(b)]
        assert height == pytest.approx(own, abs=1e-9) == pytest.approx(heights.min(), abs=1e-9)
        (x, m), (y, n) = alive.pop(a), alive.pop(b)
        assert size == m + n
        alive[node] = ((m * x + n * y) / size, size)


def words(rng, n=1700, d=96):
    return rng.normal(size=(n // 10, d))[rng.integers(n // 10, size=n)] + rng.normal(0, 0.5, (n, d))


SHAPES = {
    "words": words,
    "gaussian": lambda rng: rng.normal(size=(1000, 300)),
    "duplicates": lambda rng: words(rng, 400)[rng.integers(400, size=1500)],
    "clump": lambda rng: np.vstack([words(rng, 500), 3 + rng.normal(0, 1e-5, (2500, 96))]),
    "many clumps": lambda rng: np.repeat(words(rng, 30), 50, 0) + rng.normal(0, 1e-7, (1500, 96)),
    "outlier dimensions": lambda rng: words(rng) * np.r_[[1e4] * 3, [30] * 13, [1] * 80],
    "outlier points": lambda rng: words(rng) * np.r_[[1e9] * 5, [1] * 1695][:, None],
    "offset": lambda rng: words(rng) + 1e7,
    "tiny": lambda rng: words(rng, 300) * 1e-120,
    "huge": lambda rng: words(rng, 300) * 1e120,
    "two points": lambda rng: rng.normal(size=(2, 5)),
    "one dimension": lambda rng: rng.normal(size=(2000, 1)),
    "growing gaps": lambda rng: np.cumsum(1.02 ** np.arange(900) + rng.random(900))[::-1, None],
    "float32 by columns": lambda rng: np.asfortranarray(words(rng, 300), np.float32),
}
TIES = {
    "simplex": np.eye(100),
    "grid": np.array(list(itertools.product(range(11), repeat=2))),
    "cube": np.array(list(itertools.product([False, True], repeat=7))),
    "identical": np.ones((60, 4)),
    "zeros": np.zeros((5, 3)),
}


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", [0, 1])
def test_equals_fastcluster(shape, precision, seed):
    points = SHAPES[shape](np.random.default_rng(seed))
    assert_same_tree(ward(points, precision=precision), points)


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("layer", [0, 6, 12])
def test_equals_fastcluster_on_bert(bert_vectors, layer, precision):
    assert_same_tree(ward(bert_vectors[layer], precision=precision), bert_vectors[layer])


@pytest.fixture(params=[0.02, 0.5, None], ids=["low cap", "high cap", "no cap"])
def pruned(request, monkeypatch):
    """Prune every pass, however badly: on random axes, and up to a cap that ignores the data."""

    def plan(forest, alive, *_):
        dimensions = forest.centroid.shape[1]
        axes = np.linalg.qr(np.random.default_rng(0).normal(size=(dimensions, 64)))[0]
        cap = request.param and request.param * forest.centroid[alive].var(axis=0).sum()
        return pruning.Pruning(axes.astype("f4") if dimensions > 64 else None, cap or np.inf)

    monkeypatch.setattr(screen, "plan_pruning", plan)


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("shape", SHAPES)
def test_any_pruning_gives_the_same_tree(shape, precision, pruned):
    points = SHAPES[shape](np.random.default_rng(2))
    assert_same_tree(ward(points, precision=precision), points)


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("layer", [0, 6, 12])
def test_planned_pruning_is_used_and_exact_on_bert(bert_vectors, layer, precision, monkeypatch):
    plans = []

    def plan(*arguments):
        plans.append(pruning.plan_pruning(*arguments))
        return plans[-1]

    monkeypatch.setattr(screen, "plan_pruning", plan)
    monkeypatch.setattr(pruning, "CLUSTERS_PER_DIMENSION", 1)
    monkeypatch.setattr(pruning, "PROJECTING", 0)
    monkeypatch.setattr(pruning, "SURVIVOR", 0.005)
    assert_same_tree(ward(bert_vectors[layer], precision=precision), bert_vectors[layer])
    assert plans[0].axes is not None


@pytest.fixture(params=["cpu", "cuda"])
def through_torch(request, monkeypatch):
    """Screen by the GPU's code, in several blocks. Count the clusters that it leaves to the CPU."""
    import torch

    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    left, finish = [], driver._merge_on_cpu
    monkeypatch.setattr(driver, "_gpu", lambda *_: request.param)
    monkeypatch.setattr(gpu, "PAIRS", 300_000)
    monkeypatch.setattr(
        driver, "_merge_on_cpu", lambda *a: (left.append(np.count_nonzero(a[0].size)), finish(*a))
    )
    return left


@pytest.mark.parametrize("shape", SHAPES)
def test_the_gpu_path_equals_fastcluster(shape, through_torch):
    points = SHAPES[shape](np.random.default_rng(3))
    assert_same_tree(ward(points), points)


def test_the_gpu_path_does_the_work_on_bert_and_settles_ties(bert_vectors, through_torch):
    for points in bert_vectors.values():
        assert_same_tree(ward(points), points)
    assert max(through_torch) < 200
    for points in TIES.values():
        assert_valid_ward(ward(points), points)


def test_a_full_gpu_leaves_the_work_to_the_cpu(through_torch, monkeypatch):
    import torch

    def refuse(*_, **__):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(torch.Tensor, "topk", refuse)
    points = words(np.random.default_rng(0))
    assert_same_tree(ward(points), points)
    assert through_torch == [len(points) - 1]  # every round merges at least one pair


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("shape", TIES)
def test_ties_give_a_valid_tree(shape, precision):
    assert_valid_ward(ward(TIES[shape], precision=precision), TIES[shape])


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(arrays(int, st.tuples(st.integers(2, 60), st.integers(1, 12)), elements=st.integers(-2, 2)))
def test_any_small_lattice_gives_a_valid_tree(points):
    assert_valid_ward(ward(points), points)


@pytest.mark.parametrize("precision", PRECISIONS)
def test_threads_do_not_change_a_tree_with_ties(precision, pruned):
    points = np.random.default_rng(0).integers(2, size=(1500, 24)).repeat(3, axis=1)
    one, two, five = (ward(points, threads=t, precision=precision) for t in (1, 2, 5))
    assert np.array_equal(one, two) and np.array_equal(one, five)


def test_exact_with_the_libraries_held_to_avx2(tmp_path):
    points = words(np.random.default_rng(2), 3000, 256)
    np.save(tmp_path / "points.npy", points)
    code = (
        "import numpy as np, wordstrata, wordstrata.arithmetic.products as products;"
        "import wordstrata.clustering.pruning as pruning; pruning.CLUSTERS_PER_DIMENSION = 9;"
        "products.TORCH_PAYS = 0; points = np.load('points.npy', mmap_mode='r');"
        "np.save('tree.npy', wordstrata.ward(points))"
    )
    held = {"ONEDNN_MAX_CPU_ISA": "AVX2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=os.environ | held, check=True)
    assert_same_tree(np.load(tmp_path / "tree.npy"), points)


def test_leaves_the_input_and_the_thread_count_alone():
    import torch

    points = words(np.random.default_rng(0), 100)
    copy, threads = points.copy(), torch.get_num_threads()
    ward(points, precision=PRECISIONS[-1])
    assert np.array_equal(points, copy) and torch.get_num_threads() == threads


def test_a_worker_keeps_torch_to_one_thread():
    import torch

    with ThreadPoolExecutor(1, initializer=work_alone) as pool:
        assert pool.submit(torch.get_num_threads).result() == 1


@pytest.mark.parametrize("name", [name for name in PRECISIONS if name != "float32"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 384), (384, 1), (17, 35)])
def test_integer_products_are_exact_at_their_limits(name, shape):
    """A row times itself comes nearest to overflow."""
    rng, product = np.random.default_rng(0), PRODUCTS[name]
    points = np.vstack([rng.normal(size=(300, 256)), 1e-3 * np.eye(256), -np.eye(256)])
    tails = rng.permutation(round_rows(points.astype("f4"), product.grid).values)
    rows, columns = tails[: shape[0]], tails[: shape[1]]
    assert np.array_equal(product.against(columns)(rows), rows.astype(int) @ columns.T)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([[0, 1], [np.nan, 2], [3, 4]], "NaN or infinity, first row 1"),
        ([[0, 1], [1, 2], [3, -np.inf]], "first row 2"),
        ([[1.0, 2.0]], "at least 2 points"),
        ([1.0, 2.0, 3.0], r"shape \(3,\)"),
        ([["a"], ["b"]], "real numbers"),
    ],
)
def test_bad_points_are_refused(points, message):
    with pytest.raises(InputError, match=message):
        ward(points)


def test_a_device_that_is_not_there_is_refused(monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    for device, message in [("gpu", "Use auto, cpu"), ("cuda", "sees no GPU")]:
        with pytest.raises(InputError, match=message):
            ward(np.eye(3), device=device)


def test_cut_gives_exactly_k_even_among_duplicates():
    tree = ward(np.zeros((9, 2)))
    assert [len(set(cut(tree, k))) for k in range(1, 10)] == list(range(1, 10))
    with pytest.raises(InputError, match="K is 10, but there are 9 occurrences"):
        cut(tree, 10)
