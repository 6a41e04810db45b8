import json
import subprocess
import sys

import pytest
from samples import DATASETS, INPUTS

from engine.cli import main

SEDIMENT, TARGET = str(DATASETS / "sediment.csv"), "sediment_concentration_kg_m3"


@pytest.fixture
def fewcast(capsys):
    def call(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def run(fewcast):
    def call(name, *arguments):
        status, out, _ = fewcast("compare", INPUTS / name, "--target", TARGET, "--json", *arguments)
        assert status == 0
        return json.loads(out, parse_constant=pytest.fail)

    return call


def test_the_module_runs_as_a_program():
    command = [sys.executable, "-m", "engine", "read", str(INPUTS / "same-gbk.csv")]
    done = subprocess.run(command, capture_output=True, cwd=DATASETS.parent, check=True)
    assert done.stdout.decode().startswith("年份,")


@pytest.mark.parametrize("path", sorted(INPUTS.glob("same-*")), ids=lambda path: path.name)
def test_each_way_of_saving_reads_as_the_clean_file(fewcast, path):
    assert fewcast("read", path)[1].splitlines()[1:] == fewcast("read", SEDIMENT)[1].splitlines()[1:]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["read", INPUTS / "refuse-duplicate-year.csv"], "1965 occurs twice"),
        (["read", INPUTS / "refuse-typo-in-cell.csv"], "54l.3 in column rainfall_mm, at row 8"),
        (["read", INPUTS / "refuse-header-only.csv"], "no data rows"),
        (["read", "absent.csv"], "absent.csv"),
        (["compare", SEDIMENT, "--target", TARGET, "--set", "penalty=1"], "MODEL.NAME=VALUE"),
        (["compare", SEDIMENT, "--target", TARGET, "--export", "out.pdf"], ".xlsx"),
        (["compare", SEDIMENT, "--target", TARGET, "--scenario", "a", "rainfall_mm=soaked"], "soaked"),
    ],
)
def test_a_refusal_exits_2_with_one_message(fewcast, arguments, named):
    status, out, error = fewcast(*arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert named in error


def test_options_reach_the_analysis(run):
    options = "--drivers rainfall_mm,logging_area_m2 --holdout 3 --models ridge --set ridge.penalty=0.04 --until 1980"
    result = run("clean.csv", *options.split(), "--scenario", "dry", "rainfall_mm=-2%", "--cap", 3)
    assert result["drivers"] == ["rainfall_mm", "logging_area_m2"]
    assert result["models"]["ridge"]["settings"] == {"penalty": 0.04}
    assert len(result["models"]["ridge"]["holdout"]["predicted"]) == 3
    (scenario,) = result["forecast"]["scenarios"]
    assert scenario["drivers"]["rainfall_mm"] == pytest.approx([567.1 * 0.98, 567.1 * 0.98**2])
    assert 0 < scenario["chance_above_cap"][-1] < 100


def test_an_analysis_file_runs_again(fewcast, run, tmp_path):
    first = run("clean.csv", "--seed", 3, "--holdout", 2, "--until", 1981, "--export", tmp_path / "a.fewcast")
    assert json.loads(fewcast("compare", tmp_path / "a.fewcast", "--json")[1]) == first


def test_the_plain_output_has_the_verdict_and_the_scoreboard(fewcast):
    out = fewcast("compare", SEDIMENT, "--target", TARGET, "--models", "ridge")[1]
    assert "led the backtest" in out
    assert next(line for line in out.splitlines() if line.startswith("Training mean")).split()[-2] == "20.15"


def test_a_missing_driver_cell_is_filled_and_named(run):
    notes = run("run-missing-driver-cell.csv")["notes"]
    assert any("training rows only" in note and "(19" in note for note in notes)


def test_a_missing_year_is_named_and_leaves_a_gap(run):
    result = run("run-missing-year.csv")
    assert any("1968" in note for note in result["notes"])
    assert result["models"]["drift"]["holdout"]["predicted"][0] == pytest.approx(1.31 + (1.31 - 3.40) / 13)
    assert "interpolat" in result["models"]["gm11"]["summary"]


def test_a_constant_is_dropped_and_a_twin_breaks_no_model(run):
    result = run("run-constant-and-twin-drivers.csv")
    assert "stations" not in result["drivers"]
    assert any("stations" in note for note in result["notes"])
    assert {model["status"] for model in result["models"].values()} == {"ok"}


def test_a_zero_and_negative_target(run):
    result = run("run-zero-and-negative-target.csv")
    assert all(result["models"][name]["status"] == "skipped" for name in ("gm11", "gm1n", "gm1n_ridge"))
    assert {result["models"]["ridge"][period]["mape"] for period in ("fit", "backtest", "holdout")} == {None}
    assert result["models"]["last"]["holdout"]["predicted"][0] == pytest.approx(-1.69)
    assert result["models"]["recommended"]["holdout"]["intervals"]["80"][0][0] < 0
    assert any("MAPE" in note for note in result["notes"])


def test_future_rows_are_the_years_to_forecast(run):
    result = run("run-future-rows.csv")
    assert result["holdout"]["time"][-1] == "1976"
    assert result["forecast"]["time"] == ["1977", "1978"]
    assert result["forecast"]["scenarios"][0]["drivers"]["rainfall_mm"] == [412.2, 567.1]


def test_markup_in_names_stays_as_typed(run):
    assert run("run-markup-in-names.csv")["drivers"] == ["=1+1", "<b>volume</b>", "![rain](x.png)", "**flow** $a$"]
