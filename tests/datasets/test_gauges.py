from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from samples import altered, table_of

from datasets.dongting.declaration import DONGTING, LAKE, MISSISSIPPI
from datasets.dongting.figures import Budget
from datasets.dongting.gauges import Gauges, guess_gauges
from engine.analysis import Analysis
from engine.comparing.runner import run
from engine.comparing.variants import only, with_setting
from engine.models.lssvm.lssvm import KERNELS
from engine.report.figures.methods.lssvm import search_map
from engine.report.figures.spread import error_table
from engine.tables import Preparation, sources
from engine.validation.plan import make_plan

RUNOFF, SEDIMENT = "st_francisville_runoff_km3", "st_francisville_sediment_mt"


def compared(table):
    return run(only(make_plan(table, DONGTING.analysis(table)), ["mean", "lssvm"]))


@pytest.fixture(scope="module")
def river():
    return compared(MISSISSIPPI.table)


def test_the_guess_finds_the_lakes_declared_gauges():
    assert guess_gauges(LAKE.table) == Gauges.of(LAKE.roles)
    assert len(Gauges.of(LAKE.roles).inflow_sediment) == 9


@pytest.mark.parametrize("dataset", [LAKE, MISSISSIPPI], ids=lambda dataset: dataset.id)
def test_every_column_has_a_readable_name(dataset):
    assert set(dataset.names) == set(dataset.table.names)


@pytest.mark.parametrize(
    "names",
    [
        ("沙道观径流", "城陵矶径流", "沙道观输沙量", "城陵矶输沙量"),
        ("Q1", "Q2", "S1", "S2"),
        ("Qin", "Qout", "Sin", "Sout"),
        ("inflow", "outflow", "inflow sediment", "outflow sediment"),
        ("Upper (km3)", "Lower (km3)", "Upper load", "Lower load"),
    ],
)
def test_the_guess_reads_other_headings_in_either_order(names):
    columns = dict(zip(names, np.arange(1, 11) * np.array([[1], [3], [9], [2]]), strict=True))
    for ordered in (columns, dict(reversed(columns.items()))):
        assert guess_gauges(table_of(**ordered)) == Gauges(names[:1], names[1], names[2:3], names[3])


def test_a_table_with_no_sediment_has_one_stage():
    assert guess_gauges(table_of(a=range(9), y=range(9))) == Gauges(("a",), "y")


def test_an_outlet_is_never_an_inflow_and_a_logarithm_is_no_gauge():
    preparation = Preparation(logs=("s",))
    targets = Gauges(("q", "out"), "out", ("s", "mud"), "mud").targets(tuple(sources(preparation)))
    assert Gauges.of(Analysis(targets, preparation=preparation)) == Gauges(("q",), "out", ("s",), "mud")


def test_stage_two_never_sees_the_held_out_runoff(river):
    changed = compared(altered(MISSISSIPPI.table, slice(-4, None), RUNOFF, 2))
    assert RUNOFF in river.plan.drivers[SEDIMENT]
    assert np.array_equal(changed.targets[SEDIMENT].series("lssvm"), river.targets[SEDIMENT].series("lssvm"))


def test_the_error_table_by_hand(river):
    errors = 100 * (river.first.series("lssvm") / MISSISSIPPI.table[RUNOFF] - 1)
    parts = map(pd.Series, (errors[:-4], errors[-4:]))
    expected = [value for part in parts for value in (part.abs().max(), part.abs().mean(), part.std())]
    assert error_table(river.first, ["lssvm"]).rows[0][1:] == pytest.approx([*expected, pd.Series(errors).std()])


def test_the_budget_by_hand_and_without_a_year_that_lacks_an_inflow(river):
    gauges = Gauges.of(MISSISSIPPI.roles)
    budget = Budget.of(river.targets[SEDIMENT], gauges, "lssvm")
    assert budget.by_time().rows[0][1:4] == pytest.approx([32.7 + 117 + 21.2, 166, 4.9])
    gappy = compared(altered(MISSISSIPPI.table, 0, "ohio_sediment_mt", np.nan))
    means = Budget.of(gappy.targets[SEDIMENT], gauges, "lssvm").means().rows[-1]
    assert means[1:3] == pytest.approx([budget.inflow[1:].mean(), budget.outflow[1:].mean()])


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_picture_shows_every_point_searched_and_rings_the_best(river, kernel):
    fit = run(with_setting(replace(river.plan, folds=()), "lssvm", "kernel", kernel)).first.runs["lssvm"].fit
    *tried, best = search_map(fit.search).data
    assert fit.settings["kernel"] == kernel
    assert sorted(c for trace in tried for c in trace.x) == sorted(fit.search.c)
    assert (best.x[0], best.y[0]) == (fit.settings["c"], fit.settings["sigma"])
