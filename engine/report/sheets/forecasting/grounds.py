"""What a forecast rests on: its drivers' effects, the record's surprises, its tested errors, and the other models."""

from ....comparing.comparison import Comparison
from ....forecasting.effects import Basis
from ....forecasting.forecast import Forecast, Future
from ....forecasting.notes import events, period, surprises
from ....models.expectations import Effect, expectations
from ....sheet import Cell, Sheet
from ....tables.quoting import few
from ....text import Message, msg
from ..comparison import BACKTEST_MAE
from ..data import time_heading
from .forecast import as_typed

SHOWN_ELASTICITIES = 3
BASES: dict[Basis, Message] = {
    "record": msg("from the record"),
    "assumed": msg("mostly assumed"),
    "stated": msg("mostly as you stated"),
    "ignored": msg("ignored by this model"),
}
DIRECTIONS = {"raises": msg("Raises it"), "lowers": msg("Lowers it"), "unknown": msg("Not known")}
EVENTS = {"break": msg("A lasting shift"), "outlier": msg("A value that stands alone")}
ELASTICITY_NOTE = msg(
    "An elasticity of 0.5 means that 1% more of the driver gives 0.5% more of the target in the last period."
)


def effect_words(effect: Effect) -> Message:
    return DIRECTIONS[effect] if isinstance(effect, str) else msg("Elasticity {value}", value=as_typed(effect))


def elasticity_words(future: Future, target: str) -> list[Message]:
    """Those of the drivers that the scenario sets, and the largest of the rest. None where the model uses no driver."""
    found, stated = future.paths[target].elasticities, {**future.scenario.rules, **future.scenario.values}
    values = {name: each.value for name, each in found.items() if each.value is not None}
    order = sorted(values, key=lambda name: (name not in stated, -abs(values[name])))
    shown = order[: max(SHOWN_ELASTICITIES, len(values.keys() & stated))]
    each = [
        msg("{name} {value} ({basis})", name=name, value=round(values[name], 2), basis=BASES[found[name].basis])
        for name in shown
    ]
    return [msg("Elasticities: {each}.", each=few(each, len(order)))] if each else []


def elasticities(forecast: Forecast, target: str) -> Sheet:
    """Each driver: what was expected of it, where its effect comes from, and its elasticity in each scenario."""
    paths = [future.paths[target] for future in forecast.futures]
    rows: list[tuple[Cell, ...]] = []
    for name, expected in expectations(forecast.futures[0].names, target, forecast.plan.analysis.expect).items():
        words = effect_words(expected.effect)
        guessed = not expected.stated and expected.effect != "unknown"
        found = [path.elasticities[name] for path in paths]
        known = msg("{effect} (a guess)", effect=words) if guessed else words
        rows.append((name, known, BASES[found[0].basis], *(each.value for each in found)))
    names = [future.scenario.label for future in forecast.futures]
    columns = [msg("Elasticity: {name}", name=name) for name in names] if len(names) > 1 else [msg("Its elasticity")]
    header = [msg("Driver"), msg("Expected of it"), msg("Its effect is"), *columns]
    return Sheet(msg("The drivers' effects on {target}", target=target), header, rows)


def event_words(forecast: Forecast, target: str) -> dict[int, Message]:
    """By row of the table."""
    plan, found, words = forecast.plan, events(forecast, target), {}
    for row, kind in surprises(forecast, target).items():
        time, value = period(plan.table.time.labels[row]), float(plan.table[target][row])
        if row == plan.known[-1]:
            words[row] = msg("The last value, {value} in {time}, is far out of line.", value=value, time=time)
        elif kind == "break":
            words[row] = msg("From {time}, the level seems to have shifted by {size}.", time=time, size=found[row].size)
        else:
            words[row] = msg("{time} stands alone, {size} from what was expected.", time=time, size=found[row].size)
    return words


def events_table(forecast: Forecast, target: str) -> Sheet:
    """The breaks that were declared, and the breaks and outliers that the model found."""
    plan, time = forecast.plan, forecast.plan.table.time
    declared = [row for row, tick in enumerate(time.ticks) if tick in plan.breaks]
    found: dict[int, tuple[Cell, Cell]] = dict.fromkeys(declared, (msg("A declared break"), None))
    found |= {row: (EVENTS[event.kind], event.size) for row, event in events(forecast, target).items()}
    rows = [(time.labels[row], float(plan.table[target][row]), *found[row]) for row in sorted(found)]
    return Sheet(
        msg("Breaks and outliers"), [time_heading(time), msg("Observed"), msg("What it is"), msg("Its size")], rows
    )


def endings(comparison: Comparison, forecast: Forecast, target: str) -> Sheet:
    """Every model's forecast for the last period, refitted on all rows, beside its backtest error."""
    results, ends = comparison.targets[target], comparison.endings(forecast)[target]
    rows: list[tuple[Cell, ...]] = []
    for name in sorted(ends, key=lambda name: (name != forecast.model.id, results.ranking.index(name))):
        model = results.runs[name].model
        label = msg("{name} (a baseline)", name=model.name) if model.baseline else model.name
        used = msg("{name} (used)", name=model.name) if name == forecast.model.id else label
        rows.append((used, *ends[name], results.scores[name].backtest.mae))
    header = [msg("Model"), *(future.scenario.label for future in forecast.futures), BACKTEST_MAE]
    return Sheet(msg("Every model's forecast for {time}", time=period(forecast.labels[-1])), header, rows)


def lead_errors(comparison: Comparison, forecast: Forecast, target: str) -> Sheet:
    """The forecast's model beside the best baseline. Where the record tests nothing in time order, it has no rows."""
    results = comparison.targets[target]
    baseline = results.runs[results.best_baseline(results.ranking)].model
    rival = {error.lead: error.mae for error in comparison.errors_by_lead(forecast, baseline.id)[target]}
    errors, time = comparison.errors_by_lead(forecast)[target], forecast.plan.table.time
    return Sheet.of(
        msg("Error by lead time (model: {model})", model=forecast.model.name),
        (
            msg("Years ahead") if (time.period, time.stride) == ("year", 1) else msg("Periods ahead"),
            [error.lead for error in errors],
        ),
        (msg("Forecasts tested"), [error.count for error in errors]),
        ("MAE", [error.mae for error in errors]),
        ("MAPE, %", [error.mape for error in errors]),
        (msg("MAE of {baseline}", baseline=baseline.name), [rival.get(error.lead) for error in errors]),
    )


def lead_notes(comparison: Comparison, forecast: Forecast, target: str) -> list[Message]:
    made = msg("Each fit of the backtest and the hold-out forecast all the rows after it.")
    given = msg("It was given their true drivers, so a real forecast errs more.")
    return [made, given] if comparison.targets[target].runs[forecast.model.id].true_drivers else [made]
