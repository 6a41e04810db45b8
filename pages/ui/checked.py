"""A text box whose entry may be refused, with the reason shown under it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from engine.analysis.outlook import Schedule
from engine.analysis.schedules import read_schedule
from engine.errors import InputError
from engine.forecasting.milestones import by_step
from engine.tables import Timeline

from .display import problem
from .widgets import bound


def checked_text(label: str, key: str, value: str, change: Callable[[str], None], **more: Any) -> None:
    """`change` may raise `InputError`. The refused text then stays in the box, to be mended."""
    slot = f"refused-{key}"

    def attempt(text: str) -> None:
        try:
            change(text.strip())
        except InputError as error:
            st.session_state[slot] = text, error.message

    shown, reason = st.session_state.pop(slot, (value, None))
    with st.container(gap="xsmall"):
        st.text_input(label, **bound(key, shown, attempt), **more)
        if reason:
            problem(reason)


def checked_schedule(text: str, time: Timeline) -> Schedule:
    """A number, or numbers by period. Raises `InputError` for a period that `time` can't read."""
    schedule = read_schedule(text)
    if isinstance(schedule, Mapping):
        by_step(time, schedule)
    return schedule
