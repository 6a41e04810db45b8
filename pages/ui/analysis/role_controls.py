"""The sidebar's controls for the table: targets, drivers and preparation."""

from dataclasses import replace
from typing import Any

from engine.analysis import Target
from engine.tables import sources
from engine.text import _, msg
from engine.validation.plan import MAX_TARGETS, Plan

from ..state import Workspace
from ..widgets import named, pick, pick_several


def roles(workspace: Workspace, plan: Plan | None) -> None:
    """Targets, and the drivers that they share."""
    analysis, table = workspace.analysis, plan.table if plan else workspace.table
    names, first = [target.name for target in analysis.targets], analysis.targets[0]
    columns = workspace.table.names

    def retarget(*chosen: str) -> None:
        """Drivers that were chosen by hand stay for as long as the first target does."""
        kept = first.drivers if chosen[0] == first.name else None
        origin = sources(analysis.preparation)
        drivers = kept and tuple(name for name in kept if origin.get(name, name) not in chosen)
        targets = tuple(Target(name, drivers) for name in dict.fromkeys(chosen))
        workspace.retarget(targets, analysis.total if analysis.total in chosen and len(targets) > 2 else None)

    pick(_("Target"), "target", named(columns), first.name, lambda name: retarget(name, *names[1:]))
    pick_several(
        _("Drivers"),
        "drivers",
        named([name for name in table.names if name not in names]),
        plan.drivers[first.name] if plan else first.drivers or (),
        lambda chosen: workspace.change(targets=tuple(Target(name, chosen) for name in names)),
        help=_("The columns that explain the target. Without any, only its own history is used."),
    )
    pick_several(
        _("More targets"),
        "more-targets",
        named([name for name in columns if name != first.name]),
        names[1:],
        lambda chosen: retarget(first.name, *chosen),
        max_selections=MAX_TARGETS - 1,
        help=_("Each is compared and forecast from the same drivers. A target is never a driver."),
    )
    if len(names) > 2:
        pick(
            _("Total of the others"),
            "total",
            {None: msg("None"), **named(names)},
            analysis.total,
            lambda name: workspace.change(total=name),
            help=_("The forecasts of the other targets are made to add up to this one."),
        )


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
