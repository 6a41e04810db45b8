"""Edits what every scenario of a plan shares: its sectors, their activities, and their dry years."""

from functools import partial

import streamlit as st

from engine.analysis.planning import Land
from engine.planning.demand import Demand
from engine.planning.dryness import check_factors
from engine.planning.edits import with_land, with_other_activity, without_strays
from engine.planning.roles import planning_of, replanned, sectors_of, with_plan, with_weather
from engine.planning.units import PER_LAND
from engine.report.sheets.amounts import bare
from engine.report.sheets.forecasting.plan import YEAR_KINDS
from engine.text import Message, _, msg
from engine.validation.plan import MAX_TARGETS
from engine.validation.roles.activities import is_positive

from ..analysis.scene import Scene
from ..chrome import on_phone
from ..display import safe
from ..widgets import named, pick, pick_several
from .entries import attempt, number_box


def sector_editor(scene: Scene, demand: Demand | None) -> None:
    workspace, analysis = scene.workspace, scene.comparison.plan.analysis
    table, planning = workspace.table, planning_of(analysis)
    sectors = [name for name in sectors_of(analysis) if name in table.names]
    total = analysis.total if analysis.total in table.names else None
    others = [name for name in table.names if name not in (*sectors, total)]

    def choose(sectors: tuple[str, ...] | list[str], total: str | None) -> None:
        if sectors:
            workspace.analysis = without_strays(with_plan(table, workspace.analysis, sectors, total))

    def set_activity(sector: str, activity: str | None) -> None:
        workspace.analysis = with_other_activity(workspace.analysis, sector, activity)

    left, right = st.columns([3, 1])
    with left:
        pick_several(
            _("Sectors"),
            "plan-sectors-chosen",
            named([name for name in table.names if name != total]),
            sectors,
            attempt(workspace, lambda chosen: choose(chosen, total)),
            max_selections=MAX_TARGETS - 2,
        )
    with right:
        pick(
            _("Their total"),
            "plan-total",
            {None: msg("The sectors' sum"), **named([name for name in table.names if name not in sectors])},
            total,
            attempt(workspace, partial(choose, sectors)),
            help=_("Whatever the sectors leave of this column is planned as one more sector."),
        )
    activities: dict[str | None, str | Message] = {None: msg("None: plan its volume")}
    activities.update((name, name) for name in others if is_positive(table, name))
    with st.grid(4, min_column_width=210):
        for number, sector in enumerate(sectors_of(analysis)):
            label = safe(msg("Activity of {name}", name=bare(sector)))
            pick(
                label, f"activity-{number}", activities, planning.activities.get(sector), partial(set_activity, sector)
            )
        if demand and any(sector.unit.name in PER_LAND.values() for sector in demand.sectors):

            def set_land(land: Land) -> None:
                workspace.analysis = with_land(workspace.analysis, demand, land)

            pick(_("Farmland's quota in"), "land", PER_LAND, planning.land, set_land)


def dry_editor(scene: Scene, demand: Demand | None) -> None:
    workspace, analysis = scene.workspace, scene.comparison.plan.analysis
    planning = planning_of(analysis)
    in_force = {sector.name: sector.dryness.factors[1:] for sector in demand.sectors} if demand else {}

    def set_weather(name: str | None) -> None:
        workspace.analysis = with_weather(workspace.analysis, name)

    def set_factor(sector: str, at: int, factor: float | None) -> None:
        """A very dry year needs no less than a dry one, until the user says otherwise."""
        own = planning_of(workspace.analysis)
        dry = {name: factors for name, factors in own.dry.items() if name != sector}
        if factor is not None:
            low, high = in_force.get(sector, (1.0, 1.0))
            dry[sector] = (low, factor) if at else (factor, high if sector in own.dry else max(factor, high))
            check_factors(dry[sector])
        workspace.analysis = replanned(workspace.analysis, dry=dry)

    pick(
        _("Rainfall, or another measure of how wet a year was"),
        "plan-weather",
        {None: msg("None"), **named([name for name in workspace.table.names if name not in scene.comparison.targets])},
        planning.weather,
        set_weather,
        width=420,
    )
    st.caption(_("A factor multiplies a normal year's demand: 1.1 is 10% more. Left empty, it comes from the record."))
    for number, sector in enumerate(sectors_of(analysis)):
        name, *cells = st.columns(3, vertical_alignment="bottom" if number == 0 else "center")
        name.markdown(safe(bare(sector)))
        for at, (cell, kind) in enumerate(zip(cells, YEAR_KINDS[1:], strict=True)):
            stated = planning.dry[sector][at] if sector in planning.dry else None
            with cell:
                number_box(
                    str(kind),
                    f"dry-{number}-{at}",
                    stated,
                    in_force[sector][at] if in_force else None,
                    partial(set_factor, sector, at),
                    label_visibility="visible" if number == 0 or on_phone() else "collapsed",
                )
