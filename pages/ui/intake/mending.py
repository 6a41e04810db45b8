"""The editable grid and the controls that settle how a file is read."""

from typing import Any

import pandas as pd
import streamlit as st

from engine.tables import ENCODINGS, Grid, group_candidates
from engine.text import Message, _, msg, show

from ..display import ROW_HEIGHT, problem, safe
from ..state import Draft, Workspace, visitor
from ..widgets import folded, named, pick
from .drafts import reread

DETECT = msg("Detect")


def trouble(workspace: Workspace) -> None:
    """What is wrong with the latest file, and the means to put it right."""
    draft = workspace.draft
    if draft is None or draft.problem is None:
        # Holds the place, so that a settled question doesn't linger under a long run.
        st.empty()
        return
    with st.container(border=True, key="trouble"):
        reason = msg("{name}: {reason}", name=draft.provenance.name, reason=draft.problem)
        if draft.unsettled == "group" and draft.grid and (found := group_candidates(draft.grid, draft.options)):
            st.info(safe(reason), icon=":material/stacks:")
            _offer_groups(workspace, draft, found[0])
        else:
            problem(reason)
            if draft.unsettled:
                _option(workspace, draft, draft.unsettled, width=320)
        if draft.grid:
            editor(workspace, draft, draft.grid)
        if draft.data:
            folded(_("How the file is read"), "read-options", lambda: read_options(workspace, draft))
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(_("Discard it"), on_click=setattr, args=(workspace, "draft", None))
            if workspace.source:
                st.caption(_("The results below are still those of the previous table."))


def group_choice(workspace: Workspace) -> None:
    """The sidebar's control, for a file that has groups or has a column of text that could name them."""
    draft = workspace.draft
    if draft is None or draft.problem or draft.grid is None or not draft.adopted:
        return
    unused = set(draft.grid.header) - {*workspace.table.names, workspace.table.time.name}
    if draft.options.group is not None or unused:
        note = _("The column that says which series a row belongs to, such as a province or a gauge.")
        _option(workspace, draft, "group", key="sidebar-group", help=note)


def _offer_groups(workspace: Workspace, draft: Draft, column: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = safe(msg("Compare each {name}", name=column))
        st.button(label, type="primary", on_click=lambda: reread(workspace, draft, group=column))
        _option(workspace, draft, "group", width=240)


def editor(workspace: Workspace, draft: Draft, grid: Grid, in_tab: bool = False) -> None:
    # The browser forgets a grid's edits when its headings change, so each language starts from the cells in force.
    key = f"editor-{workspace.study.id}-{workspace.revision}-{draft.problem is None}-{visitor().language}"
    if key not in st.session_state or draft.shown is None:
        draft.shown = grid
    shown = draft.shown

    def mend() -> None:
        delta = st.session_state[key]
        cells = {
            (int(row), shown.header[int(column)]): text or ""
            for row, edits in delta["edited_rows"].items()
            for column, text in edits.items()
        }
        draft.grid = shown.edited(cells, delta["deleted_rows"])
        reread(workspace, draft)

    st.caption(_("Double-click a cell to change it. The numbers on the left are its place in the file."))
    config = {str(at): st.column_config.TextColumn(show(name)) for at, name in enumerate(shown.header)}
    st.data_editor(
        pd.DataFrame(list(shown.rows), index=list(shown.lines), dtype=object).rename(columns=str),
        column_config=config,
        num_rows="delete",
        disabled=["_index"],
        hide_index=False,
        row_height=ROW_HEIGHT,
        height=ROW_HEIGHT * (min(len(shown.rows), 11) + 1) + 12,
        key=key,
        on_change=mend,
        alt=_("The table's cells"),
    )


def read_options(workspace: Workspace, draft: Draft) -> None:
    with st.grid(3, min_column_width=180):
        for name in ("sheet" if draft.sheets else "encoding", "decimal", "day_first", "time", "group"):
            if name != draft.unsettled:
                _option(workspace, draft, name)


def _option(workspace: Workspace, draft: Draft, name: str, key: str = "", **more: Any) -> None:
    columns = named(draft.grid.header if draft.grid else ())
    choices: dict[str, tuple[str, dict[Any, Any]]] = {
        "encoding": (_("Encoding"), named(ENCODINGS)),
        "sheet": (_("Sheet"), named(draft.sheets)),
        "decimal": (_("Decimal mark"), {".": msg("Point: 1,234.5"), ",": msg("Comma: 1.234,5")}),
        "day_first": (_("Order of dates"), {True: msg("Day first: 31/12"), False: msg("Month first: 12/31")}),
        "time": (_("Time column"), {"": msg("None"), **columns}),
        "group": (_("Group column"), columns),
    }
    label, options = choices[name]
    default: Message = msg("None") if name == "group" else DETECT
    value = getattr(draft.options, name)
    options = {None: default, **options}
    pick(label, key or name, options, value, lambda new: reread(workspace, draft, **{name: new}), **more)
