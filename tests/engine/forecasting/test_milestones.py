"""Milestones, growth rates by period and caps, against cases worked by hand."""

import json

import numpy as np
import pytest
from samples import altered, frame_of, table_of
from scipy import stats

from engine import InputError, Outlook, Rule, Scenario, compare, compare_groups
from engine.analysis import Analysis, Target
from engine.analysis.schedules import read_schedule
from engine.cli import main
from engine.forecasting.caps import check_caps
from engine.models.base import LEVELS

RNG = np.random.default_rng(0)
GDP = 100 * 1.05 ** np.arange(-19, 1) * np.append(RNG.normal(1, 0.01, 19), 1)
RAIN = RNG.normal(500, 80, 20)
# To 2020, when GDP is 100.
TABLE = table_of(start=2001, y=10 + 0.5 * GDP + RNG.normal(0, 0.5, 20), gdp=GDP, rainfall=RAIN)


def forecast(scenario=None, table=TABLE, **options):
    return compare(table, "y", models=["ols"], forecast_model="ols", scenarios=scenario, **options).forecast()


def driver(name, rule=None, values=None, table=TABLE, until=2026):
    scenario = Scenario("a", {name: rule} if rule else {}, {name: values} if values else {})
    (future,) = forecast(scenario, table, until=until).futures
    return future.drivers[:, future.names.index(name)]


def test_milestones_are_joined_by_steady_growth_and_the_rule_carries_on_from_the_last():
    milestones = {2022: 121, "2024年": 484}
    assert driver("gdp", Rule("growth", 50), milestones) == pytest.approx([110, 121, 242, 484, 726, 1089])
    assert driver("gdp", Rule("hold"), milestones) == pytest.approx([110, 121, 242, 484, 484, 484])


def test_a_trend_carries_on_from_the_last_milestone_at_its_own_pace():
    free, through = driver("gdp"), driver("gdp", values={2022: 400})
    assert through[:2] == pytest.approx([200, 400])
    assert through[2:] == pytest.approx(400 * free[2:] / free[1])


def test_a_milestone_past_the_horizon_still_sets_the_pace():
    assert driver("gdp", values={2024: 1600}, until=2022) == pytest.approx([200, 400])


def test_the_tables_future_rows_are_milestones_too():
    table = altered(TABLE, [19], "y", np.nan)
    assert driver("gdp", values={2022: 144}, table=table, until=2022) == pytest.approx([100, 120, 144])


def test_one_years_weather_says_nothing_of_the_next():
    free, typed = driver("rainfall"), driver("rainfall", values={2023: 900})
    assert typed == pytest.approx([*free[:2], 900, *free[3:]])


def test_growth_rates_hold_up_to_their_periods_and_the_last_holds_on():
    assert driver("gdp", Rule("growth", {2024: -50, 2022: 10})) == pytest.approx(
        [110, 121, 60.5, 30.25, 15.125, 7.5625]
    )


def test_only_a_seasonal_driver_repeats_its_seasons():
    months = np.arange(48)
    sales = 100 + months + 30 * np.sin(np.pi * months / 6) + RNG.normal(0, 2, 48)
    table = table_of(start=2020 * 12, period="month", y=sales + RNG.normal(0, 1, 48), sales=sales)
    assert driver("sales", Rule("hold"), table=table, until=2024) == pytest.approx(sales[-12:])
    assert driver("sales", Rule("growth", 1), table=table, until=2024) == pytest.approx(sales[-12:] * 1.01**12)


def test_the_forecast_runs_to_the_last_period_that_is_named():
    assert forecast(Scenario("a", values={"gdp": {2030: 150}}), cap={2035: 90}).labels[-1] == "2035"


@pytest.mark.parametrize(("period", "named"), [("1999", "1999"), ("soon", "soon"), ("2030年", "Two different values")])
def test_a_value_for_a_period_that_cannot_have_it_is_refused(period, named):
    with pytest.raises(InputError, match=named):
        forecast(Scenario("a", values={"gdp": {"2030": 150, period: 1}}))


def test_caps_by_period_against_a_normal_law():
    means = np.array([100.0, 104, 108, 112])
    quantiles = stats.norm.ppf(LEVELS, means[:, None], 10)
    report = check_caps(TABLE.time, {"2022": 113, "2024": 115}, (2021, 2022, 2023, 2024), means, quantiles)
    assert [check.cap for check in report.periods] == [113, 113, 115, 115]
    chances = 100 * stats.norm.sf([113, 113, 115, 115], means, 10)
    assert [check.chance for check in report.periods] == pytest.approx(chances, abs=0.02)
    assert report.first_at_risk == "2023"
    kept, passed = report.stated
    assert (kept.time, kept.saving, passed.time) == ("2022", 0, "2024")
    assert stats.norm.cdf(115, 112 - passed.saving, 10) == pytest.approx(0.8)
    assert stats.norm.cdf(115 / (1 - passed.saving_share / 100), 112, 10) == pytest.approx(0.8)


def test_each_group_takes_its_cap_from_its_own_column_or_its_own_entry():
    frames = {name: frame_of(TABLE).assign(limit=limit) for name, limit in (("a", 50), ("b", 500))}
    by_column = compare_groups(frames, "y", models=["recommended"], cap="limit", jobs=1).to_dict()
    outlook = Outlook().with_cap("a", "y", 50).with_cap("b", "y", 500)
    analysis = Analysis((Target("y"),), models=("recommended",), outlook=outlook)
    for result in (by_column, compare_groups(frames, analysis, jobs=1).to_dict()):
        assert [each["forecast"]["cap"] for each in result.values()] == [50, 500]
        assert [each["forecast"]["scenarios"][0]["first_at_risk"] for each in result.values()] == ["2021", None]


def test_the_command_line_says_what_python_does(tmp_path, capsys):
    frame_of(TABLE).to_csv(path := tmp_path / "table.csv")
    flags = "--scenario High gdp=2025:150,2030:170 gdp=2030:5%,2035:2% --cap 2030:95,2035:99.125 --exceedance 90,70,2.5"
    arguments = ["compare", str(path), "--target", "y", "--models", "recommended", *flags.split()]
    scenario = Scenario("High", {"gdp": Rule("growth", {2030: 5, 2035: 2})}, {"gdp": {2025: 150, 2030: 170}})
    options = {"scenarios": [scenario], "cap": {2030: 95, 2035: 99.125}, "exceedance": [90, 70, 2.5]}
    expected = compare(frame_of(TABLE), "y", models=["recommended"], **options).to_dict()["forecast"]["scenarios"][0]
    main([*arguments, "--json"])
    (printed,) = json.loads(capsys.readouterr().out)["forecast"]["scenarios"]
    assert printed["drivers"]["gdp"][-1] == pytest.approx(170 * 1.02**5)
    assert printed["chance_above_cap"] == pytest.approx(expected["chance_above_cap"], abs=0.01)
    assert list(printed["exceedance"]) == list(expected["exceedance"]) == ["90", "70", "2.5"]
    assert expected["exceedance"]["2.5"] == [high for _low, high in expected["intervals"]["95"]]
    main(arguments)
    assert "passing 99.125 in 2035" in capsys.readouterr().out


@pytest.mark.parametrize("text", ["1,200", "2030:1,200", "2030:1,2030:2", "2030:x", "nan", ""])
def test_a_schedule_that_could_be_misread_is_refused(text):
    with pytest.raises(InputError):
        read_schedule(text)


def test_a_schedule_from_a_chinese_keyboard():
    assert read_schedule("２０３０年：２７０，2035：280.5") == {"2030年": 270, "2035": 280.5}
