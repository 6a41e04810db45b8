from pathlib import Path

import numpy as np
import pytest

from engine.models.pursuit.backfitting import room_for
from engine.models.pursuit.smoother import smooth

X = np.arange(1.0, 13)
Y = np.array([2.0, 4, 3, 7, 6, 9, 8, 13, 11, 12, 17, 15])
SUPSMU = {
    0.5: "2.25 3.357143 4.464286 5.571429 7.142857 8.142857 9.428571 10.857143 12.142857 13.392857 14.642857 15.892857",
    0.0: "2.243857 3.360714 4.477571 5.747571 6.961857 8.221143 9.493143 10.864143 12.067571 13.312857 14.543857 "
    "15.774857",
}


def smoothed(x, y, span):
    curve = np.empty((2, len(x)))
    smooth(x, y, span, curve, *room_for(len(x)))
    return curve


@pytest.mark.parametrize("span", SUPSMU)
def test_it_matches_r_supsmu_in_any_order(span):
    shuffle = np.random.default_rng(0).permutation(12)
    expected = np.array(SUPSMU[span].split(), float)
    np.testing.assert_allclose(smoothed(X[shuffle], Y[shuffle], span)[0], expected[shuffle], atol=1e-6)


def test_each_point_gets_its_windows_least_squares_line():
    rng = np.random.default_rng(1)
    x, y = np.sort(rng.normal(size=40)), rng.normal(size=40)
    for i, (value, slope) in enumerate(smoothed(x, y, 0.3).T):
        window = np.arange(13) + np.clip(i - 6, 0, 27)
        line = np.polyfit(x[window], y[window], 1)
        assert (value, slope) == pytest.approx((np.polyval(line, x[i]), line[0]))


def test_at_fourteen_rows_every_small_span_is_the_same_window():
    x, y = np.random.default_rng(2).normal(size=(2, 14))
    assert np.array_equal(smoothed(x, y, 0.1), smoothed(x, y, 0.357))
    assert not np.array_equal(smoothed(x, y, 0.1), smoothed(x, y, 0.358))


def test_the_variable_span_matches_r_where_its_three_windows_differ():
    x = np.arange(1, 121) ** 1.2 / 100
    y = np.sin(x**2) + 0.3 * np.sin(np.arange(1, 121) ** 2)
    # From R 4.2: i <- 1:120; x <- i^1.2 / 100; supsmu(x, sin(x^2) + 0.3 * sin(i^2))$y
    expected = np.array(Path(__file__).with_name("supsmu.txt").read_text().split(), float)
    np.testing.assert_allclose(smoothed(x, y, 0.0)[0], expected, atol=1e-6)


@pytest.mark.parametrize("span", [0.0, 0.3])
def test_ties_share_their_mean(span):
    values = smoothed(np.repeat([0.0, 1, 2], 4), Y, span)[0].reshape(3, 4)
    assert np.ptp(values, axis=1).max() == 0
    assert np.all(np.diff(values[:, 0]) > 0)
    assert np.isfinite(smoothed(np.zeros(12), Y, span)).all()
