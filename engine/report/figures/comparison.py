"""Figures of a comparison, for any models and any table."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats, Ints
from ...forecasting.ranges import interval
from ...tables.table import Table, Timeline
from ...text import _
from ...validation.metrics import relative_errors
from ...validation.results import Results
from .style import (
    BLUE,
    GREY,
    OBSERVED,
    SHADE,
    colour_of,
    escaped,
    figure,
    framed,
    level_band,
    line_of,
    time_axis,
    translucent,
    when,
)

PANEL_HEIGHT = 170
CROWDED_ROWS = 120


def few_that_matter(results: Results, featured: Sequence[str] = ()) -> tuple[str, ...]:
    """A study's own models, the leader, the recommended model and the best baseline."""
    order = results.ranking if results.leader else results.holdout_ranking
    wanted = (*featured, order[0], *(() if len(featured) > 2 else results.recommended), results.best_baseline(order))
    return tuple(dict.fromkeys(name for name in wanted if name in results.runs))


def main_chart(results: Results, models: Sequence[str]) -> go.Figure:
    """Observations as dots, models as lines, and the hold-out shaded."""
    observed = results.observed[results.plan.known]
    limits = framed(observed, *(results.series(model) for model in models))
    return figure(
        _("Observed, fitted and held-out values"),
        [*model_lines(results, models, limits), *observations(results)],
        y=results.target,
        xaxis=time_axis(results.plan.table.time),
        yaxis={"range": limits},
        hovermode="x unified",
        **holdout_band(results),
    )


def panels(results: Results, models: Sequence[str], columns: int = 3) -> go.Figure:
    """One small panel a model, on shared axes, with its 80% interval on the hold-out."""
    plan, observed = results.plan, results.observed[results.plan.known]
    margin = 0.25 * np.ptp(observed)
    cells = []
    for model in models:
        traces = [model_line(results, model), *observations(results, size=4)]
        bounds = interval(results.runs[model].quantiles, 80)
        if plan.ordered and bounds is not None:
            traces.insert(0, band(times_of(results, plan.final.test), bounds, colour_of(model), 0.2))
        cells.append((str(results.runs[model].model.name), traces))
    chart = small_multiples(
        _("Each model on the same axes, with its 80% interval on the hold-out"),
        cells,
        columns,
        time_axis(plan.table.time) | {"dtick": None, "nticks": 5},
        {"range": [observed.min() - margin, observed.max() + margin]},
    )
    return shade_panels(chart, results, len(models))


def shade_panels(chart: go.Figure, results: Results, count: int) -> go.Figure:
    shapes = holdout_band(results).get("shapes", [])
    chart.layout.shapes = [
        shape | {"xref": f"x{number}", "yref": f"y{number} domain"}
        for number in ("", *range(2, count + 1))
        for shape in shapes
    ]
    return chart


def errors_by_time(results: Results, models: Sequence[str]) -> go.Figure:
    """Relative errors with the pass band, or plain errors where percentages are undefined."""
    plan, observed = results.plan, results.observed[results.plan.known]
    errors = {model: relative_errors(observed=observed, predicted=results.series(model)) for model in models}
    relative = all(values is not None for values in errors.values())
    shown = {model: results.series(model) - observed if values is None else values for model, values in errors.items()}
    traces = [
        model_line(results, model) | {"y": values, "mode": "lines+markers" if len(values) < CROWDED_ROWS else "lines"}
        for model, values in shown.items()
    ]
    layout, tolerance = holdout_band(results), plan.analysis.tolerance
    reach = max(tolerance, 50) if relative else np.ptp(observed) / 2
    if relative:
        layout["shapes"] = [*layout.get("shapes", []), level_band(-tolerance, tolerance)]
    return figure(
        _("Errors, with the ±{tolerance}% pass band", tolerance=float(tolerance)) if relative else _("Errors"),
        traces,
        y=_("Predicted − observed, %") if relative else _("Predicted − observed"),
        xaxis=time_axis(plan.table.time),
        yaxis={"range": framed([-reach, reach], *shown.values())},
        hovermode="x unified",
        **layout,
    )


def observed_against_predicted(results: Results, models: Sequence[str]) -> go.Figure:
    plan, observed = results.plan, results.observed[results.plan.known]
    held = np.isin(plan.known, plan.final.test)
    ends = [observed.min(), observed.max()]
    traces: list[dict[str, Any]] = [
        {"x": ends, "y": ends, "mode": "lines", "line": {"color": GREY, "width": 1}, "showlegend": False}
    ]
    traces += [
        {
            "x": observed,
            "y": results.series(model),
            "text": [plan.table.time.labels[row] for row in plan.known],
            "name": escaped(results.runs[model].model.name),
            "mode": "markers",
            "marker": {"color": colour_of(model), "size": 8, "symbol": np.where(held, "diamond", "circle-open")},
        }
        for model in models
    ]
    return figure(
        _("Observed against predicted (◆ held out)"),
        traces,
        x=_("Observed"),
        y=_("Predicted"),
        yaxis={"range": framed(observed, *(results.series(model) for model in models))},
    )


def column_plots(table: Table, names: Sequence[str], columns: int = 3) -> go.Figure:
    x, mode = when(table.time, table.time.steps), "lines+markers" if len(table) < CROWDED_ROWS else "lines"
    style = {"mode": mode, "line": {"color": BLUE, "width": 1.5}, "marker": {"size": 4}, "hoverinfo": "x+y"}
    cells = [(name, [{"x": x, "y": table[name], **style}]) for name in names]
    return small_multiples(_("Each column"), cells, columns, time_axis(table.time) | {"dtick": None, "nticks": 5}, {})


def small_multiples(
    title: str,
    cells: Sequence[tuple[str, list[dict[str, Any]]]],
    columns: int,
    xaxis: dict[str, Any],
    yaxis: dict[str, Any],
) -> go.Figure:
    """A grid of (heading, traces) panels. Laid out by hand, since `make_subplots` is ten times slower."""
    rows = math.ceil(len(cells) / columns)
    traces, headings = [], []
    axes: dict[str, Any] = {}
    for index, (heading, drawn) in enumerate(cells):
        row, column = divmod(index, columns)
        number = index + 1 if index else ""
        top = 1 - (row + 0.16) / rows
        left = column / (columns - 0.16)
        across = [left, min(1, left + 0.84 / (columns - 0.16))]
        axes[f"xaxis{number}"] = xaxis | {"domain": across, "anchor": f"y{number}"}
        axes[f"yaxis{number}"] = yaxis | {"domain": [1 - (row + 0.86) / rows, top], "anchor": f"x{number}", "nticks": 4}
        traces += [trace | {"xaxis": f"x{number}", "yaxis": f"y{number}"} for trace in drawn]
        headings.append(
            {"text": escaped(heading), "x": left, "y": top, "xanchor": "left", "yanchor": "bottom", "showarrow": False}
            | {"xref": "paper", "yref": "paper", "font": {"size": 12}}
        )
    return figure(title, traces, height=50 + PANEL_HEIGHT * rows, showlegend=False, annotations=headings, **axes)


def band(x: Any, bounds: Floats, colour: str, opacity: float) -> dict[str, Any]:
    """The area between (rows, 2) bounds."""
    return {
        "x": np.concatenate([x, x[::-1]]),
        "y": np.concatenate([bounds[:, 0], bounds[::-1, 1]]),
        "mode": "lines",
        "fill": "toself",
        "fillcolor": translucent(colour, opacity),
        "line": {"width": 8 if len(x) == 1 else 0, "color": translucent(colour, opacity)},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def observed_dots(time: Timeline, rows: Ints, values: Floats, size: int = 7) -> dict[str, Any]:
    crowded = len(rows) > CROWDED_ROWS
    return {
        "x": when(time, np.array(time.steps)[rows]),
        "y": values[rows],
        "name": _("Observed"),
        "mode": "markers",
        "marker": {"color": GREY, "size": 3} if crowded else OBSERVED | {"size": size},
    }


def holdout_band(results: Results) -> dict[str, Any]:
    """Layout that shades a chronological hold-out. Its label sits above the plot, where no line can cross it."""
    plan = results.plan
    if not (plan.ordered and len(plan.final.test)):
        return {}
    before, first, last = times_of(results, np.array([plan.final.train[-1], *plan.final.test[[0, -1]]]))
    half = (first - before) / 2
    start, end = (first - half).item(), (last + half).item()
    shape = {"type": "rect", "yref": "paper", "x0": start, "x1": end, "y0": 0, "y1": 1}
    label = {"text": _("Hold-out"), "x": end, "y": 1, "yref": "paper", "xanchor": "right", "yanchor": "bottom"}
    return {
        "shapes": [shape | {"fillcolor": SHADE, "line": {"width": 0}, "layer": "below"}],
        "annotations": [label | {"showarrow": False, "font": {"size": 12, "color": GREY}}],
        "margin": {"t": 42},
    }


def times_of(results: Results, rows: Ints) -> Any:
    time = results.plan.table.time
    return when(time, np.array(time.steps)[rows])


def model_lines(results: Results, models: Sequence[str], limits: list[float] | None) -> list[dict[str, Any]]:
    gone = [_off_chart(results, model, limits) for model in models] if limits else []
    return [*(model_line(results, model) for model in models), *gone]


def model_line(results: Results, model: str) -> dict[str, Any]:
    return {
        "x": times_of(results, results.plan.known),
        "y": results.series(model),
        "name": escaped(results.runs[model].model.name),
        "legendgroup": model,
        "mode": "lines",
        "line": line_of(model),
    }


def _off_chart(results: Results, model: str, limits: list[float]) -> dict[str, Any]:
    """Arrowheads at the edge, where a model has left the chart."""
    values = results.series(model)
    gone, inset = (values < limits[0]) | (values > limits[1]), 0.03 * (limits[1] - limits[0])
    symbols = np.where(values[gone] > limits[1], "triangle-up", "triangle-down")
    return {
        "x": times_of(results, results.plan.known[gone]),
        "y": np.clip(values[gone], limits[0] + inset, limits[1] - inset),
        "legendgroup": model,
        "showlegend": False,
        "hoverinfo": "skip",
        "mode": "markers",
        "marker": {"color": colour_of(model), "size": 10, "symbol": symbols},
    }


def observations(results: Results, size: int = 7) -> list[dict[str, Any]]:
    """Under a random split no span can be shaded, so the held-out rows get a mark of their own."""
    plan = results.plan
    if plan.ordered:
        return [observed_dots(plan.table.time, plan.known, results.observed, size)]
    held = observed_dots(plan.table.time, plan.final.test, results.observed)
    held |= {"name": _("Held out"), "marker": OBSERVED | {"symbol": "diamond", "size": size + 3}}
    return [observed_dots(plan.table.time, plan.final.train, results.observed, size), held]
