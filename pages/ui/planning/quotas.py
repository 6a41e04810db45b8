"""Edits how each sector's quota moves in one scenario."""

from dataclasses import replace
from functools import partial
from itertools import chain, count
from typing import Any

import streamlit as st

from engine.analysis.outlook import MAX_SCENARIOS, Outlook, Rule, RuleKind, Scenario, check_outlook
from engine.analysis.schedules import read_schedule, write_schedule
from engine.forecasting.forecast import Forecast
from engine.planning.demand import Demand, Sector, milestone_steps
from engine.planning.edits import saving_scenario
from engine.planning.roles import replanned, sectors_of
from engine.report.sheets.forecast import RULES
from engine.report.sheets.plan import bare
from engine.text import Message, _, msg, number

from ..analysis.outlook import current_forecast
from ..analysis.scene import Scene
from ..checked import checked_text
from ..display import safe
from ..state import Workspace, visitor
from ..widgets import bound, named, pick, pick_several

KINDS: dict[RuleKind, Message] = {"trend": RULES["trend"], "hold": RULES["hold"], "growth": msg("A yearly change")}


def milestone_choice(scene: Scene) -> None:
    workspace, forecast = scene.workspace, current_forecast(scene.workspace, scene.comparison)

    def choose(years: tuple[str, ...]) -> None:
        workspace.analysis = replanned(workspace.analysis, milestones=tuple(sorted(years)))

    if isinstance(forecast, Forecast):
        explanation = _(
            "The years to report on. The last, and any with a cap or a target quota, are always among them."
        )
        pick_several(
            _("Milestone years"), "milestones", named(forecast.labels), _years(scene), choose, help=explanation
        )


def quota_editor(scene: Scene, demand: Demand | None) -> None:
    """It is drawn even when the plan can't be worked out, so that the cause can be undone."""
    workspace, analysis = scene.workspace, scene.comparison.plan.analysis
    scenarios = workspace.analysis.outlook.scenarios
    at = workspace.view.scenario % len(scenarios)
    with st.container(border=True, key="quotas"):
        title = safe(msg("Quotas in “{name}”", name=scenarios[at].label))
        hint = _("A quota moves steadily to each target that you type, and follows its rule after the last.")
        st.markdown(f"**{title}** &ensp;:gray[{hint}]")
        for position, name in enumerate(sectors_of(analysis)):
            sector = demand.sectors[position] if demand else None
            path = dict(zip(demand.labels, demand.accounts[at].quotas[name], strict=True)) if demand else {}
            label, controls = st.columns([1, 4], vertical_alignment="bottom")
            label.markdown(f"**{safe(bare(name))}**  \n:gray[:small[{safe(_latest(demand, sector))}]]")
            with controls, st.container(horizontal=True):
                _rule(workspace, at, position, name)
                _targets(workspace, at, position, name, _years(scene), path)
        if demand and len(scenarios) < MAX_SCENARIOS:
            st.button(
                _("Add a water-saving scenario"),
                icon=":material/water_drop:",
                help=_("A copy of this one, with each quota falling one point a year faster. Then set your own."),
                on_click=_add_saving,
                args=(workspace, demand, scenarios[at]),
            )


def _years(scene: Scene) -> list[str]:
    plan, forecast = scene.comparison.plan, current_forecast(scene.workspace, scene.comparison)
    if not isinstance(forecast, Forecast):
        return []
    caps = forecast.caps.get(scene.comparison.main.target)
    return list(map(plan.table.time.label, milestone_steps(plan.analysis, plan.table.time, forecast.steps, caps)))


def _latest(demand: Demand | None, sector: Sector | None) -> str | Message:
    if not (demand and sector):
        return ""
    quota = float(sector.quotas[-1])
    if sector.activity is None:
        return msg("{time}: {value}, as a volume", time=demand.base_year, value=quota)
    return msg("{time}: {value} {unit}", time=demand.base_year, value=quota, unit=sector.unit.name)


def _rule(workspace: Workspace, at: int, position: int, sector: str) -> None:
    rule = workspace.analysis.outlook.scenarios[at].quota_rules.get(sector, Rule())

    def set_rule(kind: RuleKind, rate: str = "0") -> None:
        rules = workspace.analysis.outlook.scenarios[at].quota_rules
        _edit(workspace, at, quota_rules={**rules, sector: Rule(kind, read_schedule(rate.replace("%", "") or "0"))})

    pick(_("Rule"), f"quota-rule-{at}-{position}", KINDS, rule.kind, set_rule, width=190)
    checked_text(
        _("Change, % a year"),
        f"quota-rate-{at}-{position}",
        write_schedule(rule.rate) if rule.kind == "growth" else "",
        partial(set_rule, "growth"),
        help=_("-2 saves 2% a year. By period, write 2030: -3, 2035: -2."),
        disabled=rule.kind != "growth",
        width=150,
    )


def _targets(
    workspace: Workspace, at: int, position: int, sector: str, years: list[str], path: dict[str, float]
) -> None:
    """An empty box shows, in grey, where the quota gets to without a target."""
    stated = workspace.analysis.outlook.scenarios[at].quota_values.get(sector, {})

    def set_target(year: str, quota: float | None) -> None:
        values = workspace.analysis.outlook.scenarios[at].quota_values
        own = {time: each for time, each in sorted({**values.get(sector, {}), year: quota}.items()) if each is not None}
        _edit(workspace, at, quota_values={name: each for name, each in {**values, sector: own}.items() if each})

    for year in sorted({*years, *stated}):
        st.number_input(
            safe(msg("Target, {time}", time=year)),
            min_value=0.0,
            value=None,
            format="%g",
            placeholder=number(path[year]) if year in path else None,
            width=115,
            **bound(f"quota-{at}-{position}-{year}", stated.get(year), partial(set_target, year)),
        )


def _edit(workspace: Workspace, at: int, **changes: Any) -> None:
    scenarios = list(workspace.analysis.outlook.scenarios)
    scenarios[at] = replace(scenarios[at], **changes)
    check_outlook(Outlook(scenarios=tuple(scenarios)), ())
    workspace.change_outlook(scenarios=tuple(scenarios))


def _add_saving(workspace: Workspace, demand: Demand, like: Scenario) -> None:
    visitor().speak()
    scenarios, first = workspace.analysis.outlook.scenarios, _("Water saving")
    names = chain([first], (f"{first} {number}" for number in count(2)))
    name = next(name for name in names if name not in {scenario.name for scenario in scenarios})
    workspace.change_outlook(scenarios=(*scenarios, saving_scenario(demand, like, name)))
    workspace.change_view(scenario=len(scenarios))
