"""ETS, Theta and ARIMA through the adapter, against formulas worked by hand and statsmodels called directly."""

import subprocess
import sys
import warnings

import numpy as np
import pytest
from samples import ROOT, sample_of
from scipy.stats import norm, t
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.forecasting.theta import ThetaModel

from engine.errors import CannotFit
from engine.models import MODELS
from engine.models.base import LEVELS
from engine.models.fitting import train
from engine.models.sample import Rows

EACH = pytest.mark.parametrize("model", ["ets", "theta", "arima"])
NOISE = np.random.default_rng(0).normal(size=400)
WALK = 100 + (1 + NOISE[:30]).cumsum()
QUARTERS = (50 + 0.5 * np.arange(48)) * np.tile([0.6, 1.0, 1.6, 0.8], 12) * (1 + 0.01 * NOISE[:48])


def ahead(sample, *leads):
    return Rows(np.empty((len(leads), 0)), sample.ticks[-1] + np.array(leads))


def test_a_random_walk_with_drift_is_worked_by_hand():
    sample, steps, leads = sample_of(WALK), np.diff(WALK), np.array([1, 2, 7])
    trained = train(MODELS["arima"], sample)
    assert str(trained.fit.summary()).startswith("The form is ARIMA(0,1,0) + c")
    spread = steps.std() * np.sqrt(leads * (30 + leads) / 27)
    expected = t.ppf(LEVELS, 27, (WALK[-1] + leads * steps.mean())[:, None], spread[:, None])
    assert trained.quantiles(ahead(sample, *leads)) == pytest.approx(expected, rel=1e-4)
    assert trained.fit.fitted == pytest.approx(np.append(np.nan, WALK[:-1] + steps.mean()), rel=1e-4, nan_ok=True)


def test_arima_finds_an_autoregression_and_agrees_with_statsmodels():
    y = 20 + np.convolve(NOISE, (-0.6) ** np.arange(40))[40:200]
    trained = train(MODELS["arima"], sample := sample_of(y), {"q": 0})
    assert trained.fit.settings == {"p": 1, "d": 0, "q": 0}
    expected = ARIMA(y, order=(1, 0, 0)).fit().forecast(3)
    assert trained.predict(ahead(sample, 1, 2, 3)) == pytest.approx(expected, rel=1e-4)


def test_simple_smoothing_is_worked_by_hand():
    y = 100 + 0.5 * NOISE[:40].cumsum() + NOISE[40:80]
    trained = train(MODELS["ets"], sample := sample_of(y), {"trend": "none", "error": "additive"})
    fitted, alpha = trained.fit.fitted, trained.fit.forecaster.parameters[0]
    levels = fitted + alpha * (y - fitted)
    assert 0.1 < alpha < 0.9
    assert fitted[1:] == pytest.approx(levels[:-1])
    spread = np.sqrt(np.mean((y - fitted) ** 2) * (1 + 4 * alpha**2) * 45 / 37)
    assert trained.quantiles(ahead(sample, 5))[0] == pytest.approx(t.ppf(LEVELS, 37, levels[-1], spread))


def test_simulated_ranges_are_the_exact_ones_a_period_ahead():
    trained = train(MODELS["ets"], sample := sample_of(WALK), {"error": "multiplicative"})
    spread = np.sqrt(np.mean((WALK / trained.fit.fitted - 1) ** 2))
    relative = trained.fit.forecaster.quantiles(9)[0] / trained.fit.forecaster.forecast(1) - 1
    assert relative[[19, 99, 179]] / spread == pytest.approx(norm.ppf([0.1, 0.5, 0.9]), abs=0.1)
    assert trained.quantiles(ahead(sample, 1))[0] == pytest.approx(trained.quantiles(ahead(sample, 1, 9))[0])


def test_ranges_hold_on_short_walks():
    walks = 100 + np.random.default_rng(2).normal(0.5, 1, (40, 16)).cumsum(axis=1)
    inside = []
    for walk in walks:
        sample = sample_of(walk[:12])
        low, high = train(MODELS["arima"], sample).quantiles(ahead(sample, 1, 2, 3, 4))[:, [19, 179]].T
        inside.append((low < walk[12:]) & (walk[12:] < high))
    assert 0.72 < np.mean(inside) < 0.92


def test_theta_is_statsmodels_and_its_fitted_values_lead_up_to_its_forecast():
    y = WALK + 3 * NOISE[100:130]
    trained = train(MODELS["theta"], sample := sample_of(y))
    direct = ThetaModel(y, deseasonalize=False).fit()
    assert trained.predict(ahead(sample, 1, 2, 3)) == pytest.approx(direct.forecast(3), rel=1e-4)
    (slope, alpha), last = direct.params, trained.fit.fitted[-1]
    assert last + alpha * (y[-1] - last) + slope / 2 == pytest.approx(direct.forecast(1).item(), rel=1e-4)


@EACH
def test_seasons_are_followed_across_gaps_and_nothing_warns(model):
    whole = sample_of(QUARTERS, season=4)
    with warnings.catch_warnings(record=True, action="always") as caught:
        trained = train(MODELS[model], whole.take(np.delete(np.arange(41), [10, 23])))
        predicted = trained.predict(whole.take([41, 42, 44]))
    assert not caught
    assert predicted == pytest.approx(QUARTERS[[41, 42, 44]], rel=0.06)
    assert trained.fit.fitted[-4:] == pytest.approx(QUARTERS[37:41], rel=0.08)
    assert "interpolated (2)" in str(trained.fit.summary())


@EACH
def test_what_is_left_out_is_said(model):
    assert "ignores the seasons" in str(train(MODELS[model], sample_of(QUARTERS[:20], season=12)).fit.summary())
    long = train(MODELS[model], sample_of(50 + NOISE)).fit
    assert "latest 300" in str(long.summary())
    assert np.isnan(long.fitted[:100]).all()


@pytest.mark.parametrize(
    ("model", "sample", "settings", "reason"),
    [
        ("theta", sample_of(WALK[:6], ticks=np.array([1, 2, 3, 4, 5, 40])), {}, "half of the periods"),
        ("arima", sample_of([3] * 8), {}, "never changes"),
        ("arima", sample_of(WALK[:6]), {"p": 5, "d": 1}, "ARIMA(5,1,0) needs 8"),
        ("ets", sample_of(NOISE[:12]), {"error": "multiplicative"}, "above zero"),
        ("ets", sample_of(WALK), {"season": "additive"}, "seasonal rows"),
    ],
)
def test_unsuitable_series_are_refused(model, sample, settings, reason):
    with pytest.raises(CannotFit) as refusal:
        train(MODELS[model], sample, settings)
    assert reason in str(refusal.value.reason)


def test_the_default_run_loads_no_rivals_library_and_a_first_use_is_silent():
    script = (
        "import sys, engine\n"
        "table = engine.read_table('datasets/sediment.csv')\n"
        "engine.compare(table).to_dict()\n"
        "assert not {'statsmodels', 'sklearn', 'scipy.stats'} & sys.modules.keys()\n"
        "assert 'arima' in engine.compare(table, models=['arima']).first.runs"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
