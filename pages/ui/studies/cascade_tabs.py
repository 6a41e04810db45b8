"""The roles and the tabs of a lake or a reach: its gauges, its two stages and its sediment budget."""

from dataclasses import replace

import streamlit as st

from datasets.dongting.declaration import PLACES
from datasets.dongting.figures import Budget, gauge_network
from datasets.dongting.gauges import Gauges
from engine.report.figures.spread import error_distribution, error_table
from engine.tables import sources
from engine.text import _, msg
from engine.validation.plan import Plan

from ..analysis.scene import Scene
from ..display import chart, safe, sheet
from ..state import Workspace
from ..widgets import named, pick, pick_several


def roles(workspace: Workspace, _plan: Plan | None) -> None:
    """The outlets come first, since choosing them sorts the inflows."""
    gauges, columns = Gauges.of(workspace.analysis), workspace.columns
    outlets = (gauges.outlet_runoff, gauges.outlet_sediment)

    def settle(chosen: Gauges) -> None:
        runoff, sediment = (
            tuple(sorted(names, key=lambda name: columns.index(name) if name in columns else len(columns)))
            for names in (chosen.inflow_runoff, chosen.inflow_sediment)
        )
        ordered = replace(chosen, inflow_runoff=runoff, inflow_sediment=sediment)
        workspace.change(targets=ordered.targets(tuple(sources(workspace.analysis.preparation))))

    def choose_sediment(name: str | None) -> None:
        """A second stage that is switched off keeps its inflows for when it is switched on again."""
        former = {each.name: each for each in workspace.view.former}
        chosen = gauges.with_outlets(workspace.table, gauges.outlet_runoff, name)
        if name is None:
            former |= {each.name: each for each in workspace.analysis.targets[1:]}
        elif name in former and gauges.outlet_sediment is None:
            stages = (workspace.analysis.targets[0], former.pop(name))
            chosen = Gauges.of(replace(workspace.analysis, targets=stages))
        workspace.change_view(former=tuple(former.values()))
        settle(chosen)

    def besides(*taken: str | None) -> dict[str, str]:
        return named([name for name in columns if name not in taken])

    pick(
        _("Outlet runoff"),
        "outlet-runoff",
        besides(gauges.outlet_sediment),
        gauges.outlet_runoff,
        lambda name: settle(gauges.with_outlets(workspace.table, name, gauges.outlet_sediment)),
    )
    pick(
        _("Outlet sediment"),
        "outlet-sediment",
        {None: msg("None"), **besides(gauges.outlet_runoff)},
        gauges.outlet_sediment,
        choose_sediment,
        help=_("Without it, only runoff is modelled."),
    )
    pick_several(
        _("Inflow runoff"),
        "inflow-runoff",
        besides(*outlets, *gauges.inflow_sediment),
        gauges.inflow_runoff,
        lambda names: settle(replace(gauges, inflow_runoff=names)),
    )
    pick_several(
        _("Inflow sediment"),
        "inflow-sediment",
        besides(*outlets, *gauges.inflow_runoff),
        gauges.inflow_sediment,
        lambda names: settle(replace(gauges, inflow_sediment=names)),
        disabled=gauges.outlet_sediment is None,
    )


def stages(scene: Scene) -> None:
    workspace, comparison = scene.workspace, scene.comparison
    gauges = Gauges.of(comparison.plan.analysis)
    left, right = st.columns([3, 2], gap="large", vertical_alignment="center")
    with left:
        if gauges.inflow_runoff:
            chart(gauge_network(comparison.plan, gauges, PLACES))
        else:
            st.info(_("Choose the inflows under “Target and drivers” to draw the gauges."))
    with right:
        _explain(gauges)
    for results in comparison.targets.values():
        models = [name for name in workspace.study.rivals if name in results.runs] or results.ranking[:1]
        chart(error_distribution(results, models))
        sheet(error_table(results, models))
    st.caption(
        _("Boxes and dots are the fit's errors. Largest and mean are of absolute errors; SD is standard deviation.")
    )


def _explain(gauges: Gauges) -> None:
    first = msg("The inflows' runoff gives {target}.", target=gauges.outlet_runoff)
    second = (
        msg(
            "The inflows' runoff and sediment, with stage 1's output, give {target}. "
            "This stage never sees the outlet's observed runoff.",
            target=gauges.outlet_sediment,
        )
        if gauges.outlet_sediment
        else msg("Choose the outlet's sediment under “Target and drivers” to add this stage.")
    )
    st.markdown(f"**{_('Stage 1: water')}**  \n{safe(first)}\n\n**{_('Stage 2: sediment')}**  \n{safe(second)}")


def budget(scene: Scene) -> None:
    workspace, gauges = scene.workspace, Gauges.of(scene.comparison.plan.analysis)
    if not (gauges.outlet_sediment and gauges.inflow_sediment):
        st.info(
            _("A budget needs the sediment of the inflows and of the outlet. Choose them under “Target and drivers”.")
        )
        return
    results = scene.comparison.targets[gauges.outlet_sediment]
    names = {name: results.runs[name].model.name for name in results.ranking}
    model = next(name for name in (workspace.view.model, *workspace.study.rivals, *names) if name in names)
    pick(_("Outflow modelled by"), "budgeted", names, model, lambda name: workspace.change_view(model=name), width=320)
    found = Budget.of(results, gauges, model)
    chart(found.chart())
    st.caption(
        _(
            "Deposited is what the gauged inflows bring, less what leaves; below zero, the bed is scoured. "
            "Ungauged inflow is left out, and the sediment columns must be loads in one unit."
        )
    )
    sheet(found.means())
    sheet(found.by_time(), rows=8)
