"""Changes made in an odd order lose no work, and leave nothing in force that the page doesn't show."""

import numpy as np
import pytest
from headless import labelled, mine, opened, tables
from samples import random_table, table_of

from datasets.catalogue import STUDIES
from engine.analysis import Target
from engine.analysis.outlook import Outlook, Rule, Scenario
from engine.tables.prepare import Preparation
from engine.tables.source import Provenance, Source

TABLE = random_table(0)
SCENARIOS = (Scenario(), Scenario("Boom", {"x1": Rule("growth", 3.0)}))


def test_another_target_keeps_the_drivers_the_scenarios_and_the_cap():
    outlook = Outlook(scenarios=SCENARIOS, caps={"y": 9.0})
    targets, lagged = (Target("y", ("x1", "x2", "x2(t-1)")),), Preparation(lags=(("x2", 1),))
    app, workspace = opened(mine(TABLE), targets=targets, preparation=lagged, outlook=outlook)
    labelled(app.multiselect, "More targets").set_value(["x2"]).run()
    assert workspace.analysis.targets == (Target("y", ("x1",)), Target("x2", ("x1",)))
    assert workspace.analysis.outlook == outlook

    labelled(app.selectbox, "Target").set_value(TABLE.names.index("x3")).run()
    assert workspace.analysis.outlook == outlook
    assert not app.error


def test_groups_are_still_forecast_when_a_driver_with_a_rule_is_removed():
    source = Source(Provenance("mine.csv"), {"a": TABLE, "b": random_table(1)}, group="place")
    changes = {"targets": (Target("y"),), "outlook": Outlook(scenarios=SCENARIOS)}
    app, _workspace = opened(source, unfolded=["group-forecasts"], **changes)
    before = tables(labelled(app.expander, "Forecasts"))
    labelled(app.multiselect, "Drivers").set_value(["x2"]).run()
    assert [table[:2] for table in tables(labelled(app.expander, "Forecasts"))] == [table[:2] for table in before]
    assert {"a", "b"} == set(before[0][0])


@pytest.mark.parametrize(
    ("label", "preparation", "refused"),
    [("Leave out", Preparation(omit=(1900,)), False), ("Add the logarithm of", Preparation(logs=("y",)), True)],
)
def test_a_preparation_that_no_longer_fits_can_be_undone(label, preparation, refused):
    table = table_of(y=TABLE["y"] - np.mean(TABLE["y"]), x=TABLE["x1"])
    app, workspace = opened(mine(table), unfolded=["preparation"], targets=(Target("y"),), preparation=preparation)
    assert bool(app.error) == refused
    assert labelled(app.multiselect, label).value
    labelled(app.multiselect, label).set_value([]).run()
    assert not app.error
    assert workspace.analysis.preparation == Preparation()


def test_a_forecasting_model_that_can_no_longer_run_is_still_the_one_shown():
    app, _workspace = opened(mine(TABLE), targets=(Target("y"),), outlook=Outlook(model="ridge"))
    labelled(app.multiselect, "Drivers").set_value([]).run()
    box = labelled(app.selectbox, "With the model")
    assert box.options[box.value] == "Ridge regression"
    assert "make the forecast" in app.error[0].value


def test_rows_with_no_order_have_no_forecast_and_no_error():
    app, _workspace = opened(mine(table_of(1, "row", y=TABLE["y"], x=TABLE["x1"])))
    assert "nothing to forecast" in app.info[0].value
    assert not app.error


@pytest.mark.parametrize("study", STUDIES, ids=lambda study: study.id)
def test_the_time_column_of_a_bundled_table_is_named_in_chinese(study):
    for dataset in study.datasets:
        app, workspace = opened(dataset.source, study, "zh")
        workspace.change_view(tab="errors")
        assert not any(f">{dataset.table.time.name}<" in each.proto.body for each in app.run().get("html"))
