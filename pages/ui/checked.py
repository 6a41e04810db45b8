"""A text box whose entry may be refused, with the reason shown under it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.errors import InputError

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
