"""Edits a target's caps: one number, numbers by period, or a column. In a group, typed caps are that group's own."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from engine.analysis.outlook import Cap
from engine.analysis.schedules import write_schedule
from engine.text import Message, _, msg, show
from engine.validation.plan import Plan

from ..checked import checked_schedule, checked_text
from ..state import Workspace
from ..widgets import bound, folded, named, pick


def cap_input(workspace: Workspace, target: str) -> None:
    cap = _cap(workspace, target)
    several = show(cap) if isinstance(cap, str) else write_schedule(cap) if isinstance(cap, Mapping) else None
    st.number_input(
        _("Cap"),
        value=None,
        step=1.0,
        format="%.15g",
        placeholder=several or _("None"),
        disabled=several is not None,
        help=_("A limit, such as a quota or a capacity. The forecast gives the chance of passing it."),
        **bound("cap", cap if several is None else None, partial(_set, workspace, target)),
    )


def more_caps(workspace: Workspace, plan: Plan, target: str) -> None:
    cap, time = _cap(workspace, target), plan.table.time

    def by_period(text: str) -> None:
        _set(workspace, target, checked_schedule(text, time) if text else None)

    def from_column(name: str | None) -> None:
        workspace.change(outlook=workspace.analysis.outlook.with_cap_everywhere(target, name, workspace.analysis.sum))

    def draw() -> None:
        last = time.steps[plan.known[-1]]
        first, second = (time.label((last // (5 * time.stride) + ahead) * 5 * time.stride) for ahead in (1, 2))
        columns: dict[str | None, str | Message] = {None: msg("None")}
        columns.update(named([name for name in workspace.columns if name not in plan.drivers]).items())
        with st.grid(2, min_column_width=240):
            checked_text(
                _("Caps by period"),
                "caps",
                write_schedule(cap) if isinstance(cap, Mapping) else "",
                by_period,
                placeholder=f"{first}: 270, {second}: 280",
                help=_("Each cap holds up to and including its period, and the last one holds on."),
            )
            pick(
                _("Caps from a column"),
                "cap-column",
                columns,
                cap if isinstance(cap, str) else None,
                from_column,
                help=_("Its values in the future rows, or else its latest. Each group takes its own."),
            )

    folded(_("Caps by period, or from a column"), "more-caps", draw, type="compact")


def _cap(workspace: Workspace, target: str) -> Cap | None:
    return workspace.analysis.outlook.of_group(workspace.view.group).caps.get(target)


def _set(workspace: Workspace, target: str, cap: Cap | None) -> None:
    workspace.change(outlook=workspace.analysis.outlook.with_cap(workspace.view.group, target, cap))
