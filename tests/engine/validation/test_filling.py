"""Missing drivers, in training rows and in the table's future rows."""

import numpy as np
import pandas as pd
import pytest
from samples import table_of

from engine import compare
from engine.analysis import Analysis, Target
from engine.validation.cascade import History
from engine.validation.plan import make_plan


def snow(wet):
    """Four stations that share their winters, of which the one at row `wet` is twice the usual."""
    rng = np.random.default_rng(0)
    winter = rng.lognormal(2.5, 0.3, 30)
    winter[wet] = 28
    stations = {name: winter * rng.lognormal(0, 0.06, 30) for name in "abcd"}
    return {"runoff": 3 * sum(stations.values()) + rng.normal(0, 3, 30), **stations}


def history_of(columns, **options):
    plan = make_plan(table_of(**columns), Analysis((Target("runoff"),), holdout=0, **options))
    return History(plan, plan.known, plan.ordered)


@pytest.mark.parametrize("split", ["time", "random"])
@pytest.mark.parametrize("row", [0, 14, 29])
def test_a_training_cell_follows_the_other_stations(row, split):
    columns = snow(row)
    true, columns["a"][row] = columns["a"][row], np.nan
    history = history_of(columns, split=split)
    (cell,) = history.sample("runoff", False, {}).filled
    assert history.inputs[row, 0] == pytest.approx(true, rel=0.15)
    assert (cell.name, cell.tick) == ("a", 2000 + row)
    assert 0.3 < cell.doubt < 4


def test_a_trend_is_carried_on_to_both_ends():
    line = 50 + 5.0 * np.arange(15)
    history = history_of(
        {"runoff": np.arange(15.0) % 4, "a": np.where(np.isin(range(15), (0, 7, 13, 14)), np.nan, line)}
    )
    assert history.inputs[:, 0] == pytest.approx(line, rel=1e-3)


def test_a_future_cell_follows_the_other_stations_and_its_doubt_widens_the_range():
    whole = pd.DataFrame({"year": range(2000, 2030), **snow(29)})
    whole.loc[29, "runoff"] = np.nan
    known, blank = (
        compare(table, "runoff", list("abcd"), models=["recommended"]).to_dict()["forecast"]["scenarios"][0]
        for table in (whole, whole.assign(a=whole["a"][:29]))
    )
    assert blank["drivers"]["a"] == pytest.approx(known["drivers"]["a"], rel=0.15)
    assert blank["predicted"] == pytest.approx(known["predicted"], rel=0.04)
    assert np.ptp(blank["intervals"]["80"]) > np.ptp(known["intervals"]["80"])
