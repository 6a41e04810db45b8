"""The total over groups."""

import numpy as np
import pytest
from samples import frame_of, random_table, table_of
from scipy.special import ndtri

from engine import InputError, Rule, Scenario, compare_groups
from engine.groups.dependence import common_correlation, summed_quantiles
from engine.models.base import LEVELS

TABLES = {name: random_table(seed, rows=18) for seed, name in enumerate("abc")}
QUICK = {"models": ["ridge", "recommended"], "sum": "All", "until": 2025, "jobs": 1}


def test_its_record_predictions_and_forecasts_are_exact_sums():
    scenarios = [Scenario("Low", {"x1": Rule("hold")}), Scenario("High", {"x1": Rule("growth", 3)})]
    result = compare_groups(TABLES, "y", scenarios=scenarios, **QUICK)
    *parts, total = result.to_dict().values()
    for pick in (
        lambda each: each["holdout"]["observed"],
        lambda each: each["models"]["ridge"]["holdout"]["predicted"],
        lambda each: each["forecast"]["scenarios"][1]["predicted"],
    ):
        assert pick(total) == pytest.approx(np.sum(list(map(pick, parts)), axis=0), rel=1e-12)
    *widths, width = (np.diff(each["forecast"]["scenarios"][0]["intervals"]["80"][-1]) for each in (*parts, total))
    assert 0.99 * np.linalg.norm(widths) < width < 1.01 * np.sum(widths)
    assert (total["folds"], total["advice"]["model"]) == (8, "sum")
    assert result.first.judged == 3


def test_normal_laws_add_as_theory_says():
    deviations = np.array([1.0, 2.0, 4.0])
    covariance = np.outer(deviations, deviations) * (0.4 + 0.6 * np.eye(3))
    quantiles = (10 + np.outer(deviations, ndtri(LEVELS)))[:, None]
    assert summed_quantiles(quantiles, 0.4)[0] == pytest.approx(30 + np.sqrt(covariance.sum()) * ndtri(LEVELS))
    errors = np.random.default_rng(0).multivariate_normal(np.zeros(3), covariance, 20_000).T
    assert common_correlation(errors) == pytest.approx(0.4, abs=0.02)


def test_sectors_within_places_add_up_both_ways_and_caps_come_from_a_column():
    frames = {
        name: frame_of(table).assign(z=lambda f: f["x1"] / 2, whole=lambda f: f["y"] + f["z"], limit=150.0 + at)
        for at, (name, table) in enumerate(TABLES.items())
    }
    total = compare_groups(frames, ["whole", "y", "z"], ["x2"], total="whole", cap="limit", **QUICK).to_dict()["All"]
    whole, y, z = (each["forecast"]["scenarios"][0] for each in total["targets"].values())
    assert whole["predicted"] == pytest.approx(np.add(y["predicted"], z["predicted"]), rel=1e-12)
    assert whole["caps"][-1]["cap"] == 453


def test_a_group_that_is_already_the_total_is_not_counted_twice():
    tables = TABLES | {"Total": table_of(y=sum(table["y"] for table in TABLES.values()))}
    values = compare_groups(tables, "y", **QUICK).to_dict()
    assert values["All"]["holdout"]["observed"] == pytest.approx(values["Total"]["holdout"]["observed"])


def test_groups_may_start_in_different_years():
    late = frame_of(TABLES["a"]).iloc[6:]
    total = compare_groups({**TABLES, "a": late}, "y", **QUICK).to_dict()["All"]
    assert (total["fit"]["time"][0], len(total["forecast"]["time"])) == ("2006", 8)


@pytest.mark.parametrize(
    ("odd", "reason"), [(random_table(5, rows=15), "don't run to 2017"), (table_of(y=np.ones(18)), "no forecast")]
)
def test_a_total_that_would_mislead_is_refused_with_the_group_named(odd, reason):
    refusal = str(compare_groups({**TABLES, "odd": odd}, "y", **QUICK).failed["All"])
    assert reason in refusal
    assert "odd" in refusal


def test_its_name_must_be_new():
    with pytest.raises(InputError, match="already a group named a"):
        compare_groups(TABLES, "y", sum="a")


def test_plans_add_up_by_sector():
    def place(table):
        people, output = table["x1"], table["x2"]
        return table_of(
            domestic_use=people * table["y"] / 100, industrial_use=output * 2, population=people, gdp=output
        )

    result = compare_groups({name: place(table) for name, table in TABLES.items()}, sectors=True, **QUICK)
    *parts, total = (each["plan"]["scenarios"][0]["total"]["50"] for each in result.to_dict().values())
    assert total == pytest.approx(np.sum(parts, axis=0), rel=1e-12)
    assert set(result.to_frame("plan")["group"]) == {*TABLES, "All"}
