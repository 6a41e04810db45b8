from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from samples import sample_of, table_of
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from engine import compare
from engine.models import MODELS
from engine.models.expectations import Expectation
from engine.models.fitting import train

SUBSETS = MODELS["subsets"]


def made(rows, drivers, effects=(), seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, drivers))
    return sample_of(50 + x[:, : len(effects)] @ np.array(effects) + rng.normal(size=rows), 10 + x)


def test_the_ranking_agrees_with_brute_force():
    sample = replace(made(12, 4, [2, -2, 1]), expect={"x2": Expectation("raises", stated=True)})
    errors = {}
    for columns in (list(each) for size in (1, 2, 3) for each in combinations(range(4), size)):
        x = sample.x[:, columns]
        if dict(zip(columns, LinearRegression().fit(x, sample.y).coef_, strict=True)).get(1, 0) >= 0:
            predicted = cross_val_predict(LinearRegression(), x, sample.y, cv=LeaveOneOut())
            errors[", ".join(f"x{at + 1}" for at in columns)] = np.sqrt(np.mean((predicted - sample.y) ** 2))
    fit = train(SUBSETS, sample).fit
    found = {str(names): rmse for _, names, rmse, _ in fit.details()["subsets"].rows if str(names).startswith("x")}
    assert list(found) == sorted(errors, key=errors.get)
    assert found == pytest.approx(errors)
    assert (fit.search.tried, fit.search.refused) == (14, 14 - len(errors))


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({}, False),
        ({"settings": {"subsets": {"signs": "stated"}}}, True),
        ({"expect": {"population": "unknown"}}, True),
        ({"expect": {"population": -0.5}}, True),
        ({"expect": {"population": 0.0}}, False),
        ({"expect": {"population": "raises"}, "settings": {"subsets": {"signs": "off"}}}, True),
    ],
)
def test_signs_are_guessed_from_names_unless_stated(options, kept):
    sample = made(20, 2, [-5, 3])
    table = table_of(water_use=sample.y, population=sample.x[:, 0], other=sample.x[:, 1])
    fit = compare(table, "water_use", models=["subsets"], **options).first.runs["subsets"].fit
    assert (fit.coefficients[0] < 0) if kept else (fit.coefficients[0] == 0)
    assert ("population" in [name for name, *_ in fit.details()["coefficients"].rows]) == kept


def test_the_honest_score_is_the_leave_one_out_backtests_and_sees_through_noise():
    sample = made(20, 15)
    table = table_of(y=sample.y, **dict(zip(sample.names, sample.x.T, strict=True)))
    results = compare(table, "y", holdout=0, models=["subsets"], settings={"subsets": {"size": 3}}, split="loo").first
    fit = results.runs["subsets"].fit
    assert fit.honest_rmse == pytest.approx(results.scores["subsets"].backtest.rmse)
    assert fit.flattering_rmse < sample.y.std() < fit.honest_rmse


def test_among_200_drivers_the_search_is_bounded_and_finds_the_true_ones():
    search = train(SUBSETS, made(40, 200, [4, 4, -4])).fit.search
    assert search.tried <= 6 * 2000
    assert not search.whole
    assert {0, 1, 2} <= set(search.ranked[0].columns)


def test_twins_and_drivers_of_one_row_are_never_chosen():
    sample = made(16, 1, [3])
    x = np.column_stack([sample.x, 2 * sample.x, np.eye(16)[0]])
    fit = train(SUBSETS, sample_of(sample.y, x)).fit
    assert [subset.columns for subset in fit.search.ranked] == [(0,), (1,), ()]
    assert np.isfinite(fit.honest_rmse)
