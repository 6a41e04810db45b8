"""Every tab of the sediment, Qinghai and Jiangsu pages, on their own tables and on awkward ones."""

import numpy as np
import pytest
from headless import tables, words
from samples import random_table, table_of
from streamlit.testing.v1 import AppTest

from datasets.catalogue import STUDIES
from engine import read_table
from engine.analysis import Target
from engine.tables.source import Provenance, Source
from pages.ui.state import Visitor

TABS = {
    "sediment": ("ridges", "passes", "load"),
    "qinghai": ("elimination", "components", "equation"),
    "jiangsu": ("checks", "penalty", "regression"),
}
PLAIN = random_table(0)
Y, X1, X2 = PLAIN["y"], PLAIN["x1"], PLAIN["x2"]
# A table, and changes to the analysis that the page starts with.
AWKWARD = {
    "deselected": (PLAIN, {"models": ()}),
    "no drivers": (table_of(y=Y), {}),
    "one driver, no hold-out": (table_of(y=Y, x=X1), {"holdout": 0}),
    "several targets": (PLAIN, {"targets": (Target("y"), Target("x1"))}),
    "cascade": (PLAIN, {"targets": (Target("x1", ("x2",)), Target("y", ("x1",)))}),
    "random split": (PLAIN, {"split": "random"}),
    "five rows": (random_table(0, rows=5), {}),
    "more drivers than rows": (random_table(0, rows=14, drivers=11), {"holdout": 4}),
    "200 drivers": (random_table(0, rows=10, drivers=200), {}),
    "2,000 days": (table_of(730_000, "day", y=np.tile(Y, 125), x=np.tile(X1, 125)), {}),
    "crosses zero": (table_of(y=Y - Y.mean(), a=X1, b=X2), {}),
    "twins and gaps": (table_of(y=np.where(Y[3] == Y, np.nan, Y), a=X1, b=2 * X1, c=np.append(np.nan, X2[1:])), {}),
}


def script(name):
    from importlib import import_module

    from pages.ui.state import visitor

    visitor().drawn = 0
    import_module(f"pages.{name}").render()


class Page:
    def __init__(self, name, table=None, **changes):
        study, guest = next(study for study in STUDIES if study.id == name), Visitor("en")
        self.workspace = guest.workspace(study)
        self.workspace.start(Source(Provenance("mine.csv"), {"": table}) if table else study.datasets[0].source)
        self.workspace.change(**{"models": study.rivals, **changes})
        self.app = AppTest.from_function(script, args=(name,), default_timeout=300)
        self.app.session_state["visitor"] = guest

    def open(self, tab, **view):
        """The tab's contents."""
        self.workspace.change_view(tab=tab, **view)
        self.app.run()
        assert not self.app.exception
        assert not self.app.error
        return next(each for each in self.app.tabs if each.children)

    def switch(self, label, option):
        next(each for each in self.app.segmented_control if each.label == label).set_value(option).run()

    def fit(self, model):
        return self.workspace.memos["comparison"][1].first.runs[model].fit


@pytest.mark.parametrize("name", TABS)
def test_every_tab_has_a_figure_or_a_table_on_the_studys_own_data(name):
    page = Page(name)
    for tab in TABS[name]:
        shown = page.open(tab)
        assert (shown.get("plotly_chart") or tables(shown)) and not shown.info
    for model in page.workspace.study.rivals:
        assert page.open("details", model=model).get("plotly_chart")
    paper = page.open("paper")
    assert ("not the paper's data" in words(paper)) == (name != "sediment")
    assert all(str(caveat) in words(paper) for caveat in page.workspace.dataset.caveats)


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("name", TABS)
def test_every_tab_shows_results_or_says_why_not(name, case):
    table, changes = AWKWARD[case]
    page = Page(name, table, **changes)
    for tab in TABS[name]:
        shown = page.open(tab, target="y")
        assert shown.get("plotly_chart") or tables(shown) or shown.info


def test_a_pair_of_m_and_mu_refits_and_keeps_the_span():
    page = Page("sediment")
    page.open("ridges")
    page.switch("The paper's usual pairs of M and Mu", "5, 3")
    assert page.fit("ppr_smart").settings == {"span": 0.1, "max_terms": 5, "terms": 3}


def test_an_upload_gets_a_load_once_its_discharge_is_named():
    page = Page("sediment", table_of(y=Y, flow=X1))
    assert not tables(page.open("load"))
    page.open("load").selectbox[0].set_value(0).run()
    assert np.float64(tables(page.open("load"))[0][2]) == pytest.approx(Y * X1 * 0.0315576, rel=1e-3)


def test_lambda_is_found_by_swarm_and_then_by_backtest():
    page = Page("jiangsu")
    page.open("penalty")
    assert page.fit("gm1n_ridge").flight
    page.switch("Choose λ by", "backtest")
    fit = page.fit("gm1n_ridge")
    assert fit.flight is None
    assert fit.penalty == fit.path().penalties[np.nanargmin(fit.path().backtest_mae)]


def test_north_china_is_set_against_its_own_published_figures():
    page = Page("jiangsu")
    page.workspace.start(page.workspace.study.datasets[1].source)
    assert all(figure.startswith("North China") for figure in tables(page.open("paper"))[0][0])


def test_the_ten_percent_test_agrees_with_the_paper_on_its_own_series(shared):
    page = Page("jiangsu", read_table(shared / "data/reference/jiangsu_paper.csv"))
    table = tables(page.open("checks"))[0]
    outcomes = dict(zip(table[0], table[3], strict=True))
    assert [outcomes[name] for name in ("Penalised GM(1,N)", "GM(1,1)", "Traditional GM(1,N)")] == [
        "Pass",
        "Fail",
        "Fail",
    ]


def test_the_longer_qinghai_table_works_with_more_drivers_than_training_rows(shared):
    page = Page("qinghai", read_table(shared / "data/reference/qinghai_2004_2019.csv"), holdout=9)
    assert len(tables(page.open("elimination"))[0][0]) == 8 > len(page.fit("pls_backward").fitted)
    assert page.open("equation").code[0].value.startswith("y = ")
