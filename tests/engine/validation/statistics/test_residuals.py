import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.diagnostic import acorr_ljungbox
from statsmodels.stats.stattools import durbin_watson
from statsmodels.tsa.stattools import acf

from engine.validation.statistics.residuals import ResidualChecks, check_residuals

RESIDUALS = np.convolve(np.random.default_rng(0).exponential(size=41), [1, 0.7], "valid") - 0.02 * np.arange(40)


def checked(residuals, ticks):
    return check_residuals(observed=100 + residuals, fitted=np.full(len(residuals), 100.0), ticks=ticks)


def test_the_checks_agree_with_statsmodels_and_scipy():
    found = checked(RESIDUALS, np.arange(40))
    assert found.lags == 8
    assert (found.ljung_box, found.ljung_box_p) == pytest.approx(tuple(acorr_ljungbox(RESIDUALS, [8]).iloc[0]))
    assert (found.autocorrelation, found.durbin_watson) == pytest.approx((acf(RESIDUALS)[1], durbin_watson(RESIDUALS)))
    assert (found.shapiro_wilk, found.shapiro_wilk_p) == pytest.approx(tuple(stats.shapiro(RESIDUALS)))


def test_the_trend_test_is_mann_and_kendalls():
    score = np.triu(np.sign(RESIDUALS - RESIDUALS[:, None])).sum()
    found = checked(RESIDUALS, np.arange(40))
    assert found.mann_kendall == pytest.approx(score / 780)
    assert found.mann_kendall_p == pytest.approx(2 * stats.norm.sf(abs(score) / np.sqrt(40 * 39 * 85 / 18)))


def test_a_gap_makes_no_neighbours():
    found = checked(np.array([1.0, 1, -1, -1, 1, 1, -1, -1]), np.array([0, 1, 5, 6, 10, 11, 15, 16]))
    assert (found.autocorrelation, found.durbin_watson) == (0.5, 0)
    assert checked(RESIDUALS[:8], 3 * np.arange(8)).ljung_box_p is None


def test_what_is_undefined_is_none():
    assert checked(RESIDUALS[:4], np.arange(4)) == ResidualChecks(4)
    assert checked(1e-13 * RESIDUALS, np.arange(40)) == ResidualChecks(40)
    unordered = checked(RESIDUALS, None)
    assert (unordered.ljung_box, unordered.mann_kendall) == (None, None)
    assert unordered.shapiro_wilk_p > 0
