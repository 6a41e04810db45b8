import numpy as np
import pytest

from engine.numerics.chaos import TRAPS, Schedule, chaos_search, logistic_orbit

LOW, HIGH = np.array([-5.0, 0]), np.array([5.0, 100])


def bowl(points):
    return np.hypot((points[:, 0] - 1) / 10, (points[:, 1] - 70) / 100)


def test_the_logistic_map():
    assert logistic_orbit(0.1, 3) == pytest.approx([0.36, 0.9216, 0.28901376])


@pytest.mark.parametrize("start", TRAPS)
def test_an_orbit_steps_off_the_traps(start):
    orbit = logistic_orbit(start, 100)
    assert len(set(orbit)) == 100
    assert 0 < min(orbit) < 0.1 < 0.9 < max(orbit) < 1


@pytest.mark.parametrize("seed", range(5))
def test_the_second_stage_closes_in_on_the_minimum(seed):
    search = chaos_search(bowl, LOW, HIGH, Schedule(wide=40, rounds=6, close=10), seed)
    assert search.stages.tolist() == [1] * 40 + [2] * 60
    assert ((search.points >= LOW) & (search.points <= HIGH)).all()
    assert np.array_equal(search.errors, bowl(search.points))
    assert search.stages[search.best] == 2
    assert search.errors[search.best] < 0.01


def test_a_point_without_an_error_never_wins():
    search = chaos_search(lambda points: np.where(points[:, 0] > 0, np.nan, bowl(points)), LOW, HIGH, Schedule(), 0)
    assert search.errors[search.best] == np.nanmin(search.errors)


def test_an_unpromising_search_stops_after_the_first_stage():
    search = chaos_search(bowl, LOW, HIGH, Schedule(wide=9, promising=0), 0)
    assert (len(search.points), len(search.errors), search.stages.tolist()) == (9, 9, [1] * 9)
