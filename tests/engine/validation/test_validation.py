"""The split, the backtest, the roles, the cascade and the verdict."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from samples import DATASETS, altered, random_table, table_of
from sklearn.linear_model import LinearRegression

from engine import Analysis, InputError, Preparation, Target, analyse, compare, read_table
from engine.comparing.runner import run
from engine.models import fitting
from engine.numerics.folds import random_folds, rolling_folds
from engine.validation.plan import make_plan

SEDIMENT = "sediment_concentration_kg_m3"


def test_the_sediment_study_with_the_papers_settings():
    settings = {"ppr_smart": {"span": 0.1, "max_terms": 6, "terms": 4}}
    result = compare(read_table(DATASETS / "sediment.csv"), SEDIMENT, models=["ppr_smart"], settings=settings)
    models = result.to_dict()["models"]
    assert models["ppr_smart"]["fit"]["passes"] == 14
    assert models["ppr_smart"]["fit"]["mape"] < 5
    assert round(models["mean"]["holdout"]["mape"], 2) == 20.15
    assert [models[name]["true_drivers"] for name in ("mean", "ppr_smart")] == [False, True]


def test_a_data_frame_gives_the_same_json_as_its_file():
    path = DATASETS / "sediment.csv"
    from_file, from_frame = (compare(each, SEDIMENT).to_dict() for each in (read_table(path), pd.read_csv(path)))
    assert json.dumps(from_file, allow_nan=False) == json.dumps(from_frame, allow_nan=False)


def test_origins_are_the_latest_and_spread_out_in_long_records():
    assert [(len(fold.train), len(fold.test)) for fold in rolling_folds(9, 3)] == [(5, 3), (6, 3), (7, 2), (8, 1)]
    assert [len(fold.train) for fold in rolling_folds(14, 4)] == list(range(6, 14))
    assert np.diff([len(fold.train) for fold in rolling_folds(480, 4)]).tolist() == [15] * 7
    assert rolling_folds(5, 1) == []


def test_random_folds_test_each_row_once():
    folds = random_folds(17, seed=3)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(17))
    assert not any(set(fold.train) & set(fold.test) for fold in folds)


def test_the_backtest_equals_refitting_by_hand():
    table = random_table(1, rows=18)
    x, y = table.values[:, 1:], table["y"]
    errors = [
        LinearRegression().fit(x[:origin], y[:origin]).predict(x[origin:end]) - y[origin:end]
        for origin in range(6, 14)
        for end in [min(origin + 4, 14)]
    ]
    backtest = compare(table, "y", models=["ols"]).to_dict()["models"]["ols"]["backtest"]
    assert backtest["mae"] == pytest.approx(np.abs(np.concatenate(errors)).mean())


def test_models_are_ranked_on_the_folds_they_share():
    results = compare(random_table(2, rows=18, drivers=6), "y", models=["ols"]).first
    assert results.shared_folds == [2, 3, 4, 5, 6, 7]
    assert results.scores["ols"].backtest.count == results.scores["last"].backtest.count == 18


def test_a_model_with_few_folds_is_unranked_and_costs_the_others_none():
    results = compare(random_table(2, rows=18, drivers=11), "y", models=["ols"]).first
    assert len(results.shared_folds) == 8
    assert results.ranking[-1] == "ols"
    assert results.scores["ols"].backtest.mae is None


@pytest.mark.parametrize(
    ("rows", "noise", "expected", "absent"),
    [
        (40, 0.01, "Multiple regression led the backtest, with 99", "too small"),
        (14, 2.0, "too small to tell that lead from luck", "too short"),
        (8, 0.01, "too short to name a winner", "led"),
    ],
)
def test_the_verdict(rows, noise, expected, absent):
    rng = np.random.default_rng(0)
    x = rng.normal(size=rows)
    verdict = compare(table_of(y=9 + 2 * x + rng.normal(0, noise, rows), x=x), "y", models=["ols"]).to_dict()["verdict"]
    assert expected in verdict
    assert absent not in verdict


def test_the_verdict_says_when_a_baseline_wins():
    table = table_of(y=np.arange(20.0) + 5, x=np.cos(np.arange(20)))
    verdict = compare(table, "y", models=["ols"]).to_dict()["verdict"]
    assert verdict == "No model beat a plain baseline: Drift led the backtest. The hold-out agrees."


def test_a_table_with_no_time_is_split_at_random():
    table = random_table(0, rows=20)
    result = compare(table_of(start=1, period="row", y=table["y"], x=table["x1"]), "y").to_dict()
    assert (result["split"], result["folds"]) == ("random", 5)
    assert "time order" in result["models"]["last"]["reason"]
    assert result["models"]["mean"]["status"] == result["models"]["ridge"]["status"] == "ok"


def test_no_holdout():
    result = compare(random_table(0), "y", holdout=0).to_dict()
    assert result["models"]["ridge"]["holdout"]["predicted"] == []
    assert result["models"]["ridge"]["holdout"]["mape"] is None
    assert result["folds"] == 8


def test_five_rows_say_how_many_are_needed():
    models = compare(random_table(0, rows=5, drivers=4), "y").to_dict()["models"]
    assert "6" in models["ols"]["reason"]
    assert models["drift"]["status"] == models["ridge"]["status"] == "ok"


def test_a_driver_that_is_constant_within_a_fold_breaks_nothing():
    table = random_table(0)
    results = compare(table_of(y=table["y"], x=table["x1"], dam=np.arange(16) > 9), "y").first
    assert not results.skipped
    assert len(results.shared_folds) == len(results.plan.folds)


@pytest.mark.parametrize("target", ["irrigation_km3", "total_km3"])
def test_columns_tied_by_a_sum_are_not_default_drivers(target):
    result = compare(read_table(DATASETS / "fuyang.csv"), target, models=[]).to_dict()
    assert len(result["drivers"]) == 10
    assert not any(name.endswith("km3") for name in result["drivers"])
    assert any("a sum ties them" in note for note in result["notes"])


def test_the_target_in_another_unit_is_not_a_default_driver():
    table = random_table(0)
    assert compare(table_of(a=1000 * table["y"], y=table["y"], x=table["x1"]), "y").to_dict()["drivers"] == ["x"]


def test_a_missing_driver_is_filled_from_training_rows_only():
    table = altered(random_table(0), [11, 12], "x1", np.nan)
    before, after = (compare(each, "y", models=["ols"]) for each in (table, altered(table, 13, "x1", 9.0)))
    assert before.first.runs["ols"].fit.fitted.tolist() == after.first.runs["ols"].fit.fitted.tolist()
    assert before.first.runs["ols"].predicted[0] == after.first.runs["ols"].predicted[0]


def test_a_row_with_no_target_is_never_scored():
    result = compare(altered(random_table(0), [3, 14], "y", np.nan), "y").to_dict()
    assert {"2003", "2014"}.isdisjoint(result["fit"]["time"] + result["holdout"]["time"])
    assert any("2003, 2014" in note for note in result["notes"])


CASCADE = Analysis((Target("x1", ("x2",)), Target("y", ("x3", "x1"))), models=("ols",), holdout=4)


def test_the_second_stage_sees_only_the_first_stages_output():
    table = random_table(4)
    x1, x2, x3, y = (table[name] for name in ("x1", "x2", "x3", "y"))
    output = LinearRegression().fit(x2[:12, None], x1[:12]).predict(x2[:, None])
    inputs = np.column_stack([x3, output])
    expected = LinearRegression().fit(inputs[:12], y[:12]).predict(inputs[12:])
    for each in (table, altered(table, slice(12, None), "x1", 50.0)):
        assert analyse(each, CASCADE).targets["y"].runs["ols"].predicted == pytest.approx(expected)


def test_a_failed_first_stage_is_the_second_stages_reason():
    result = analyse(altered(random_table(4), 2, "x1", -1.0), replace(CASCADE, models=("gm1n",)))
    assert "first stage" in str(result.targets["y"].skipped["gm1n"])


def test_a_change_refits_only_the_model_that_it_touches(monkeypatch):
    table, fitted, fit = random_table(77), set(), fitting._fit
    compare(table, "y")
    monkeypatch.setattr(fitting, "_fit", lambda model, *rest: fitted.add(model.id) or fit(model, *rest))
    compare(table, "y", settings={"ppr_smart": {"span": 0.3}})
    assert fitted == {"ppr_smart"}


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"target": "z"}, "no numeric column named z"),
        ({"drivers": ["nope"]}, "nope"),
        ({"drivers": ["y"]}, "can't be a driver"),
        ({"holdout": 15}, "from 0 to 13"),
        ({"holdout": -1}, "from 0 to 13"),
        ({"holdout": 2.5}, "holdout"),
        ({"split": "shuffled"}, "split"),
        ({"models": ["prophet"]}, "no model named prophet"),
        ({"settings": {"ridge": {"alpha": 1}}}, "no setting named alpha"),
        ({"settings": {"ppr_smart": {"terms": 99}}}, "from 1 to 9"),
        ({"settings": {"ridge": {"penalty": float("nan")}}}, "penalty"),
        ({"seed": -1}, "seed"),
        ({"split": "random", "projected": True}, "by time"),
    ],
)
def test_bad_requests_are_refused_by_name(options, named):
    with pytest.raises(InputError, match=named):
        compare(random_table(0), **{"target": "y", **options})


def test_a_constant_target_gets_a_message():
    with pytest.raises(InputError, match="constant"):
        compare(table_of(y=np.ones(12), x=np.arange(12)), "y")


def test_a_lag_of_the_target_is_never_a_driver():
    analysis = Analysis((Target("y"),), models=(), preparation=Preparation(lags=(("y", 1), ("x1", 1))))
    assert analyse(random_table(0), analysis).plan.drivers["y"] == ("x1", "x2", "x3", "x1(t-1)")


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ({"settings": {"ridge": {"penalty": 9}}}, {"last", "mean", "drift", "pls"}),
        ({"models": ("ridge", "ols"), "tolerance": 5}, {"last", "mean", "drift", "ridge"}),
        ({"holdout": 2}, set()),
        ({"seed": 1}, set()),
    ],
)
def test_a_change_reruns_only_the_models_that_it_touches(change, kept):
    table, analysis = random_table(0), Analysis((Target("y"),), models=("ridge", "pls"))
    earlier, plan = run(make_plan(table, analysis)), make_plan(table, replace(analysis, **change))
    later = run(plan, earlier=earlier)
    assert {name for name, outcome in later.outcomes.items() if outcome is earlier.outcomes.get(name)} == kept
    assert later.to_dict() == run(plan).to_dict()
