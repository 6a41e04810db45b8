"""Every tab of the Shaying and Dongting pages, on their own tables and on awkward ones."""

import json
from dataclasses import replace

import numpy as np
import pytest
from headless import tables, words
from samples import random_table, table_of
from streamlit.testing.v1 import AppTest

from datasets.dongting.declaration import DONGTING, MISSISSIPPI
from datasets.dongting.gauges import Gauges
from datasets.shaying.declaration import BEIJING, FUYANG, SHAYING
from engine.tables.source import Provenance, Source
from pages import dongting, shaying
from pages.ui.analysis.running import job_key
from pages.ui.state import Visitor

TABS = {SHAYING: shaying.TABS, DONGTING: dongting.TABS}
STUDIES = pytest.mark.parametrize("study", TABS, ids=lambda study: study.id)
A, B, C, D = np.random.default_rng(0).normal(0, 9, (4, 14)).round(2)
AWKWARD = {
    "no drivers": (table_of(y=A + 50), {}),
    "one target": (random_table(0), {}),
    "five rows": (random_table(1, rows=5), {}),
    "more drivers than rows": (random_table(2, rows=10, drivers=40), {}),
    "no time, and signs that change": (table_of(1, "row", q1=A, q2=B, q3=A + B, s1=C, s2=D), {}),
    "nothing held out": (random_table(3), {"holdout": 0}),
    "baselines only": (FUYANG.table, {"models": ()}),
    "projected drivers": (MISSISSIPPI.table, {"projected": True, "models": ("bp", "lssvm")}),
}


def opened(study, source, **changes):
    guest = Visitor("en", unfolded={"roles-False": True})
    workspace = guest.workspace(study)
    workspace.start(source)
    workspace.change(**changes)
    app = AppTest.from_string(f"from pages.{study.id} import render; render()", default_timeout=300)
    app.session_state["visitor"] = guest
    return app, workspace


def uploaded(table):
    return Source(Provenance("table.csv"), {"": table})


def show(app, workspace, tab):
    workspace.change_view(tab=tab)
    app.run()
    assert not app.exception
    assert not app.error
    return app


def titles(app):
    return [json.loads(chart.proto.spec)["layout"]["title"]["text"] for chart in app.get("plotly_chart")]


def widget(widgets, label):
    return next(each for each in widgets if each.label == label)


@pytest.mark.parametrize("dataset", [FUYANG, BEIJING], ids=lambda dataset: dataset.id)
def test_shaying_shows_each_step(dataset):
    app, workspace = opened(SHAYING, dataset.source)
    assert {"Use by sector", "Two ways to the total: PSO-BP network"} <= set(titles(show(app, workspace, "sectors")))
    assert {"Scree plot", "Size of the loadings"} <= set(titles(show(app, workspace, "screening")))
    assert not {"seeds", "splits-pso_bp"} & set(workspace.memos)
    assert "Over 10 seeds" in words(show(app, workspace, "training"))
    assert "rests on the split in time order" in words(show(app, workspace, "shuffled"))
    assert str(dataset.caveats[0]) in words(show(app, workspace, "paper"))
    assert "–" not in tables(app)[-1][2][:7]
    assert {"Convergence of back-propagation", "Scree plot"} <= set(titles(show(app, workspace, "details")))


@pytest.mark.parametrize("dataset", DONGTING.datasets, ids=lambda dataset: dataset.id)
def test_dongting_says_simulated_exactly_where_it_is(dataset):
    app, workspace = opened(DONGTING, dataset.source)
    simulated, seen = dataset.kind == "simulated", set()
    for tab in (*dongting.TABS, "paper", "details"):
        seen |= set(titles(show(app, workspace, tab)))
    assert {title.startswith("Simulated data: ") for title in seen} == {simulated}
    assert sum("Chaos search" in title for title in seen) == 3
    assert ("no evidence of real accuracy" in words(app)) == simulated


@STUDIES
@pytest.mark.parametrize("case", AWKWARD)
def test_every_tab_copes(study, case):
    table, changes = AWKWARD[case]
    app, workspace = opened(study, uploaded(table), **changes)
    for tab in (*TABS[study], "paper"):
        assert titles(show(app, workspace, tab))


def test_a_stopped_rerun_can_be_resumed():
    app, workspace = opened(SHAYING, BEIJING.source)
    show(app, workspace, "sectors")
    workspace.stopped = ("seeds", job_key(workspace))
    assert "Over 10 seeds" not in words(show(app, workspace, "training"))
    assert "Over 10 seeds" in words(widget(app.button, "Carry on").click().run())


def test_a_removed_sector_joins_the_remainder_and_cannot_become_a_driver():
    app, workspace = opened(SHAYING, uploaded(BEIJING.table))
    sectors = widget(show(app, workspace, "sectors").multiselect, "Sectors and their total")
    sectors.unselect("industry_1e8m3").run()
    (remainder,) = workspace.analysis.preparation.balances
    assert remainder.of(BEIJING.table) == pytest.approx(BEIJING.table["industry_1e8m3"], abs=0.21)
    assert widget(app.multiselect, "Drivers").options == ["precipitation_mm", "population_10k"]


def test_the_user_says_which_gauge_is_which():
    app, workspace = opened(DONGTING, MISSISSIPPI.source)
    before = Gauges.of(workspace.analysis)
    widget(show(app, workspace, "budget").multiselect, "Inflow sediment").unselect("ohio_sediment_mt").run()
    assert Gauges.of(workspace.analysis) == replace(before, inflow_sediment=before.inflow_sediment[:2])
    widget(app.selectbox, "Outlet sediment").set_value(0).run()
    assert len(workspace.analysis.targets) == 1
    assert "A budget needs" in words(app)
