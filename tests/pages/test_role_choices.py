"""How a page shows an upload's roles, asks for them, and lets them be changed back."""

import numpy as np
from headless import tables, words
from samples import ROOT, table_of
from streamlit.testing.v1 import AppTest

from datasets.catalogue import YOUR_DATA
from datasets.dongting.declaration import DONGTING, MISSISSIPPI
from datasets.jiangsu import JIANGSU
from datasets.sediment.declaration import BASIN, SEDIMENT
from datasets.shaying.declaration import BEIJING, SHAYING
from engine import read_table
from engine.analysis import Target
from engine.tables.source import Provenance, Source
from pages.ui.state import Visitor

INPUTS = ROOT / "tests" / "inputs"
COLUMNS = 50 + np.random.default_rng(0).normal(0, 3, (6, 14)).cumsum(axis=1).round(2)


def opened(study, source, **view):
    guest = Visitor("en", unfolded={"roles-False": True})
    workspace = guest.workspace(study)
    workspace.start(source if isinstance(source, Source) else Source(Provenance("mine.csv"), {"": source}))
    workspace.change(models=())
    workspace.change_view(**view)
    app = AppTest.from_string(f"from pages.{study.id} import render; render()", default_timeout=300)
    app.session_state["visitor"] = guest
    assert not app.run().exception
    return app, workspace


def widget(widgets, label):
    return next(each for each in widgets if each.label == label)


def choose(app, label, option):
    box = widget(app.selectbox, label)
    assert not box.set_value(box.options.index(option)).run().exception


def targets(workspace):
    return [target.name for target in workspace.analysis.targets]


def test_the_target_is_shown_above_the_results_and_can_be_changed_there():
    app, workspace = opened(YOUR_DATA, read_table(INPUTS / "roles" / "total-last.xlsx"))
    box = widget(app.main.selectbox, "What to forecast")
    assert box.options[box.value] == "总用水量"
    choose(app, "What to forecast", "生活用水")
    assert targets(workspace) == ["生活用水"]


def test_a_close_call_is_asked_once():
    app, workspace = opened(YOUR_DATA, table_of(**dict(zip(("Water use", "Power use"), COLUMNS, strict=False))))
    assert "Which column" in words(app) and targets(workspace) == ["Power use"]
    widget(app.button, "Water use").click().run()
    assert "Which column" not in words(app) and targets(workspace) == ["Water use"]


def test_a_strange_table_is_put_right_with_two_picks():
    app, workspace = opened(DONGTING, table_of(**dict(zip("abcdef", COLUMNS, strict=True))))
    assert "Which column is which?" in words(app.main)
    choose(app, "Outlet runoff", "c")
    choose(app, "Outlet sediment", "f")
    assert workspace.analysis.targets == (Target("c", ("a", "b")), Target("f", ("a", "b", "d", "e", "c")))
    widget(app.button, "These are right").click().run()
    assert "Which column is which?" not in words(app) and widget(app.sidebar.selectbox, "Outlet runoff")


def test_gauges_and_sectors_come_back_as_they_were():
    app, workspace = opened(DONGTING, MISSISSIPPI.source)
    before = workspace.analysis
    for label, there, back in (
        ("Outlet runoff", "Ohio runoff (km³)", "St. Francisville runoff (km³)"),
        ("Outlet sediment", "None", "St. Francisville sediment (Mt)"),
    ):
        choose(app, label, there)
        assert workspace.analysis != before
        choose(app, label, back)
        assert workspace.analysis == before
    app, workspace = opened(SHAYING, BEIJING.table)
    widget(app.multiselect, "Drivers").unselect("precipitation_mm").run()
    before = workspace.analysis
    widget(app.multiselect, "Sectors and their total").unselect("industry_1e8m3").run()
    widget(app.multiselect, "Sectors and their total").select("industry_1e8m3").run()
    assert workspace.analysis == before


def test_a_total_that_is_no_sum_is_not_called_one():
    app, _workspace = opened(SHAYING, read_table(INPUTS / "studies" / "shaying-total-not-a-sum.csv"))
    assert "is the sum of the others" not in words(app) and "is what is left of" in words(app)


def test_the_papers_figures_are_only_set_against_its_own_case():
    app, workspace = opened(SEDIMENT, BASIN.source, tab="paper")
    before = tables(app)[-1]
    choose(app, "Target", "Rainfall (mm)")
    assert targets(workspace) == ["rainfall_mm"] and tables(app)[-1] == before
    own, _workspace = opened(JIANGSU, JIANGSU.datasets[0].source, tab="paper")
    mine, _workspace = opened(JIANGSU, read_table(INPUTS / "studies" / "jiangsu-renamed.csv"), tab="paper")
    assert tables(mine)[-1] == tables(own)[-1] and "keeps to the study's own case" in words(mine)
