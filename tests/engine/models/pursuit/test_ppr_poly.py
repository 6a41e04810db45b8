from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial import Chebyshev
from samples import sample_of

from engine.models.fitting import train
from engine.models.pursuit.ppr_poly import PPR_POLY, orthogonal_starts


def rows_of(x):
    return sample_of(np.zeros(len(x)), x)


def test_one_driver_gives_the_least_squares_polynomial():
    rng = np.random.default_rng(0)
    x = rng.uniform(2, 9, 30)
    y = np.exp(x / 3) + rng.normal(size=30)
    fit, expected = train(PPR_POLY, sample_of(y, x), {"degree": 4, "terms": 1}).fit, Chebyshev.fit(x, y, 4)
    new = np.linspace(x.min(), x.max(), 9)
    np.testing.assert_allclose(fit.predict(rows_of(new)), expected(new), rtol=1e-6)
    np.testing.assert_allclose(fit.coefficients[0, 1:], expected.coef[1:], atol=1e-6)
    np.testing.assert_allclose(fit.slopes[0], expected.deriv()(x) * x.std(ddof=1), atol=1e-5)


def test_degree_one_is_linear_regression_even_far_outside():
    rng = np.random.default_rng(1)
    x, y, new = rng.normal(size=(20, 3)), rng.normal(size=20), 10 * rng.normal(size=(5, 3))
    intercept, *slopes = np.linalg.lstsq(np.column_stack((np.ones(20), x)), y)[0]
    predicted = train(PPR_POLY, sample_of(y, x), {"degree": 1, "terms": 1}).predict(rows_of(new))
    np.testing.assert_allclose(predicted, intercept + new @ slopes, atol=1e-5)


@pytest.mark.parametrize("settings", [{"terms": 2, "degree": 3}, {}])
def test_it_recovers_known_ridge_functions(settings):
    rng = np.random.default_rng(2)
    x = rng.normal(size=(200, 5))
    truth = np.array([[0.6, 0.8, 0, 0, 0], [0, 0.6, 0, -0.8, 0]])
    first, second = truth @ x.T
    fit = train(PPR_POLY, sample_of(first**3 + second**2 + 0.1 * rng.normal(size=200), x), settings).fit
    assert fit.settings == {"terms": 2, "degree": 3}
    assert np.abs((fit.directions * truth).sum(axis=1)).min() > 0.99
    assert fit.residuals.std() < 0.12


def test_the_starts_are_orthonormal():
    rng = np.random.default_rng(3)
    starts = orthogonal_starts(rng.normal(size=(5, 30)), rng.normal(size=30), 4)
    np.testing.assert_allclose(starts @ starts.T, np.eye(4), atol=1e-12)


def test_beyond_the_range_it_follows_the_chord():
    x = np.arange(11.0)
    predicted = train(PPR_POLY, sample_of(x**2, x), {"degree": 2}).predict(rows_of([-1, 5, 12]))
    np.testing.assert_allclose(predicted, [-10, 25, 120], atol=1e-5)


def test_the_equation_is_in_original_units():
    x = np.array([1.0, 1, 3, 5, 5])
    fit = train(PPR_POLY, sample_of(x**2, x), {"degree": 2}).fit
    assert str(replace(fit.equation(), digits=6)).splitlines() == [
        "z1 = −1.5 + 0.5 × x1",
        "u1 = min(max(z1, −1), 1)",
        "y = 9 + 12 × u1 + 4 × u1^2 + 12 × (z1 − u1)",
    ]


def test_a_degree_too_high_for_the_distinct_values_fits_their_means():
    fit = train(PPR_POLY, sample_of([1, 3, 2, 7, 9, 8], [0, 0, 0, 1, 1, 1]), {"degree": 6, "terms": 3}).fit
    np.testing.assert_allclose(fit.fitted, [2, 2, 2, 8, 8, 8], atol=1e-6)
    assert fit.settings["terms"] == 1
