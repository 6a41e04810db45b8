"""What the user knows and the record can't say: the drivers' effects, breaks, and the target's possible values."""

from dataclasses import replace
from typing import Any

import streamlit as st

from engine.analysis import Bounds
from engine.analysis.schedules import read_number, write_schedule
from engine.errors import InputError
from engine.forecasting.forecast import Forecast
from engine.forecasting.notes import suggested_floor, surprises
from engine.models.expectations import Effect, guess
from engine.report.sheets.forecasting.forecast import as_typed
from engine.report.sheets.forecasting.grounds import DIRECTIONS, effect_words, event_words
from engine.tables import steps_of
from engine.text import Message, _, msg
from engine.validation.plan import MAX_ELASTICITY, Plan

from ..checked import checked_text
from ..display import safe
from ..state import Workspace
from ..widgets import bound, named, pick, pick_several

LISTED_SURPRISES = 6


def knowledge(workspace: Workspace, plan: Plan, target: str, drivers: tuple[str, ...]) -> None:
    if drivers:
        st.caption(
            _(
                "What more of each driver does to the target. Recommended and the structural model start from this, "
                "and the record may overrule a direction. An elasticity that you state is held."
            )
        )
        with st.grid(4, min_column_width=190):
            for name in drivers:
                with st.container(gap="xsmall"):
                    _expectation(workspace, name, target)
    with st.grid(3, min_column_width=190):
        _breaks(workspace, plan)
        _bound_input(workspace, target, _("Lowest possible value"), 0)
        _bound_input(workspace, target, _("Highest possible value"), 1)


def suggestions(workspace: Workspace, forecast: Forecast, target: str) -> None:
    """What the record suggests that the user might state, each with one click to do so."""
    time, last, words = forecast.plan.table.time, forecast.plan.known[-1], event_words(forecast, target)
    if (floor := suggested_floor(forecast, target)) is not None:
        label = _("It has never fallen. If it is a running total, keep it at {value} or above", value=as_typed(floor))
        st.button(
            safe(label), icon=":material/vertical_align_top:", on_click=_bound, args=(workspace, target, (floor, None))
        )
    found = list(surprises(forecast, target).items())
    if not found:
        return
    with st.container(
        border=True, gap="xsmall", key="surprises", height=260 if len(found) > LISTED_SURPRISES else "content"
    ):
        st.markdown(f"**{_('Breaks and outliers')}**")
        for row, kind in found:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(safe(words[row]), width="stretch")
                if (kind == "break" or row == last) and row != forecast.plan.known[0]:
                    st.button(
                        _("Declare a break"), f"declare-{row}", on_click=_declare, args=(workspace, time.labels[row])
                    )
                if kind == "outlier" or row == last:
                    st.button(_("Leave it out"), f"omit-{row}", on_click=_leave_out, args=(workspace, time.steps[row]))


def _expectation(workspace: Workspace, name: str, target: str) -> None:
    stated = workspace.analysis.expect.get(name)
    options: dict[Any, Message] = {None: msg("{effect} (a guess)", effect=effect_words(guess(name, target)))}
    options.update({**DIRECTIONS, "elasticity": msg("An elasticity")}.items())

    def state(effect: Effect | None) -> None:
        others = {driver: each for driver, each in workspace.analysis.expect.items() if driver != name}
        workspace.change(expect=others if effect is None else {**others, name: effect})

    def choose(kind: Any) -> None:
        state((-1.0 if guess(name, target) == "lowers" else 1.0) if kind == "elasticity" else kind)

    numeric = isinstance(stated, int | float)
    pick(
        safe(msg("Effect of {name}", name=name)), f"expect-{name}", options, "elasticity" if numeric else stated, choose
    )
    if numeric:
        limit = float(MAX_ELASTICITY)
        st.number_input(
            _("Its elasticity"), -limit, limit, step=0.1, format="%g", **bound(f"elasticity-{name}", stated, state)
        )


def _breaks(workspace: Workspace, plan: Plan) -> None:
    """A break that was typed in another form, such as 2013年, is shown as it was typed."""
    time, declared = plan.table.time, workspace.analysis.breaks
    spelt = {time.label(steps_of(time, typed)[0]): typed for typed in plan.analysis.breaks}
    periods = [spelt.get(label, label) for label in (time.labels[row] for row in plan.known[1:])]
    pick_several(
        _("The level changes from"),
        "breaks",
        named([*periods, *declared]),
        declared,
        lambda chosen: workspace.change(breaks=chosen),
        help=_("A break that you know of, such as a new definition or a dam. It then doesn't widen the range."),
    )


def _bound_input(workspace: Workspace, target: str, label: str, side: int) -> None:
    """Checked here, since bounds that cross would stop the comparison and hide this box with it."""
    bounds = workspace.analysis.bounds.get(target, (None, None))

    def change(text: str) -> None:
        value = read_number(text) if text else None
        low, high = (bounds[0], value) if side else (value, bounds[1])
        if low is not None and high is not None and low >= high:
            raise InputError(msg("The lower bound of {name} must be below its upper bound.", name=target))
        _bound(workspace, target, (low, high))

    shown = "" if (value := bounds[side]) is None else write_schedule(value)
    checked_text(label, f"bound-{side}", shown, change, placeholder=_("Automatic"))


def _bound(workspace: Workspace, target: str, bounds: Bounds) -> None:
    others = {name: each for name, each in workspace.analysis.bounds.items() if name != target}
    workspace.change(bounds=others if bounds == (None, None) else {**others, target: bounds})


def _declare(workspace: Workspace, period: str) -> None:
    workspace.change(breaks=(*workspace.analysis.breaks, period))


def _leave_out(workspace: Workspace, step: int) -> None:
    preparation = workspace.analysis.preparation
    workspace.prepare(replace(preparation, omit=(*preparation.omit, step)))
