"""Figures and tables of a lake or a reach: its gauges and its sediment budget."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import plotly.graph_objects as go

from engine.arrays import Floats
from engine.report.figures.comparison import holdout_band, model_line, times_of
from engine.report.figures.style import BLUE, GREY, OBSERVED, ORANGE, SKY, escaped, figure, time_axis, translucent
from engine.report.sheets.comparison import PHASES
from engine.report.sheets.data import time_heading
from engine.sheet import Cell, Sheet
from engine.tables.quoting import clip
from engine.text import Message, _, msg, show
from engine.validation.plan import Plan
from engine.validation.results import Results

from .gauges import Gauges

SHOWN_GAUGES = 12
WIDEST_STREAM = 22
# Where the lake lies between the inflows, at 0, and the outlet, at 1.
LAKE = 0.6
UNIT = re.compile(r"[(（]([^()（）]+)[)）]$")


def gauge_network(plan: Plan, gauges: Gauges, places: Mapping[str, Message]) -> go.Figure:
    """Streams from the inflow gauges to the outlet, as wide as their mean runoff. `places` renames columns."""

    def stream(name: str) -> tuple[str, float]:
        values = plan.table[name][plan.known]
        return escaped(places.get(name) or clip(name)), abs(np.nansum(values)) / max(1, np.isfinite(values).sum())

    inflows, (outlet, outflow) = list(map(stream, gauges.inflow_runoff)), stream(gauges.outlet_runoff)
    if len(inflows) > SHOWN_GAUGES:
        rest = [mean for _name, mean in inflows[SHOWN_GAUGES - 1 :]]
        inflows[SHOWN_GAUGES - 1 :] = [(_("and {count} more", count=len(rest)), sum(rest))]
    largest, middle = max(outflow, *(mean for _name, mean in inflows)), (len(inflows) - 1) / 2
    along = np.linspace(0, 1, 25)
    bend = along**2 * (3 - 2 * along)

    def trace(x: Any, y: Any, mean: float, colour: str) -> dict[str, Any]:
        line = {"color": colour, "width": 1 + (WIDEST_STREAM - 1) * mean / largest, "simplify": False}
        return {"x": x, "y": y, "mode": "lines", "line": line, "text": _("Mean: {mean}", mean=float(mean))}

    traces = [
        trace(LAKE * along, row + (middle - row) * bend, mean, translucent(SKY, 0.85))
        for row, (_name, mean) in enumerate(inflows)
    ]
    traces.append(trace(LAKE + (1 - LAKE) * along, np.full(len(along), middle), outflow, SKY))
    lake = {"x": [LAKE], "y": [middle], "mode": "markers", "marker": {"color": BLUE, "size": 54}, "hoverinfo": "skip"}
    dots = {"x": [0] * len(inflows) + [1], "y": [*range(len(inflows)), middle], "mode": "markers", "marker": OBSERVED}
    label = {"x": 1, "y": middle, "xanchor": "right", "align": "right", "showarrow": False}
    labels = [label | {"text": outlet.replace(" (", "<br>("), "yshift": -46}]
    labels.append(label | {"text": _("Lake or reach"), "x": LAKE, "xanchor": "center", "xshift": 12, "yshift": 38})
    names = {"tickvals": list(range(len(inflows))), "ticktext": [name for name, _mean in inflows]}
    return figure(
        _("The gauges, by mean runoff"),
        [*(each | {"hoverinfo": "text"} for each in traces), lake, dots | {"hoverinfo": "skip"}],
        xaxis={"visible": False, "range": [-0.03, 1.03], "fixedrange": True},
        yaxis=names | {"range": [len(inflows) - 0.5, -0.5], "showgrid": False, "zeroline": False, "fixedrange": True},
        annotations=labels,
        showlegend=False,
        height=max(220, 60 + 24 * len(inflows)),
    )


@dataclass(frozen=True, eq=False)
class Budget:
    """Sediment on the rows that have a target: what the gauges let in, and what left, as observed and by `model`."""

    results: Results
    model: str
    inflow: Floats
    outflow: Floats
    modelled: Floats

    @classmethod
    def of(cls, results: Results, gauges: Gauges, model: str) -> Self:
        """`results` are the outlet sediment's. A row in which an inflow is missing has no budget."""
        plan = results.plan
        inflow = plan.table.columns(gauges.inflow_sediment)[plan.known].sum(axis=1)
        return cls(results, model, inflow, results.observed[plan.known], results.series(model))

    def chart(self) -> go.Figure:
        results, x = self.results, times_of(self.results, self.results.plan.known)
        bars = {"type": "bar", "marker": {"color": translucent(GREY, 0.45)}}
        name = _("Deposited, by {model}", model=results.runs[self.model].model.name)
        traces = [
            {"x": x, "y": self.inflow, "name": _("In"), "mode": "lines", "line": {"color": ORANGE, "width": 2}},
            {"x": x, "y": self.outflow, "name": _("Out"), "mode": "lines", "line": {"color": SKY, "width": 2}},
            {"x": x, "y": self.inflow - self.outflow, "name": _("Deposited"), **bars},
            model_line(results, self.model) | {"y": self.inflow - self.modelled, "name": escaped(name)},
        ]
        return figure(
            _("Sediment in, out and deposited"),
            traces,
            y=_("Sediment ({unit})", unit=unit[1]) if (unit := UNIT.search(show(results.target))) else _("Sediment"),
            xaxis=time_axis(results.plan.table.time),
            hovermode="x unified",
            height=360,
            **holdout_band(results),
        )

    def means(self) -> Sheet:
        plan, values = self.results.plan, np.column_stack([self.inflow, self.outflow, self.modelled])
        held, complete = np.isin(plan.known, plan.final.test), ~np.isnan(self.inflow)
        periods = ((PHASES["fit"], ~held & complete), (PHASES["holdout"], held & complete), (msg("All"), complete))
        rows = [[name, *_balance(*values[taken].mean(axis=0).tolist())] for name, taken in periods if taken.any()]
        return Sheet(msg("Mean sediment budget"), [msg("Period"), *BALANCE], rows)

    def by_time(self) -> Sheet:
        plan, columns = self.results.plan, (self.inflow.tolist(), self.outflow.tolist(), self.modelled.tolist())
        rows = [
            [plan.table.time.labels[row], *_balance(*loads)] for row, *loads in zip(plan.known, *columns, strict=True)
        ]
        return Sheet(msg("Sediment budget, row by row"), [time_heading(plan.table.time), *BALANCE], rows)


BALANCE = (msg("In"), msg("Out"), msg("Deposited"), msg("Trapped, %"), msg("Out, modelled"), msg("Deposited, modelled"))


def _balance(inflow: float, outflow: float, modelled: float) -> list[Cell]:
    trapped = 100 * (inflow - outflow) / inflow if inflow else None
    return [inflow, outflow, inflow - outflow, trapped, modelled, inflow - modelled]
