"""The sidebar's controls for the table: targets, drivers and preparation."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.text import _, msg
from engine.validation.plan import MAX_TARGETS, Plan

from ..display import safe
from ..state import Workspace
from ..widgets import named, pick, pick_several
from .choosing import choose_drivers, choose_targets, drivers_of

Controls = Callable[[Workspace, Plan | None], None]


def roles(workspace: Workspace, plan: Plan | None) -> None:
    """Targets and their drivers."""
    analysis, columns = workspace.analysis, possible_targets(workspace)
    first, *others = names = [target.name for target in analysis.targets]
    pick(_("Target"), "target", named(columns), first, lambda name: choose_targets(workspace, name, *others))
    drivers(workspace, plan)
    pick_several(
        _("More targets"),
        "more-targets",
        named([name for name in columns if name != first]),
        others,
        lambda chosen: choose_targets(workspace, first, *chosen),
        max_selections=MAX_TARGETS - 1,
        help=_("Each is compared and forecast from the same drivers. A target is never a driver."),
    )
    if len(names) > 2:
        pick(
            _("Total of the others"),
            "total",
            {None: msg("None"), **named(names)},
            analysis.total if analysis.total in names else None,
            lambda name: workspace.change(total=name),
            help=_("The forecasts of the other targets are made to add up to this one."),
        )


def possible_targets(workspace: Workspace) -> list[str]:
    return [*workspace.columns, *(balance.name for balance in workspace.analysis.preparation.balances)]


def drivers(workspace: Workspace, plan: Plan | None, barred: Collection[str] = ()) -> None:
    """Those that the targets share; or, where each has its own, those of the target on show."""
    analysis = workspace.analysis
    targets = {target.name: target for target in analysis.targets}
    lists = {each.drivers and frozenset(each.drivers).difference(targets) for each in targets.values()}
    apart = len(lists) > 1
    wanted = (workspace.view.target, analysis.total) if apart else ()
    target = next((targets[name] for name in wanted if name in targets), analysis.targets[0])
    columns = dict.fromkeys((*workspace.columns, *(plan.table.names if plan else ())))
    with st.container(gap="xsmall"):
        pick_several(
            _("Drivers"),
            "drivers",
            named([name for name in columns if name not in targets and name not in barred]),
            drivers_of(workspace, target),
            lambda chosen: choose_drivers(workspace, chosen, [target.name] if apart else None),
            help=_("The columns that explain the target. Without any, only its own history is used."),
        )
        if apart:
            own = msg("These drive {target}, the target on show. Each target has its own.", target=target.name)
            st.caption(safe(own))


def preparation(workspace: Workspace) -> None:
    """What is in force is always on offer, so it can be undone after its row has gone or its column is a target."""
    table, current = workspace.table, workspace.analysis.preparation
    first = table.time.steps[0] if current.first is None else current.first
    times = {step: table.time.label(step) for step in sorted({first, *table.time.steps, *current.omit})}
    targets = [target.name for target in workspace.analysis.targets]
    drivers = [name for name in table.names if name not in targets]
    logs = named([*drivers, *current.logs])
    pairs = [*((name, lag) for name in drivers for lag in (1, 2, 3)), *current.lags]
    lags = {(name, lag): msg("{name}, {lag} back", name=name, lag=lag) for name, lag in pairs}

    def change(**changes: Any) -> None:
        workspace.prepare(replace(current, **changes))

    pick(_("Start from"), "first", times, first, lambda step: change(first=step), help=_("Earlier rows are left out."))
    pick_several(_("Leave out"), "omit", times, current.omit, lambda steps: change(omit=steps))
    pick_several(_("Add the logarithm of"), "logs", logs, current.logs, lambda names: change(logs=names))
    pick_several(_("Add a lag of"), "lags", lags, current.lags, lambda pairs: change(lags=pairs))
