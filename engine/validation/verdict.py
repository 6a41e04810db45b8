"""The comparison in plain sentences: who led, by how much, and whether to believe it."""

import numpy as np
from scipy.special import stdtrit

from ..text import Message, msg
from .results import MIN_FOLDS, Results


def verdict(results: Results, promoted: str | None = None) -> tuple[Message, ...]:
    """`promoted` is the model that a paper argues for."""
    if not any(run.model.baseline for run in results.runs.values()):
        return ()
    if results.leader is None:
        return (_too_few_folds(results), *_holdout_alone(results))
    return (*_backtest(results, results.leader), *_holdout(results, results.leader), *_place(results, promoted))


def _place(results: Results, promoted: str | None) -> list[Message]:
    if promoted is None or promoted == results.leader or promoted not in results.contenders:
        return []
    return [
        msg(
            "The paper's method, {name}, ranks {rank} of {count}.",
            name=_name(results, promoted),
            rank=results.ranking.index(promoted) + 1,
            count=len(results.contenders),
        )
    ]


def _too_few_folds(results: Results) -> Message:
    return msg(
        "The record is too short to name a winner: that takes {needed} backtest folds, and it has {folds}.",
        needed=MIN_FOLDS,
        folds=len(results.shared_folds),
    )


def _backtest(results: Results, leader: str) -> list[Message]:
    baseline = results.best_baseline(results.ranking)
    if leader == baseline:
        return [msg("No model beat a plain baseline: {name} led the backtest.", name=_name(results, leader))]
    lead = msg(
        "{name} led the backtest, with {gain}% less error than the best baseline, {baseline}.",
        name=_name(results, leader),
        gain=_percent(results.skill(leader)[0]),
        baseline=_name(results, baseline),
    )
    if _clear_lead(results, leader, baseline):
        return [lead]
    return [lead, msg("The sample is too small to tell that lead from luck.")]


def _holdout(results: Results, leader: str) -> list[Message]:
    if not len(results.plan.final.test):
        return [msg("No rows were held out to check this.")]
    order = results.holdout_ranking
    best, baseline = order[0], results.best_baseline(order)
    if best == leader:
        return [msg("The hold-out agrees.")]
    if order.index(baseline) < order.index(leader):
        return [msg("The hold-out disagrees: {baseline} did better there.", baseline=_name(results, baseline))]
    if baseline == leader:
        return [msg("On the hold-out, {name} did better.", name=_name(results, best))]
    return [msg("It beat the baselines on the hold-out too, where {name} did best.", name=_name(results, best))]


def _holdout_alone(results: Results) -> list[Message]:
    if not len(results.plan.final.test):
        return []
    best = results.holdout_ranking[0]
    baseline = results.best_baseline(results.holdout_ranking)
    if best == baseline:
        return [msg("On the hold-out, nothing beat a plain baseline, {name}.", name=_name(results, best))]
    return [
        msg(
            "On the hold-out alone, {name} had {gain}% less error than the best baseline, {baseline}.",
            name=_name(results, best),
            gain=_percent(results.skill(best)[1]),
            baseline=_name(results, baseline),
        )
    ]


def _clear_lead(results: Results, leader: str, baseline: str) -> bool:
    """A paired t test. Folds overlap, so each tested row counts once; and the leader is the best of many,
    so the 5% level is shared among the rivals (Bonferroni)."""
    observed = results.observed[results.backtest_rows]
    gains = np.abs(results.backtest(baseline) - observed) - np.abs(results.backtest(leader) - observed)
    _, row, counts = np.unique(results.backtest_rows, return_inverse=True, return_counts=True)
    by_row = np.bincount(row, gains) / counts
    rivals = sum(not results.runs[name].model.baseline for name in results.contenders)
    needed = stdtrit(len(by_row) - 1, 1 - 0.05 / rivals)
    return bool(by_row.mean() > needed * by_row.std(ddof=1) / np.sqrt(len(by_row)))


def _name(results: Results, model: str) -> Message:
    return results.runs[model].model.name


def _percent(gain: float | None) -> float | None:
    return None if gain is None else float(f"{gain:.2g}" if gain < 99 else f"{gain:.3g}")
