"""Figures of a plan."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats
from ...forecasting.ranges import interval
from ...planning.demand import Demand, Sector
from ...text import _
from ..sheets.amounts import bare
from ..sheets.forecasting.plan import quota_heading
from .comparison import band
from .style import GREY, INDIGO, OBSERVED, OLIVE, PALETTE, ROSE, SKY, TEAL, VERMILION, escaped, figure, time_axis

# Apart from the scenarios' colours for as long as the palette allows.
SECTOR_COLOURS = (TEAL, INDIGO, SKY, OLIVE, ROSE, GREY, *PALETTE)


def plan_chart(demand: Demand, checked: int = 0) -> go.Figure:
    """Each scenario's total, over the statistical forecast for the scenario `checked`."""
    check, traces = demand.accounts[checked], []
    x = np.array(demand.steps)
    if (bounds := interval(check.quantiles, 80)) is not None:
        traces.append(band(x, bounds, GREY, 0.2) | {"legendgroup": "check"})
    name = _("Statistical forecast") if bounds is None else _("Statistical forecast, with its 80% range")
    traces += [_record(demand, demand.observed), _line(x, check.forecast, name, GREY, "dot") | {"legendgroup": "check"}]
    for account, colour in zip(demand.accounts, PALETTE, strict=False):
        label = escaped(account.scenario.label)
        traces.append(_planned(demand, account.total[:, 0], label, colour))
        if demand.has_dry_years:
            dry = _line(x, account.total[:, -1], _("{name}, very dry year", name=label), colour, "dash", 1)
            traces.append(dry)
    if demand.cap_values is not None:
        cap = _line(x, demand.cap_values, _("Cap"), VERMILION, "solid", 1.5)
        traces.append(cap | {"line": cap["line"] | {"shape": "hvh"}})
    title = _("The plan, against the record and its forecast")
    return figure(title, traces, y=demand.total, xaxis=time_axis(demand.time), hovermode="x unified", height=340)


def sectors_chart(demand: Demand) -> go.Figure:
    """The base year, and each milestone year by scenario."""
    planned = [(row, account) for row in demand.milestones for account in demand.accounts]
    x = [escaped(_("{time}, base year", time=demand.base_year))]
    x += [f"{demand.labels[row]} {escaped(account.scenario.label)}" for row, account in planned]
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "y": x,
            "x": [sector.uses[-1], *(account.demands[sector.name][row, 0] for row, account in planned)],
            "name": escaped(bare(sector.name)),
            "marker": {"color": colour},
        }
        for sector, colour in zip(demand.sectors, SECTOR_COLOURS, strict=False)
    ]
    return figure(
        _("Demand by sector in a normal year"),
        traces,
        x=demand.total,
        barmode="stack",
        xaxis={"hoverformat": ".4~r"},
        yaxis={"autorange": "reversed", "type": "category"},
        legend={"traceorder": "normal"},
        height=max(260, 130 + 26 * len(x)),
    )


def quota_chart(demand: Demand, sector: Sector) -> go.Figure:
    """A sector's past quotas, and where each scenario takes them."""
    traces = [_record(demand, sector.quotas)]
    for account, colour in zip(demand.accounts, PALETTE, strict=False):
        traces.append(_planned(demand, account.quotas[sector.name], escaped(account.scenario.label), colour))
    axes: dict[str, Any] = {"xaxis": time_axis(demand.time), "yaxis": {"rangemode": "tozero"}}
    return figure(quota_heading(sector), traces, hovermode="x unified", height=290, **axes)


def _record(demand: Demand, values: Floats) -> dict[str, Any]:
    return {"x": np.array(demand.past), "y": values, "name": _("Observed"), "mode": "markers", "marker": OBSERVED}


def _planned(demand: Demand, values: Floats, name: str, colour: str) -> dict[str, Any]:
    """The milestones are marked."""
    sizes = [8 * (row in demand.milestones) for row in range(len(values))]
    marks = {"mode": "lines+markers", "marker": {"size": sizes, "opacity": 1, "line": {"width": 0}}}
    return _line(np.array(demand.steps), values, name, colour, "solid", 2.5) | marks


def _line(x: Any, y: Floats, name: str, colour: str, dash: str, width: float = 2) -> dict[str, Any]:
    return {"x": x, "y": y, "name": name, "mode": "lines", "line": {"color": colour, "dash": dash, "width": width}}
