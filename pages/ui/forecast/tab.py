"""The forecast: how far, by which model, under which scenarios, with what range, and on what grounds."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine.analysis.outlook import Outlook, check_outlook
from engine.analysis.schedules import read_numbers
from engine.errors import InputError
from engine.forecasting.forecast import Forecast
from engine.forecasting.horizon import forecast_steps
from engine.forecasting.notes import notes, period, remarks, scenario_notes
from engine.report.figures.forecast import effects_chart, fan_chart
from engine.report.sheets.forecasting import forecast as sheets, grounds
from engine.text import Message, _, msg

from ..analysis.running import watched
from ..analysis.scene import Scene
from ..checked import checked_text
from ..display import chart, problem, safe, sheet
from ..state import Workspace
from ..widgets import folded
from .caps import cap_input, more_caps
from .knowledge import knowledge, suggestions
from .outlook import current_forecast, forecaster_choice, horizon_choice, scenario_drivers
from .scenarios import scenario_editor


def forecast_tab(scene: Scene) -> None:
    workspace, comparison, target = scene.workspace, scene.comparison, scene.results.target
    plan = comparison.plan
    try:
        forecast_steps(plan, None)
    except InputError as error:
        # Rows with no order have no future, which is no fault of the table.
        st.info(safe(error.message))
        return
    with st.container(gap="xsmall"):
        with st.grid(3, min_column_width=180):
            horizon_choice(workspace, comparison)
            forecaster_choice(workspace, comparison)
            cap_input(workspace, target)
        more_caps(workspace, plan, target)
    with st.container():
        forecast = current_forecast(workspace, comparison)
        if isinstance(forecast, Message):
            problem(forecast)
        else:
            _answer(scene, forecast)
    drivers = scenario_drivers(workspace, plan)
    if drivers:
        scenario_editor(workspace, comparison)
    known = _("What you know: effects, breaks and bounds") if drivers else _("What you know: breaks and bounds")
    folded(known, "knowledge", lambda: knowledge(workspace, plan, target, drivers))
    if isinstance(forecast, Forecast):
        _tables(forecast, target)
        _grounds(scene, forecast)


def _answer(scene: Scene, forecast: Forecast) -> None:
    target = scene.results.target
    with st.grid(min(3, len(forecast.futures)), min_column_width=240, border=True, key="outlook"):
        for future in forecast.futures:
            with st.container(gap="xsmall"):
                st.markdown(f"**{safe(future.scenario.label)}**  \n{safe(*sheets.headline(forecast, target, future))}")
                if caps := sheets.cap_sentences(forecast.cap_report(target, future)):
                    st.markdown(safe(*caps))
                if asides := [*grounds.elasticity_words(future, target), *scenario_notes(forecast, target, future)]:
                    st.caption(safe(*asides))
    chart(fan_chart(forecast, target), key="fan-chart")
    # Only a study's first screen leaves the advice and the cautions unsaid.
    said = remarks(forecast, target)
    if scene.workspace.study.paper:
        said = [*scene.comparison.advised(forecast), *notes(forecast, target)]
    if said:
        st.caption(safe(*said))
    if summary := forecast.fits[target].summary():
        st.caption(safe(msg("{name}: {reason}", name=forecast.model.name, reason=summary)))
    suggestions(scene.workspace, forecast, target)


def _tables(forecast: Forecast, target: str) -> None:
    for table in (sheets.forecast_table, sheets.own_units_table, sheets.caps_table):
        if (made := table(forecast, target)).rows:
            sheet(made)
    if len(forecast.plan.drivers) > 1:
        sheet(sheets.targets_table(forecast))
    if total := forecast.plan.analysis.total:
        st.caption(safe(sheets.reconciliation(total)))


def _grounds(scene: Scene, forecast: Forecast) -> None:
    workspace, comparison, target = scene.workspace, scene.comparison, scene.results.target
    key = comparison, target

    def effects() -> None:
        sheet(grounds.elasticities(forecast, target))
        st.caption(safe(grounds.ELASTICITY_NOTE))
        if any(any(future.paths[target].effects.values()) for future in forecast.futures):
            chart(effects_chart(forecast, target))

    def endings() -> None:
        work = partial(grounds.endings, comparison, forecast, target)
        if table := watched(workspace, "endings", key, _("Refitting on all rows…"), work):
            sheet(table, rows=24)
            st.caption(safe(comparison.advice.sentence, *comparison.advice.detail))

    def errors() -> None:
        work = partial(grounds.lead_errors, comparison, forecast, target)
        if table := watched(workspace, "lead-errors", key, _("Testing…"), work):
            sheet(table)
            st.caption(safe(*grounds.lead_notes(comparison, forecast, target)))

    with st.container(gap="xsmall"):
        folded(_("Every model's forecast for {time}", time=period(forecast.labels[-1])), "endings", endings)
        if forecast.futures[0].names:
            folded(_("The drivers' effects"), "effects", effects)
        if comparison.plan.ordered and (comparison.plan.folds or len(comparison.plan.final.test)):
            folded(_("Error by lead time"), "lead-errors", errors)
        folded(_("Exceedance values"), "exceedance", lambda: _exceedance(workspace, forecast, target))


def _exceedance(workspace: Workspace, forecast: Forecast, target: str) -> None:
    def change(text: str) -> None:
        levels = read_numbers(text) or Outlook.exceedance
        check_outlook(replace(Outlook(), exceedance=levels), ())
        workspace.change_outlook(exceedance=levels)

    levels = ", ".join(f"{level:g}" for level in forecast.outlook.exceedance)
    checked_text(_("Levels of P, %"), "exceedance-levels", levels, change, width=320)
    sheet(sheets.exceedance_table(forecast, target))
