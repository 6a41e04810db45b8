"""The user's own models get the same treatment as the built-in ones."""

from dataclasses import replace

import numpy as np
import pytest
from samples import altered, random_table
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from engine import InputError, Model, compare, compare_groups
from engine.models.baselines import DRIFT, MEAN, fit_mean
from engine.text import msg

TABLE = random_table(1, rows=24)


class Broken(LinearRegression):
    def predict(self, x):
        raise RuntimeError("no {luck}")


def predicted(result, name):
    return result.to_dict()["models"][name]["holdout"]["predicted"]


def test_linear_regression_gives_the_predictions_ranges_and_forecast_of_ols():
    theirs, ours = (
        compare(TABLE, "y", models=["ols", LinearRegression()], until=2026, forecast_model=name).to_dict()
        for name in ("LinearRegression", "ols")
    )
    own, built_in = theirs["models"]["LinearRegression"], theirs["models"]["ols"]
    assert own["fit"]["predicted"] == pytest.approx(built_in["fit"]["predicted"])
    assert own["holdout"]["predicted"] == pytest.approx(built_in["holdout"]["predicted"])
    assert own["backtest"] == pytest.approx(built_in["backtest"])
    assert np.allclose(own["holdout"]["intervals"]["80"], built_in["holdout"]["intervals"]["80"])
    assert np.allclose(*(each["forecast"]["scenarios"][0]["intervals"]["80"] for each in (theirs, ours)))


def test_a_regressor_is_scaled_seeded_and_left_unfitted_and_never_sees_the_holdout():
    forest = RandomForestRegressor(5)
    first = compare(TABLE, "y", models=[("near", KNeighborsRegressor(2)), ("trees", forest)])
    changed = altered(altered(TABLE, slice(None), "x1", 1000), slice(-4, None), "y", 3)
    second = compare(changed, "y", models=[("near", KNeighborsRegressor(2)), ("trees", forest)])
    assert all(predicted(first, name) == pytest.approx(predicted(second, name)) for name in ("near", "trees"))
    assert not hasattr(forest, "estimators_")


@pytest.mark.parametrize("pair", [(Ridge(0.1), Ridge(100)), (MEAN, DRIFT)])
def test_a_second_model_under_one_name_gets_its_own_fits(pair):
    one, other = (predicted(compare(TABLE, "y", models=[("mine", model)]), "mine") for model in pair)
    assert one != pytest.approx(other)


def test_a_model_needs_only_an_id_a_name_and_a_way_to_fit():
    result = compare(TABLE, "y", models=[Model(id="flat", name=msg("Flat"), fit=fit_mean)])
    assert predicted(result, "flat") == predicted(result, "mean")


def test_one_that_raises_is_listed_with_its_reason_and_the_others_run():
    failing = replace(MEAN, id="failing", baseline=False, fit=lambda *given: 1 / 0)
    models = compare(TABLE, "y", models=[Broken(), failing, "ridge"]).to_dict()["models"]
    assert models["Broken"] == {"status": "skipped", "reason": "It failed with RuntimeError: no {luck}"}
    assert "ZeroDivisionError" in models["failing"]["reason"]
    assert models["ridge"]["status"] == "ok"


def test_names():
    pipeline = make_pipeline(PolynomialFeatures(2), Ridge())
    assert list(compare(TABLE, "y", models=[Ridge(1), Ridge(2)]).first.runs)[-2:] == ["Ridge", "Ridge 2"]
    assert "Pipeline" in compare(TABLE, "y", models=pipeline).first.runs
    with pytest.raises(InputError, match="Two models are named ridge"):
        compare(TABLE, "y", models=["ridge", ("ridge", Ridge())])
    with pytest.raises(InputError, match="such as Ridge"):
        compare(TABLE, "y", models=[Ridge])


@pytest.mark.parametrize("suffix", ["xlsx", "html", "csv"])
def test_they_reach_groups_and_exports(suffix, tmp_path):
    options = {"models": [("<mine>", Ridge()), Broken()], "until": 2026}
    groups = compare_groups({"a": TABLE, "b": random_table(2)}, "y", jobs=1, **options)
    alone = compare(TABLE, "y", **options)
    assert groups.to_dict()["a"] == alone.to_dict()
    for result in (alone, groups):
        result.export(tmp_path / f"out.{suffix}")
        assert (b"<mine>" in (tmp_path / f"out.{suffix}").read_bytes()) == (suffix == "csv")
        assert "<mine>" in set(result.to_frame("scores")["model"])
