"""Each hand-tuned routine against NumPy or SciPy."""

import numpy as np
import pytest
from scipy import optimize, stats

from engine.numerics.functions import exp_in_place, student, tanh, tanh_in_place
from engine.numerics.lbfgs import minimise
from engine.numerics.sorting import argsort


def test_tanh_is_right_to_14_digits():
    values = np.append(np.linspace(-25, 25, 2001), [1e-200, np.inf, -np.inf])
    assert [tanh(value) for value in values] == pytest.approx(np.tanh(values), rel=1e-14, abs=0)


def test_exp_is_right_to_14_decimals():
    values = np.append(-np.geomspace(1e-12, 1e3, 5000), [0, -np.inf])
    expected = np.exp(values)
    exp_in_place(values)
    np.testing.assert_allclose(values, expected, rtol=0, atol=1.5e-14)


@pytest.mark.parametrize("rows", [1, 2, 15, 1000])
def test_ranking_sorts_even_with_outliers_and_ties(rows):
    rng = np.random.default_rng(rows)
    for x in (rng.normal(size=rows), rng.lognormal(0, 9, rows), rng.integers(0, 3, rows) * 1.0, np.ones(rows)):
        order = np.empty(rows, np.int64)
        argsort(x, order, np.empty(2 * rows + 1, np.int64))
        assert sorted(order) == list(range(rows))
        assert np.array_equal(x[order], np.sort(x))


@pytest.mark.parametrize("freedom", [2, 4, 6])
def test_students_law_is_scipys(freedom):
    values = np.linspace(-30, 30, 121)
    shares, densities = zip(*(student(value, freedom) for value in values), strict=True)
    assert shares == pytest.approx(stats.t.cdf(values, freedom), abs=1e-14)
    assert densities == pytest.approx(stats.t.pdf(values, freedom), rel=1e-12)


def test_lbfgs_finds_scipys_minimum():
    def gradient_at(weights, floor, gradient):
        gradient[:] = optimize.rosen_der(weights)

    weights = np.array([0.3, 1.0, 0.5, 2.0])
    expected = optimize.minimize(optimize.rosen, weights, jac=optimize.rosen_der, method="L-BFGS-B").x
    curve = minimise.py_func(lambda at, floor: optimize.rosen(at) + floor, gradient_at, weights, 1e-6, 500, 0.0)
    assert weights == pytest.approx(expected, abs=1e-4)
    assert (np.diff(curve) < 0).all()


def test_tanh_in_single_precision_is_right_to_6_digits():
    values = np.append(np.linspace(-25, 25, 2001), [1e-20, np.inf, -np.inf]).astype(np.float32)
    expected = np.tanh(values.astype(float))
    tanh_in_place(values)
    assert values == pytest.approx(expected, rel=1e-6, abs=0)
