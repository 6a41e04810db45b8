"""The filter, the averaged regression and the mixture, against plain Gaussian algebra, statsmodels and SciPy."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import logsumexp, softmax
from statsmodels.tsa.arima_process import arma_acovf
from statsmodels.tsa.statespace.structural import UnobservedComponents

from engine.models.base import LEVELS
from engine.models.structural.effects import ALONE, STRENGTHS, TAILS, apply_effects, weigh_effects
from engine.models.structural.kalman import Dynamics, project, whiten
from engine.models.structural.mixture import Mixture

TICKS = np.array([0, 1, 2, 5, 6, 7, 8, 10, 11, 12, 13, 16])
KNOWN = 9


def filtered(dynamics, y, ticks, cycle=1, breaks=0.0, outliers=0.0):
    candidates, waits, room = np.array([dynamics], float), np.diff(ticks, prepend=0), np.zeros((1, len(y)))
    errors, deviations, *last = whiten(
        candidates, y[:, None], waits[: len(y)], ticks[: len(y)] % cycle, cycle, room + breaks, room + outliers
    )
    expected, variances = project(candidates, *last, waits[len(y) :], ticks[len(y) :] % cycle)
    return errors[0, :, 0], deviations[0], expected[0, :, 0], variances[0]


def covariance_of(dynamics, cycle):
    """Written from the model's definition, up to a constant that differencing removes."""
    lags, t = np.abs(TICKS[:, None] - TICKS), np.arange(TICKS[-1] + 1)
    sums, apart = TICKS[:, None] >= t, np.abs(t[:, None] - t)
    if dynamics.reversion:
        auto = arma_acovf([1, dynamics.reversion - 1 - dynamics.momentum, dynamics.momentum], [1], len(t))
        swing = auto[lags] / (2 * (auto[0] - auto[1]))
    else:
        swing = sums @ dynamics.momentum**apart @ sums.T
    seasons = (lags % cycle == 0) * (dynamics.season + dynamics.shift * np.minimum.outer(TICKS, TICKS))
    return (
        (1 - dynamics.noise) * swing
        + dynamics.noise / 2 * (lags == 0)
        + dynamics.drift * sums @ dynamics.persistence**apart @ sums.T
        + seasons
    )


@pytest.mark.parametrize(
    ("dynamics", "cycle"),
    [
        (Dynamics(1), 1),
        (Dynamics(0.3, drift=2), 1),
        (Dynamics(0.4, reversion=0.5), 1),
        (Dynamics(0.2, drift=2, persistence=0.8), 1),
        (Dynamics(0.1, momentum=0.8), 1),
        (Dynamics(0.6, reversion=0.1, momentum=0.7, drift=1, season=3, shift=0.1), 4),
    ],
)
def test_the_filter_agrees_with_gaussian_conditioning(dynamics, cycle):
    rng = np.random.default_rng(0)
    y, breaks, outliers = rng.normal(size=KNOWN).cumsum(), np.zeros(len(TICKS)), np.zeros(len(TICKS))
    breaks[4], outliers[6] = 9.0, 5.0
    after = np.tri(len(TICKS))
    full = covariance_of(dynamics, cycle) + after @ np.diag(breaks) @ after.T + np.diag(outliers)
    full = (full - full[0] - full[:, :1] + full[0, 0])[1:, 1:]
    past, cross, future = full[: KNOWN - 1, : KNOWN - 1], full[KNOWN - 1 :, : KNOWN - 1], full[KNOWN - 1 :, KNOWN - 1 :]
    root, gain = np.linalg.cholesky(past), cross @ np.linalg.inv(past)

    errors, deviations, expected, variances = filtered(dynamics, y, TICKS, cycle, breaks[:KNOWN], outliers[:KNOWN])
    assert errors == pytest.approx(np.linalg.solve(root, y[1:] - y[0]), abs=1e-5)
    assert deviations == pytest.approx(np.diag(root), rel=1e-5)
    assert expected == pytest.approx(y[0] + gain @ (y[1:] - y[0]), abs=1e-5)
    assert variances == pytest.approx(np.diag(future - gain @ cross.T), rel=1e-5)


def test_a_wandering_level_agrees_with_statsmodels():
    y = np.random.default_rng(1).normal(size=20).cumsum()
    theirs = UnobservedComponents(y, "local level", use_exact_diffuse=True).filter([0.3, 0.4]).get_forecast(3)
    *_, expected, variances = filtered(Dynamics(0.6), y, np.arange(23))
    assert expected == pytest.approx(theirs.predicted_mean, rel=1e-6)
    assert variances == pytest.approx(theirs.var_pred_mean, rel=1e-6)


@pytest.mark.parametrize(("rows", "drivers", "expected"), [(12, 4, 0.0), (12, 4, 0.5), (5, 9, 0.5)])
def test_effects_agree_with_one_regression_for_each_hypothesis(rows, drivers, expected):
    rng = np.random.default_rng(2)
    z, new = rng.normal(size=(rows, drivers)), rng.normal(size=(2, drivers))
    y, usual = z[:, 0] + rng.normal(size=rows), np.eye(drivers)[-1] * expected
    rest, law = y - z @ usual, stats.invgamma(TAILS / 2, scale=TAILS / 2)
    alone = [(np.diag(one) * drivers, ALONE / drivers) for one in np.eye(drivers)[usual == 0]]
    scores, means, squares = [], [], []
    for g in STRENGTHS / np.mean(rest**2):
        for shape, odds in [(np.eye(drivers), 1), *alone]:
            prior = g * shape
            marginal = np.eye(rows) + z @ prior @ z.T
            gain, left = np.linalg.solve(marginal, z @ prior).T, rest @ np.linalg.solve(marginal, rest)
            variance = g * left / rows if expected else max(g * left / rows, 1)
            chance = odds * variance * law.pdf(variance) / law.pdf(1)
            scores.append(np.log(chance) - np.linalg.slogdet(marginal)[1] / 2 - rows / 2 * np.log(left))
            means.append(new @ (usual + gain @ rest))
            squares.append(means[-1] ** 2 + left / rows * np.diag(new @ (prior - gain @ z @ prior) @ new.T))

    effects = weigh_effects(np.column_stack([z, y])[None], usual, 1.0 * drivers * (usual == 0), tempering=1.0)
    mean, variance, _ = moments = np.empty((3, len(new)))
    apply_effects(effects.mean[0], effects.diagonal[0], effects.axes[0], effects.stretch[0], new.T.copy(), moments)
    assert effects.evidence[0] == pytest.approx(logsumexp(scores))
    assert mean == pytest.approx(softmax(scores) @ means)
    assert variance + mean**2 == pytest.approx(softmax(scores) @ squares, rel=1e-5)
    remaining = np.linalg.inv(np.eye(drivers) + z.T @ z / effects.scale[0])
    assert effects.learned[0] == pytest.approx(1 - np.diag(remaining))


@pytest.mark.parametrize("freedom", [2, 4, 6])
def test_a_mixtures_quantiles_invert_scipys_distribution_function(freedom):
    weights, centres, spreads = np.array([0.5, 0.2, 0.3]), np.array([1.0, 1.4, 0.1]), np.array([0.2, 0.1, 0.3])
    mixture = Mixture(weights, np.array([1, 0.5, 0]), centres[:, None], spreads[:, None], freedom)
    quantiles = mixture.quantiles()[0]
    roots = np.sign(quantiles) * np.sqrt(np.abs(quantiles))
    values = np.column_stack([quantiles, roots, np.log(np.maximum(quantiles, 1e-300))])
    reached = stats.t.cdf(values, freedom, centres, spreads) @ weights
    shown = [4, 19, 49, 99, 149, 179, 194]
    assert reached[shown] == pytest.approx(LEVELS[shown], abs=1e-7)
    assert reached == pytest.approx(LEVELS, abs=0.01)
    assert mixture.median()[0] == pytest.approx(quantiles[99])
