import numpy as np
import pytest

from engine.numerics.swarm import fly


def rastrigin(positions):
    return (10 + (positions - 1) ** 2 - 10 * np.cos(2 * np.pi * (positions - 1))).sum(axis=1)


def test_it_finds_the_lowest_of_many_valleys():
    flight = fly(rastrigin, 2, (-5, 5), 40, 200, np.random.default_rng(0))
    assert flight.best == pytest.approx([1, 1], abs=1e-4)
    assert len(flight.curve) == 201
    assert (np.diff(flight.curve) <= 0).all()
    assert flight.curve[-1] == rastrigin(flight.best[None])[0]


def test_it_stays_within_its_bounds_and_reaches_them():
    flight = fly(lambda positions: positions @ [1, -1], 2, (2, 3), 10, 30, np.random.default_rng(0))
    assert flight.best.tolist() == [2, 3]


def test_undefined_costs_never_lead():
    def cost(positions):
        return np.where(positions[:, 0] < 0.5, np.nan, positions[:, 0])

    assert fly(cost, 1, (0, 1), 20, 60, np.random.default_rng(0)).best == pytest.approx([0.5], abs=1e-3)


def test_the_seed_decides_the_flight():
    first, again, other = (fly(rastrigin, 5, (-5, 5), 10, 10, np.random.default_rng(seed)) for seed in (1, 1, 2))
    assert first.best.tolist() == again.best.tolist() != other.best.tolist()
