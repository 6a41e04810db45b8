"""Forecasts as they were issued, over what then happened."""

from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from ...sharing.issues import COVERAGE, Issue
from ...tables import steps_of
from ...text import _
from ...validation.plan import Plan
from .comparison import band, observed_dots
from .style import BLUE, PALETTE, escaped, figure, time_axis, when

SHOWN_ISSUES = 6


def track_chart(plan: Plan, target: str, earlier: list[Issue], now: list[Issue]) -> go.Figure:
    """Each issue's first scenario. Today's is drawn dashed, to show how the forecast has moved."""
    time, bands, lines = plan.table.time, [], []
    for issue, colour in [*zip(earlier[-SHOWN_ISSUES:], cycle(PALETTE[1:])), *((issue, BLUE) for issue in now)]:
        for forecast in [each for each in issue.forecasts if each.target == target][:1]:
            x, is_now = when(time, [steps_of(time, label)[0] for label in issue.time]), colour == BLUE
            name = escaped(_("Now") if is_now else _("As issued, from {time}", time=issue.time[0]))
            if forecast.low and not is_now:
                bounds = np.array([forecast.low, forecast.high], dtype=float).T
                bands.append(band(x, bounds, colour, 0.16) | {"legendgroup": name})
            line = {"color": colour, "width": 2, "dash": "dash" if is_now else "solid"}
            style = {"mode": "lines+markers", "marker": {"size": 4}, "line": line}
            lines.append({"x": x, "y": forecast.values, "name": name, "legendgroup": name, **style})
    title = _("Forecasts as issued, with their {coverage}% ranges, and what happened", coverage=COVERAGE)
    traces = [*bands, *lines, observed_dots(time, plan.known, plan.table[target])]
    return figure(title, traces, y=target, xaxis=time_axis(time), hovermode="x unified", height=340)
