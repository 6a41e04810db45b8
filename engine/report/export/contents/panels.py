"""Figures that only a chapter needs, most of them several small ones as one."""

from collections.abc import Sequence

import plotly.graph_objects as go

from ....groups.ranking import GroupRanking
from ....text import _
from ....validation.plan import Plan
from ...figures.comparison import observed_dots, small_multiples
from ...figures.style import BLUE, ORANGE, escaped, figure, time_axis
from ...sheets.comparison import PHASES
from ..drawing.translate import title_of

CHARTED_MODELS = 10


def side_by_side(title: str, figures: Sequence[go.Figure], headings: Sequence[str] = ()) -> go.Figure:
    """They share the first one's axes' look and its legend. By default, their titles become their headings."""
    cells = [
        (heading, [trace.to_plotly_json() | ({"showlegend": False} if at else {}) for trace in figure.data])
        for at, (heading, figure) in enumerate(zip(headings or map(title_of, figures), figures, strict=True))
    ]
    first = figures[0].layout
    across = {"tickformat": first.xaxis.tickformat, "hoverformat": first.xaxis.hoverformat, "nticks": 5}
    chart = small_multiples(title, cells, min(2, len(cells)), across, {"rangemode": first.yaxis.rangemode})
    return chart.update_layout(showlegend=True, height=chart.layout.height + 60)


def record_chart(plan: Plan) -> go.Figure:
    time, names = plan.table.time, [name for name in plan.drivers if name != plan.analysis.total]
    cells = [(name, [observed_dots(time, plan.known, plan.table[name], 5)]) for name in names]
    return small_multiples(_("Use by sector"), cells, 2, time_axis(time) | {"dtick": None, "nticks": 5}, {})


def ranking_chart(overall: GroupRanking) -> go.Figure:
    """The leading models' gains, for where a heat map can't be drawn."""
    leading = overall.ranking[:CHARTED_MODELS]
    gains = {"backtest": [row.gain for row in leading], "holdout": [row.holdout_gain for row in leading]}
    names = [escaped(overall.declared[row.model].name) for row in leading]
    bars = {"type": "bar", "orientation": "h", "y": names}
    traces = [
        bars | {"x": gains[period], "name": escaped(PHASES[period]), "marker": {"color": colour}}
        for period, colour in zip(overall.periods, (BLUE, ORANGE), strict=False)
    ]
    return figure(_("Overall ranking"), traces, x=_("Gain on baseline, %"), yaxis={"autorange": "reversed"})
