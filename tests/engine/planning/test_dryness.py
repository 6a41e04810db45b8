import numpy as np
import pytest
from scipy.stats import pearson3

from engine.planning.dryness import design_years, weather_effect


def record(seed, effect, rows=20, drift=0.0, noise=0.02):
    rng = np.random.default_rng(seed)
    rain = rng.gamma(25, 24, rows)
    logs = -0.01 * np.arange(rows) + rng.normal(0, drift, rows).cumsum() + rng.normal(0, noise, rows)
    return 300 * np.exp(logs + effect * (rain - 600)), rain


def test_design_years_follow_pearson_iii():
    rain = record(0, 0)[1]
    mean, spread = rain.mean(), rain.std(ddof=1)
    assert design_years(rain) == pytest.approx(pearson3(2 * spread / mean, mean, spread).isf([0.5, 0.75, 0.95]))


def test_a_known_effect_is_found_and_taken_out_of_the_quotas():
    quotas, rain = record(1, -0.0005, noise=0.0)
    dryness, normal = weather_effect(quotas, rain)
    levels = design_years(rain)
    assert dryness.basis == "fitted"
    assert dryness.factors == pytest.approx(np.exp(0.0005 * (levels[0] - levels)))
    assert np.diff(np.log(normal)) == pytest.approx(-0.01)


@pytest.mark.parametrize(("drift", "noise"), [(0.0, 0.03), (0.03, 0.0)])
def test_an_effect_is_seldom_claimed_where_there_is_none(drift, noise):
    bases = [weather_effect(*record(seed, 0, drift=drift, noise=noise))[0].basis for seed in range(400)]
    assert bases.count("fitted") / len(bases) < 0.05


def test_an_indoor_sector_needs_stronger_evidence():
    weak = next(each for seed in range(99) if 0.01 < weather_effect(*(each := record(seed, -1e-4)))[0].p_value < 0.05)
    assert [weather_effect(*weak, outdoors)[0].basis for outdoors in (True, False)] == ["fitted", "no effect"]


def test_a_real_effect_is_usually_found():
    assert np.mean([weather_effect(*record(seed, -0.0003))[0].basis == "fitted" for seed in range(100)]) > 0.9


def test_use_that_falls_in_dry_years_does_not_lower_demand():
    dryness, _normal = weather_effect(*record(2, 0.0005))
    assert (dryness.basis, dryness.factors) == ("rationed", (1, 1, 1))


def test_a_few_years_test_nothing():
    assert weather_effect(*record(3, -0.001, rows=8))[0].basis == "untested"
