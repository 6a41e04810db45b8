"""A backtest's errors, from which a model with no distribution of its own gets its ranges."""

import numpy as np

from ..arrays import Floats
from ..validation.plan import Plan
from .ranges import Errors


def backtest_errors(plan: Plan, target: str, backtest: tuple[Floats | None, ...]) -> Errors:
    ticks, observed = plan.table.time.ticks, plan.table[target]
    values, leads = [np.empty(0)], [np.empty(0)]
    for fold, predicted in zip(plan.folds, backtest, strict=True):
        if predicted is not None:
            values.append(observed[fold.test] - predicted)
            leads.append(ticks[fold.test] - ticks[fold.train[-1]] if plan.ordered else np.ones(len(fold.test)))
    return Errors(np.concatenate(values), np.concatenate(leads))
