"""Edits the named scenarios: a rule for each driver, and values typed period by period."""

import math
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import pandas as pd
import streamlit as st

from engine.analysis.outlook import MAX_RATE, MAX_SCENARIOS, Rule, RuleKind, Scenario
from engine.forecasting.forecast import Forecast
from engine.forecasting.projection import free_drivers
from engine.report.sheets.forecast import RULES, scenario_name
from engine.text import Message, _, msg, show
from engine.validation.plan import Plan

from ..display import safe
from ..state import Workspace, visitor
from ..widgets import bound, folded, named, pick, pick_several

LISTED_DRIVERS = 12


def scenario_editor(workspace: Workspace, plan: Plan, forecast: Forecast | None) -> None:
    scenarios = workspace.analysis.outlook.scenarios
    at = workspace.view.scenario % len(scenarios)
    with st.container(border=True, key="scenarios"):
        st.markdown(f"**{_('Scenarios')}** &ensp;:gray[{_('What will the drivers do?')}]")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if len(scenarios) > 1:
                names = {number: scenario_name(each) for number, each in enumerate(scenarios)}
                pick(
                    _("Scenario to edit"), "scenario", names, at, lambda number: workspace.change_view(scenario=number)
                )
            st.text_input(
                _("Scenario name"),
                max_chars=40,
                placeholder=str(scenario_name(Scenario())),
                **bound(f"scenario-name-{at}", scenarios[at].name, partial(_rename, workspace, at)),
            )
            full = len(scenarios) == MAX_SCENARIOS
            st.button(_("Add a scenario"), icon=":material/add:", on_click=_add, args=(workspace,), disabled=full)
            if len(scenarios) > 1:
                st.button(_("Remove"), icon=":material/delete:", on_click=_remove, args=(workspace, at))
        _rules(workspace, plan, at)
        if forecast:
            folded(_("Type the drivers' values"), "typed-drivers", lambda: _values(workspace, forecast, at))
        if scenarios[at].values:
            st.button(_("Clear the typed values"), on_click=partial(_edit, workspace, at, values={}), type="tertiary")


def _rules(workspace: Workspace, plan: Plan, at: int) -> None:
    rules, drivers = workspace.analysis.outlook.scenarios[at].rules, free_drivers(plan)
    supplied = plan.known[-1] < len(plan.table) - 1
    # With no future rows in the table, having no rule is the same as following the trend.
    kinds: dict[Any, Message] = {None: msg("From the table")} if supplied else {}
    kinds |= RULES

    def set_rule(name: str, kind: RuleKind | None, rate: float = 0.0) -> None:
        others = {driver: rule for driver, rule in rules.items() if driver != name}
        _edit(workspace, at, rules=others if kind is None else {**others, name: Rule(kind, rate)})

    if len(drivers) > LISTED_DRIVERS:
        pick_several(
            _("Drivers to set"),
            f"ruled-{at}",
            named(drivers),
            list(rules),
            lambda chosen: _edit(workspace, at, rules={name: rules.get(name, Rule()) for name in chosen}),
        )
    with st.grid(4, min_column_width=190):
        for number, name in enumerate(drivers):
            rule = rules.get(name)
            if rule is None and len(drivers) > LISTED_DRIVERS:
                continue
            with st.container(gap="xsmall"):
                kind = rule.kind if rule else None if supplied else "trend"
                pick(safe(name), f"rule-{at}-{number}", kinds, kind, partial(set_rule, name))
                if rule and rule.kind == "growth":
                    st.number_input(
                        _("Growth, % a year") if plan.table.time.period == "year" else _("Growth, % a period"),
                        min_value=math.nextafter(-MAX_RATE, 0),
                        max_value=MAX_RATE,
                        step=0.5,
                        format="%g",
                        **bound(f"rate-{at}-{number}", rule.rate, partial(set_rule, name, "growth")),
                    )


def _values(workspace: Workspace, forecast: Forecast, at: int) -> None:
    future = forecast.futures[at]
    frame = pd.DataFrame(future.drivers, index=list(forecast.labels)).rename(columns=str)
    key = f"typed-{at}-{hash(future.drivers.tobytes())}"

    def keep() -> None:
        values = {name: dict(cells) for name, cells in future.scenario.values.items()}
        for row, edits in st.session_state[key]["edited_rows"].items():
            for column, value in edits.items():
                cells = values.setdefault(future.names[int(column)], {})
                cells.pop(forecast.labels[int(row)], None)
                if value is not None and math.isfinite(value):
                    cells[forecast.labels[int(row)]] = float(value)
        _edit(workspace, at, values={name: cells for name, cells in values.items() if cells})

    config = {str(at): st.column_config.NumberColumn(show(name), format="%.5g") for at, name in enumerate(future.names)}
    st.caption(_("A typed value is taken as certain. A driver on its own trend passes through it."))
    st.data_editor(frame, column_config=config, disabled=["_index"], key=key, on_change=keep, alt=_("Drivers assumed"))


def _edit(workspace: Workspace, at: int, **changes: Any) -> None:
    scenarios = list(workspace.analysis.outlook.scenarios)
    scenarios[at] = replace(scenarios[at], **changes)
    workspace.change_outlook(scenarios=tuple(scenarios))


def _rename(workspace: Workspace, at: int, name: str) -> None:
    """A name that another scenario has is not taken."""
    if name.strip() not in {scenario.name for scenario in workspace.analysis.outlook.scenarios}:
        _edit(workspace, at, name=name.strip())


def _add(workspace: Workspace) -> None:
    scenarios = workspace.analysis.outlook.scenarios
    visitor().speak()
    taken = {scenario.name for scenario in scenarios}
    names = (_("Scenario {number}", number=number) for number in count(len(scenarios) + 1))
    workspace.change_outlook(scenarios=(*scenarios, Scenario(next(name for name in names if name not in taken))))
    workspace.change_view(scenario=len(scenarios))


def _remove(workspace: Workspace, at: int) -> None:
    scenarios = workspace.analysis.outlook.scenarios
    workspace.change_outlook(scenarios=scenarios[:at] + scenarios[at + 1 :])
    workspace.change_view(scenario=0)
