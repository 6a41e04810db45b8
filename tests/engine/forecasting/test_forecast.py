from dataclasses import replace

import numpy as np
import pytest
from samples import DATASETS, altered, random_table, table_of
from scipy import stats

from engine import Analysis, InputError, Outlook, Preparation, Rule, Scenario, Target, analyse, compare, read_table
from engine.forecasting.ranges import Errors, chance_above, from_errors, interval, widen
from engine.models.base import LEVELS

X = np.array([3.0, 9, 4, 8, 1, 7, 5, 2, 6, 10, 4, 8])
EXACT = table_of(y=10 + 2 * X, x=X)


def forecast(table, model="ols", **outlook):
    drivers = [name for name in table.names if name != "y"]
    return compare(table, "y", drivers, models=[model]).forecast(Outlook(model=model, **outlook))


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (Rule("hold"), [8, 8]),
        (Rule("growth", 10), [8.8, 9.68]),
        (Rule("wet"), [8, 8]),
        (Rule("normal"), [5.5, 5.5]),
        (Rule("dry"), [3.75, 3.75]),
    ],
)
def test_rules(rule, expected):
    (future,) = forecast(EXACT, until="2013", scenarios=(Scenario("a", {"x": rule}),)).futures
    assert future.paths["y"].values == pytest.approx(10 + 2 * np.array(expected))


def test_typed_values_win_and_leaving_the_trained_range_is_marked():
    scenario = Scenario("a", {"x": Rule("hold")}, {"x": {"2012": 8, "2013": 12}})
    (future,) = forecast(EXACT, until="2013", scenarios=(scenario,)).futures
    assert future.drivers[:, 0].tolist() == [8, 12]
    assert future.outside[:, 0].tolist() == [False, True]
    assert future.paths["y"].effects == {"x": pytest.approx(8)}


def test_future_rows_are_forecast_and_a_longer_horizon_carries_on():
    table = altered(EXACT, [10, 11], "y", np.nan)
    assert forecast(table).labels == ("2010", "2011")
    longer = forecast(table, until="2015").futures[0].paths["y"].values
    assert longer[:2] == pytest.approx([18, 26])
    assert len(longer) == 6
    assert np.isfinite(longer).all()


def test_logarithms_and_lags_follow_their_driver():
    table = table_of(y=20 + np.log(X) + np.roll(X, 1), x=X)
    preparation = Preparation(first=2001, logs=("x",), lags=(("x", 1),))
    outlook = Outlook("2013", "ols", (Scenario("a", values={"x": {"2012": 5, "2013": 2}}),))
    analysis = Analysis((Target("y", ("ln(x)", "x(t-1)")),), models=("ols",), preparation=preparation)
    values = analyse(table, analysis).forecast(outlook).futures[0].paths["y"].values
    assert values == pytest.approx([20 + np.log(5) + 8, 20 + np.log(2) + 5])


def test_projected_drivers_add_their_uncertainty():
    rng = np.random.default_rng(0)
    x = rng.normal(100, 10, 30)
    scenarios = (Scenario("trend"), Scenario("fixed", {"x": Rule("normal")}))
    futures = forecast(table_of(y=x + rng.normal(0, 0.1, 30), x=x), "recommended", scenarios=scenarios).futures
    projected, fixed = (np.ptp(interval(future.paths["y"].quantiles, 80)[0]) for future in futures)
    assert projected == pytest.approx(2 * 1.2816 * 10, rel=0.35)
    assert fixed < 2


def test_forecasts_with_projected_drivers_cover():
    rng, inside = np.random.default_rng(1), []
    for _ in range(60):
        x = 100 + rng.normal(1, 3, 25).cumsum()
        y = 2 * x + rng.normal(0, 2, 25)
        path = compare(table_of(y=y[:20], x=x[:20]), "y", holdout=14, models=["recommended"]).forecast().futures[0]
        low, high = interval(path.paths["y"].quantiles, 80).T
        inside.append((low <= y[20:]) & (y[20:] <= high))
    assert 0.7 <= np.mean(inside) <= 0.92


def test_a_projected_comparison_never_sees_the_tested_rows_drivers():
    table = random_table(3)
    before, after = (
        compare(each, "y", projected=True).to_dict() for each in (table, altered(table, slice(12, None), "x1", 2.0))
    )
    assert before == after
    assert not any(model["true_drivers"] for model in before["models"].values())


def test_backtest_intervals_only_at_levels_that_the_errors_support():
    def levels(count):
        quantiles = from_errors(np.zeros(1), np.ones(1), Errors(np.arange(1.0, count + 1), np.ones(count)))
        return [None if (bounds := interval(quantiles, level)) is None else bounds[0, 1] for level in (80, 95)]

    assert [levels(count) for count in (3, 4, 18, 19)] == [[None, None], [4, None], [16, None], [16, 19]]


def test_widening_adds_variances_and_a_cap_reads_off_the_distribution():
    normal = stats.norm.ppf(LEVELS)[None, :]
    widened = widen(3 * normal, 4 * stats.norm.ppf((np.arange(100) + 0.5) / 100)[:, None])
    assert interval(widened, 80)[0] == pytest.approx([-5 * 1.2816, 5 * 1.2816], rel=0.02)
    assert chance_above(normal, 1.0) == pytest.approx(15.87, abs=0.01)


def test_only_a_target_that_was_always_positive_is_floored():
    falling = np.linspace(12, 1, 14) + np.cos(np.arange(14))
    for model in ("drift", "recommended"):
        positive, signed = (forecast(table_of(y=y), model).futures[0].paths["y"] for y in (falling, falling - 3))
        assert np.nanmin(positive.quantiles) >= 0
        assert signed.values[-1] < -3


def test_exceedance_values_fall_as_the_probability_rises():
    scenario = compare(random_table(0), "y", until=2020, cap=90).to_dict()["forecast"]["scenarios"][0]
    ends = [scenario["exceedance"][chance][-1] for chance in ("10", "25", "50", "75", "90")]
    assert ends == sorted(ends, reverse=True)
    assert [ends[-1], ends[0]] == scenario["intervals"]["80"][-1]
    assert ends[2] == pytest.approx(scenario["predicted"][-1])


@pytest.mark.parametrize("model", ["recommended", "ridge"])
def test_sectors_add_up_to_the_total(model):
    table = read_table(DATASETS / "beijing.csv")
    total, *sectors = table.names[:5]
    result = compare(table, [*sectors, total], total=total, models=[model])
    paths = result.forecast(Outlook("2035", model)).futures[0].paths
    assert sum(paths[name].values for name in sectors) == pytest.approx(paths[total].values)
    assert min(path.values.min() for path in paths.values()) >= 0


def test_a_monthly_table_keeps_its_seasons():
    months = np.arange(72)
    y = 100 + 30 * np.sin(2 * np.pi * months / 12) + np.random.default_rng(0).normal(0, 1, 72)
    result = compare(table_of(start=2015 * 12, period="month", y=y[:60]), "y", models=["recommended"], until=2020)
    assert result.first.best_baseline(result.first.ranking) == "seasonal"
    assert result.forecast().labels[-1] == "2020-12"
    assert result.forecast().futures[0].paths["y"].values == pytest.approx(y[60:], abs=5)


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"until": "2005"}, "from 2012"),
        ({"until": "9999"}, "to 2511"),
        ({"model": "ridge"}, "not among the models"),
        ({"scenarios": (Scenario("a"), Scenario("a"))}, "own name"),
        ({"scenarios": (Scenario("a", {"rain": Rule()}),)}, "rain"),
        ({"scenarios": (Scenario("a", {"x": Rule("growth", 1e9)}),)}, "growth rate"),
    ],
)
def test_bad_outlooks_are_refused_by_name(changes, named):
    with pytest.raises(InputError, match=named):
        compare(EXACT, "y", ["x"], models=["ols"]).forecast(replace(Outlook(), **changes))
