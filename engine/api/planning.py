"""The keywords that ask for a plan."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict

from ..analysis import Analysis, well_typed
from ..analysis.outlook import Scenario
from ..analysis.planning import DryFactors, Land
from ..errors import InputError
from ..planning.roles import AUTOMATIC, Activities, sectors_of, with_plan, with_weather
from ..tables import Table
from ..text import msg


class PlanOptions(TypedDict, total=False):
    """docs/planning.md has their meanings."""

    sectors: bool | str | Sequence[str] | Activities
    weather: str | None
    dry: dict[str, DryFactors]
    land: Land


def planned(table: Table, analysis: Analysis, keywords: dict[str, Any], scenarios: Sequence[Scenario]) -> Analysis:
    """Takes the plan's own out of `keywords`. Without any, `analysis` stays as it is."""
    sectors = keywords.pop("sectors", False)
    changes = {name: keywords.pop(name) for name in ("weather", "dry", "land") if name in keywords}
    if sectors is not False:
        named = () if sectors is True else (sectors,) if isinstance(sectors, str) else sectors
        analysis = with_plan(table, analysis, named, analysis.total or AUTOMATIC)
    quotas = [name for each in scenarios for name in (*each.quota_rules, *each.quota_values)]
    if analysis.planning is None:
        if changes or quotas:
            raise InputError(msg("This analysis has no plan. Name its sectors first."))
        return analysis
    for name in (*quotas, *changes.get("dry", ())):
        if name not in sectors_of(analysis):
            raise InputError(msg("{name} is not one of the sectors: {names}.", name=name, names=sectors_of(analysis)))
    planning = well_typed(replace(analysis.planning, **changes))
    table.columns(tuple(filter(None, [planning.weather])))
    return replace(with_weather(analysis, planning.weather), planning=planning)
