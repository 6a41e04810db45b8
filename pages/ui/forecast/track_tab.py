"""Forecasts as they were issued: beside today's if those differ, and against what has happened since."""

import streamlit as st

from engine.report.figures.track import track_chart
from engine.report.sheets.forecasting import track as sheets
from engine.sharing.issues import AnyComparison, issues_of
from engine.sharing.track import Track
from engine.text import _

from ..analysis.scene import Scene
from ..display import chart, safe, sheet
from ..state import Workspace
from ..widgets import folded


def current_track(workspace: Workspace, results: AnyComparison) -> Track:
    key = (results, workspace.issued, workspace.earlier, workspace.as_saved)
    return workspace.remembered("track", key, lambda: Track(workspace.snapshot(), results, workspace.as_saved))


def track_notices(track: Track, target: str) -> None:
    """Above the results, and only for an analysis that has been saved before."""
    if not (track.outcomes or track.differences or track.computed_afresh):
        # Holds the place, so that what follows isn't drawn anew when these come and go.
        st.empty()
        return
    with st.container(gap="xsmall", key="track"):
        for note in sheets.release_notes(track):
            (st.warning if track.differences else st.info)(safe(note), icon=":material/history:")
        if track.differences:
            both = sheets.both_forecasts(track)
            folded(_("Show both in full"), "as-issued", lambda: sheet(both), type="compact")
        if findings := sheets.findings(track, target):
            st.markdown(f":material/fact_check: **{_('Track record')}**&ensp;{safe(*findings)}")


def track_tab(scene: Scene) -> None:
    workspace, comparison = scene.workspace, scene.comparison
    group = workspace.view.group
    earlier = [issue for issue in workspace.earlier if issue.group == (group or "")]
    chart(track_chart(comparison.plan, scene.results.target, earlier, list(issues_of(comparison, group))))
    track_tables(workspace, current_track(workspace, comparison))


def track_tables(workspace: Workspace, track: Track) -> None:
    sheet(sheets.track_record(track))
    if track.moves:
        sheet(sheets.moves(track))
    st.button(
        _("Remove the track record"),
        icon=":material/delete:",
        type="tertiary",
        on_click=setattr,
        args=(workspace, "earlier", ()),
    )
