import numpy as np
import pytest
from regressions import collinear_sample, mape, patents
from sklearn.linear_model import Ridge, RidgeCV

from engine.models.fitting import train
from engine.models.linear.ols import OLS
from engine.models.linear.ridge import PENALTIES, RIDGE

SHAPES = [(20, 4), (8, 12)]


def unit_columns(x):
    return (x - x.mean(axis=0)) / np.linalg.norm(x - x.mean(axis=0), axis=0)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_fixed_penalty_agrees_with_scikit_learn(shape):
    sample = collinear_sample(*shape)
    x = unit_columns(sample.x)
    fit = train(RIDGE, sample, {"penalty": 0.04}).fit
    assert fit.fitted == pytest.approx(Ridge(alpha=0.04).fit(x, sample.y).predict(x))
    assert fit.trace[30] == pytest.approx(Ridge(alpha=PENALTIES[30]).fit(x, unit_columns(sample.y)).coef_)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_automatic_penalty_agrees_with_scikit_learn(shape):
    sample = collinear_sample(*shape)
    expected = RidgeCV(alphas=PENALTIES, store_cv_results=True).fit(unit_columns(sample.x), sample.y)
    fit = train(RIDGE, sample).fit
    assert fit.settings == {"penalty": expected.alpha_}
    assert fit.loo_rmse == pytest.approx(np.sqrt(expected.cv_results_.mean(axis=0)))
    assert len(fit.details()["trace"].rows) == len(PENALTIES)


def test_no_penalty_is_least_squares():
    sample = collinear_sample(20, 4)
    assert train(RIDGE, sample, {"penalty": 0.0}).fit.coefficients == pytest.approx(train(OLS, sample).fit.coefficients)


def test_errors_on_the_patents_papers_table(shared):
    past, future = patents(shared, "jiangsu")
    trained = train(RIDGE, past, {"penalty": 0.04})
    assert mape(past.y, trained.fit.fitted) == pytest.approx(5.707, abs=5e-4)
    assert mape(future.y, trained.predict(future)) == pytest.approx(5.746, abs=5e-4)
