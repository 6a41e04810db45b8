import numpy as np
import pandas as pd
import pytest

from engine import Analysis, Preparation, Rule, Scenario, Target, compare
from engine.forecasting.late import caught_up
from engine.tables import from_frame
from engine.validation.plan import make_plan

GDP = 1000 * np.cumprod([*1 + np.random.default_rng(0).uniform(0.01, 0.07, 18), 1.1, 1.1])


def table(late=2):
    gdp = np.where(np.arange(20) < 20 - late, GDP.round(), np.nan)
    use = (GDP / 10 + np.random.default_rng(1).normal(0, 0.3, 20)).round(1)
    return from_frame(pd.DataFrame({"year": range(2000, 2020), "gdp": gdp, "use": use}))


def test_the_target_tells_how_a_late_driver_moved():
    plan = caught_up(make_plan(table(), Analysis((Target("use"),))))
    assert plan.table["gdp"] == pytest.approx(GDP, rel=0.02)


@pytest.mark.parametrize("model", ["ols", "recommended"])
def test_holding_a_late_driver_holds_the_target(model):
    held = [Scenario("Held", {"gdp": Rule("hold")})]
    result = compare(table(), "use", models=[model], forecast_model=model, scenarios=held, until=2020)
    assert result.to_frame("forecast").predicted.item() == pytest.approx(GDP[-1] / 10, rel=0.02)


def test_its_logarithm_and_lag_follow():
    preparation = Preparation(logs=("gdp",), lags=(("ln(gdp)", 1),))
    analysis = Analysis((Target("use", ("ln(gdp)", "ln(gdp)(t-1)")),), preparation=preparation)
    filled = caught_up(make_plan(table(), analysis)).table
    assert filled["ln(gdp)"] == pytest.approx(np.log(filled["gdp"]))
    assert filled["ln(gdp)(t-1)"][1:] == pytest.approx(filled["ln(gdp)"][:-1])


def test_a_whole_record_is_left_alone():
    plan = make_plan(table(late=0), Analysis((Target("use"),)))
    assert caught_up(plan) is plan
