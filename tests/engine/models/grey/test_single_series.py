"""The discrete, fractional and Verhulst models, each against its equations solved another way."""

import numpy as np
import pytest
from samples import sample_of
from scipy.integrate import solve_ivp
from scipy.linalg import fractional_matrix_power

from engine.errors import CannotFit
from engine.models import MODELS
from engine.models.fitting import train
from engine.models.sample import Rows

SLOWING = np.array([41.0, 56, 75, 93, 114, 127, 139, 144])


def solved(model, y, ahead=3, **settings):
    """The fit, and its values from the second period to `ahead` past the last."""
    trained = train(MODELS[model], sample_of(y), settings)
    future = trained.predict(Rows(np.empty((ahead, 0)), 2000 + len(y) + np.arange(ahead)))
    return trained.fit, np.append(trained.fit.fitted[1:], future)


def integrated(slope, first, periods):
    return solve_ivp(slope, (0, periods - 1), [first], t_eval=range(periods), rtol=1e-11, atol=1e-11).y[0]


def test_the_discrete_model_is_its_recursion():
    ratio, constant = np.polyfit(SLOWING.cumsum()[:-1], SLOWING.cumsum()[1:], 1)
    sums = [SLOWING[0]]
    for _ in range(10):
        sums.append(ratio * sums[-1] + constant)
    assert solved("dgm", SLOWING)[1] == pytest.approx(np.diff(sums))


def test_the_discrete_model_follows_a_geometric_series_that_gm11_misses():
    doubling = 3 * 2.0 ** np.arange(8)
    assert solved("dgm", doubling[:5])[1] == pytest.approx(doubling[1:])
    assert solved("gm11", doubling[:5])[1][-1] < 0.85 * doubling[-1]


@pytest.mark.parametrize("order", [0.1, 0.5, 1.4])
def test_the_fractional_model_agrees_with_a_matrix_power_and_an_integrator(order):
    power = fractional_matrix_power(np.tri(11), order).real
    sums = power[:8, :8] @ SLOWING
    minus_a, b = np.polyfit((sums[1:] + sums[:-1]) / 2, np.diff(sums), 1)
    expected = np.linalg.solve(power, integrated(lambda _, y: b + minus_a * y, sums[0], 11))
    assert solved("fgm", SLOWING, order=order)[1] == pytest.approx(expected[1:], rel=1e-6)


def test_order_one_is_gm11_and_the_automatic_order_fits_best():
    assert solved("fgm", SLOWING, order=1)[1] == pytest.approx(solved("gm11", SLOWING)[1])
    errors = {
        r: np.abs(solved("fgm", SLOWING, order=r)[1][:7] / SLOWING[1:] - 1).mean() for r in np.arange(1, 101) / 100
    }
    assert solved("fgm", SLOWING)[0].settings["order"] == min(errors, key=errors.get)


@pytest.mark.parametrize(("curve", "y"), [("level", SLOWING), ("peak", np.diff(SLOWING, prepend=0))])
def test_verhulst_agrees_with_an_integrator(curve, y):
    z = (SLOWING[1:] + SLOWING[:-1]) / 2
    design = np.column_stack([-z, z**2])
    a, b = np.linalg.solve(design.T @ design, design.T @ np.diff(SLOWING))
    expected = integrated(lambda _, y: b * y**2 - a * y, SLOWING[0], 11)
    fit, values = solved("verhulst", y, curve=curve)
    assert values == pytest.approx(expected[1:] if curve == "level" else np.diff(expected), rel=1e-6)
    assert f"levels off at {a / b:.4g}" in str(fit.summary())


def test_verhulst_finds_a_logistic_curves_ceiling():
    found = solved("verhulst", 500 / (1 + 9 * np.exp(-0.3 * np.arange(12))))[0].parameters
    assert (found.a, found.a / found.b) == pytest.approx((-0.3, 500), rel=0.01)


def test_verhulst_refuses_to_forecast_past_a_pole():
    with pytest.raises(CannotFit):
        solved("verhulst", 100 / (12 - np.arange(8)), ahead=10)


@pytest.mark.parametrize("model", ["dgm", "fgm", "verhulst"])
def test_a_flat_series_stays_flat(model):
    assert solved(model, [7.0] * 6)[1] == pytest.approx([7] * 8)
