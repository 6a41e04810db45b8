"""What the structural model and the recommendation both promise."""

import numpy as np
import pytest
from samples import sample_of

from engine.forecasting.ranges import interval
from engine.models import MODELS
from engine.models.fitting import train
from engine.models.sample import Rows


@pytest.fixture(params=["structural", "recommended"])
def model(request):
    return MODELS[request.param]


def split(model, y, x=None, ahead=4, **options):
    whole = sample_of(y, x, **options)
    return train(model, whole.take(slice(-ahead))), whole.take(slice(-ahead, None))


def error(model, y, x=None, **options):
    trained, future = split(model, y, x, **options)
    return np.abs(trained.predict(future) - future.y).max()


@pytest.mark.parametrize("rows", [9, 14, 40])
@pytest.mark.parametrize("trend", [0, 2])
def test_an_exact_line_is_forecast_exactly_among_idle_drivers(model, rows, trend):
    x = np.random.default_rng(rows).uniform(5, 15, (rows, 3)) + trend * np.arange(rows)[:, None]
    assert error(model, 10 + 2 * x[:, 0], x) < 0.02


def test_a_power_law_carries_on_beyond_the_trained_range(model):
    rng = np.random.default_rng(0)
    x = rng.uniform(1, 3, (24, 2))
    x[-4:, 0] *= 2
    y = 5 * x[:, 0] ** 2.5 / x[:, 1] * rng.lognormal(0, 0.02, 24)
    trained, future = split(model, y, x)
    assert trained.predict(future) == pytest.approx(future.y, rel=0.08)
    assert "logarithms" in str(trained.fit.summary())


def test_steady_trends_carry_on_across_gaps(model):
    ticks = np.array([0, 1, 2, 3, 7, 8, 9, 12, 13, 14, 15, 16, 17, 20, 25, 26])
    assert error(model, 3.0 * ticks - 20, ticks=ticks) < 0.5
    assert error(model, 100 * 1.05**ticks, ticks=ticks) < 3


def test_a_change_of_definition_is_not_taken_for_a_trend(model):
    t = np.arange(18)
    y = 100 + 2 * t - 30 * (t >= 9) + np.random.default_rng(0).normal(0, 0.3, 18)
    assert error(model, y) < 2


def test_one_outlier_hardly_moves_a_drivers_effect(model):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 24)
    y = 3 * x - 10 + rng.normal(0, 0.3, 24) + 40 * (np.arange(24) == 11)
    assert error(model, y, x) < 1.5


@pytest.mark.parametrize("season", [4, 12])
def test_a_yearly_peak_comes_back(model, season):
    t = np.arange(5 * season)
    y = 50 + 0.2 * t + 20 * (t % season == 2) + np.random.default_rng(0).normal(0, 0.5, len(t))
    assert error(model, y, ahead=season, season=season, ticks=t) < 2.5


def test_ranges_widen_and_a_positive_target_stays_positive(model):
    y = np.linspace(40, 2, 15) + np.random.default_rng(0).normal(0, 0.5, 15)
    far = Rows(np.empty((500, 0)), np.arange(2015, 2515))
    assert (train(model, sample_of(y)).quantiles(far) > 0).all()
    quantiles = train(model, sample_of(y - 10)).quantiles(far)
    assert quantiles[5, 99] < -10
    assert (np.diff(quantiles, axis=1) > 0).all()
    assert all((np.diff(np.ptp(interval(quantiles, coverage), axis=1)) > 0).all() for coverage in (80, 95))


def test_fitted_values_do_not_copy_their_own_row(model):
    steps = np.random.default_rng(0).normal(size=200)
    fitted = train(model, sample_of(steps.cumsum())).fit.fitted
    assert np.isnan(fitted).tolist() == [True] + [False] * 199
    assert np.std((steps.cumsum() - fitted)[1:]) == pytest.approx(steps.std(), rel=0.06)


@pytest.mark.parametrize("drivers", [4, 30])
def test_the_order_of_columns_changes_nothing(model, drivers):
    rng = np.random.default_rng(0)
    x = 20 + rng.normal(size=(20, drivers)).cumsum(axis=0)
    y = x[:, 0] * x[:, 1] + rng.normal(size=20)
    (one, rows), (other, reversed_rows) = split(model, y, x), split(model, y, x[:, ::-1])
    assert other.quantiles(reversed_rows) == pytest.approx(one.quantiles(rows), rel=1e-6)


def test_a_driver_may_fall_to_zero_in_a_power_law(model):
    x = np.random.default_rng(0).uniform(1, 3, 15)
    predicted = train(model, sample_of(x**2, x)).predict(Rows(np.array([[0.0], [-1.0]]), np.array([2015, 2016])))
    assert ((predicted > 0) & (predicted < 0.1)).all()


def test_the_sheets_give_weights_and_effects(model):
    x = np.random.default_rng(0).normal(size=(30, 2)) * [1, 100]
    components, movement, effects = train(model, sample_of(2 * x[:, 0] - 0.03 * x[:, 1], x)).fit.details().values()
    assert [sum(row[1] for row in sheet.rows) for sheet in (components, movement)] == pytest.approx([100, 100])
    assert {row[0]: row[1] for row in effects.rows} == pytest.approx({"x1": 2, "x2": -0.03}, rel=1e-3)


@pytest.mark.parametrize("y", [[1, 2, 4], [0, 0, 1], [5, 5, 5, 5, 5, 9, 9, 9, 9, 9, 9, 9], [1e-9, 1, 1e9, 3]])
def test_awkward_targets_get_finite_ranges(model, y):
    for x in (None, np.arange(len(y)) % 2):
        trained, future = split(model, [*y, 0], None if x is None else [*x, 1], ahead=1)
        quantiles = trained.quantiles(future)
        assert np.isfinite(quantiles).all()
        assert np.ptp(quantiles) > 0
