import numpy as np
import pytest
from samples import sample_of

from engine.errors import CannotFit
from engine.models.fitting import train
from engine.models.quota import QUOTA
from engine.models.sample import Rows

# Intensities of 8, 4 and 2.
HALVING = sample_of([80, 80, 60], [10, 20, 30])
FUTURE = Rows(np.array([[40.0], [50.0]]), np.array([2003, 2005]))


def test_the_intensitys_own_change_fades():
    trained = train(QUOTA, HALVING)
    assert trained.predict(FUTURE) == pytest.approx([40 * 2 * 0.5**0.9, 50 * 2 * 0.5 ** (0.9 + 0.81 + 0.729)])
    assert trained.fit.fitted == pytest.approx([np.nan, 20 * 8 * 0.5**0.9, 30 * 4 * 0.5**0.9], nan_ok=True)
    assert str(trained.fit.equation()) == "q = 2 × 0.5^(9 × (1 − 0.9^k))\ny = x1 × q"


@pytest.mark.parametrize(("change", "expected"), [(-10, [72, 72.9]), (0, [80, 100])])
def test_the_users_change_lasts(change, expected):
    assert train(QUOTA, HALVING, {"change": change}).predict(FUTURE) == pytest.approx(expected)


@pytest.mark.parametrize("rows", [4, 15])
def test_the_backtest_finds_the_activity_unless_the_user_names_one(rows):
    x = np.random.default_rng(0).uniform(1, 2, (rows, 4)) - [1.9, 0, 0, 0]
    sample = sample_of(x[:, 2] * 0.98 ** np.arange(rows), x)
    fit = train(QUOTA, sample).fit
    assert fit.settings["activity"] == "x3"
    assert [row[0] for row in fit.details()["activities"].rows] == ["x2", "x3", "x4"]
    assert train(QUOTA, sample, {"activity": "x2"}).fit.settings["activity"] == "x2"


def test_each_season_keeps_its_own_intensity():
    x = np.random.default_rng(0).uniform(1, 2, 16)
    whole = sample_of(x * np.tile([1, 3, 5, 2], 4), x, season=4)
    future = whole.take(slice(11, None))
    assert train(QUOTA, whole.take(slice(11))).predict(future) == pytest.approx(future.y)


@pytest.mark.parametrize(
    ("y", "x", "activity", "reason"),
    [
        ([1, 0, 2], [1, 2, 3], None, "target that is always positive"),
        ([1, 3, 2], [0, 2, 3], None, "driver that is always positive"),
        ([1, 3, 2], [1, 2, 3], "area", "area is not"),
    ],
)
def test_it_says_why_it_sits_out(y, x, activity, reason):
    with pytest.raises(CannotFit) as refusal:
        train(QUOTA, sample_of(y, x), {"activity": activity})
    assert reason in str(refusal.value.reason)
