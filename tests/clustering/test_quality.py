import numpy as np
import pytest
from sklearn.metrics import silhouette_score

from wordstrata import cut, ward
from wordstrata.clustering.cut import centroids
from wordstrata.clustering.layers import as_clustered, build_tree, geometry
from wordstrata.clustering.quality import distortion, silhouettes

POINTS = np.random.default_rng(0).normal(size=(200, 6)).astype(np.float32) * [9, 1, 1, 1, 1, 1]


@pytest.mark.parametrize("k", [2, 20, 150])
def test_distortion_and_silhouette(k):
    tree = ward(POINTS)
    clusters = cut(tree, k)
    within = ((POINTS - centroids(POINTS, clusters)[clusters]) ** 2).sum()
    assert distortion(tree, k) == pytest.approx(within / (len(POINTS) * POINTS.var(axis=0).sum()))
    assert silhouettes(POINTS, [clusters]) == [
        pytest.approx(silhouette_score(POINTS, clusters), abs=1e-4)
    ]


def test_geometry_and_standardising():
    points = POINTS[[0, 0, 0, *range(1, 98)]]
    found, variance = geometry(points, ward(points)), points.var(axis=0)
    assert [*found.values()] == pytest.approx([0.03, 0, variance[0] / variance.sum()])
    assert as_clustered(points, True).std(axis=0) == pytest.approx(1)


def test_the_engines_agree():
    np.testing.assert_allclose(*(build_tree(POINTS, e, 1) for e in ("wordstrata", "fastcluster")))
