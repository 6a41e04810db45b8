"""The analysis page that every study and "Your data" share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from datasets.study import Study
from engine.comparing.comparison import Comparison
from engine.errors import InputError
from engine.report.figures.comparison import few_that_matter, main_chart
from engine.report.sheets.comparison import sat_out, scoreboard, scoreboard_notes, what_was_read
from engine.tables.source import Source
from engine.text import Message, _, msg
from engine.validation.plan import Plan
from engine.validation.verdict import verdict

from .analysis import controls, tabs
from .analysis.forecast_tab import current_outlook, forecast_tab
from .analysis.running import current_comparison, current_plan
from .analysis.scene import Scene
from .analysis.verdict import target_choice, verdict_box
from .chrome import on_phone
from .display import BADGE_COLOURS, bullets, cells, chart, csv_button, problem, safe
from .groups.overview import all_groups, group_bar, groups_data
from .groups.running import groups_plan
from .intake.data_tab import data_tab
from .intake.mending import group_choice, trouble
from .intake.upload import table_choice, welcome
from .shell.header import header
from .shell.share import export_menu, share_button
from .state import Workspace, visitor
from .widgets import folded, lazy_tabs, pick_several, popover

Controls = Callable[[Workspace, Plan | None], None]
Tabs = dict[str, tuple[Message, Callable[[Scene], None]]]


def analysis_page(study: Study, own_tabs: Tabs | None = None, roles: Controls = controls.roles) -> None:
    """`own_tabs` come first under the scoreboard, and `roles` replaces the controls for targets and drivers."""
    guest = visitor()
    workspace = guest.current = guest.workspace(study)
    if workspace.source is None and study.paper:
        workspace.start(study.datasets[0].source)
    guest.speak()
    actions = header(study.title)
    st.markdown(f"{safe(study.question)} {_badge(workspace)}")
    trouble(workspace)
    if workspace.source is None:
        welcome(workspace)
        return
    if workspace.source.group is not None:
        group_bar(workspace, workspace.source)
    plan = _plan(workspace, workspace.source)
    if plan:
        workspace.change(outlook=current_outlook(workspace, plan))
    with st.sidebar:
        _sidebar(workspace, plan, roles)
    if workspace.source.shows_all(workspace.view.group):
        if plan:
            all_groups(workspace, workspace.source, actions)
        groups_data(workspace)
        return
    with st.container():
        comparison = plan and current_comparison(workspace, plan)
    if not comparison:
        data_tab(workspace, plan)
        return
    scene = _scene(workspace, comparison)
    with actions:
        target_choice(workspace, list(comparison.targets), scene.results.target)
        export_menu(workspace, replace(comparison, plan=replace(comparison.plan, analysis=workspace.analysis)))
        share_button(workspace)
    _overview(scene)
    _tabs(scene, own_tabs or {})


def _badge(workspace: Workspace) -> str:
    if workspace.source is None:
        return ""
    provenance = workspace.provenance
    return f"&ensp;:{BADGE_COLOURS[provenance.kind]}-badge[{provenance.label}] :gray[:small[{safe(provenance.name)}]]"


def _plan(workspace: Workspace, source: Source) -> Plan | None:
    try:
        return groups_plan(workspace, source) if source.shows_all(workspace.view.group) else current_plan(workspace)
    except InputError as error:
        problem(error.message)
        return None


def _sidebar(workspace: Workspace, plan: Plan | None, roles: Controls) -> None:
    own = workspace.provenance.kind == "upload" or not workspace.study.paper
    table_choice(workspace)
    group_choice(workspace)
    if workspace.study.paper:
        controls.settings(workspace, plan)
    folded(_("Target and drivers"), "roles", lambda: roles(workspace, plan), expanded=own)
    folded(_("Hold-out and split"), "validation", lambda: controls.validation(workspace, plan))
    folded(_("Models"), "model-choice", lambda: controls.model_choice(workspace))
    if not workspace.study.paper:
        folded(_("Model settings"), "settings", lambda: controls.settings(workspace, plan))
    folded(_("Prepare the table"), "preparation", lambda: controls.preparation(workspace))


def _scene(workspace: Workspace, comparison: Comparison) -> Scene:
    default = comparison.targets[workspace.analysis.total or comparison.first.target]
    results = comparison.targets.get(workspace.view.target or "", default)
    lines = workspace.view.lines
    if lines is None:
        lines = few_that_matter(results, workspace.study.rivals[:2])
    return Scene(workspace, comparison, results, tuple(name for name in lines if name in results.runs))


def _overview(scene: Scene) -> None:
    workspace, results = scene.workspace, scene.results
    verdict_box(workspace, verdict(results, next(iter(workspace.study.rivals), None)))
    chart(main_chart(results, scene.lines), key="main-chart")
    board = scoreboard(results)
    with st.container(gap="xsmall", key="scoreboard"):
        cells(board, rows=9, errors=(1, 3, 4, 5, 6))
        with st.container(horizontal=True, wrap=on_phone(), vertical_alignment="center"):
            st.caption(safe(*scoreboard_notes(results)))
            lines = partial(_line_choice, scene)
            popover(_("Lines in the charts"), "line-choice", lines, type="tertiary", icon=":material/show_chart:")
            csv_button(board)
    if results.skipped:
        with st.expander(_("Models that sat out: {count}", count=len(results.skipped)), type="compact"):
            bullets(msg("{name}: {reason}", name=name, reason=reason) for name, reason in sat_out(results).rows)
    own = workspace.provenance.kind == "upload"
    folded(_("What we read"), "reading", lambda: bullets(what_was_read(results)), expanded=own, type="compact")


def _line_choice(scene: Scene) -> None:
    names = {name: scene.results.runs[name].model.name for name in scene.results.ranking}
    pick_several(_("Models to draw"), "lines", names, scene.lines, lambda new: scene.workspace.change_view(lines=new))


def _tabs(scene: Scene, own: Tabs) -> None:
    workspace = scene.workspace
    paper: Tabs = {"paper": (msg("Against the paper"), tabs.against_the_paper)} if workspace.study.paper else {}
    everything: Tabs = {
        **own,
        **paper,
        "forecast": (msg("Forecast"), forecast_tab),
        "panels": (msg("Side by side"), tabs.side_by_side),
        "errors": (msg("Errors"), tabs.errors),
        "details": (msg("Model details"), tabs.model_details),
        "data": (msg("Data"), lambda scene: data_tab(workspace, scene.comparison.plan)),
    }
    labels = {name: label for name, (label, _draw) in everything.items()}
    name, container = lazy_tabs("tab", labels, workspace.view.tab, lambda name: workspace.change_view(tab=name))
    with container:
        everything[name][1](scene)
