from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm
from sklearn import metrics
from sklearn.metrics import mean_pinball_loss

from engine.models.base import LEVELS
from engine.validation.metrics import NSE_GRADES, PASS_RATE_GRADES, grade, score, score_ranges

OBSERVED = np.array([2.33, 3.55, 3.35, 2.55])
PUBLISHED = np.array([2.461, 2.869, 2.780, 4.305])


def test_the_sediment_papers_forecasts():
    scores = score(observed=OBSERVED, predicted=PUBLISHED)
    assert (round(scores.mape, 3), round(scores.nse, 3), scores.passes) == (27.661, -2.651, 3)
    assert (round(scores.largest, 1), scores.pass_rate) == (68.8, 75)
    assert score(observed=OBSERVED, predicted=PUBLISHED, tolerance=18).passes == 2


def test_against_scikit_learn_and_the_definitions():
    scores = score(observed=OBSERVED, predicted=PUBLISHED)
    assert scores.mae == pytest.approx(metrics.mean_absolute_error(OBSERVED, PUBLISHED))
    assert scores.rmse == pytest.approx(metrics.root_mean_squared_error(OBSERVED, PUBLISHED))
    assert scores.nse == pytest.approx(metrics.r2_score(OBSERVED, PUBLISHED))
    parts = [np.corrcoef(OBSERVED, PUBLISHED)[0, 1], PUBLISHED.std() / OBSERVED.std(), 12.415 / 11.78]
    assert scores.kge == pytest.approx(1 - np.linalg.norm(np.array(parts) - 1))
    assert scores.pbias == pytest.approx(100 * (11.78 - 12.415) / 11.78)


@pytest.mark.parametrize(
    ("observed", "undefined"),
    [([0, 1, 2], "mape"), ([-1, 1, 2], "mape"), ([2, 2, 2], "nse"), ([2], "kge"), ([-1, 0.5, 0.5], "pbias")],
)
def test_what_is_undefined_is_none(observed, undefined):
    scores = score(observed=np.array(observed, float), predicted=np.arange(len(observed)) + 0.3)
    assert getattr(scores, undefined) is None
    assert scores.mae > 0


def test_grades():
    assert [grade(rate, PASS_RATE_GRADES) for rate in (85, 84.9, 60, 59, None)] == ["A", "B", "C", None, None]
    assert grade(0.7, NSE_GRADES) == "B"


def test_scores_of_ranges_agree_with_scikit_learn_and_the_normal_crps():
    z = np.array([0.1, -1.0, 1.5, -2.2])
    quantiles = np.tile(norm.ppf(LEVELS, 10, 2), (4, 1))
    found = score_ranges(observed=10 + 2 * z, quantiles=quantiles)
    assert (found.count, found.inside_80, found.inside_95) == (4, 2, 3)
    assert found.width_80 == pytest.approx(4 * 1.281552)
    losses = [mean_pinball_loss(10 + 2 * z, [norm.ppf(at, 10, 2)] * 4, alpha=at) for at in np.arange(1, 10) / 10]
    assert found.pinball == pytest.approx(np.mean(losses))
    crps = 2 * (z * (2 * norm.cdf(z) - 1) + 2 * norm.pdf(z) - np.pi**-0.5)
    assert found.crps == pytest.approx(crps.mean(), rel=1e-3)

    quantiles[:, np.abs(LEVELS - 0.5) > 0.45] = np.nan
    assert score_ranges(observed=10 + 2 * z, quantiles=quantiles) == replace(found, inside_95=None, crps=None)
