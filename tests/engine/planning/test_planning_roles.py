import numpy as np
import pytest
from samples import table_of

from datasets.shaying.declaration import BEIJING, FUYANG
from engine import Analysis, InputError, Target
from engine.planning.roles import sectors_of, with_activity, with_plan, with_weather
from engine.tables import prepare

NOTHING = Analysis(())


def named(*names):
    rng = np.random.default_rng(0)
    return table_of(**{name: rng.uniform(40, 60, 16).round(2) for name in names})


def drivers(analysis):
    return {target.name: target.drivers for target in analysis.targets}


def test_each_sector_gets_its_own_activity():
    assert with_plan(FUYANG.table, NOTHING).planning.activities == {
        "irrigation_km3": "irrigated_area_kha",
        "industrial_km3": "industrial_gva_bn_yuan",
        "urban_km3": "urban_population_million",
        "rural_km3": "rural_population_million",
    }


def test_people_are_never_the_activity_of_farms():
    analysis = with_plan(BEIJING.table, NOTHING)
    assert analysis.planning.activities == {"domestic_1e8m3": "population_10k"}
    assert drivers(analysis)["agriculture_1e8m3"] == ("precipitation_mm",)
    assert (analysis.planning.weather, analysis.planning.land) == ("precipitation_mm", "hectare")


def test_chinese_headings_and_a_total_that_the_table_lacks():
    uses = ("农业用水(亿m³)", "工业用水(亿m³)", "生活用水(亿m³)")
    others = (
        "人均GDP(元)",
        "GDP(亿元)",
        "第二产业增加值(亿元)",
        "受灾面积(万亩)",
        "播种面积(万亩)",
        "有效灌溉面积(万亩)",
    )
    table = named(*uses, *others, "常住人口(万人)", "水资源总量(亿m³)", "万元工业增加值用水量(m³)", "居民水价(元/m³)")
    analysis = with_plan(table, NOTHING)
    assert (analysis.total, sectors_of(analysis), analysis.planning.land) == ("用水总量(亿m³)", uses, "mu")
    assert [drivers(analysis)[name] for name in uses] == [
        ("有效灌溉面积(万亩)", "水资源总量(亿m³)"),
        ("第二产业增加值(亿元)",),
        ("常住人口(万人)", "居民水价(元/m³)", "人均GDP(元)"),
    ]
    assert prepare(table, analysis.preparation)[analysis.total] == pytest.approx(table.columns(uses).sum(axis=1))


def test_a_part_of_a_sector_is_not_counted_twice():
    table = named("农业用水", "农田灌溉用水", "生活用水", "城镇生活用水")
    assert sectors_of(with_plan(table, NOTHING)) == ("农业用水", "生活用水")


def test_what_the_named_sectors_leave_is_a_sector():
    analysis = with_plan(FUYANG.table, Analysis((Target("total_km3"),)), ["irrigation_km3", "industrial_km3"])
    assert sectors_of(analysis) == ("irrigation_km3", "industrial_km3", "Other use (km3)")
    left = prepare(FUYANG.table, analysis.preparation)["Other use (km3)"]
    assert left == pytest.approx(FUYANG.table["urban_km3"] + FUYANG.table["rural_km3"], abs=2e-4)


def test_one_column_is_planned_by_the_head():
    analysis = with_plan(named("water_use", "gdp", "population"), Analysis((Target("water_use"),)))
    assert (analysis.total, analysis.planning.activities) == (None, {"water_use": "population"})


def test_choices_outlive_a_change_of_sectors():
    analysis = with_activity(with_plan(FUYANG.table, NOTHING), "urban_km3", "service_gva_bn_yuan")
    again = with_plan(FUYANG.table, analysis, ["urban_km3", "rural_km3"], None)
    assert again.planning.activities == {"urban_km3": "service_gva_bn_yuan", "rural_km3": "rural_population_million"}
    assert drivers(again)[again.total] == ("service_gva_bn_yuan", "rural_population_million")


def test_the_remainder_keeps_its_activity_too():
    analysis = with_plan(FUYANG.table, NOTHING, ["irrigation_km3", "industrial_km3"], "total_km3")
    analysis = with_activity(analysis, "Other use (km3)", "urban_population_million")
    again = with_plan(FUYANG.table, analysis, ["irrigation_km3"], "total_km3")
    assert again.planning.activities == {
        "irrigation_km3": "irrigated_area_kha",
        "Other use (km3)": "urban_population_million",
    }


def test_a_sector_that_never_changes_is_refused_by_name():
    with pytest.raises(InputError, match="parks never changes"):
        with_plan(table_of(farms=np.arange(12) + 5, parks=np.ones(12)), NOTHING, ["farms", "parks"])


def test_without_its_weather_no_sector_is_driven_by_it():
    assert drivers(with_weather(with_plan(BEIJING.table, NOTHING), None))["total_1e8m3"] == ("population_10k",)


def test_a_total_that_its_parts_exceed_is_refused():
    with pytest.raises(InputError, match="can't be the total"):
        with_plan(FUYANG.table, NOTHING, ["irrigation_km3", "rural_km3"], "urban_km3")


def test_a_plan_is_by_years():
    with pytest.raises(InputError, match="years"):
        with_plan(table_of(period="month", start=24000, use=np.arange(30)), NOTHING)
