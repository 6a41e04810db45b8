from dataclasses import replace

import numpy as np
import pytest
from regressions import collinear_sample, mape, patents
from samples import sample_of

from engine.errors import CannotFit
from engine.models.fitting import train
from engine.models.grey.common import Checks, incidence
from engine.models.grey.dgm import DGM
from engine.models.grey.fgm import FGM
from engine.models.grey.gm1n import GM1N
from engine.models.grey.gm1n_ridge import GM1N_RIDGE
from engine.models.grey.gm11 import GM11
from engine.models.grey.verhulst import VERHULST
from engine.models.sample import Rows
from engine.numerics.folds import rolling_folds

GREY = pytest.mark.parametrize("model", [GM11, GM1N, GM1N_RIDGE, DGM, FGM, VERHULST], ids=lambda model: model.id)
SMALL = sample_of([100, 120, 145, 175, 210], np.transpose([[50, 55, 60, 65, 70], [20, 22, 25, 28, 30]]))


def test_gm11_on_a_small_case():
    trained = train(GM11, SMALL)
    fit = trained.fit
    assert (fit.parameters.a, fit.parameters.constant) == pytest.approx((-0.185625892, 90.5699667), rel=1e-8)
    assert fit.fitted == pytest.approx([np.nan, 119.9184, 144.3784, 173.8275, 209.2834], abs=5e-5, nan_ok=True)
    assert trained.predict(Rows(np.ones((2, 2)), np.array([2005, 2006]))) == pytest.approx([251.9713, 303.3663])


def test_gm11_keeps_a_flat_series_flat():
    assert train(GM11, sample_of([7] * 6)).fit.fitted[1:] == pytest.approx([7] * 5)


def test_both_solutions_of_gm1n_on_a_small_case():
    traditional, difference = train(GM1N, SMALL).fit, train(GM1N_RIDGE, SMALL, {"penalty": 0.0}).fit
    for found in (traditional.parameters, difference.parameters):
        assert [found.a, *found.b] == pytest.approx([0.027548, 9.557940, -21.140895], abs=1e-6)
    assert traditional.fitted[1:] == pytest.approx([111.3703, 195.8204, 231.7904, 301.9012], abs=5e-5)
    assert difference.fitted[1:] == pytest.approx([111.377278, 152.694043, 177.467509, 207.000873], abs=1e-6)


@pytest.mark.parametrize(
    ("region", "model", "settings", "errors"),
    [
        ("jiangsu", GM11, {}, (3.590, 12.887)),
        ("jiangsu", GM1N_RIDGE, {"penalty": 1}, (6.412, 6.445)),
        ("jiangsu", GM1N_RIDGE, {"search": "swarm"}, (6.412, 6.445)),
        ("north_china", GM11, {}, (2.906, 15.770)),
    ],
)
def test_the_papers_errors_are_reproduced(shared, region, model, settings, errors):
    past, future = patents(shared, region)
    trained = train(model, past, settings)
    found = mape(past.y, trained.fit.fitted), mape(future.y, trained.predict(future))
    assert found == pytest.approx(errors, abs=5e-4)


def test_the_penalty_mends_the_condition_number(shared):
    past, future = patents(shared, "jiangsu")
    fit = train(GM1N_RIDGE, past, {"search": "swarm"}).fit
    assert fit.penalty == 1
    assert fit.condition == pytest.approx(2.0e7, abs=0.05e7)
    assert fit.penalised_condition == pytest.approx(702, abs=0.5)
    exact = train(GM1N_RIDGE, past, {"penalty": 0.0})
    assert exact.fit.fitted[1:] == pytest.approx(past.y[1:])
    assert mape(future.y, exact.predict(future)) == pytest.approx(52, abs=0.5)


def test_zengs_terms_agree_with_the_normal_equations():
    sample = collinear_sample(12, 3)
    y, x, level = sample.y / sample.y.mean(), sample.x / sample.x.mean(axis=0), sample.y.mean()
    design = np.column_stack([y / 2 - y.cumsum(), x.cumsum(axis=0), np.arange(12), np.ones(12)])[1:]
    theta = np.linalg.solve(design.T @ design + np.diag([0.1] * 4 + [0, 0]), design.T @ y[1:])
    found = train(GM1N_RIDGE, sample, {"penalty": 0.1, "terms": "zeng"}).fit.parameters
    assert [found.a, *found.b * sample.x.mean(axis=0) / level, found.trend / level, found.constant / level] == (
        pytest.approx(theta)
    )


def test_the_path_and_the_automatic_penalty_agree_with_refitting():
    sample = collinear_sample(12, 3)
    fit = train(GM1N_RIDGE, sample).fit
    path = fit.path()
    best = np.nanargmin(path.backtest_mae)
    errors = [
        train(GM1N_RIDGE, sample.take(fold.train), fit.settings).predict(sample.take(fold.test)) - sample.y[fold.test]
        for fold in rolling_folds(12, 4)
    ]
    assert path.penalties[best] == fit.penalty
    assert path.backtest_mae[best] == pytest.approx(np.abs(np.concatenate(errors)).mean())
    assert path.fit_mape[best] == pytest.approx(mape(sample.y, fit.fitted))


def test_incidence_on_a_textbook_case():
    assert incidence(np.array([10, 9, 15, 14, 14, 16]), np.c_[[46, 58, 70, 77, 84, 98]]) == pytest.approx([147 / 263])


@pytest.mark.parametrize(
    ("size", "grade"), [(0.3, "Good"), (0.4, "Qualified"), (0.6, "Barely qualified"), (0.7, "Unqualified")]
)
def test_c_and_p_give_a_grade(size, grade):
    observed = np.arange(11.0)
    checks = Checks.of(observed, observed + size * observed.std() * (-1) ** np.arange(11))
    assert (checks.c, checks.p, str(checks.grade)) == (pytest.approx(size), size < 0.6745, grade)


def test_level_ratios_and_their_bounds():
    fit = train(GM11, SMALL).fit
    assert fit.level_ratios[0] == pytest.approx(100 / 120)
    assert fit.level_ratio_bounds == pytest.approx((0.716531, 1.395612))


@GREY
def test_missing_periods_are_interpolated_and_the_summary_says_so(model):
    whole = collinear_sample(16, 2)
    x, y = whole.x.copy(), whole.y.copy()
    for row in (4, 12, 14):
        x[row], y[row] = (x[row - 1] + x[row + 1]) / 2, (y[row - 1] + y[row + 1]) / 2
    whole, past = replace(whole, x=x, y=y), np.delete(np.arange(12), 4)
    even, uneven = train(model, whole.take(slice(12))), train(model, whole.take(past))
    assert uneven.fit.fitted == pytest.approx(even.fit.fitted[past], nan_ok=True)
    assert uneven.predict(whole.take([13, 15])) == pytest.approx(even.predict(whole.take(slice(12, 16)))[[1, 3]])
    assert "interpolated: 1 in training" in str(uneven.fit.summary())
    assert all(sheet.rows for sheet in uneven.fit.details().values())


@GREY
@pytest.mark.parametrize(
    ("change", "reason"),
    [({"y": np.arange(5.0)}, "above zero"), ({"ticks": np.array([1, 2, 3, 4, 900])}, "evenly spaced")],
)
def test_unsuitable_series_are_refused(model, change, reason):
    with pytest.raises(CannotFit) as refusal:
        train(model, replace(SMALL, **change))
    assert reason in str(refusal.value.reason)


@GREY
def test_training_periods_are_not_predicted(model):
    with pytest.raises(CannotFit) as refusal:
        train(model, SMALL).predict(SMALL)
    assert "after its training rows" in str(refusal.value.reason)
