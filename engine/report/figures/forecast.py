"""Figures of a forecast."""

import numpy as np
import plotly.graph_objects as go

from ...forecasting.forecast import Forecast
from ...forecasting.ranges import COVERAGES, interval
from ...text import _
from ..sheets.forecast import scenario_name
from .comparison import band, observed_dots
from .style import GREY, PALETTE, VERMILION, escaped, figure, time_axis, when

SHOWN_EFFECTS = 10


def fan_chart(forecast: Forecast, target: str) -> go.Figure:
    plan, time = forecast.plan, forecast.plan.table.time
    x, alone = when(time, forecast.steps), len(forecast.futures) == 1
    bands, lines = [], []
    for future, colour in zip(forecast.futures, PALETTE, strict=False):
        path, name = future.paths[target], escaped(scenario_name(future.scenario))
        for coverage in COVERAGES if alone else COVERAGES[:1]:
            if (bounds := interval(path.quantiles, coverage)) is not None:
                bands.append(band(x, bounds, colour, 0.16) | {"legendgroup": name})
        marker = {"size": 8, "symbol": np.where(future.outside.any(axis=1), "x", "circle")}
        style = {"mode": "lines+markers", "line": {"color": colour, "width": 2}, "marker": marker}
        lines.append({"x": x, "y": path.values, "name": name, "legendgroup": name, **style})
    if any(future.outside.any() for future in forecast.futures):
        key = {"mode": "markers", "marker": {"color": GREY, "size": 8, "symbol": "x"}}
        lines.append({"x": [None], "y": [None], "name": _("A driver is outside its trained range"), **key})
    if (cap := forecast.outlook.caps.get(target)) is not None:
        ends = when(time, [time.steps[plan.known[0]], forecast.steps[-1]])
        style = {"mode": "lines", "line": {"color": VERMILION, "dash": "dash", "width": 1.5}}
        lines.append({"x": ends, "y": [cap, cap], "name": _("Cap"), **style})
    title = (
        _("Forecast with 80% and 95% ranges (model: {model})", model=forecast.model.name)
        if len(bands) > len(forecast.futures)
        else _("Forecast with 80% ranges (model: {model})", model=forecast.model.name)
        if bands
        else _("Forecast (model: {model})", model=forecast.model.name)
    )
    traces = [*bands, observed_dots(time, plan.known, plan.table[target]), *lines]
    return figure(title, traces, y=target, xaxis=time_axis(time), hovermode="x unified", height=380)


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
                "name": escaped(scenario_name(future.scenario)),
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
