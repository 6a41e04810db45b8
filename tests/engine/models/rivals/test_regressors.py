import numpy as np
import pytest
from regressions import collinear_sample
from samples import sample_of
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVR

from engine.models import MODELS
from engine.models.fitting import train

SAMPLE = collinear_sample(20, 4)
X, Y = ((values - values.mean(axis=0)) / values.std(axis=0, ddof=1) for values in (SAMPLE.x, SAMPLE.y))


def in_units(standardised):
    return SAMPLE.y.mean() + SAMPLE.y.std(ddof=1) * standardised


def test_svr_is_what_a_grid_search_finds():
    grid = {"C": [0.1, 1, 10, 100], "gamma": [0.0025, 0.025, 0.25]}
    search = GridSearchCV(SVR(), grid, scoring="neg_mean_squared_error", cv=PredefinedSplit(np.arange(20) % 5))
    fit, search = train(MODELS["svr"], SAMPLE).fit, search.fit(X, Y)
    assert (fit.settings["c"], fit.settings["gamma"]) == (search.best_params_["C"], search.best_params_["gamma"])
    assert fit.fitted == pytest.approx(in_units(search.predict(X)), rel=1e-3)
    assert min(row[-1] for row in fit.details()["tuning"].rows) == pytest.approx(
        SAMPLE.y.std(ddof=1) * np.sqrt(-search.best_score_), rel=1e-2
    )


def test_pcr_projects_on_the_leading_components_and_with_all_is_least_squares():
    left = np.linalg.svd(X, full_matrices=False)[0][:, :2]
    assert train(MODELS["pcr"], SAMPLE, {"components": 2}).fit.fitted == pytest.approx(in_units(left @ left.T @ Y))
    whole = train(MODELS["pcr"], SAMPLE, {"components": 9}).fit
    assert whole.settings == {"components": 4}
    assert whole.coefficients == pytest.approx(train(MODELS["ols"], SAMPLE).fit.coefficients)


def test_a_forest_finds_a_threshold_and_its_driver():
    x = np.random.default_rng(0).normal(size=(80, 4))
    sample = sample_of(10 + 5 * (x[:, 2] > 0), x)
    trained = train(MODELS["forest"], sample.take(slice(60)))
    assert np.median(np.abs(trained.predict(sample.take(slice(60, 80))) - sample.y[60:])) < 0.1
    assert trained.fit.importances[2] > 90


@pytest.mark.parametrize("model", ["svr", "forest", "pcr"])
def test_a_driver_that_changes_in_one_row_only_does_no_harm(model):
    sample = sample_of(SAMPLE.y[:6], np.eye(6)[:, :1])
    assert np.isfinite(train(MODELS[model], sample).fit.fitted).all()
