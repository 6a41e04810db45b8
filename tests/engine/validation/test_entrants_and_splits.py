"""Leave-one-out, combinations and outside predictions."""

import numpy as np
import pytest
from samples import altered, frame_of, random_table, table_of
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from engine import InputError, compare
from engine.models import MODELS
from engine.models.fitting import train
from engine.models.sample import Sample

TABLE = random_table(4, rows=24)


def held(result, name):
    return result.first.runs[name].predicted


def test_leave_one_out_is_scikit_learns_and_keeps_the_last_rows_unseen():
    result = compare(TABLE, "y", models=["ols"], split="loo")
    x, y = TABLE.values[:20, 1:], TABLE["y"][:20]
    assert result.first.backtest("ols") == pytest.approx(cross_val_predict(LinearRegression(), x, y, cv=LeaveOneOut()))
    values = result.to_dict()
    assert (values["split"], values["folds"], values["holdout"]["time"][0]) == ("loo", 20, "2020")


def test_tuning_is_repeated_without_the_row_that_is_left_out():
    one, other = (compare(table, "y", models=["ridge"], split="loo") for table in (TABLE, altered(TABLE, 7, "y", 5)))
    assert one.first.backtest("ridge")[7] == other.first.backtest("ridge")[7]
    assert one.first.backtest("ridge")[8] != other.first.backtest("ridge")[8]


def test_leave_one_out_refuses_a_long_table():
    with pytest.raises(InputError, match="at most 200"):
        compare(random_table(0, rows=300), "y", split="loo")


def test_a_lone_column_is_a_series():
    values = compare(table_of(1, "row", y=np.arange(10.0, 20)), models=[], until=12).to_dict()
    assert (values["split"], values["forecast"]["time"]) == ("time", ["11", "12"])


def test_a_combination_is_the_mean_of_the_others_with_their_settings():
    result = compare(TABLE, "y", models=["ridge", "gm11", "combination"], settings={"ridge": {"penalty": 5}})
    assert held(result, "combination") == pytest.approx((held(result, "ridge") + held(result, "gm11")) / 2)


def test_weights_come_from_earlier_folds_only():
    options = {"models": ["combination"], "settings": {"combination": {"members": "ols, mean", "weights": "errors"}}}
    result, squares = compare(TABLE, "y", **options), np.zeros(2)
    whole = Sample(x=TABLE.values[:20, 1:], ticks=np.arange(20), y=TABLE["y"][:20], names=TABLE.names[1:])
    for origin in range(12, 20):
        past, future = whole.take(slice(origin)), whole.take(slice(origin, origin + 4))
        squares += [np.square(train(MODELS[name], past).predict(future) - future.y).sum() for name in ("ols", "mean")]
    assert result.first.runs["combination"].fit.weights == pytest.approx(1 / squares / (1 / squares).sum())
    later = compare(altered(TABLE, slice(16, None), "y", 2), "y", **options)
    assert np.array_equal(*(each.first.runs["combination"].backtest[4] for each in (result, later)))


def test_a_member_must_exist_and_one_that_fails_is_named():
    with pytest.raises(InputError, match="nothing can't be a member"):
        compare(TABLE, "y", models=["combination"], settings={"combination": {"members": "nothing"}})
    result = compare(altered(TABLE, 0, "y", -1), "y", models=["gm11", "ols", "combination"])
    assert "Its member GM(1,1) failed" in str(result.first.skipped["combination"])


def test_outside_predictions_are_scored_and_marked_but_never_drive_or_lead():
    frame = frame_of(TABLE).assign(mine=lambda frame: frame["y"] + 0.01)
    result = compare(frame, "y", models=["ridge"], outside="mine", until=2026)
    values = result.to_dict()
    assert values["drivers"] == ["x1", "x2", "x3"]
    assert values["models"]["mine"]["backtest"]["mae"] == pytest.approx(0.01)
    assert values["models"]["mine"]["holdout"]["mae"] == pytest.approx(0.01)
    assert "mine" not in (values["leader"], values["forecast"]["model"])
    assert "mine (not validated here)" in repr(result)
