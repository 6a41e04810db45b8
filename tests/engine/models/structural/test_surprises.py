"""Breaks and outliers, found or declared."""

import numpy as np
import pytest
from samples import sample_of

from engine.errors import CannotFit
from engine.forecasting.ranges import interval
from engine.models.fitting import train
from engine.models.sample import Rows
from engine.models.structural.recommended import RECOMMENDED

YEARS = np.arange(2000, 2020)
PLAIN = 100 + 2.0 * np.arange(20) + np.random.default_rng(0).normal(0, 0.7, 20)
AHEAD = Rows(np.empty((1, 0)), np.array([2029]))


def fit_of(y, **options):
    return train(RECOMMENDED, sample_of(y, **options)).fit


@pytest.mark.parametrize(
    ("change", "events"),
    [
        (0, []),
        (-30 * (YEARS >= 2012), [(2012, "break", -30)]),
        (40 * (YEARS == 2007), [(2007, "outlier", 40)]),
        (40 * np.isin(YEARS, (2007, 2008)), [(2007, "outlier", 40), (2008, "outlier", 40)]),
        (40 * (YEARS == 2000), [(2000, "outlier", 40)]),
        (900 * (YEARS == 2019), [(2019, "outlier", 900)]),
        (-12 * np.maximum(YEARS - 2016, 0), []),
    ],
)
def test_events_have_their_time_kind_and_size(change, events):
    found = [(event.tick, event.kind, event.size) for event in fit_of(PLAIN + change).events()]
    assert found == [(tick, kind, pytest.approx(size, abs=3)) for tick, kind, size in events]


def test_a_declared_break_is_no_surprise():
    y = PLAIN + 30 * (YEARS >= 2012)
    fits = fit_of(PLAIN), fit_of(y, breaks=(2012,)), fit_of(y)
    plain, declared, surprised = (np.ptp(interval(fit.quantiles(AHEAD), 80)) for fit in fits)
    assert declared < min(1.3 * plain, 0.8 * surprised)
    assert fits[1].predict(AHEAD) == pytest.approx(188, rel=0.03)
    assert fits[1].events() == ()


def test_a_break_declared_at_the_last_row_sets_the_level():
    fit = fit_of(PLAIN - 50 * (YEARS == 2019), breaks=(2019,))
    assert fit.predict(Rows(np.empty((1, 0)), np.array([2020]))) == pytest.approx(90, abs=2)


def test_breaks_outside_the_record_change_nothing_and_too_many_are_refused():
    assert fit_of(PLAIN, breaks=(2000, 2025)).predict(AHEAD) == fit_of(PLAIN).predict(AHEAD)
    with pytest.raises(CannotFit, match="too few rows"):
        fit_of(PLAIN[:4], breaks=(2001, 2002))


@pytest.mark.parametrize("calm", [0.0, 0.001])
def test_floods_come_as_often_as_they_did(calm):
    y = np.full(40, calm)
    y[[3, 11, 12, 20, 27, 35]] = 80, 300, 120, 90, 500, 200
    quantiles = fit_of(y, bounds=(0, np.inf)).quantiles(Rows(np.empty((1, 0)), np.array([2041])))
    assert 80 <= interval(quantiles, 95)[0, 1] <= 600
    assert np.median(quantiles) < 10
