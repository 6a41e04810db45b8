"""A plan varied in one respect, to see how much a result hangs on a seed, a split or a setting."""

from collections.abc import Collection
from dataclasses import replace

from ..analysis import Analysis, Split, Target
from ..models.settings import Value
from ..validation.plan import MAX_SEED, Plan, make_plan


def only(plan: Plan, models: Collection[str]) -> Plan:
    return replace(plan, models=tuple(model for model in plan.models if model.id in models))


def reseeded(plan: Plan, count: int) -> list[Plan]:
    """The same hold-out under `count` seeds, the plan's own first, and with no backtest."""
    seeds = ((plan.analysis.seed + step) % (MAX_SEED + 1) for step in range(count))
    return [replace(plan, analysis=replace(plan.analysis, seed=seed), folds=()) for seed in seeds]


def resplit(plan: Plan, split: Split) -> Plan:
    """As many rows held out, chosen by `split`, with their true drivers and no backtest."""
    analysis = Analysis(
        tuple(Target(name, drivers) for name, drivers in plan.drivers.items()),
        total=plan.analysis.total,
        holdout=len(plan.final.test),
        split=split,
        seed=plan.analysis.seed,
    )
    return replace(make_plan(plan.table, analysis), models=plan.models, settings=plan.settings, folds=())


def with_setting(plan: Plan, model: str, name: str, value: Value) -> Plan:
    return replace(only(plan, [model]), settings={model: {**plan.settings.get(model, {}), name: value}})
