import numpy as np
import pytest
from samples import random_table, table_of
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.multitest import multipletests

from benchmarks.significance import rejections
from engine import compare
from engine.report.sheets.assessment import statistical_tests
from engine.validation.statistics.significance import diebold_mariano, differences, holm, signed_ranks

GAINS = np.random.default_rng(0).normal(0.4, 1, 14)


def test_one_period_ahead_the_corrected_statistic_is_the_paired_t():
    assert diebold_mariano(GAINS, 1) == pytest.approx(tuple(stats.ttest_1samp(GAINS, 0)))


@pytest.mark.parametrize("horizon", [2, 4])
def test_further_ahead_it_is_newey_and_wests_with_harveys_factor(horizon):
    robust = OLS(GAINS, np.ones(14)).fit(cov_type="HAC", cov_kwds={"maxlags": horizon - 1, "use_correction": False})
    statistic = robust.tvalues[0] * np.sqrt((14 + 1 - 2 * horizon + horizon * (horizon - 1) / 14) / 14)
    assert diebold_mariano(1e9 * GAINS, horizon) == pytest.approx((statistic, 2 * stats.t.sf(abs(statistic), 13)))


def test_holm_agrees_with_statsmodels():
    p_values = np.array([0.04, 0.001, 0.3, 0.012, 0.011, 0.9])
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


@pytest.mark.parametrize("kind", ["independent rows", "random walk", "noisy origin"])
def test_both_tests_keep_their_level_on_overlapping_folds(kind):
    """The bound is 5% and three standard errors of the simulation."""
    dm, ranks, paired_t = rejections(kind, rows=20, horizon=4, runs=600)
    assert max(dm, ranks) < 0.077
    assert paired_t > 0.077 or kind == "independent rows"


def test_only_diebold_mariano_keeps_it_when_errors_persist_beyond_the_overlap():
    assert rejections("autocorrelation 0.5", rows=20, horizon=4, runs=600)[0] < 0.077


def test_both_tests_find_a_large_difference():
    assert (rejections("random walk", rows=100, horizon=4, runs=100, ratio=0.2) > 0.6).all()


def test_leaving_one_out_gives_the_plain_paired_tests():
    results = compare(random_table(1, 24), "y", models=["ols", "ridge"], split="loo").first
    errors = [np.abs(results.backtest(name) - results.observed[results.backtest_rows]) for name in ("mean", "ols")]
    difference, ranks = differences(results, "mean")["ols"], signed_ranks(results, "mean")["ols"]
    assert difference.gain == pytest.approx(errors[0].mean() - errors[1].mean())
    assert difference.diebold_mariano.p_value == pytest.approx(stats.ttest_rel(*errors).pvalue)
    assert ranks.p_value == pytest.approx(stats.wilcoxon(*errors).pvalue)
    assert difference.clear


def test_twins_tie_and_a_pair_alone_needs_no_adjustment():
    results = compare(random_table(1, 24, drivers=1), "y", models=["ols", "pls"]).first
    assert (
        differences(results, "ols")["pls"].diebold_mariano.p_value == signed_ranks(results, "ols")["pls"].p_value == 1
    )
    alone = differences(results, "last", among=["ols"])["ols"].diebold_mariano
    assert alone.adjusted == alone.p_value < differences(results, "last")["ols"].diebold_mariano.adjusted


def test_the_tests_come_as_a_frame():
    frame = compare(random_table(1, 24), "y", models=["ols"], against="ols").to_frame("tests").set_index("model")
    assert set(frame["against"]) == {"ols"}
    assert frame["dm_p"].isna().to_dict() == {"ols": True, "last": False, "mean": False, "drift": False}
    assert frame.loc["ols", ["residuals", "holdout_count"]].tolist() == [20, 4]


def test_what_cannot_be_tested_is_said():
    short = compare(table_of(y=[3, 1, 4, 2]), "y", holdout=0, models=[]).first
    assert [str(part)[:14] for part in statistical_tests(short)] == [
        "Testing one mo",
        "There are too ",
        "Ranges are sco",
    ]
    results = compare(random_table(1, 24), "y", models=["ols"]).first
    assert "the best baseline takes its place" in str(statistical_tests(results, "ridge")[1])


def test_outside_predictions_can_be_tested_against():
    table = random_table(1, 24)
    table = table_of(y=table["y"], x1=table["x1"], mine=table["y"] + np.resize(GAINS, 24))
    frame = compare(table, "y", models=["ols"], outside=["mine"], against="mine").to_frame("tests")
    assert set(frame["against"]) == {"mine"}
    assert frame["dm_p"].count() == 4
