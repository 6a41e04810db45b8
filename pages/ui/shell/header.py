"""The top line of every page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.text import LANGUAGES, Message, _

from ..state import visitor
from ..widgets import switch


def header(title: str | Message) -> DeltaGenerator:
    """The title and the language switch. Returns the place between them, for the page's own buttons."""
    guest = visitor()
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        st.title(str(title), anchor=False, width="content")
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            actions = st.container(horizontal=True, vertical_alignment="center", width="content")
            switch(
                _("Language"),
                "language",
                LANGUAGES,
                guest.language,
                lambda code: setattr(guest, "language", code),
                label_visibility="collapsed",
            )
    return actions
