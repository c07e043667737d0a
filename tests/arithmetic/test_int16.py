import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordstrata.arithmetic import int16
from wordstrata.arithmetic.products import is_exact

pytestmark = pytest.mark.skipif(not is_exact("avx2"), reason="needs AVX2")


def check(rows, weight, bias):
    """Rounding moves a row by half a step in each dimension at most, and nothing else may err."""
    rows, weight, bias = (np.ascontiguousarray(a, np.float32) for a in (rows, weight, bias))
    found = int16.linear(weight, bias)(rows)
    rows, weight = rows.astype(float), weight.astype(float)
    size = np.outer(*(np.linalg.norm(side, axis=1) for side in (rows, weight)))
    allowed = 1.1 * size * rows.shape[1] ** 0.5 / 2**14 + 1e-6 * abs(bias)
    assert (abs(found - (rows @ weight.T + bias)) <= allowed).all()


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(st.integers(0, 9), st.integers(1, 70), st.integers(1, 40), st.integers(-8, 8))
def test_any_shape_and_scale_agrees_with_float64(count, width, outputs, power):
    rng = np.random.default_rng([count, width, outputs])
    rows, weight = rng.standard_cauchy((count, width)), rng.standard_cauchy((outputs, width))
    check(rows * 10.0**power, weight, rng.normal(size=outputs))


@pytest.mark.parametrize("width", [2, 8, 768, 16_384])
def test_the_largest_sums_do_not_overflow(width):
    rng = np.random.default_rng(width)
    spike = np.zeros(width)
    spike[[0, width // 2]] = 1
    rows = np.stack([np.ones(width), spike, np.zeros(width), *rng.normal(size=(150, width))])
    both = np.concatenate([rows, -rows])
    check(both, both, np.ones(len(both)))


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_row_depends_on_itself_alone_and_shows_its_own_faults(bad):
    rng = np.random.default_rng(0)
    rows, weight = rng.normal(size=(2, 7, 50)).astype(np.float32)
    apply = int16.linear(weight, np.zeros(7, np.float32))
    alone = apply(rows[5:6])
    rows[4, 3] = bad
    together = apply(rows)
    np.testing.assert_array_equal(together[5:6], alone)
    assert np.isnan(together[4]).all()
