"""A backtest's errors: by lead time, and as the ranges of a model with no distribution of its own."""

from dataclasses import dataclass

import numpy as np

from ..analysis.outlook import Scenario
from ..arrays import Floats, Ints
from ..models.base import Model
from ..validation.cascade import Cascade, History
from ..validation.metrics import score
from ..validation.plan import Plan
from ..validation.results import MIN_FOLDS
from .projection import Projection
from .ranges import Errors


def backtest_errors(plan: Plan, target: str, backtest: tuple[Floats | None, ...]) -> Errors:
    ticks, observed = plan.table.time.ticks, plan.table[target]
    values, leads = [np.empty(0)], [np.empty(0)]
    for fold, predicted in zip(plan.folds, backtest, strict=True):
        if predicted is not None:
            values.append(observed[fold.test] - predicted)
            leads.append(ticks[fold.test] - ticks[fold.train[-1]] if plan.ordered else np.ones(len(fold.test)))
    return Errors(np.concatenate(values), np.concatenate(leads))


@dataclass(frozen=True)
class LeadError:
    """The mean absolute errors of `count` forecasts that looked `lead` periods ahead. `mape` is in percent."""

    lead: int
    count: int
    mae: float | None
    mape: float | None


def tested_reach(plan: Plan) -> int:
    """The longest lead at which the record can still test a few forecasts."""
    origins = _origins(plan)
    ticks = plan.table.time.ticks
    return int(ticks[plan.known[-1]] - ticks[origins[MIN_FOLDS - 1][-1]]) if len(origins) >= MIN_FOLDS else 0


def errors_by_lead(plan: Plan, model: Model, longest: int) -> dict[str, list[LeadError]]:
    """By target. The fits of the backtest and the hold-out each forecast all the rows that follow them."""
    ticks = plan.table.time.ticks
    made: dict[str, list[Floats]] = {target: [np.empty((0, 3))] for target in plan.drivers}
    for train in _origins(plan):
        leads = ticks[plan.known] - ticks[train[-1]]
        tested = (leads > 0) & (leads <= longest)
        rows, history = plan.known[tested], History(plan, train, ordered=True)
        inputs, _projection = tested_inputs(history, rows)
        for target, prediction in Cascade.fit(history, model).predict(inputs, ticks[rows]).items():
            made[target].append(np.column_stack([leads[tested], plan.table[target][rows], prediction.values]))
    return {target: _by_lead(*np.vstack(blocks).T) for target, blocks in made.items()}


def tested_inputs(history: History, rows: Ints) -> tuple[Floats, Projection | None]:
    """The drivers that a test is given for `rows`: the true ones, or their projection from the training rows."""
    plan = history.plan
    time = plan.table.time
    if not plan.analysis.projected:
        return history.complete(plan.input_values[rows], time.ticks[rows]), None
    projection = Projection(plan, history.rows[-1], tuple(time.steps[row] for row in rows), Scenario(), supplied=False)
    return history.complete(projection.inputs(projection.central), time.ticks[rows]), projection


def _origins(plan: Plan) -> list[Ints]:
    """The training rows of each test in time order, the shortest first."""
    return [fold.train for fold in (*plan.folds, plan.final) if plan.ordered and len(fold.test)]


def _by_lead(leads: Floats, observed: Floats, predicted: Floats) -> list[LeadError]:
    errors = []
    for lead in np.unique(leads):
        scores = score(observed=observed[leads == lead], predicted=predicted[leads == lead])
        errors.append(LeadError(int(lead), scores.count, scores.mae, scores.mape))
    return errors
