"""The front page: its chart, and its way to the worked plan."""

import json

import pytest
from headless import words
from samples import ROOT
from streamlit.testing.v1 import AppTest

from datasets import showcase


def home():
    app = AppTest.from_file(ROOT / "app.py", default_timeout=300).run()
    assert not app.exception
    return app


@pytest.mark.parametrize("compiled", [False, True])
def test_the_chart_is_computed_and_labelled(monkeypatch, compiled):
    monkeypatch.setattr(showcase, "is_compiled", lambda: compiled)
    app = home()
    (chart,) = app.get("plotly_chart")
    assert ("Forecast" in json.loads(chart.proto.spec)["layout"]["title"]["text"]) == compiled
    assert "Stand-in data] :gray[:small[Beijing" in words(app)


def test_the_worked_plan_is_one_click_away():
    app = home()
    next(button for button in app.button if button.label == "See a worked plan").click().run()
    assert not app.exception
    assert app.session_state["visitor"].workspaces["your_data"].analysis.planning
