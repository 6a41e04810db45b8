"""The roles and the tabs of a table of sectors: their use, their errors, their sum and their drivers' screening."""

from dataclasses import replace
from functools import partial

import streamlit as st

from datasets.shaying import figures
from engine.report.figures.screening import loadings_chart, scree_plot, screening_of
from engine.tables.quoting import few
from engine.text import _, msg
from engine.validation.plan import MAX_TARGETS, Plan
from engine.validation.roles.sectors import tied_to, with_sectors
from engine.validation.screening import MIN_CORRELATION, MIN_LOADING

from ..analysis.scene import Scene
from ..display import chart, safe, sheet
from ..roles.controls import drivers
from ..state import Workspace
from ..widgets import named, pick_several


def roles(workspace: Workspace, plan: Plan | None) -> None:
    """The total is whichever target the others add up to, so it can't go stale when a sector is removed."""
    table, analysis = workspace.table, workspace.analysis
    balances = analysis.preparation.balances
    names = [target.name for target in analysis.targets if target.name not in (each.name for each in balances)]
    with st.container(gap="xsmall"):
        pick_several(
            _("Sectors and their total"),
            "sectors",
            named(table.names),
            names,
            partial(_choose_sectors, workspace),
            max_selections=MAX_TARGETS,
        )
        if balances:
            st.caption(safe(*(each.note for each in balances)))
        elif analysis.total:
            total = analysis.total
            st.caption(safe(msg("{total} is the sum of the others, and the forecasts keep it so.", total=total)))
        elif len(names) > 1:
            st.caption(_("None of these is the sum of the others, so each is forecast on its own."))
    first = next((name for name in names if name in table.names), None)
    tied = workspace.remembered("tied", (table.digest, first), lambda: tied_to(table, first) if first else ())
    drivers(workspace, plan, barred=tied)


def _choose_sectors(workspace: Workspace, chosen: tuple[str, ...]) -> None:
    """A sector keeps its drivers, and gets them back if it returns."""
    table, analysis = workspace.table, workspace.analysis
    if not (names := [name for name in table.names if name in chosen]):
        return
    found = workspace.study.analysis(table)
    if {target.name for target in found.targets} & set(table.names) != set(names):
        found = with_sectors(table, names)
    own = {target.name: target for target in (*workspace.view.former, *analysis.targets)}
    targets = tuple(own.pop(target.name, target) for target in found.targets)
    preparation = replace(analysis.preparation, balances=found.preparation.balances)
    workspace.change(targets=targets, total=found.total, preparation=preparation)
    workspace.change_view(former=tuple(own.values()))


def sectors(scene: Scene) -> None:
    comparison, rivals = scene.comparison, scene.workspace.study.rivals
    several = len(figures.sectors_of(comparison.plan)) > 1
    if several:
        with st.grid(2, min_column_width=380):
            chart(figures.use_chart(comparison))
            chart(figures.use_chart(comparison, shares=True))
    else:
        st.info(_("There is one target. Choose several under “Target and drivers” to compare sectors."))
    sheet(figures.measures_by_target(comparison, rivals), rows=15)
    st.caption(_("Each sector has networks of its own, shown beside the plain baseline that did best in its backtest."))
    if total := comparison.plan.analysis.total:
        _two_ways(scene, total)
    elif several:
        st.caption(_("No target is the sum of the others, so there is no total to set their sum against."))


def _two_ways(scene: Scene, total: str) -> None:
    comparison, workspace = scene.comparison, scene.workspace
    wanted = (workspace.view.model, *workspace.study.rivals, *comparison.forecasters)
    left, right = st.columns([3, 2])
    with left:
        chart(figures.sum_chart(comparison, total, next(name for name in wanted if name in comparison.forecasters)))
    with right:
        sheet(figures.sum_table(comparison, total), rows=8)
    st.caption(
        _("Here the two ways are left apart. In the Forecast tab the sectors are adjusted to add up to the total.")
    )


def screening(scene: Scene) -> None:
    plan, found = scene.results.plan, screening_of(scene.results)
    if found is None:
        st.info(_("There are no drivers to screen."))
        return
    users = tuple(model.name for model in plan.models if plan.settings.get(model.id, {}).get("screen") == "on")
    rows = msg(
        "It sees the {rows} training rows only, and is redone in every backtest fold.", rows=len(plan.final.train)
    )
    use = (
        msg("It is switched on for: {names}.", names=users)
        if users
        else msg("No model uses it now. Any model can: see “Driver screening” among its expert settings.")
    )
    kept = msg("Screening kept {kept} of {drivers} drivers.", kept=int(found.kept.sum()), drivers=len(found.names))
    st.markdown(f"**{safe(kept)}** {safe(rows, use)}")
    details = found.details()
    weak = few(name for name, passed in zip(found.names, found.correlated, strict=True) if not passed)

    _step(_("1. Correlation"), _("A driver needs |r| of at least {cut} with one of the sectors.", cut=MIN_CORRELATION))
    sheet(details["correlations"])
    st.caption(safe(msg("Dropped here: {names}.", names=weak) if weak else msg("No driver is dropped here.")))
    _step(_("2. Adequacy"), _("Components make sense if KMO is above 0.5 and Bartlett's p-value is below 0.05."))
    sheet(details["adequacy"])
    _step(_("3. Components"), _("Eigenvalues above the dashed line carry more than a single driver does."))
    with st.grid(2, min_column_width=380):
        chart(scree_plot(found))
        with st.container():
            sheet(details["components"], rows=8)
    _step(
        _("4. Loadings"),
        _("Drivers that load at least {cut} on the first component are kept, as they are.", cut=MIN_LOADING),
    )
    chart(loadings_chart(found))
    sheet(details["outcomes"])


def _step(title: str, rule: str) -> None:
    st.subheader(title, anchor=False)
    st.markdown(safe(rule))
