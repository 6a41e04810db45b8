import pandas as pd
import pytest
from samples import DATASETS

from datasets.dongting.simulate import simulate

TABLE = pd.read_csv(DATASETS / "dongting_simulated.csv", index_col="year")
PUBLISHED = pd.read_csv(DATASETS / "dongting_published_means.csv")
OUTLETS = ["xinjiangkou", "shadaoguan", "mituosi", "guanjiapu", "kangjiagang"]
RIVERS = ["xiangtan", "taojiang", "taoyuan", "shimen"]
# Gauges that add to each published place, and gauges that are taken from it.
PLACES = {
    "Chenglingji (outlet)": (["chenglingji"], []),
    "Four rivers total": (RIVERS, []),
    "Jingjiang outlets total (incl. Tiaoxian until 1958)": (OUTLETS, []),
    "Three outlets total": (OUTLETS, []),
    "Inflow from the Yangtze (outlets)": (OUTLETS, []),
    "Ungauged local inflow": (["chenglingji"], OUTLETS + RIVERS),
    "Xiang River": (["xiangtan"], []),
    "Zi River": (["taojiang"], []),
    "Yuan River": (["taoyuan"], []),
    "Li River": (["shimen"], []),
    "Songzi outlet": (OUTLETS[:2], []),
    "Taiping outlet": (["mituosi"], []),
    "Ouchi outlet": (OUTLETS[3:], []),
    "Lake inflow total": (OUTLETS + RIVERS, []),
    "Lake": (OUTLETS + RIVERS, ["chenglingji"]),
}
UNITS = {
    "1e8 m3/yr": ("runoff_1e8m3", 1),
    "1e8 t/yr": ("sediment_1e4t", 1e4),
    "1e6 t/yr": ("sediment_1e4t", 100),
}
# Zhicheng is on the Yangtze itself, outside the table.
MEANS = PUBLISHED.query("statistic == 'mean' and place != 'Zhicheng (Yangtze)'")


def total(gauges, measure):
    return TABLE[[f"{gauge}_{measure}" for gauge in gauges]].sum(axis=1)


def test_the_table_is_what_the_script_makes():
    pd.testing.assert_frame_equal(TABLE, simulate())
    assert list(TABLE.index) == list(range(1956, 2009))
    assert TABLE.shape[1] == 20
    assert (TABLE > 0).all(axis=None)


@pytest.mark.parametrize("row", list(MEANS.itertuples()), ids=lambda row: f"{row.place} {row.variable} {row.year_to}")
def test_means_are_within_five_percent_of_the_published(row):
    (added, taken), (measure, factor) = PLACES[row.place], UNITS[row.unit]
    series = total(added, measure) - total(taken, measure)
    assert series.loc[int(row.year_from) : int(row.year_to)].mean() == pytest.approx(row.value * factor, rel=0.05)


def test_the_outlets_decline():
    runoff = total(OUTLETS, "runoff_1e8m3")
    assert runoff.groupby((runoff.index - 1956) // 14).mean().is_monotonic_decreasing


def test_sediment_falls_after_2003():
    sediment = total(OUTLETS, "sediment_1e4t")
    assert sediment.loc[2003:].max() < 0.25 * sediment.loc[:2002].mean()
