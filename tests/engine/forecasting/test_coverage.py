"""On simulated records of several kinds, the 80% and 95% ranges hold about that share of the future."""

import numpy as np
import pandas as pd
import pytest
from samples import sample_of
from scipy.signal import lfilter

from benchmarks.accuracy.scores import by_family, interval_score, summary
from benchmarks.accuracy.short import run
from engine.forecasting.ranges import COVERAGES, interval, quantile
from engine.models import MODELS
from engine.models.fitting import train

RECORDS, AHEAD = 120, 4
KINDS = {
    "noise": lambda x, shocks: 3 * x[:, 0] + shocks,
    "swings": lambda x, shocks: x[:, 0] - x[:, 1] + lfilter([1], [1, -0.7], shocks),
    "walk": lambda x, shocks: 100 + shocks.cumsum(),
    "drift": lambda x, shocks: 100 + x[:, 0] + (1 + shocks).cumsum(),
    "power law": lambda x, shocks: x[:, 0] ** 2 * np.exp(0.1 * shocks),
}


def coverage(model, kind, rows):
    rng, hits = np.random.default_rng(0), []
    for _ in range(RECORDS):
        x = 20 + rng.normal(size=(rows + AHEAD, 3)) + rng.normal(0, 0.5, (rows + AHEAD, 3)).cumsum(axis=0)
        whole = sample_of(KINDS[kind](x, rng.normal(size=len(x))), x)
        future = whole.take(slice(rows, None))
        quantiles = train(MODELS[model], whole.take(slice(rows))).quantiles(future)
        bounds = np.array([interval(quantiles, level) for level in COVERAGES])
        hits.append((bounds[:, :, 0] <= future.y) & (future.y <= bounds[:, :, 1]))
    return np.mean(hits, axis=(0, 2))


@pytest.mark.parametrize("model", ["structural", "recommended"])
@pytest.mark.parametrize("rows", [10, 30])
def test_ranges_cover(model, rows):
    shares = np.array([coverage(model, kind, rows) for kind in KINDS])
    narrow, wide = shares.mean(axis=0)
    assert 0.75 <= narrow <= 0.87
    assert 0.91 <= wide <= 0.99
    assert (shares >= [0.65, 0.85]).all()


@pytest.mark.parametrize("rising", [lambda shocks: np.arange(20) + shocks, lambda shocks: (1 + shocks).cumsum()])
def test_a_stated_chance_of_passing_a_cap_comes_true_on_short_rising_records(rising):
    rng, passed = np.random.default_rng(0), []
    for _ in range(RECORDS):
        whole = sample_of(100 + 2 * rising(rng.normal(size=20)))
        future = whole.take(slice(10, None))
        passed.append(future.y > quantile(train(MODELS["recommended"], whole.take(slice(10))).quantiles(future), 70))
    assert 0.2 <= np.mean(passed) <= 0.45


def test_the_interval_score_counts_width_and_misses():
    bounds = np.array([[0.0, 2.0], [0.0, 4.0]])
    assert interval_score(np.array([1.0, 5.0]), bounds, 80) == pytest.approx((2 + 4 + 10 * 1) / 2)


def test_each_family_counts_once_in_the_score():
    records = pd.DataFrame({"name": "m", "family": ["a", "a", "b"], "ratio": [2.0, 8.0, 0.25]})
    assert by_family(records, "ratio").loc["m"].to_dict() == pytest.approx({"all": 1, "a": 4, "b": 0.25})


def test_the_recommendation_meets_its_bar_on_the_short_tasks(shared):
    scores = summary(run(shared / "data" / "benchmark", ["recommended"])).loc["recommended"]
    assert float(scores["score"]) <= 0.61
    assert 75 <= float(scores["80% covers"].rstrip("%")) <= 88
    assert 91 <= float(scores["95% covers"].rstrip("%")) <= 99
