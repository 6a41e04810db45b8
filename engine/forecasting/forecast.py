"""The forecast proper: refit on all rows, and run each scenario forward."""

from dataclasses import dataclass, replace

import numpy as np

from ..analysis import well_typed
from ..analysis.outlook import Outlook, Scenario, check_outlook
from ..arrays import Bools, Floats
from ..errors import InputError
from ..models.base import LEVELS, Fit, Model
from ..text import msg
from ..validation.cascade import Cascade, History, Prediction
from ..validation.plan import Plan
from .projection import Projection
from .ranges import Errors, floored, from_errors, quantile, widen

MAX_HORIZON = 500
DEFAULT_HORIZON = 5


@dataclass(frozen=True, eq=False)
class TargetForecast:
    """One target under one scenario. `effects` is what each driver adds to the change by the last period."""

    values: Floats
    quantiles: Floats
    effects: dict[str, float]


@dataclass(frozen=True, eq=False)
class Future:
    """One scenario. `drivers` and `outside`, where they leave the trained range, are (steps, names)."""

    scenario: Scenario
    names: tuple[str, ...]
    drivers: Floats
    outside: Bools
    paths: dict[str, TargetForecast]


@dataclass(frozen=True, eq=False)
class Forecast:
    plan: Plan
    outlook: Outlook
    model: Model
    fits: dict[str, Fit]
    steps: tuple[int, ...]
    futures: tuple[Future, ...]

    def __repr__(self) -> str:
        return f"<Forecast of {', '.join(self.fits)} to {self.labels[-1]}, by {self.model.id}>"

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.plan.table.time.label(step) for step in self.steps)


def make_forecast(plan: Plan, outlook: Outlook, model: Model, errors: dict[str, Errors]) -> Forecast:
    """`errors` are the model's backtest errors by target, for a model with no distribution of its own."""
    outlook = well_typed(outlook)
    check_outlook(outlook, plan.drivers)
    steps = forecast_steps(plan, outlook.until)
    history = History(plan, plan.known, _in_time_order(plan))
    cascade = Cascade.fit(history, model)
    futures = tuple(_future(cascade, history, steps, scenario, errors) for scenario in outlook.scenarios)
    fits = {target: trained.fit for target, trained in cascade.trained.items()}
    return Forecast(plan, outlook, model, fits, steps, futures)


def reachable_steps(plan: Plan) -> tuple[int, ...]:
    """The table's rows after its last known target, and then the periods that follow them."""
    time = plan.table.time
    supplied = time.steps[plan.known[-1] + 1 :]
    return (supplied + time.after(MAX_HORIZON * _in_time_order(plan)))[:MAX_HORIZON]


def forecast_steps(plan: Plan, until: str | None) -> tuple[int, ...]:
    """Up to the period labelled `until`; a bare year means its last period. By default, the table's future rows."""
    time, steps = plan.table.time, reachable_steps(plan)
    if not steps:
        raise InputError(msg("There is nothing to forecast: add rows with drivers and no target, or split by time."))
    if until is None:
        return steps[: len(plan.table) - 1 - plan.known[-1] or max(DEFAULT_HORIZON, 2 * time.season)]
    matches = [count for count, step in enumerate(steps, 1) if f"{time.label(step)}-".startswith(f"{until}-")]
    if not matches:
        first, last = time.label(steps[0]), time.label(steps[-1])
        raise InputError(
            msg("The forecast can end from {first} to {last}, not in {until}.", first=first, last=last, until=until)
        )
    return steps[: matches[-1]]


def distributions(
    cascade: Cascade,
    history: History,
    predictions: dict[str, Prediction],
    errors: dict[str, Errors],
    projection: Projection | None,
) -> dict[str, Floats]:
    """Quantiles by target: the model's own or its backtest's, widened by what is uncertain about the drivers."""
    simulated: list[dict[str, Prediction]] | None = None
    spreads = {}
    for target, prediction in predictions.items():
        ticks = prediction.rows.ticks
        if not len(ticks):
            spreads[target] = np.empty((0, len(LEVELS)))
            continue
        quantiles = own = cascade.trained[target].quantiles(prediction.rows)
        if quantiles is None:
            leads = ticks - history.ticks[-1] if history.plan.ordered else np.ones(len(ticks))
            quantiles = from_errors(prediction.values, leads, errors[target])
        # A backtest on projected drivers has their uncertainty in its errors already.
        if (
            projection
            and cascade.trained[target].used.any()
            and (own is not None or not cascade.plan.analysis.projected)
        ):
            if simulated is None:
                simulated = [_along(cascade, history, projection, path) for path in projection.paths()]
            if outcomes := [each[target].values for each in simulated if target in each]:
                quantiles = widen(quantiles, np.array(outcomes))
        spreads[target] = floored(quantiles, history.plan.table[target][history.rows])
    return spreads


def _future(
    cascade: Cascade, history: History, steps: tuple[int, ...], scenario: Scenario, errors: dict[str, Errors]
) -> Future:
    plan = cascade.plan
    projection = Projection(plan, plan.known[-1], steps, scenario, supplied=True)
    predictions = cascade.predict(history.complete(projection.inputs(projection.central)), projection.ticks)
    for reason in cascade.failures.values():
        raise InputError(msg("This model can't make the forecast. {reason}", reason=reason))
    spreads = distributions(cascade, history, predictions, errors, projection)
    effects = _effects(cascade, history, projection)
    paths = {
        target: TargetForecast(
            floored(prediction.values, plan.table[target][plan.known]), spreads[target], effects[target]
        )
        for target, prediction in predictions.items()
    }
    past = plan.table.columns(projection.names)[plan.known]
    outside = (projection.central < np.fmin.reduce(past)) | (projection.central > np.fmax.reduce(past))
    return Future(scenario, projection.names, projection.central, outside, _reconciled(plan, paths))


def _along(cascade: Cascade, history: History, projection: Projection, path: Floats) -> dict[str, Prediction]:
    """Predictions along a what-if path. A failure there says nothing about the forecast itself."""
    return replace(cascade, failures={}).predict(history.complete(projection.inputs(path)), projection.ticks)


def _effects(cascade: Cascade, history: History, projection: Projection) -> dict[str, dict[str, float]]:
    """The mean of moving a driver first and moving it last, which is exact for a linear model."""

    def ending(path: Floats) -> Floats:
        predictions = _along(cascade, history, projection, path)
        return np.array([predictions[name].values[-1] if name in predictions else np.nan for name in cascade.trained])

    moved, held = projection.central, projection.held()
    whole = ending(moved) - ending(held)
    effects = [
        (whole + ending(np.where(alone, moved, held)) - ending(np.where(alone, held, moved))) / 2
        for alone in np.eye(len(projection.names), dtype=bool)
    ]
    return {
        target: {name: float(effect[column]) for name, effect in zip(projection.names, effects, strict=True)}
        for column, target in enumerate(cascade.trained)
    }


def _reconciled(plan: Plan, paths: dict[str, TargetForecast]) -> dict[str, TargetForecast]:
    """Make the parts add up to the total. The less certain a forecast, the more of the gap it takes."""
    total = plan.analysis.total
    if total is None:
        return paths
    parts = [name for name in paths if name != total]
    doubt = {name: _variance(path) for name, path in paths.items()}
    gap = paths[total].values - sum(paths[name].values for name in parts)
    values = {
        name: floored(paths[name].values + gap * doubt[name] / sum(doubt.values()), plan.table[name][plan.known])
        for name in parts
    }
    values[total] = np.sum(list(values.values()), axis=0)
    return {
        name: replace(
            path,
            values=values[name],
            quantiles=floored(path.quantiles + (values[name] - path.values)[:, None], plan.table[name][plan.known]),
        )
        for name, path in paths.items()
    }


def _variance(path: TargetForecast) -> Floats:
    """Up to a constant. Without quartiles, a forecast is taken to be as uncertain as it is large."""
    low, high = quantile(path.quantiles, 25), quantile(path.quantiles, 75)
    return np.asarray((path.values if low is None or high is None else high - low) ** 2 + np.finfo(float).tiny)


def _in_time_order(plan: Plan) -> bool:
    """A table with a time column is forecast in time order, however it was split."""
    return plan.ordered or plan.table.time.period != "row"
