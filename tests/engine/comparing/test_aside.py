"""What doesn't apply is set aside and named; what was only just typed is refused."""

from dataclasses import replace

import pytest
from samples import random_table, table_of

from engine import Analysis, InputError, Outlook, Preparation, Rule, Scenario, Target, compare, compare_groups
from engine.analysis.planning import Planning
from engine.cli import main
from engine.comparing.aside import applicable_plan, set_aside
from engine.sharing.snapshot import Snapshot, from_file, to_file
from engine.tables.source import Provenance, Source
from engine.validation.plan import make_plan

TABLE = random_table(0)
LACKING = table_of(y=TABLE["y"], x1=TABLE["x1"])
PLAIN = Analysis((Target("y", ("x1",)),), models=("ridge",))
GROWTH = {"x2": Rule("growth", 3.0)}


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"targets": (Target("y", ("x1", "gdp")),)}, "gdp as a driver"),
        ({"targets": (Target("y", ("x1", "y")),)}, "y is a target"),
        ({"total": "y"}, "y as the total"),
        ({"expect": {"gdp": 1.0}}, "effect of gdp"),
        ({"bounds": {"gdp": (0.0, None)}}, "bounds of gdp"),
        ({"breaks": ("1990",)}, "break in 1990"),
        ({"outside": ("theirs",)}, "predictions in theirs"),
        ({"preparation": Preparation(omit=(1990,))}, "leaving out 1990"),
        ({"preparation": Preparation(logs=("gdp",), lags=(("ln(gdp)", 1),))}, "logarithm of gdp, the lag of ln"),
        ({"outlook": Outlook(until="2010")}, "forecasting to 2010"),
        ({"outlook": Outlook(model="pls")}, "not among the models"),
        ({"outlook": Outlook(caps={"x1": 5.0})}, "cap on x1"),
        ({"outlook": Outlook(caps={"y": "limit"})}, "column named limit"),
        ({"outlook": Outlook(scenarios=(Scenario(rules=GROWTH),))}, "rule for x2"),
        ({"outlook": Outlook(scenarios=(Scenario(values={"x2": {"2020": 1.0}}),))}, "typed values of x2"),
        ({"outlook": Outlook(scenarios=(Scenario(values={"x1": {"2015": 1.0}}),))}, "x1 in 2015"),
    ],
)
def test_the_rest_of_the_analysis_is_in_force(changes, named):
    plan = applicable_plan(TABLE, replace(PLAIN, **changes))
    assert plan.analysis == PLAIN
    assert named in " ".join(map(str, set_aside(plan.notes)))


def test_what_applies_is_left_alone():
    outlook = Outlook("2025", "ridge", (Scenario("High", GROWTH, {"x1": {"2020": 60.0}}),), {"y": 99.0})
    analysis = replace(
        PLAIN,
        targets=(Target("y", ("x1", "ln(x2)")),),
        preparation=Preparation(omit=(2003,), logs=("x2",)),
        outlook=outlook,
        expect={"x1": "raises"},
        breaks=("2005",),
        projected=True,
        planning=Planning({"y": "x1"}),
    )
    plan = applicable_plan(TABLE, analysis)
    assert (plan.analysis, plan.notes) == (analysis, make_plan(TABLE, analysis).notes)
    assert not applicable_plan(TABLE, replace(analysis, split="random")).analysis.projected


def test_a_group_that_lacks_a_driver_is_forecast_without_it():
    options = {"models": ["ridge"], "until": 2020}
    both = compare_groups({"a": TABLE, "b": LACKING}, "y", ["x1", "x2"], scenarios=Scenario("", GROWTH), **options)
    alone = compare(LACKING, "y", ["x1"], **options).to_dict()["forecast"]["scenarios"][0]["predicted"]
    assert both.to_dict()["b"]["forecast"]["scenarios"][0]["predicted"] == pytest.approx(alone)
    assert [len(set_aside(summary.notes)) for summary in both.summaries.values()] == [0, 2]


def test_a_misspelt_name_is_still_refused():
    with pytest.raises(InputError, match="gpd"):
        compare(TABLE, "y", ["gpd"])
    with pytest.raises(InputError, match="gpd"):
        compare_groups({"a": TABLE, "b": LACKING}, "y", ["x2", "gpd"])


def test_an_analysis_file_keeps_what_a_flag_sets_aside(tmp_path, capsys):
    analysis = replace(PLAIN, targets=(Target("y"),), outlook=Outlook(scenarios=(Scenario(rules=GROWTH),)))
    saved, again = tmp_path / "saved.fewcast", tmp_path / "again.fewcast"
    saved.write_bytes(to_file(Snapshot("your_data", Source(Provenance("t.csv"), {"": TABLE}), analysis)))
    assert main(["compare", str(saved), "--drivers", "x1", "--export", str(again)]) == 0
    assert "Set aside for now: the rule for x2" in capsys.readouterr().out
    assert from_file(again.read_bytes()).analysis.outlook == analysis.outlook
    assert main(["compare", str(saved), "--scenario", "High", "gpd=3%"]) == 2
    assert "gpd" in capsys.readouterr().err
