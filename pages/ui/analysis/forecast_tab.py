"""The forecast: how far, by which model, under which scenarios, and with what range."""

import msgspec
import streamlit as st

from engine.errors import InputError
from engine.forecasting.forecast import Forecast
from engine.forecasting.horizon import forecast_steps, reachable_steps
from engine.forecasting.notes import scenario_notes
from engine.forecasting.projection import free_drivers
from engine.report.figures.forecast import effects_chart, fan_chart
from engine.report.sheets import forecast as sheets
from engine.text import _

from ..display import chart, problem, safe, sheet
from ..widgets import bound, folded, pick
from .running import remembered
from .scenarios import scenario_editor
from .scene import Scene

OFFERED_PERIODS = 60


def forecast_tab(scene: Scene) -> None:
    workspace, comparison, target = scene.workspace, scene.comparison, scene.results.target
    outlook, forecast = workspace.analysis.outlook, None
    try:
        forecast_steps(comparison.plan, None)
    except InputError as error:
        # Rows with no order have no future, which is no fault of the table.
        st.info(safe(error.message))
        return
    _controls(scene)
    with st.container():
        try:
            with st.spinner(_("Refitting on all rows…")):
                key = (comparison, msgspec.json.encode(outlook))
                forecast = remembered(workspace, "forecast", key, lambda: comparison.forecast(outlook))
            _answer(forecast, target)
        except InputError as error:
            problem(error.message)
    if free_drivers(comparison.plan):
        scenario_editor(workspace, comparison.plan, forecast)
    if forecast:
        _tables(forecast, target)


def _controls(scene: Scene) -> None:
    workspace, comparison, target = scene.workspace, scene.comparison, scene.results.target
    plan, outlook = comparison.plan, workspace.analysis.outlook
    chosen = forecast_steps(plan, outlook.until)
    offered = [plan.table.time.label(step) for step in reachable_steps(plan)[: max(OFFERED_PERIODS, len(chosen))]]
    model = outlook.model or comparison.forecasters[0]
    models = {name: plan.declared[name].name for name in (*comparison.forecasters, model)}

    def set_cap(cap: float | None) -> None:
        others = {name: value for name, value in outlook.caps.items() if name != target}
        workspace.change_outlook(caps=others if cap is None else {**others, target: cap})

    with st.grid(3, min_column_width=180):
        ends = {label: label for label in offered}
        pick(_("Forecast to"), "until", ends, offered[len(chosen) - 1], lambda end: workspace.change_outlook(until=end))
        pick(_("With the model"), "forecaster", models, model, lambda name: workspace.change_outlook(model=name))
        st.number_input(
            _("Cap"),
            value=None,
            step=1.0,
            format="%g",
            placeholder=_("None"),
            help=_("A limit, such as a quota or a capacity. The forecast gives the chance of passing it."),
            **bound("cap", outlook.caps.get(target), set_cap),
        )


def _answer(forecast: Forecast, target: str) -> None:
    with st.grid(min(3, len(forecast.futures)), min_column_width=240, border=True, key="outlook"):
        for future in forecast.futures:
            with st.container(gap="xsmall"):
                sentences = safe(*sheets.headline(forecast, target, future))
                st.markdown(f"**{safe(sheets.scenario_name(future.scenario))}**  \n{sentences}")
                if warning := scenario_notes(forecast, target, future):
                    st.caption(safe(*warning))
    chart(fan_chart(forecast, target), key="fan-chart")
    if summary := forecast.fits[target].summary():
        st.caption(safe(summary))


def _tables(forecast: Forecast, target: str) -> None:
    sheet(sheets.forecast_table(forecast, target))
    if len(forecast.plan.drivers) > 1:
        sheet(sheets.targets_table(forecast))
    if total := forecast.plan.analysis.total:
        st.caption(safe(sheets.reconciliation(total)))
    if any(any(future.paths[target].effects.values()) for future in forecast.futures):
        chart(effects_chart(forecast, target))
    folded(_("Exceedance values"), "exceedance", lambda: sheet(sheets.exceedance_table(forecast, target)))
