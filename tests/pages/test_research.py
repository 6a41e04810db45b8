"""A researcher's controls and tabs."""

import numpy as np
from headless import tables
from samples import random_table, table_of
from streamlit.testing.v1 import AppTest

from datasets.catalogue import YOUR_DATA
from engine.models import MODELS
from engine.report.figures.style import LINES
from engine.tables.source import Provenance, Source
from pages.ui.state import Visitor


def script():
    from pages.ui.state import visitor
    from pages.your_data import render

    visitor().drawn = 0
    render()


def opened(table, tab=None, **changes):
    guest = Visitor("en", unfolded={f"{name}-False": True for name in ("validation", "model-choice", "settings")})
    workspace = guest.workspace(YOUR_DATA)
    workspace.start(Source(Provenance("mine.csv"), {"": table}))
    workspace.change(**changes)
    workspace.change_view(tab=tab)
    app = AppTest.from_function(script, default_timeout=300)
    app.session_state["visitor"] = guest
    return ran(app), workspace


def ran(widget):
    app = widget.run()
    assert not app.exception
    assert not app.error
    return app


def labelled(widgets, label):
    return next(each for each in widgets if each.label == label)


def test_one_click_adds_the_rivals():
    app, workspace = opened(random_table(0, rows=8), models=("ridge",))
    ran(labelled(app.button, "Add the usual rivals").click())
    assert {"ridge", "ets", "theta", "arima", "svr", "forest", "pcr", "dgm"} <= set(workspace.analysis.models)
    assert "Theta method" in tables(app)[0][0]
    assert "Add the usual rivals" not in [button.label for button in app.button]


def test_models_are_tested_against_outside_predictions_until_those_are_withdrawn():
    table = random_table(0)
    table = table_of(y=table["y"], x1=table["x1"], mine=table["y"] + 4 * np.cos(np.arange(16)))
    app, workspace = opened(table, "tests", models=("ols",))
    ran(labelled(app.multiselect, "Score outside predictions").select("mine"))
    box = labelled(app.selectbox, "Test each model against")
    ran(box.set_value(next(at for at, label in enumerate(box.options) if label.startswith("mine"))))
    assert workspace.analysis.against == "mine"
    assert any("Each model against mine" in each.value for each in app.markdown)
    ran(labelled(app.multiselect, "Score outside predictions").unselect("mine"))
    assert labelled(app.selectbox, "Test each model against").value == 0


def test_a_combination_takes_the_members_picked_when_leaving_one_out():
    app, workspace = opened(random_table(0), models=("ols", "ridge", "combination"))
    workspace.change_view(model="combination")
    ran(labelled(app.selectbox, "Split").set_value(2))
    ran(labelled(app.multiselect, "Members").set_value(["mean", "ols"]))
    assert (workspace.analysis.split, workspace.analysis.settings) == ("loo", {"combination": {"members": "mean,ols"}})


def test_every_model_has_a_line_of_its_own_and_a_source():
    assert len({LINES[name] for name in MODELS}) == len(MODELS)
    assert all(model.about.source and model.about.equations for model in MODELS.values())
