"""Undo, redo and "Start again"."""

import streamlit as st

from engine.text import _

from ..state import Workspace


def steps(workspace: Workspace) -> None:
    history, in_trouble = workspace.history, bool(workspace.draft and workspace.draft.problem)
    with st.container(horizontal=True, gap="small", key="steps"):
        for label, icon, action, possible in (
            (_("Undo"), "undo", workspace.undo, history.past or in_trouble),
            (_("Redo"), "redo", workspace.redo, history.future),
            (_("Start again"), "restart_alt", workspace.start_again, workspace.source),
        ):
            st.button(label, icon=f":material/{icon}:", type="tertiary", on_click=action, disabled=not possible)
