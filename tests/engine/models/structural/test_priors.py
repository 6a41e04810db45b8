"""The assumption stands where the record can't tell, and gives way where it can."""

import numpy as np
import pytest
from samples import sample_of

from engine.forecasting.ranges import interval
from engine.models.expectations import expectations
from engine.models.fitting import train
from engine.models.sample import Rows
from engine.models.structural.recommended import RECOMMENDED

ROWS = 16


def fitted(y, target="use", stated=None, **drivers):
    x, names = np.column_stack(list(drivers.values())), tuple(drivers)
    sample = sample_of(y, x, names=names, target=target, expect=expectations(names, target, stated))
    return train(RECOMMENDED, sample).fit


def elasticity(fit, column=0, ahead=10):
    x = np.tile(fit.sample.x[-1], (2, 1))
    x[1, column] *= 1.1
    before, after = fit.predict(Rows(x, np.repeat(fit.sample.ticks[-1] + ahead, 2)))
    return np.log(after / before) / np.log(1.1)


def growing(rng, rate, noise):
    return 100 * np.exp(rng.normal(rate, noise, ROWS).cumsum())


@pytest.mark.parametrize("rate", [0.04, -0.02])
def test_a_smooth_driver_does_not_soak_up_the_trend(rate):
    rng = np.random.default_rng(0)
    for _ in range(10):
        y, smooth = growing(rng, rate, 0.02), growing(rng, 0.004, 0.001)
        fit = fitted(y, population=smooth)
        assert 0.4 < elasticity(fit) < 1.2
        assert fit.evidence_shares()["population"] < 0.5
        assert -1 < elasticity(fitted(y, x1=smooth)) < 2


def test_doubt_about_an_effect_widens_a_scenario_that_leaves_the_trend():
    rng = np.random.default_rng(0)
    fit = fitted(growing(rng, 0.01, 0.005), population=growing(rng, 0.004, 0.001))
    rows = Rows(fit.sample.x[-1] * [[1.02], [1.6]], np.repeat(fit.sample.ticks[-1] + 5, 2))
    usual, bold = np.diff(np.log(interval(fit.quantiles(rows), 80)))[:, 0]
    assert bold > 3 * usual


@pytest.mark.parametrize(("name", "power"), [("rainfall", 1.6), ("logged area", 3.0), ("population", -1.0)])
def test_a_clear_record_overrules_the_assumption(name, power):
    rng = np.random.default_rng(0)
    x = rng.lognormal(5, 0.3, ROWS)
    fit = fitted(x**power * rng.lognormal(0, 0.05, ROWS), **{name: x})
    assert elasticity(fit) == pytest.approx(power, abs=0.15)
    assert fit.evidence_shares()[name] > 0.9


def test_an_exact_product_of_smooth_drivers_is_found():
    rng = np.random.default_rng(0)
    people, quota, gdp = growing(rng, 0.01, 0.002), growing(rng, 0.02, 0.004), growing(rng, 0.1, 0.03)
    fit = fitted(people * quota, population=people, quota=quota, gdp=gdp)
    assert [elasticity(fit, column) for column in range(3)] == pytest.approx([1, 1, 0], abs=0.02)


def test_what_the_user_states_is_followed():
    rng = np.random.default_rng(0)
    y, x = growing(rng, 0.03, 0.02), growing(rng, 0.01, 0.002)
    found = {each: elasticity(fitted(y, stated={"x": each}, x=x)) for each in (1.3, 0.0, "raises", "lowers")}
    assert [found[1.3], found[0.0]] == pytest.approx([1.3, 0], abs=0.01)
    assert found["lowers"] < -0.1 < 0.1 < found["raises"]


def test_a_stated_elasticity_is_that_of_the_amounts_behind_logarithms():
    rng = np.random.default_rng(0)
    y, x = np.log(growing(rng, 0.03, 0.02)), np.log(growing(rng, 0.01, 0.002))
    fit = fitted(y, "ln(use)", {"x": 0.8}, **{"ln(x)": x})
    before, after = fit.predict(Rows(x[-1] + np.array([[0], [0.1]]), np.array([2020, 2020])))
    assert after - before == pytest.approx(0.08, abs=0.002)


def test_noise_seldom_turns_an_effect_against_its_direction():
    rng = np.random.default_rng(0)
    found = [elasticity(fitted(growing(rng, 0, 0.01), gdp=growing(rng, 0.1, 0.05))) for _ in range(20)]
    assert np.mean(np.array(found) < -0.005) <= 0.05


def test_the_one_driver_that_matters_is_found_among_many_alike():
    rng = np.random.default_rng(0)
    money = {f"income {j}": growing(rng, 0.1, 0.05) for j in range(9)}
    fit = fitted(money["income 3"] * rng.lognormal(0, 0.005, ROWS), **money)
    assert elasticity(fit, 3) == pytest.approx(1, abs=0.1)
    assert fit.evidence_shares()["income 3"] > 0.5
