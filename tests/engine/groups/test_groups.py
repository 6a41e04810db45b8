import json
import math
import os
import pickle
import sys
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from samples import altered, frame_of, long_csv, random_table, table_of

from engine import Analysis, InputError, Outlook, Preparation, Target, analyse, compare_groups, read_groups, speaking
from engine.cli import main, results
from engine.groups import comparison as groups, fanout
from engine.report.figures.groups import heat_map
from engine.report.sheets.groups import overall_ranking
from engine.tables import ReadOptions, read_grid, split_groups

QUICK = Analysis((Target("y"),), models=("ols", "gm11"))
TABLES = {name: random_table(seed) for seed, name in enumerate(["North", "007", "=1+1", "<b>南</b>"])}
FLAT = table_of(y=[5] * 16, x1=range(16), x2=np.arange(16) ** 2, x3=np.arange(16) % 3)
OPTIONS = ("--group", "gauge", "--target", "y", "--models", "ols,gm11")


@pytest.fixture
def file(tmp_path):
    """The first group can't be compared, and the last can't be read."""
    path = tmp_path / "gauges.csv"
    path.write_bytes(long_csv({"Flat": FLAT, **TABLES}) + b"Typo,2000,1,2,3,4\nTypo,2001,5l.3,2,3,4\n")
    return path


@pytest.fixture
def fewcast(capsys):
    return lambda *arguments: (main(list(map(str, arguments))), *capsys.readouterr())


def test_each_group_gets_what_it_would_alone_and_bad_ones_are_reported(file):
    result = compare_groups(source := read_groups(file, "gauge"), QUICK)
    plain = result.to_dict()
    for name in TABLES:
        assert plain[name] == analyse(source.tables[name], QUICK).to_dict()
    assert list(result.failed) == ["Flat", "Typo"]
    assert "constant" in plain["Flat"]["reason"]
    assert "5l.3" in plain["Typo"]["reason"]


def test_a_fault_in_one_group_does_not_stop_the_rest(monkeypatch):
    run = groups.run
    monkeypatch.setattr(groups, "run", lambda plan, watch: 1 / 0 if len(plan.table) == 9 else run(plan, watch))
    result = compare_groups({"odd": random_table(9, rows=9), **TABLES}, QUICK)
    assert list(result.summaries) == list(TABLES)
    assert "ZeroDivisionError" in str(result.failed["odd"])


def test_a_group_that_cannot_forecast_keeps_its_scores():
    tables = {"sound": TABLES["North"], "negative": altered(TABLES["North"], 2, "y", -1)}
    plain = compare_groups(tables, replace(QUICK, outlook=Outlook(model="gm11"))).to_dict()
    assert plain["sound"]["forecast"]["model"] == "gm11"
    assert plain["negative"]["forecast"]["status"] == "skipped"
    assert plain["negative"]["models"]["ols"]["status"] == "ok"


def test_a_fault_in_the_analysis_is_refused_once():
    with pytest.raises(InputError, match="no numeric column named absent"):
        compare_groups(TABLES, "absent")


def test_data_frames_are_groups_too():
    frames = {name: frame_of(table) for name, table in TABLES.items()}
    assert compare_groups(frames, QUICK).to_dict() == compare_groups(TABLES, QUICK).to_dict()


def test_the_overall_gain_is_a_geometric_mean_and_ignores_each_groups_scale():
    result = compare_groups(TABLES, QUICK)
    plain = result.to_dict().values()
    means = {
        model: math.prod(group["models"][model]["backtest"]["mae"] for group in plain) ** (1 / len(plain))
        for model in result.first.models
    }
    baseline = min(means[model] for model in ("last", "mean", "drift"))
    assert list(result.first.models) == sorted(means, key=means.get)
    for row in result.first.ranking:
        assert row.gain == pytest.approx(100 * (1 - means[row.model] / baseline))
        assert row.wins == sum(group["leader"] == row.model for group in plain)
    scaled = compare_groups(TABLES | {"North": altered(TABLES["North"], slice(None), "y", 1e6)}, QUICK)
    assert [row.gain for row in scaled.first.ranking] == pytest.approx([row.gain for row in result.first.ranking])


def test_a_model_that_ran_in_few_groups_is_not_ranked():
    tables = {name: altered(table, 2, "y", -1) for name, table in TABLES.items()} | {"North": TABLES["North"]}
    last = compare_groups(tables, QUICK).first.ranking[-1]
    assert (last.model, last.ranked, last.groups) == ("gm11", False, 1)


def test_short_records_name_no_winner_and_a_perfect_baseline_breaks_nothing():
    short = compare_groups({str(seed): random_table(seed, rows=6) for seed in range(3)}, QUICK).first
    assert "too short" in str(short.verdict[0])
    assert short.periods == ("holdout",)
    line = compare_groups({"line": table_of(y=np.arange(1, 17))}, QUICK).first
    assert (line.ranking[0].model, line.ranking[0].gain) == ("drift", 0)


def test_worker_processes_give_the_same_results_in_the_callers_language(monkeypatch):
    analysis = replace(QUICK, models=None, seed=3)
    tables = {"Flat": FLAT, **TABLES}
    with speaking("zh"):
        here = compare_groups(tables, analysis, jobs=1)
        monkeypatch.setattr(groups, "SLOW_CELLS", 0)
        there = compare_groups(tables, analysis, jobs=2)
        assert there.to_dict() == here.to_dict()
        assert there.to_dict()["North"] == analyse(TABLES["North"], analysis).to_dict()
    assert overall_ranking(there.first) == overall_ranking(here.first)
    assert len(pickle.dumps(there.summaries["North"])) < 20_000


@pytest.mark.parametrize(("start_seconds", "own"), [(4.0, 6), (0.0, 2)])
def test_processes_start_only_when_they_would_gain(monkeypatch, start_seconds, own):
    monkeypatch.setattr(fanout, "START_SECONDS", start_seconds)
    assert list(fanout.fan_out(os.getpid, [()] * 6, workers=2)).count(os.getpid()) == own


def test_the_heat_map_names_a_few_groups_and_sorts_many():
    overall = compare_groups(TABLES, QUICK).first
    figure = heat_map(overall, "backtest")
    assert figure.layout.yaxis.ticktext == ("North", "007", "=1+1", "&lt;b&gt;南&lt;/b&gt;")
    skill = analyse(TABLES["North"], QUICK).first.skill(overall.models[0])[0]
    assert figure.data[1].customdata[0] == pytest.approx(skill)
    many = replace(
        overall, groups={f"{name} {copy}": each for copy in range(250) for name, each in overall.groups.items()}
    )
    dense = heat_map(many, "backtest")
    assert dense.layout.height < 700
    assert len(dense.data[0].z) == 1000
    assert (np.diff(dense.data[0].z[:, 0]) <= 0).all()


def test_the_command_prints_every_group_as_json(fewcast, file):
    status, out, error = fewcast("compare", file, *OPTIONS, "--json")
    assert status == 0
    assert json.loads(out, parse_constant=pytest.fail) == compare_groups(read_groups(file, "gauge"), QUICK).to_dict()
    assert [line.split()[0] for line in error.splitlines()] == ["Flat", "Typo"]


def test_the_command_prints_a_ranking_and_shows_progress_only_on_a_terminal(fewcast, file, monkeypatch):
    _, out, error = fewcast("compare", file, *OPTIONS, "--until", 2020)
    assert "of 4 groups" in out
    assert sum(line.startswith("007 ") for line in out.splitlines()) == 2
    assert "\r" not in error
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(results, "QUIET_SECONDS", 0)
    assert "  0% |" in fewcast("compare", file, *OPTIONS)[2]


def test_read_prints_all_groups_so_that_they_read_back(fewcast, file):
    _, out, error = fewcast("read", file, "--group", "gauge")
    options = ReadOptions(group="gauge")
    tables = split_groups(read_grid(out.encode(), options), options)
    assert list(tables) == ["Flat", *TABLES]
    assert all(np.array_equal(tables[name].values, table.values) for name, table in TABLES.items())
    assert error.startswith("Typo")


def test_one_export_holds_all_groups(fewcast, file, tmp_path):
    plain = {}
    for suffix in ("xlsx", "html", "fewcast"):
        plain = json.loads(
            fewcast("compare", file, *OPTIONS, "--until", 2017, "--json", "--export", tmp_path / f"a.{suffix}")[1]
        )
    assert json.loads(fewcast("compare", tmp_path / "a.fewcast", "--json")[1]) == plain
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    scores = {row[:2]: row[2] for row in book["Scores"].values}
    forecasts = {row[:2]: row[2] for row in book["Forecast"].values}
    for name in TABLES:
        assert scores[name, "Multiple regression"] == pytest.approx(plain[name]["models"]["ols"]["backtest"]["mae"])
        assert forecasts[name, 2017] == pytest.approx(plain[name]["forecast"]["scenarios"][0]["predicted"][-1])
    assert {"Flat", "Typo"} <= {row[0] for row in book["Summary"].values}
    assert not any(cell.data_type == "f" for page in book for row in page for cell in row)
    report = (tmp_path / "a.html").read_text("utf-8")
    assert "&lt;b&gt;南&lt;/b&gt;" in report
    assert "<b>南" not in report


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--target", "y"], "--group"),
        ([*OPTIONS, "--jobs", 0], "at least 1"),
        ([*OPTIONS, "--holdout", 99], "hold-out"),
        ([*OPTIONS, "--export", "absent/a.xlsx"], "can't be written"),
    ],
)
def test_a_refusal_exits_2_with_one_message(fewcast, file, arguments, named):
    status, out, error = fewcast("compare", file, *arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert named in error


def test_provinces(shared):
    source = read_groups(shared / "data" / "reference" / "provinces.csv", "province")
    result = compare_groups(source, Analysis((Target("water_use_agri_1e8m3"),), models=("ridge",)))
    assert (len(result.summaries), result.failed) == (16, {})


def test_a_year_to_leave_out_need_not_be_in_every_group():
    tables = {"long": random_table(0), "short": random_table(1, rows=12)}
    result = compare_groups(tables, replace(QUICK, holdout=0, preparation=Preparation(omit=(2013,)))).to_dict()
    assert [len(result[name]["fit"]["time"]) for name in tables] == [15, 12]
