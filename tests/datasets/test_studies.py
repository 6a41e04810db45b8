"""The sediment, Qinghai and Jiangsu studies: what they declare, and what their figures hold."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from samples import altered, random_table, table_of

from datasets.jiangsu import JIANGSU, ON_THE_PAPERS_SERIES
from datasets.qinghai import QINGHAI
from datasets.sediment import figures as sediment_figures
from datasets.sediment.declaration import BASIN, CONCENTRATION, DISCHARGE, SEDIMENT, published_series
from engine import analyse, compare, read_table
from engine.report.figures.comparison import main_chart
from engine.report.figures.drivers import MOST_BARS, correlation_map
from engine.report.figures.methods import model_figures
from engine.report.figures.methods.pls import error_path, vip_bars

DRAWN = ["ols", "ridge", "pls", "pls_backward", "ppr_smart", "ppr_poly", "gm11", "gm1n", "gm1n_ridge"]


def opened(study, table=None, **changes):
    table = table or study.datasets[0].table
    return analyse(table, replace(study.analysis(table), **changes))


def claims(study, comparison, dataset):
    return {str(c.what): (c.published, c.ours(comparison)) for c in study.claims if c.dataset == dataset}


@pytest.mark.parametrize("study", [SEDIMENT, QINGHAI, JIANGSU], ids=lambda study: study.id)
def test_a_study_runs_all_its_models_and_names_every_column(study):
    for dataset in study.datasets:
        results = opened(study, dataset.table).first
        assert {*study.rivals, "structural", "recommended", "mean"} <= results.runs.keys()
        assert dataset.names.keys() == set(dataset.table.names)
        assert set(results.plan.drivers[results.target]) == set(dataset.table.names) - {results.target}


def test_the_quoted_sediment_series_gives_the_papers_own_scores():
    results = opened(SEDIMENT).first
    series = [sediment_figures.quoted(published_series(results)), *sediment_figures.computed(results, ["mean"])]
    paper, mean = sediment_figures.pass_counts(results, series).rows
    assert [paper[1], paper[3], mean[3]] == pytest.approx([3.65, 27.66, 20.15], abs=0.005)
    assert [str(paper[2]), str(paper[4]), str(mean[4])] == ["14 of 14", "3 of 4", "2 of 4"]
    last = sediment_figures.error_table(results, series).rows[-1]
    assert (last[0], last[4], str(last[5])) == ("1978", pytest.approx(68.8, abs=0.05), "Fail")


def test_nothing_is_quoted_beside_another_series_or_split():
    edited = altered(BASIN.table, [0], CONCENTRATION, 1.1)
    for table, changes in ((edited, {}), (None, {"holdout": 3}), (None, {"split": "random"})):
        assert published_series(opened(SEDIMENT, table, models=(), **changes).first) is None


def test_annual_load_is_in_million_tonnes():
    results = opened(SEDIMENT, models=()).first
    first = sediment_figures.load_table(results, [], DISCHARGE).rows[0]
    # 3.40 kg/m³ × 180 m³/s is 612 kg a second, or 52,876.8 tonnes a day.
    assert first[2] == pytest.approx(52_876.8 * 365.25 / 1e6)


def test_the_elimination_figures_show_every_trial_and_both_vip_lines():
    fit = opened(QINGHAI).first.runs["pls_backward"].fit
    tried, made = error_path(fit).data
    assert np.bincount(tried.x).tolist() == [0, *range(5, 4 - len(fit.deleted), -1)]
    assert list(made.y[1:]) == [tried.y[tried.x == k + 1].min() for k in range(len(fit.deleted))]
    assert [shape.x0 for shape in vip_bars(fit).layout.shapes] == [0.5, 1]


def test_the_heat_map_holds_the_training_rows_correlations():
    expected = pd.read_csv(QINGHAI.datasets[0].path, index_col=0)[:7].corr()
    assert correlation_map(opened(QINGHAI).first).data[0].z == pytest.approx(expected.to_numpy())


def test_the_jiangsu_page_says_truly_what_the_papers_own_series_gives(shared):
    jiangsu, north = (
        opened(JIANGSU, read_table(shared / f"data/reference/{name}_paper.csv")) for name in ("jiangsu", "north_china")
    )
    pairs = claims(JIANGSU, jiangsu, "jiangsu") | claims(JIANGSU, north, "north_china")
    reproduced = {what.split(":")[0] for what, (quoted, ours) in pairs.items() if round(ours, 3) == quoted}
    assert reproduced == {"Jiangsu, Penalised GM(1,N)", "Jiangsu, GM(1,1)", "North China, GM(1,1)"}
    assert sum(round(ours, 3) == quoted for quoted, ours in pairs.values()) == 6
    scores = jiangsu.first.scores
    assert {name: round(scores[name].holdout.mape, 3) for name in ON_THE_PAPERS_SERIES} == ON_THE_PAPERS_SERIES


def test_an_exploding_grey_model_leaves_the_observations_readable():
    results = opened(JIANGSU, holdout=6).first
    low, high = main_chart(results, ["gm1n_ridge", "gm1n"]).layout.yaxis.range
    assert np.nanmax(np.abs(results.series("gm1n"))) > 3 * high
    assert np.ptp(results.observed) > (high - low) / 4


def test_many_drivers_are_cut_to_the_largest_and_the_title_says_so():
    fit = compare(random_table(0, rows=12, drivers=60), "y", models=["pls"]).first.runs["pls"].fit
    chart = vip_bars(fit)
    assert list(chart.data[0].x) == sorted(fit.vip, reverse=True)[:MOST_BARS]
    assert f"top {MOST_BARS} of 60" in chart.layout.title.text


def test_markup_in_a_drivers_name_stays_text_in_every_figure():
    plain = random_table(1)
    table = table_of(y=plain["y"], **{"<a href=x>%{y}": plain["x1"], "b": plain["x2"], "c": plain["x3"]})
    results = compare(table, "y", models=DRAWN).first
    figures = [correlation_map(results), *(figure for name in DRAWN for figure in model_figures(results, name))]
    text = "".join(str(figure.to_dict()) for figure in figures)
    assert "&lt;a href=x&gt;%&#123;y}" in text
    assert "<a href" not in text
