"""Combined rows are checked against pandas's resampling."""

import numpy as np
import pandas as pd
import pytest

from engine import read_groups
from engine.cli import main
from engine.errors import InputError
from engine.tables import Ambiguous, from_frame, read_table
from engine.tables.aggregate import guess_rule


def gauge(first="2000-10-01", last="2004-09-30", every="D"):
    days = pd.date_range(first, last, freq=every, name="date")
    values = np.random.default_rng(0).gamma(2, 5, (len(days), 2)).round(1)
    return pd.DataFrame(values, days, ["flow", "rain"])


def said(table):
    return " ".join(map(str, table.notes))


@pytest.mark.parametrize(
    ("options", "alias", "whole", "first"),
    [
        ({"per": "water-year"}, "YS-OCT", slice(None), "2001"),
        ({"per": "water-year", "named_by": "start"}, "YS-OCT", slice(None), "2000"),
        ({"per": "water-year", "start_month": 4}, "YS-APR", slice(1, -1), "2001"),
        ({"per": "year"}, "YS", slice(1, -1), "2001"),
        ({"per": "season"}, "QS-DEC", slice(1, -1), "2001-Q1"),
        ({"per": "quarter"}, "QS", slice(None), "2000-Q4"),
        ({"per": "month"}, "MS", slice(None), "2000-10"),
    ],
)
@pytest.mark.parametrize("every", ["D", "MS"])
def test_rain_is_summed_and_flow_averaged_over_whole_periods(options, alias, whole, first, every):
    frame = gauge(every=every)
    table = from_frame(frame, **options)
    np.testing.assert_allclose(table.values, frame.resample(alias).agg({"flow": "mean", "rain": "sum"})[whole])
    assert table.time.labels[0] == first
    assert ("too incomplete" in said(table)) == (whole != slice(None))


def test_a_flood_season_with_rules_of_ones_own():
    frame = gauge()
    table = from_frame(frame, per="year", start_month=6, end_month=9, rules={"flow": "max", "rain": "last"})
    summer = frame[frame.index.month.isin([6, 7, 8, 9])].resample("YS").agg({"flow": "max", "rain": "last"})
    np.testing.assert_allclose(table.values, summer)
    assert "2004 runs from 2004-06 to 2004-09" in said(table)


def test_missing_days_are_named_and_never_dry():
    frame = gauge().assign(rain=2.0)
    frame.loc["2002-03-01":"2002-03-05", "rain"] = np.nan
    frame = frame.drop(frame.loc["2003-01-01":"2003-02-28"].index)
    table = from_frame(frame, per="water-year")
    np.testing.assert_allclose(table["rain"], [730, 730, np.nan, 732])
    assert "too incomplete to have a value: 2003 (306 of 365 rows)" in said(table)
    assert "scaled up: 2002 rain (360 of 365 rows)" in said(table)
    assert np.isnan(from_frame(frame, per="water-year", coverage=100)["rain"]).tolist() == [False, True, True, False]


def test_weekly_rows_are_whole():
    frame = gauge(every="7D")
    table = from_frame(frame, per="water-year", coverage=100)
    np.testing.assert_allclose(table["rain"], frame["rain"].resample("YS-OCT").sum())


def test_37_years_of_days_are_offered_as_37_rows(tmp_path, capsys):
    path = tmp_path / "gauge.csv"
    gauge("1987-10-01", "2024-09-30").to_csv(path)
    with pytest.raises(Ambiguous) as raised:
        read_table(path)
    assert raised.value.option == "per"
    assert main(["read", str(path), "--per", "water-year", "--rule", "flow=max"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert (len(lines), lines[0], lines[1][:4], lines[-1][:4]) == (38, "year,flow,rain", "1988", "2024")


def test_groups_are_combined_each_on_its_own():
    frames = {"upper": gauge("1990-10-01"), "lower": gauge("1990-10-01") * 2}
    data = pd.concat(frames, names=["site"]).to_csv().encode()
    with pytest.raises(Ambiguous, match="Combine"):
        read_groups(data, "site")
    tables = read_groups(data, "site", per="water-year").tables
    assert len(tables["upper"]) == 14
    np.testing.assert_allclose(tables["lower"].values, 2 * tables["upper"].values)


@pytest.mark.parametrize(
    ("rule", "names"),
    [
        ("sum", "Rainfall (mm)|PRCP|降水量|径流量(万m³)|water_use|ET0"),
        ("mean", "flow|流量|runoff (m3/s)|grain price|tmax|水位|drainage|人均用水量|house"),
        ("max", "peak_va|洪峰流量"),
    ],
)
def test_guesses(rule, names):
    assert set(map(guess_rule, names.split("|"))) == {rule}


@pytest.mark.parametrize(
    ("every", "options", "cause"),
    [
        ("D", {"per": "decade"}, "not decade"),
        ("D", {"per": "year", "start_month": 13}, "not 13"),
        ("D", {"per": "year", "rules": {"snow": "sum"}}, "named snow"),
        ("D", {"per": "year", "rules": {"rain": "total"}}, "not total"),
        ("D", {"rules": {"rain": "sum"}}, "need a period"),
        ("B", {"per": "year"}, "fullest has 71%"),
        ("QS", {"per": "month"}, "can't be combined"),
        ("YS", {"per": "water-year"}, "can't be combined"),
    ],
)
def test_refusals(every, options, cause):
    with pytest.raises(InputError, match=cause):
        from_frame(gauge(every=every), **options)


def test_a_snow_course_beside_a_daily_gauge_keeps_its_own_schedule():
    frame = gauge(last="2006-09-30")
    surveys = (frame.index.day == 1) & frame.index.month.isin([2, 3, 4])
    frame["snow"] = frame.flow.where(surveys)
    frame.loc["2003-03-01", "snow"] = np.nan
    table = from_frame(frame, per="water-year", rules={"snow": "max"})
    expected = frame.snow.resample("YS-OCT").max().to_numpy(copy=True)
    expected[2] = np.nan
    assert table["snow"] == pytest.approx(expected, nan_ok=True)
    assert "this many values: snow (3)" in said(table)
    assert "2003 snow (2 of 3 rows)" in said(table)


def test_a_column_with_ragged_gaps_is_no_survey():
    frame = gauge(last="2006-09-30")
    frame["rain"] = frame.rain.where(frame.rain > 15)
    assert np.isnan(from_frame(frame, per="water-year")["rain"]).all()
