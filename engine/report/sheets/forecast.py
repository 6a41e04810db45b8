"""Tables and sentences of a forecast."""

from typing import Any

import numpy as np

from ...analysis.outlook import RuleKind, Scenario
from ...forecasting.forecast import Forecast, Future
from ...forecasting.ranges import COVERAGES, EXCEEDANCES, chance_above, interval, quantile
from ...sheet import Cell, Sheet
from ...tables.quoting import few
from ...text import Message, msg
from .comparison import time_heading

RULES: dict[RuleKind, Message] = {
    "trend": msg("Its own trend"),
    "hold": msg("Hold the latest value"),
    "growth": msg("A growth rate"),
    "wet": msg("Wet, or high (P = 25%)"),
    "normal": msg("Normal (P = 50%)"),
    "dry": msg("Dry, or low (P = 75%)"),
}


def scenario_name(scenario: Scenario) -> str | Message:
    return scenario.name or msg("Expected")


def headline(forecast: Forecast, target: str, future: Future) -> list[Message]:
    """The last period's forecast with its range, and its chance of passing the cap."""
    path = future.paths[target]
    facts: dict[str, Any] = {"time": forecast.labels[-1], "value": float(path.values[-1])}
    if (bounds := interval(path.quantiles, 80)) is None:
        return [msg("{value} in {time}. The backtest has too few errors to give a range.", **facts)]
    low, high = bounds[-1].tolist()
    sentences = [msg("{value} in {time}, with an 80% range of {low} to {high}.", low=low, high=high, **facts)]
    if (cap := forecast.outlook.caps.get(target)) is not None:
        chance, ends = float(chance_above(path.quantiles, cap)[-1]), path.quantiles[-1]
        if cap >= np.nanmax(ends):
            sentences.append(msg("The chance of passing {cap} is under {chance}%.", cap=cap, chance=chance))
        elif cap <= np.nanmin(ends):
            sentences.append(msg("The chance of passing {cap} is over {chance}%.", cap=cap, chance=chance))
        else:
            sentences.append(msg("The chance of passing {cap} is {chance}%.", cap=cap, chance=round(chance, 1)))
    return sentences


def extrapolation(forecast: Forecast, future: Future) -> Message | None:
    if not future.outside.any():
        return None
    names = [future.names[column] for column in np.flatnonzero(future.outside.any(axis=0))]
    return msg(
        "From {time}, drivers leave the range that the model was trained on: {names}.",
        time=forecast.labels[future.outside.any(axis=1).argmax()],
        names=few(names),
    )


def outlooks(forecast: Forecast, target: str) -> list[Message]:
    """Each scenario's name with its headline and its warning, in the current language."""
    lines = []
    for future in forecast.futures:
        sentences = [*headline(forecast, target, future), extrapolation(forecast, future)]
        text = " ".join(str(sentence) for sentence in sentences if sentence)
        lines.append(msg("{name}: {reason}", name=scenario_name(future.scenario), reason=text))
    return lines


def reconciliation(total: str) -> Message:
    return msg("The parts are adjusted to add up to {total}; the least certain forecasts move most.", total=total)


def forecast_table(forecast: Forecast, target: str) -> Sheet:
    """Time by time, with the scenarios side by side."""
    cap, missing = forecast.outlook.caps.get(target), np.full((len(forecast.steps), 2), np.nan)
    header = [msg("Forecast"), msg("80% low"), msg("80% high"), msg("95% low"), msg("95% high")]
    blocks = []
    for future in forecast.futures:
        path = future.paths[target]
        bounds = [interval(path.quantiles, coverage) for coverage in COVERAGES]
        chances = [] if cap is None else [chance_above(path.quantiles, cap) if bounds[0] is not None else missing[:, 0]]
        blocks.append(np.column_stack([path.values, *(missing if each is None else each for each in bounds), *chances]))
    header += [] if cap is None else [msg("Chance above cap, %")]
    return _by_time(forecast, msg("Forecast of {target}", target=target), header, blocks)


def exceedance_table(forecast: Forecast, target: str) -> Sheet:
    missing, blocks = np.full(len(forecast.steps), np.nan), []
    for future in forecast.futures:
        columns = [quantile(future.paths[target].quantiles, 100 - chance) for chance in EXCEEDANCES]
        blocks.append(np.column_stack([missing if column is None else column for column in columns]))
    title = msg("Values of {target} that are exceeded with probability P", target=target)
    return _by_time(forecast, title, [f"P = {chance}%" for chance in EXCEEDANCES], blocks)


def drivers_table(forecast: Forecast) -> Sheet:
    names = list(forecast.futures[0].names)
    return _by_time(forecast, msg("Drivers assumed"), names, [future.drivers for future in forecast.futures])


def targets_table(forecast: Forecast) -> Sheet:
    """Every target's forecast; parts add up to their total."""
    blocks = [np.column_stack([path.values for path in future.paths.values()]) for future in forecast.futures]
    return _by_time(forecast, msg("Forecasts of all targets"), list(forecast.plan.drivers), blocks)


def _by_time(forecast: Forecast, title: Message, header: list[Any], blocks: list[Any]) -> Sheet:
    rows: list[list[Cell]] = [
        [label, scenario_name(future.scenario), *block[row].tolist()]
        for row, label in enumerate(forecast.labels)
        for future, block in zip(forecast.futures, blocks, strict=True)
    ]
    return Sheet(title, [time_heading(forecast.plan.table.time), msg("Scenario"), *header], rows)
