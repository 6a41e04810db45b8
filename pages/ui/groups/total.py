"""The total over groups, and their plans."""

import streamlit as st

from engine.analysis.schedules import write_schedule
from engine.forecasting.forecast import Forecast
from engine.groups.comparison import GroupComparison
from engine.groups.total import Total
from engine.planning.demand import Demand
from engine.report.figures.forecast import fan_chart
from engine.report.figures.plan import plan_chart
from engine.report.sheets.forecasting import forecast as sheets, places
from engine.report.sheets.forecasting.plan import demand_table, totals_table
from engine.report.sheets.forecasting.plan_findings import findings
from engine.text import Message, _

from ..checked import checked_schedule, checked_text
from ..display import bullets, chart, problem, safe, sheet
from ..state import Workspace
from ..widgets import bound, folded


def total_of_groups(workspace: Workspace, comparison: GroupComparison, target: str) -> None:
    """One switch, until it is turned on. A plan leads, as it does for one group."""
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
            if workspace.analysis.planning:
                _plan(total.demand_or_reason(forecast))
                title = _("The statistical forecast of each target")
                folded(title, "total-forecast", lambda: _forecast(total, forecast, target))
            else:
                _forecast(total, forecast, target)
            _cap(workspace, total, total.main.target if workspace.analysis.planning else target)


def plans_of_groups(comparison: GroupComparison) -> None:
    for reason in places.plans_missing(comparison):
        problem(reason)
    if (table := places.plans_table(comparison)).rows:
        with st.container(border=True, key="group-plans"):
            bullets(places.plan_outcomes(comparison))
            sheet(table)


def _forecast(total: Total, forecast: Forecast, target: str) -> None:
    st.markdown(f"**{safe(*sheets.answer(forecast, target))}** {safe(total.advice.sentence)}")
    chart(fan_chart(forecast, target))
    sheet(sheets.targets_table(forecast) if len(total.targets) > 1 else sheets.forecast_table(forecast, target))
    if target in forecast.caps:
        sheet(sheets.caps_table(forecast, target))


def _plan(demand: Demand | Message) -> None:
    if isinstance(demand, Message):
        problem(demand)
        return
    bullets(findings(demand))
    chart(plan_chart(demand))
    sheet(demand_table(demand))
    if demand.has_dry_years or demand.caps is not None:
        sheet(totals_table(demand))


def _cap(workspace: Workspace, total: Total, target: str) -> None:
    def change(text: str) -> None:
        cap = checked_schedule(text, total.plan.table.time) if text else None
        analysis = workspace.analysis
        workspace.change(outlook=analysis.outlook.with_total_cap(analysis.sum or "", target, cap))

    own = total.plan.analysis.outlook.caps.get(target)
    with st.grid(2, min_column_width=240):
        checked_text(
            _("The total's own cap"),
            f"total-cap-{target}",
            "" if own is None or isinstance(own, str) else write_schedule(own),
            change,
            placeholder=_("The sum of the groups' caps"),
            help=_("One number, or by period: 2030: 270, 2035: 280."),
        )
    if words := places.total_cap(total, target):
        st.caption(safe(*words))
