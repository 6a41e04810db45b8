"""What must hold for every registered model, present and future."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from samples import altered, random_table

from engine import compare
from engine.models import MODELS
from engine.models.fitting import forget_fits
from engine.tables import Timeline

pytestmark = pytest.mark.parametrize("model", MODELS)
# Their searches take a second a comparison, so they get only the smallest table.
SLOW = ("ets", "arima", "svr", "forest", "pcr")


def seeds(model):
    return range(1 if model in SLOW else 3)


def table_for(model, seed):
    table = random_table(seed, rows=11 if model in SLOW else 12 + 4 * seed, drivers=2 + 2 * seed)
    if model == "seasonal":
        return replace(table, time=Timeline("quarter", "quarter", tuple(range(8000, 8000 + len(table)))))
    return table


def outcome(table, model, **options):
    entry = compare(table, "y", holdout=3, models=[model], **options).to_dict()["models"][model]
    assert entry["status"] == "ok", entry
    return entry


@pytest.mark.parametrize("projected", [False, True])
def test_holdout_targets_change_no_prediction(model, projected):
    for seed in seeds(model):
        table = table_for(model, seed)
        screens = (seed or projected) and MODELS[model].drivers != "unused"
        screened = {"settings": {model: {"screen": "on"}}} if screens else {}
        before = outcome(table, model, projected=projected, **screened)
        after = outcome(altered(table, slice(-3, None), "y", -7.0), model, projected=projected, **screened)
        for key in ("fit", "backtest", "settings"):
            assert before[key] == after[key]
        for key in ("predicted", "intervals"):
            assert before["holdout"][key] == after["holdout"][key]


def test_a_random_holdouts_targets_change_no_prediction(model):
    table = table_for(model, 1)
    before = compare(table, "y", models=[model], split="random")
    after = compare(altered(table, before.plan.final.test, "y", 5.0), "y", models=[model], split="random")
    assert (model in before.first.skipped) == MODELS[model].needs_order
    for name, run in before.first.runs.items():
        assert run.predicted.tolist() == after.first.runs[name].predicted.tolist()


def test_a_rows_drivers_change_no_earlier_prediction(model):
    for seed in seeds(model):
        table = table_for(model, seed)
        before, after = outcome(table, model), outcome(altered(table, -1 - seed % 2, "x1", 3.0), model)
        earlier = 2 - seed % 2
        assert before["fit"] == after["fit"]
        assert before["holdout"]["predicted"][:earlier] == after["holdout"]["predicted"][:earlier]


@pytest.mark.parametrize(("column", "factor"), [("y", 1e-6), ("y", 1e9), ("x1", 1e-6), ("x2", 3.6e7)])
def test_units_change_no_percentage_error(model, column, factor):
    for seed in seeds(model):
        table = table_for(model, seed)
        before, after = outcome(table, model), outcome(altered(table, slice(None), column, factor), model)
        for period in ("fit", "backtest", "holdout"):
            assert after[period]["mape"] == pytest.approx(before[period]["mape"], rel=1e-4, abs=1e-6)


def test_the_same_seed_gives_the_same_result_on_two_threads(model):
    def afresh(_):
        forget_fits()
        return outcome(table_for(model, 1), model, seed=5)

    with ThreadPoolExecutor(2) as pool:
        first, *others = pool.map(afresh, range(3))
    assert all(other == first for other in others)


@pytest.mark.parametrize(("rows", "drivers"), [(3, 1), (5, 2), (10, 11), (12, 0)])
def test_an_awkward_size_gives_results_or_a_reason(model, rows, drivers):
    results = compare(random_table(rows, rows, drivers), "y", models=[model]).first
    if model in results.runs:
        run = results.runs[model]
        assert np.isfinite(run.predicted).all()
        assert all(len(row) == len(sheet.header) for sheet in run.fit.details().values() for row in sheet.rows)
    else:
        assert str(results.skipped[model]).endswith(".")
