"""Awkward records, each with the answer that a forecaster would give."""

import zipfile

import numpy as np
import pandas as pd
import pytest
from samples import INPUTS

from engine import Rule, Scenario, compare, compare_groups, read_table
from engine.cli import main
from engine.report.layout.terminal import lines
from engine.report.sheets.brief import in_full

CASES = INPUTS / "forecast"
SLIP = "The last value of y, 1000 in 2005"


def run(name, target=None, models=("recommended",), **options):
    return compare(read_table(CASES / f"{name}.csv"), target, models=models, **options)


def forecast(name, target=None, **options):
    whole = run(name, target, **options).to_dict()["forecast"]
    return whole | whole["scenarios"][0] | {"notes": " ".join(whole["notes"])}


def test_a_running_total_is_offered_its_bound_and_keeps_it():
    free, bounded = forecast("running-total", until=2020), forecast("running-total", until=2020, bounds=(245, None))
    assert np.min(free["intervals"]["95"]) < 245
    assert "bound it from below at 245" in free["notes"]
    assert np.min(bounded["intervals"]["95"]) == 245
    assert "running total" not in bounded["notes"]


@pytest.mark.parametrize(("rule", "factor"), [(Rule("hold"), 1), (Rule("growth", 1), 1.01)])
def test_a_monthly_driver_with_no_seasons_carries_on_from_its_last_value(rule, factor):
    made = forecast("monthly-hold", "y", until="2024-03", scenarios=[Scenario("a", {"population": rule})])
    assert made["drivers"]["population"] == pytest.approx(1234.5 * factor ** np.arange(1, 4))


@pytest.mark.parametrize("model", ["recommended", "drift"])
def test_a_slip_in_the_last_value_is_named_in_every_interface(model, capsys, tmp_path):
    result = run("last-value-slip", until=2008, forecast_model=model)
    assert SLIP in repr(result)
    assert SLIP in result.to_dict()["forecast"]["cautions"][0]
    main(["compare", str(CASES / "last-value-slip.csv"), "--until", "2008", "--forecast-model", model])
    assert SLIP in capsys.readouterr().out
    groups = compare_groups({"a": result.plan.table}, "y", models=["recommended"], until=2008, jobs=1)
    assert SLIP in "\n".join(lines(in_full(groups)))


@pytest.mark.parametrize("suffix", ["csv", "html", "xlsx"])
def test_a_slip_in_the_last_value_is_named_in_every_export(suffix, tmp_path):
    run("last-value-slip", until=2008).export(path := tmp_path / f"out.{suffix}")
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            assert any(SLIP.encode() in archive.read(name) for name in archive.namelist())
    else:
        assert SLIP.encode() in path.read_bytes()


def test_a_declared_break_is_no_slip():
    assert not forecast("last-value-slip", until=2008, breaks=[2005])["cautions"]


def test_a_switch_that_only_changes_in_the_holdout_still_drives_the_forecast():
    made = forecast("late-switch", "y")
    assert made["predicted"] == pytest.approx([100, 100], abs=4)
    assert "also uses policy" in made["notes"]


def test_a_record_that_starts_late_is_forecast_from_all_rows():
    made = forecast("late-start", until=2027)
    assert 5 < made["predicted"][-1] < 15
    assert "could not be tested" in made["notes"]


def test_errors_that_dwarf_the_target_give_no_range_and_no_chance():
    made = forecast("wild-range", "y", models=["gm1n"], forecast_model="gm1n", until=2020, cap=0.3)
    assert (made["intervals"], made["chance_above_cap"]) == ({}, None)
    assert "as large as the target" in made["no_range"]


def test_a_phase_out_stops_at_zero():
    made = forecast("phase-out", "y", until=2010)
    assert min(np.min(each) for each in (made["predicted"], made["intervals"]["95"], *made["drivers"].values())) >= 0


def test_a_share_stays_within_its_whole():
    assert np.max(forecast("percentage", until=2035)["intervals"]["95"]) <= 100


def test_drivers_that_are_not_yet_published_grow_once():
    assert forecast("late-driver", "y", until=2010)["predicted"][-1] == pytest.approx(328, abs=10)


def test_monthly_weather_keeps_the_range_near_the_record():
    bounds = np.array(forecast("monthly-weather", "demand", until=2026)["intervals"]["80"])
    assert np.ptp(bounds, axis=1).max() < 2 * 150


def test_days_keep_their_weekly_cycle():
    made = forecast("weekly-cycle", until="2024-05-26")
    weekend = pd.to_datetime(made["time"]).day_of_week >= 5
    assert made["predicted"] == pytest.approx(np.where(weekend, 75, 110), abs=6)


def test_days_keep_their_yearly_cycle():
    assert forecast("yearly-cycle", until="2024-03-31")["predicted"][-1] == pytest.approx(140, abs=10)


def test_a_straight_line_carries_on():
    assert forecast("straight-line", until=2012)["predicted"][-1] == pytest.approx(210, abs=2)


def test_spikes_are_within_the_range():
    assert forecast("spikes", until="2023-12")["intervals"]["95"][-1][1] >= 77
