"""Results print short, and become data frames and files."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from samples import random_table

from engine import Analysis, InputError, Target, compare, compare_groups, speaking

TABLES = {"a": random_table(1), "b": random_table(2)}


@pytest.fixture(scope="module")
def result():
    return compare(TABLES["a"], "y", until=2020)


@pytest.fixture(scope="module")
def groups():
    return compare_groups(TABLES, "y", models=["ridge"], holdout=3, jobs=1)


def test_everything_prints_short(result, groups):
    for each in (result, result.first, result.forecast(), result.plan, result.first.runs["ols"], groups, groups.first):
        assert len(repr(each)) < 2000
    assert "Backtest MAE" in repr(result)
    assert "<table" in result._repr_html_()
    assert "<table" in groups._repr_html_()


def test_frames_hold_the_same_numbers_as_the_dictionary(result):
    values = result.to_dict()
    scores, predictions, forecast = map(result.to_frame, ("scores", "predictions", "forecast"))
    assert list(scores["model"][: len(values["ranking"])]) == values["ranking"]
    assert scores.set_index("model")["backtest_mae"]["ridge"] == values["models"]["ridge"]["backtest"]["mae"]
    held = predictions.query("model == 'ridge' and phase == 'holdout'")
    assert list(held["predicted"]) == values["models"]["ridge"]["holdout"]["predicted"]
    assert list(forecast["time"]) == list(range(2016, 2021))
    assert forecast[["low_80", "high_80"]].to_numpy().tolist() == values["forecast"]["scenarios"][0]["intervals"]["80"]
    with pytest.raises(InputError, match="scores, predictions, forecast"):
        result.to_frame("score")


def test_groups_take_the_same_keywords_and_speak_the_language_in_force(groups):
    alone = compare(TABLES["b"], "y", models=["ridge"], holdout=3)
    for code in ("zh", "en"):
        with speaking(code):
            assert groups.to_dict()["b"] == alone.to_dict()
    frame = groups.to_frame("forecast")
    assert list(frame.query("group == 'b'")["predicted"]) == list(alone.to_frame("forecast")["predicted"])
    with pytest.raises(TypeError, match="holds its own options"):
        compare_groups(TABLES, Analysis((Target("y"),)), holdout=2)
    with pytest.raises(TypeError, match="untill"):
        compare_groups(TABLES, "y", untill=2030)


def test_without_a_target_the_guess_is_named():
    assert compare(TABLES["a"], models=[]).to_dict()["notes"][0] == "No target was named, so y is taken to be it."


def test_a_csv_is_the_forecast_if_there_is_one_and_otherwise_the_scores(result, groups, tmp_path):
    for each, table in ((result, "forecast"), (groups, "scores")):
        each.export(tmp_path / "out.csv")
        data = (tmp_path / "out.csv").read_bytes()
        assert data.startswith(b"\xef\xbb\xbf")
        assert list(pd.read_csv(io.BytesIO(data))) == list(each.to_frame(table))


def test_an_export_that_fails_midway_leaves_the_earlier_file(result, tmp_path, monkeypatch):
    def half_written(path, data):
        path.write_text("half")
        raise OSError

    (path := tmp_path / "out.csv").write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", half_written)
    with pytest.raises(InputError, match="can't be written"):
        result.export(path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]


def test_the_tests_are_against_the_best_baseline_unless_told():
    asked, plain = (compare(random_table(1), "y", models=["ols"], against=each) for each in ("baseline", None))
    assert plain.to_frame("tests").equals(asked.to_frame("tests"))


def test_exceedance_levels_that_were_asked_for_are_in_the_forecast():
    frame = compare(random_table(1), "y", models=["recommended"], exceedance=[90, 30]).to_frame("forecast")
    assert frame.exceeded_90.tolist() == frame.low_80.tolist()
    assert (frame.exceeded_30 > frame.predicted).all()
    assert "exceeded_90" not in compare(random_table(1), "y", models=["recommended"]).to_frame("forecast")


def test_outside_predictions_join_the_groups_unranked(tmp_path):
    rng = np.random.default_rng(0)
    uses = {name: 50 + rng.normal(1, 1, 16).cumsum() for name in "ab"}
    frames = {
        name: pd.DataFrame({"year": range(2000, 2016), "use": use, "theirs": use + rng.normal(0, 0.1, 16)})
        for name, use in uses.items()
    }
    result = compare_groups(frames, "use", models=["gm11"], outside="theirs", sum="All", jobs=1)
    assert (result.first.ranking[-1].model, result.first.ranking[-1].ranked) == ("theirs", False)
    assert "theirs (not validated here)" in repr(result)
    result.export(tmp_path / "all.xlsx")


def test_a_path_or_a_series_will_do_for_a_table(tmp_path):
    series = pd.Series([3.0, 4.1, 4.9, 6.2, 7.0], pd.Index(range(2000, 2005), name="year"), name="use")
    series.to_csv(tmp_path / "use.csv")
    assert compare(series, models=["gm11"]).to_dict() == compare(tmp_path / "use.csv", models=["gm11"]).to_dict()


def test_a_target_that_starts_late_is_forecast_beside_a_driver():
    people = (100 + np.arange(19) + np.random.default_rng(0).normal(0, 0.2, 19)).round(1)
    frame = pd.DataFrame({"year": range(2005, 2024), "reused": [0] * 16 + [1.2, 2.5, 3.9], "people": people})
    assert compare(frame, "reused", until=2025).to_frame("forecast").predicted.min() > 2
