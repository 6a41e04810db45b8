"""The keywords that ask for a plan."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, TypedDict

from ..analysis import Analysis, well_typed
from ..analysis.planning import DryFactors, Land
from ..errors import InputError
from ..planning.roles import AUTOMATIC, Activities, planning_of, sectors_of, with_plan, with_weather
from ..tables import Table
from ..text import msg


class PlanOptions(TypedDict, total=False):
    """docs/planning.md has their meanings."""

    sectors: bool | str | Sequence[str] | Activities
    weather: str | None
    dry: dict[str, DryFactors]
    land: Land
    milestones: Sequence[int | str]


def planned(table: Table, analysis: Analysis, keywords: dict[str, Any]) -> Analysis:
    """Takes the plan's own out of `keywords`. Without any, `analysis` stays as it is."""
    sectors = keywords.pop("sectors", False)
    changes: dict[str, Any] = {name: keywords.pop(name) for name in ("weather", "dry", "land") if name in keywords}
    if "milestones" in keywords:
        changes["milestones"] = tuple(map(str, keywords.pop("milestones")))
    if sectors is not False:
        named = () if sectors is True else (sectors,) if isinstance(sectors, str) else sectors
        analysis = with_plan(table, analysis, named, analysis.total or AUTOMATIC)
    if not changes:
        return analysis
    _check_sectors(analysis, changes.get("dry", ()))
    planning = well_typed(replace(planning_of(analysis), **changes))
    table.columns(tuple(filter(None, [planning.weather])))
    return replace(with_weather(analysis, planning.weather), planning=planning)


def checked_quotas(analysis: Analysis) -> Analysis:
    """A quota for a mistyped sector would go unused, and unnoticed."""
    scenarios = analysis.outlook.scenarios
    if names := [name for each in scenarios for name in (*each.quota_rules, *each.quota_values)]:
        _check_sectors(analysis, names)
    return analysis


def _check_sectors(analysis: Analysis, names: Iterable[str]) -> None:
    planning_of(analysis)
    for name in names:
        if name not in sectors_of(analysis):
            raise InputError(msg("{name} is not one of the sectors: {names}.", name=name, names=sectors_of(analysis)))
