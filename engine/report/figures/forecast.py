"""Figures of a forecast."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...forecasting.forecast import Forecast
from ...forecasting.milestones import scheduled
from ...forecasting.notes import surprises
from ...forecasting.ranges import COVERAGES, interval
from ...text import _
from ...validation.results import Results
from .comparison import band, holdout_band, model_lines, observations, observed_dots
from .style import GREY, PALETTE, VERMILION, colour_of, escaped, figure, framed, time_axis, when

SHOWN_EFFECTS = 10
MARKED_STEPS = 40
Trace = dict[str, Any]


def fan_chart(forecast: Forecast, target: str) -> go.Figure:
    plan, time = forecast.plan, forecast.plan.table.time
    bands, lines = _bands(forecast, target), _lines(forecast, target)
    for line, future in zip(lines, forecast.futures, strict=True):
        line["marker"]["symbol"] = np.where(future.outside.any(axis=1), "x", "circle")
    if len(forecast.steps) <= MARKED_STEPS and any(future.outside.any() for future in forecast.futures):
        key = {"mode": "markers", "marker": {"color": GREY, "size": 8, "symbol": "x"}}
        lines.append({"x": [None], "y": [None], "name": _("A driver is outside its trained range"), **key})
    traces = [*bands, observed_dots(time, plan.known, plan.table[target]), *lines, *_marks(forecast, target)]
    title = _title(forecast, len(bands))
    return figure(title, traces, y=target, xaxis=time_axis(time), hovermode="x unified", height=380)


def answer_chart(results: Results, models: Sequence[str], forecast: Forecast) -> go.Figure:
    """The record, how `models` did on it and on the hold-out, and then the forecast's fan."""
    target, bands = results.target, _bands(forecast, results.target)
    lines, marks = _lines(forecast, target), _marks(forecast, target)
    paths = [future.paths[target] for future in forecast.futures]
    ranges = [bounds for path in paths if (bounds := interval(path.quantiles, 80)) is not None]
    kept = [results.observed[results.plan.known], *ranges, *(trace["y"] for trace in (*lines, *marks))]
    limits = framed(np.concatenate(kept, axis=None), *map(results.series, models), *(each["y"] for each in bands))
    if len(lines) == 1:
        lines[0]["name"] = _("Forecast")
    tested = [line | {"opacity": 0.75} for line in model_lines(results, models, limits)]
    return figure(
        _title(forecast, len(bands)),
        [*bands, *tested, *observations(results), *lines, *marks],
        y=target,
        xaxis=time_axis(results.plan.table.time),
        yaxis={"range": limits},
        hovermode="x unified",
        height=290,
        **holdout_band(results),
    )


def _title(forecast: Forecast, bands: int) -> str:
    if bands > len(forecast.futures):
        return _("Forecast with 80% and 95% ranges (model: {model})", model=forecast.model.name)
    if bands:
        return _("Forecast with 80% ranges (model: {model})", model=forecast.model.name)
    return _("Forecast (model: {model})", model=forecast.model.name)


def _colours(forecast: Forecast) -> Sequence[str]:
    """A lone forecast keeps its model's colour."""
    return PALETTE[: len(forecast.futures)] if len(forecast.futures) > 1 else [colour_of(forecast.model.id)]


def _bands(forecast: Forecast, target: str) -> list[Trace]:
    x = when(forecast.plan.table.time, forecast.steps)
    return [
        band(x, bounds, colour, 0.16) | {"legendgroup": escaped(future.scenario.label)}
        for future, colour in zip(forecast.futures, _colours(forecast), strict=True)
        for coverage in (COVERAGES if len(forecast.futures) == 1 else COVERAGES[:1])
        if (bounds := interval(future.paths[target].quantiles, coverage)) is not None
    ]


def _lines(forecast: Forecast, target: str) -> list[Trace]:
    x, lines = when(forecast.plan.table.time, forecast.steps), []
    mode = "lines+markers" if len(forecast.steps) <= MARKED_STEPS else "lines"
    for future, colour in zip(forecast.futures, _colours(forecast), strict=True):
        name = escaped(future.scenario.label)
        style = {"mode": mode, "line": {"color": colour, "width": 2.5}, "marker": {"size": 7}}
        lines.append({"x": x, "y": future.paths[target].values, "name": name, "legendgroup": name, **style})
    return lines


def _marks(forecast: Forecast, target: str) -> list[Trace]:
    """The caps, and a ring round each break and outlier."""
    plan, time = forecast.plan, forecast.plan.table.time
    marks: list[Trace] = []
    if target in forecast.caps:
        steps = (time.steps[plan.known[-1]], *forecast.steps)
        line = {"color": VERMILION, "dash": "dash", "width": 1.5, "shape": "vh"}
        caps = scheduled(time, forecast.caps[target], (steps[1], *forecast.steps))
        marks.append({"x": when(time, steps), "y": caps, "name": _("Cap"), "mode": "lines", "line": line})
    found = surprises(forecast, target)
    kinds = (
        (_("A declared break"), "square-open", GREY, np.flatnonzero(np.isin(time.ticks, plan.breaks))),
        (_("A lasting shift"), "square-open", VERMILION, [row for row in found if found[row] == "break"]),
        (_("A value that stands alone"), "circle-open", VERMILION, [row for row in found if found[row] == "outlier"]),
    )
    for name, symbol, colour, rows in kinds:
        if len(rows):
            marker = {"symbol": symbol, "color": colour, "size": 15, "line": {"width": 2}}
            at = {"x": when(time, np.array(time.steps)[rows]), "y": plan.table[target][rows]}
            marks.append({**at, "name": name, "mode": "markers", "marker": marker})
    return marks


def effects_chart(forecast: Forecast, target: str) -> go.Figure:
    """What each driver adds to the change from the last observation; the rest is the model's own trend."""
    paths = [future.paths[target] for future in forecast.futures]
    largest = sorted(paths[0].effects, key=lambda name: -max(abs(path.effects[name]) for path in paths))
    names, plan = largest[:SHOWN_EFFECTS], forecast.plan
    traces = []
    for future, path, colour in zip(forecast.futures, paths, PALETTE, strict=False):
        effects = [path.effects[name] for name in names]
        rest = path.values[-1] - plan.table[target][plan.known[-1]] - sum(effects)
        traces.append(
            {
                "type": "bar",
                "orientation": "h",
                "x": [*effects, rest],
                "y": [*map(escaped, names), _("Trend and the rest")],
                "name": escaped(future.scenario.label),
                "marker": {"color": colour},
            }
        )
    return figure(
        _("What each driver adds to the change by {time}", time=forecast.labels[-1]),
        traces,
        x=target,
        xaxis={"hoverformat": ".4~r"},
        yaxis={"autorange": "reversed", "type": "category"},
        height=130 + (14 + 12 * len(paths)) * (len(names) + 1),
    )
