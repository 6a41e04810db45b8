"""Undo, redo and "Start again", with what has just become of the work."""

import streamlit as st

from engine.text import _

from ..display import safe
from ..state import Workspace, visitor
from .keeping import unkept_notice


def steps(workspace: Workspace) -> None:
    guest, history = visitor(), workspace.history
    in_trouble = workspace.draft and workspace.draft.problem
    with st.container(gap="xsmall", key="steps"):
        with st.container(horizontal=True):
            for label, icon, action, possible in (
                (_("Undo"), "undo", workspace.undo, history.past or in_trouble),
                (_("Redo"), "redo", workspace.redo, history.future),
                (_("Start again"), "restart_alt", workspace.start_again, workspace.source),
            ):
                st.button(label, icon=f":material/{icon}:", type="tertiary", on_click=action, disabled=not possible)
        while guest.notices:
            st.info(safe(guest.notices.pop(0)))
        unkept_notice(workspace)
