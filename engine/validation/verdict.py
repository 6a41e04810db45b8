"""The comparison in plain sentences, for one series or many: who led, by how much, and whether to believe it."""

from collections.abc import Sequence

from ..models.base import Model
from ..text import Message, msg
from .giveaways import too_good
from .results import MIN_FOLDS, Results
from .statistics.significance import LEVEL, differences

SMALLEST_P = 0.001
# A percentage of error removed. Eight overlapping folds often can't prove even a perfect model's lead.
DECISIVE_GAIN = 75


def verdict(results: Results) -> tuple[Message, ...]:
    if not results.has_baseline:
        return ()
    held = [results.runs[name].model for name in results.holdout_ranking if len(results.plan.final.test)]
    held = [model for model in held if model.validated]
    if results.leader is None:
        return (_too_few_folds(results), *_holdout_alone(results, held), *too_good(results))
    leader, baseline = (results.runs[name].model for name in (results.leader, results.best_baseline(results.ranking)))
    lead = who_led(leader, baseline, results.skill(leader.id)[0])
    return (lead, *too_good(results), *_luck(results, leader, baseline), holdout_check(leader, held))


def who_led(leader: Model, baseline: Model, gain: float | None) -> Message:
    """`gain` is the percentage of the best `baseline`'s backtest error that the leader removes."""
    if leader.baseline:
        return msg("No model beat a plain baseline: {name} led the backtest.", name=leader.name)
    return msg(
        "{name} led the backtest, with {gain}% less error than the best baseline, {baseline}.",
        name=leader.name,
        gain=percent(gain),
        baseline=baseline.name,
    )


def holdout_check(leader: Model, order: Sequence[Model]) -> Message:
    """`order` is that of the hold-out, best first."""
    if leader not in order:
        return msg("No rows were held out to check this.")
    best, ahead = order[0], order[: order.index(leader)]
    if not ahead:
        return msg("The hold-out agrees.")
    if leader.baseline and best.baseline:
        return msg("No model beat the baselines on the hold-out either, where {name} did best.", name=best.name)
    if leader.baseline:
        return msg("On the hold-out, a model beat the baselines: {name}.", name=best.name)
    for baseline in (model for model in ahead if model.baseline):
        return msg("The hold-out disagrees: a baseline, {baseline}, beat it there.", baseline=baseline.name)
    return msg("It beat the baselines on the hold-out too, where {name} did best.", name=best.name)


def percent(gain: float | None) -> float | None:
    return None if gain is None else float(f"{gain:.2g}" if gain < 99 else f"{gain:.3g}")


def p_value(p: float) -> str:
    return f"p < {SMALLEST_P}" if p < SMALLEST_P else f"p = {p:.2g}"


def _luck(results: Results, leader: Model, baseline: Model) -> list[Message]:
    """The leader is the best of many, so its p-value is adjusted for all that were tried."""
    if leader.baseline:
        return []
    tested = differences(results, baseline.id)
    difference = tested[leader.id]
    test = difference.diebold_mariano
    # Where the lead fails the test as it stands, the adjustment changes nothing, and is often just 1.
    p: str | Message = p_value(test.p_value)
    if test.p_value < LEVEL:
        p = msg("{p}, allowing for the {count} that were tried", p=p_value(test.adjusted), count=len(tested))
    if difference.clear:
        return [msg("That lead is more than luck ({p}).", p=p)]
    if (results.skill(leader.id)[0] or 0) >= DECISIVE_GAIN:
        return [msg("A lead that large is seldom luck, though so few folds can't prove it ({p}).", p=p)]
    return [msg("The sample is too small to tell that lead from luck ({p}).", p=p)]


def _too_few_folds(results: Results) -> Message:
    return msg(
        "The record is too short to name a winner: that takes {needed} backtest folds, and it has {folds}.",
        needed=MIN_FOLDS,
        folds=len(results.shared_folds),
    )


def _holdout_alone(results: Results, order: Sequence[Model]) -> list[Message]:
    if not order:
        return []
    best, baseline = order[0], next(model for model in order if model.baseline)
    if best is baseline:
        return [msg("On the hold-out, nothing beat a plain baseline, {name}.", name=best.name)]
    return [
        msg(
            "On the hold-out alone, {name} had {gain}% less error than the best baseline, {baseline}.",
            name=best.name,
            gain=percent(results.skill(best.id)[1]),
            baseline=baseline.name,
        )
    ]
