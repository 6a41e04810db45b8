"""The table itself: where it came from, what stands out, its cells and a plot of each column."""

import streamlit as st

from engine.report.figures.comparison import column_plots
from engine.report.sheets.comparison import data
from engine.tables import observations
from engine.text import _
from engine.validation.plan import Plan

from ..display import bullets, chart, csv_button, grid, panel_columns
from ..state import Workspace
from ..widgets import folded
from .drafts import current_draft
from .mending import editor, read_options

PLOTTED_COLUMNS = 24


def data_tab(workspace: Workspace, plan: Plan | None) -> None:
    table = plan.table if plan else workspace.table
    bullets([*workspace.provenance.about, *(() if plan else table.notes), *observations(table)])
    # Groups that came by link have no file behind them, and a file in trouble has its editor above.
    editable = workspace.draft is not None or not (workspace.source and workspace.source.group)
    draft = current_draft(workspace) if editable else None
    if draft and draft.grid and (draft.problem is None or draft.in_tab):
        editor(workspace, draft, draft.grid, in_tab=True)
        if not draft.provenance.edited:
            folded(_("How the file is read"), "read-options", lambda: read_options(workspace, draft))
    else:
        grid(data(table))
    csv_button(data(table))
    chart(column_plots(table, table.names[:PLOTTED_COLUMNS], panel_columns()))
    if len(table.names) > PLOTTED_COLUMNS:
        st.caption(_("Only the first {count} columns are drawn.", count=PLOTTED_COLUMNS))
