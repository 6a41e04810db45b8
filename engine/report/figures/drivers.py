"""Figures with a bar, a line or a cell for each driver, which stay readable when drivers are many."""

import re
import textwrap
from collections.abc import Sequence
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats, Ints
from ...models.sample import varies
from ...tables.quoting import clip
from ...text import Message, _, number, show
from ...validation.cascade import History
from ...validation.results import Results
from .style import BLUE, GREY, PALETTE, VERMILION, escaped, figure

MOST_BARS, MOST_LINES, MOST_CELLS = 15, 8, 12
LONGEST_NAME, NAME_LINE = 40, 22
RULE = {"color": GREY, "width": 1.2, "dash": "dash"}


class Bars(NamedTuple):
    """`values` are (p,), with NaN for no bar."""

    label: str | Message
    values: Floats
    colour: str


def driver_bars(
    title: str, names: Sequence[str], *series: Bars, marks: Sequence[float] = (), **layout: Any
) -> go.Figure:
    """Horizontal bars, the longest of the first series on top, with a dashed line at each of `marks`."""
    shown = _largest(series[0].values, MOST_BARS)
    places = np.arange(len(shown))
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "x": bars.values[shown],
            "y": places,
            "name": escaped(bars.label),
            "marker": {"color": bars.colour},
            "text": [number(value, 3) if abs(value) > 0 else "" for value in bars.values[shown].tolist()],
            "textfont": {"size": 11},
            "textangle": 0,
            "cliponaxis": False,
            "hovertemplate": "%{x:.4~r}",
        }
        for bars in series
    ]
    chart = figure(
        _noting_cut(title, len(shown), len(names)),
        traces,
        yaxis=_name_axis([_wrapped(names[j]) for j in shown]) | {"range": [len(shown) - 0.5, -0.5]},
        shapes=[upright(mark) | {"layer": "below"} for mark in marks],
        showlegend=len(series) > 1,
        height=max(320, 90 + len(shown) * (22 + 8 * len(series))),
        bargap=0.3 if len(shown) * len(series) > 5 else 0.6,
        **layout,
    )
    return _flush_left(chart)


def coefficient_paths(
    title: str, names: Sequence[str], penalties: Floats, paths: Floats, chosen: float, **layout: Any
) -> go.Figure:
    """A line for each column of `paths` (penalties, p), on a logarithmic axis with the `chosen` penalty marked."""
    shown = np.sort(_largest(np.abs(paths).max(axis=0), MOST_LINES))
    traces = [
        {"x": penalties, "y": paths[:, j], "name": short(names[j]), "mode": "lines", "line": {"color": colour}}
        for j, colour in zip(shown, cycle(PALETTE))
    ]
    title, height = _noting_cut(title, len(shown), len(names)), 320 + 18 * max(0, len(shown) - 2)
    return figure(title, traces, showlegend=True, height=height, **along(chosen), **layout)


def correlation_map(results: Results) -> go.Figure:
    """Pearson's r in the training rows, among the target and the drivers that follow it most closely."""
    plan, target = results.plan, results.target
    inputs = History(plan, plan.final.train, plan.ordered).inputs
    usable = varies(inputs) & np.isin(plan.inputs, plan.drivers[target])
    names = [target, *(plan.inputs[j] for j in np.flatnonzero(usable))]
    matrix = np.atleast_2d(np.corrcoef(results.observed[plan.final.train], inputs[:, usable].T))
    shown = np.append(0, 1 + np.sort(_largest(matrix[0, 1:], MOST_CELLS)))
    cells = {
        "type": "heatmap",
        "z": matrix[np.ix_(shown, shown)],
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[0, VERMILION], [0.5, "#F4F6F8"], [1, BLUE]],
        "colorbar": {"thickness": 10},
        "texttemplate": "%{z:.2f}",
        "hovertemplate": "%{z:.3f}<extra></extra>",
        "xgap": 2,
        "ygap": 2,
    }
    numbered = [f"{_wrapped(names[j])} · {place}" for place, j in enumerate(shown, start=1)]
    chart = figure(
        _noting_cut(_("Correlations in the training rows"), len(shown) - 1, len(names) - 1),
        [cells],
        xaxis=_name_axis([str(place + 1) for place in range(len(shown))]),
        yaxis=_name_axis(numbered) | {"autorange": "reversed"},
        height=max(320, 70 + 34 * len(shown)),
    )
    return _flush_left(chart)


def along(chosen: float) -> dict[str, Any]:
    """Layout for a penalty on a logarithmic axis, with a line at the one in use."""
    xaxis = {"type": "log", "exponentformat": "power", "hoverformat": ".3~r"}
    return {"xaxis": xaxis, "shapes": [upright(chosen)] if chosen else []}


def upright(x: float) -> dict[str, Any]:
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": RULE}


def _largest(values: Floats, count: int) -> Ints:
    return np.argsort(-np.abs(values), kind="stable")[:count]


def _noting_cut(title: str, shown: int, drivers: int) -> str:
    if shown == drivers:
        return title
    return _("{title} (top {shown} of {drivers})", title=title, shown=shown, drivers=drivers)


def _flush_left(chart: go.Figure) -> go.Figure:
    """Names take half the width, so a title or a legend that began after them would not fit."""
    chart.layout.title.xref = chart.layout.legend.xref = "container"
    return chart


def _name_axis(labels: list[str]) -> dict[str, Any]:
    """Names go by position, so that two which are cut to the same text stay apart."""
    return {"tickvals": list(range(len(labels))), "ticktext": labels, "showgrid": False, "ticks": ""}


def _wrapped(name: str) -> str:
    """On two lines at most, with a unit in brackets kept whole."""
    text = re.sub(r"\([^()]*\)", lambda unit: unit[0].replace(" ", "\N{NO-BREAK SPACE}"), show(name))
    return "<br>".join(map(escaped, textwrap.wrap(text, NAME_LINE, max_lines=2, placeholder="…")))


def short(name: str) -> str:
    return escaped(clip(show(name), LONGEST_NAME))
