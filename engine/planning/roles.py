"""Turns an analysis into a plan: its sectors, their total, and each one's activity and drivers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..analysis import Analysis, Target
from ..analysis.planning import Planning
from ..errors import InputError
from ..models.expectations import kind_of
from ..tables import Table
from ..tables.balances import Balance
from ..text import is_chinese, msg
from ..validation.roles import early_rows
from ..validation.roles.activities import TRADES, WHOLE, Trade, guess_activity, guess_weather, own_drivers, trade_of
from ..validation.roles.sectors import checked_total, new_heading, sector_columns, total_among, varies, with_balance
from .units import shared_volume

# Each sector's activity, or None for one that is planned as a volume.
Activities = Mapping[str, str | None]
AUTOMATIC = ""


def with_plan(
    table: Table, analysis: Analysis, sectors: Sequence[str] | Activities = (), total: str | None = AUTOMATIC
) -> Analysis:
    """`analysis` with `sectors` and their total as its targets. What is not given, or chosen already, is guessed.

    With `total=None` the total is the sectors' sum. What they leave of a column's total is one more sector.
    """
    check_yearly(table)
    names, total = _columns(table, analysis, list(sectors), total)
    _check_uses(table, names, total)
    columns = [name for name in table.names if name not in (*names, total)]
    earlier = analysis.planning or _first_planning(table, columns)
    before = {target.name: target.drivers for target in analysis.targets if analysis.planning or target.drivers}
    activities: dict[str, str | None] = dict(earlier.activities)
    targets = []
    for name in names:
        trade = _trade(name, alone=len(names) == 1 and total is None)
        if isinstance(sectors, Mapping) and sectors.get(name, AUTOMATIC) != AUTOMATIC:
            activities[name] = sectors[name]
        elif not (analysis.planning and name in before):
            activities[name] = guess_activity(table, trade, columns)
        drivers = before.get(name)
        drivers = own_drivers(trade, activities.get(name), columns) if drivers is None else drivers
        targets.append(Target(name, tuple(driver for driver in drivers if driver not in (*names, total))))
    bare = replace(analysis.preparation, balances=())
    planned = _with_total(table, replace(analysis, targets=tuple(targets), total=None, preparation=bare), total)
    chosen = {name: activity for name in sectors_of(planned) if (activity := activities.get(name))}
    table.columns(tuple(chosen.values()))
    return replace(planned, planning=replace(earlier, activities=chosen))


def with_activity(analysis: Analysis, sector: str, activity: str | None) -> Analysis:
    """The new activity takes the old one's place among the sector's drivers."""
    before = planning_of(analysis).activities
    after = {name: each for name, each in {**before, sector: activity}.items() if each}
    return _swapped(replanned(analysis, activities=after), [sector], before.get(sector), activity)


def with_weather(analysis: Analysis, weather: str | None) -> Analysis:
    """The new column takes the old one's place among the drivers of the sectors that are outdoors."""
    outdoors = [name for name in sectors_of(analysis) if is_outdoors(analysis, name)]
    return _swapped(replanned(analysis, weather=weather), outdoors, planning_of(analysis).weather, weather)


def planning_of(analysis: Analysis) -> Planning:
    if analysis.planning is None:
        raise InputError(msg("This analysis has no plan. Name its sectors first."))
    return analysis.planning


def replanned(analysis: Analysis, **changes: Any) -> Analysis:
    return replace(analysis, planning=replace(planning_of(analysis), **changes))


def sectors_of(analysis: Analysis) -> tuple[str, ...]:
    return tuple(target.name for target in analysis.targets if target.name != analysis.total)


def total_of(analysis: Analysis) -> str:
    """A plan of one sector is its own total."""
    if analysis.total is None and len(analysis.targets) > 1:
        raise InputError(msg("A plan needs a total that its sectors add up to. Choose the sectors again."))
    return analysis.main_target


def is_outdoors(analysis: Analysis, sector: str) -> bool:
    return _trade(sector, alone=analysis.total is None).weather


def check_yearly(table: Table) -> None:
    if table.time.period != "year":
        raise InputError(msg("A plan needs a table whose rows are years."))


def _swapped(analysis: Analysis, sectors: Sequence[str], old: str | None, new: str | None) -> Analysis:
    """The total's drivers follow: it gains the new one, and keeps the old one only while a sector has it."""
    if old == new or not sectors:
        return analysis
    others = [target for target in analysis.targets if target.name not in (*sectors, analysis.total)]
    shared = any(old in (target.drivers or ()) for target in others)

    def swap(target: Target) -> Target:
        if target.drivers is None or target in others:
            return target
        kept = (name for name in target.drivers if name != old or (shared and target.name == analysis.total))
        return Target(target.name, tuple(dict.fromkeys(filter(None, (*kept, new)))))

    return replace(analysis, targets=tuple(map(swap, analysis.targets)))


def _columns(table: Table, analysis: Analysis, names: list[str], total: str | None) -> tuple[list[str], str | None]:
    """The table's own columns that are sectors, and the one that is their total."""
    table.columns((*names, *filter(None, [total])))
    targets = [target.name for target in analysis.targets if target.name in table.names]
    if not names:
        found = targets if len(targets) > 1 else sector_columns(table)
        # GDP's parts add up too, and are no sectors of what is being forecast.
        suits = len(found) > 1 and (set(targets) <= set(found) or kind_of(found[0]) == "other")
        names = found if suits else targets or found
    if total == AUTOMATIC:
        # The column that is being forecast may be the total of the sectors that are named.
        total = total_among(table, names) or total_among(table, list(dict.fromkeys([*names, *targets[:1]])))
    parts = [name for name in dict.fromkeys(names) if name != total]
    return (parts, total) if parts else (names[:1], None)


def _check_uses(table: Table, sectors: Sequence[str], total: str | None) -> None:
    shared_volume([*sectors, total or ""])
    for name in sectors:
        if not varies(early_rows(table)[:, table.position(name)]):
            raise InputError(
                msg(
                    "{name} never changes in the training rows, so it can't be a sector. Add it to another's column.",
                    name=name,
                )
            )


def _trade(name: str, alone: bool) -> Trade:
    return TRADES.get(trade_of(name) or "", WHOLE if alone else Trade(""))


def _first_planning(table: Table, columns: Sequence[str]) -> Planning:
    """Chinese quotas are per mu, even where the yearbook counts hectares."""
    by_mu = any(is_chinese(name) or "mu" in name.lower().replace("_", " ").strip(")").split() for name in columns)
    return Planning(weather=guess_weather(columns), land="mu" if by_mu else "hectare")


def _with_total(table: Table, analysis: Analysis, total: str | None) -> Analysis:
    """The total comes first, and is driven by whatever drives a sector."""
    names = sectors_of(analysis)
    if total is None and len(names) == 1:
        return analysis
    name = total or new_heading(table, msg("Total use"), names[0])
    drivers = tuple(dict.fromkeys(driver for target in analysis.targets for driver in target.drivers or ()))
    analysis = replace(analysis, targets=(Target(name, drivers), *analysis.targets), total=name)
    if total is None:
        return with_balance(analysis, Balance(name, names))
    if (checked := checked_total(table, analysis)).total is None:
        raise InputError(
            msg(
                "{total} can't be the total of {parts}: they don't add up to it, or to a part of it.",
                total=total,
                parts=names,
            )
        )
    return checked
