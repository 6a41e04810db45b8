"""The total over groups."""

import streamlit as st

from engine.groups.comparison import GroupComparison
from engine.planning.demand import Demand
from engine.report.figures.forecast import fan_chart
from engine.report.figures.plan import plan_chart
from engine.report.sheets.forecasting import forecast as sheets
from engine.report.sheets.forecasting.plan import demand_table
from engine.report.sheets.forecasting.plan_findings import findings
from engine.text import Message, _

from ..display import bullets, chart, problem, safe, sheet
from ..state import Workspace
from ..widgets import bound


def total_of_groups(workspace: Workspace, comparison: GroupComparison, target: str) -> None:
    """One switch, until it is turned on."""
    name = _("Sum of the groups")
    st.toggle(
        _("Add the groups up"),
        help=_("The total is the sum of the groups' forecasts. Its range allows for their errors moving together."),
        **bound("sum", workspace.analysis.sum is not None, lambda on: workspace.change(sum=name if on else None)),
    )
    total = comparison.total
    if isinstance(total, Message):
        problem(total)
    elif total:
        forecast = total.forecast()
        with st.container(border=True, key="total"):
            st.markdown(f"**{safe(*sheets.answer(forecast, target))}** {safe(total.advice.sentence)}")
            chart(fan_chart(forecast, target))
            sheet(sheets.targets_table(forecast) if len(total.targets) > 1 else sheets.forecast_table(forecast, target))
            if workspace.analysis.planning:
                _plan(total.demand_or_reason(forecast))


def _plan(demand: Demand | Message) -> None:
    if isinstance(demand, Message):
        problem(demand)
        return
    bullets(findings(demand))
    chart(plan_chart(demand))
    sheet(demand_table(demand))
