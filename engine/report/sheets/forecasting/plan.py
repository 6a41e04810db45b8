"""Tables of a plan: its assumptions, and its base year and milestone years by sector and scenario."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

from ....forecasting.ranges import interval
from ....planning.demand import Account, Demand, Sector
from ....planning.dryness import FREQUENCIES, Basis
from ....planning.units import DAYS, PER_HEAD
from ....sheet import Cell, Sheet
from ....text import Message, msg
from ...layout.table import Summed
from ..amounts import bare
from .forecast import rule_words

YEAR_KINDS = (msg("Normal year (P = 50%)"), msg("Dry year (P = 75%)"), msg("Very dry year (P = 95%)"))
BASES: dict[Basis, Message] = {
    "stated": msg("Stated"),
    "fitted": msg("Fitted to the record"),
    "no effect": msg("The record shows no effect"),
    "rationed": msg("Use fell in dry years"),
    "untested": msg("Not tested"),
    "by place": msg("Each place's own"),
}


def quota_heading(sector: Sector) -> str | Message:
    if sector.activity is None:
        return sector.name
    return msg("{name} ({unit})", name=bare(sector.name), unit=sector.unit.name)


def plan_tables(demand: Demand) -> list[Sheet]:
    """All that have something to show, in the order of a chapter."""
    working = [activity_table(demand), quota_table(demand)] if any(each.activity for each in demand.sectors) else []
    dry = [dry_factors_table(demand)] if demand.has_dry_years else []
    totals = [totals_table(demand)] if dry or demand.caps is not None else []
    return [
        assumptions_table(demand),
        *working,
        demand_table(demand),
        *dry,
        *totals,
        check_table(demand),
        *per_head_table(demand),
    ]


def assumptions_table(demand: Demand) -> Sheet:
    rows: list[list[Cell]] = []
    words = partial(rule_words, time=demand.time, until=demand.labels[-1])
    for scenario in (account.scenario for account in demand.accounts):
        for sector in demand.sectors:
            name, activity = sector.name, sector.activity
            grows = activity and words(activity, scenario.rules.get(activity), scenario.values.get(activity, {}))
            quota = words(name, scenario.quota_rules.get(name), scenario.quota_values.get(name, {}))
            rows.append([scenario.label, quota_heading(sector), quota, activity or msg("None"), grows])
    header = [
        msg("Scenario"),
        msg("Sector's quota"),
        msg("The quota follows"),
        msg("Activity"),
        msg("The activity follows"),
    ]
    return Sheet(msg("The plan's assumptions"), header, rows)


def demand_table(demand: Demand) -> Sheet:
    several = len(demand.sectors) > 1
    return _by_milestone(
        demand,
        msg("Demand by sector in a normal year"),
        [*(sector.name for sector in demand.sectors), *[demand.total] * several],
        [*(sector.uses[-1] for sector in demand.sectors), *[demand.base_total] * several],
        lambda account, row: [each[row, 0] for each in (*account.demands.values(), *[account.total] * several)],
        Summed,
    )


def quota_table(demand: Demand) -> Sheet:
    sectors = [sector for sector in demand.sectors if sector.activity]
    return _by_milestone(
        demand,
        msg("Quotas in a normal year"),
        list(map(quota_heading, sectors)),
        [sector.quotas[-1] for sector in sectors],
        lambda account, row: [account.quotas[sector.name][row] for sector in sectors],
    )


def activity_table(demand: Demand) -> Sheet:
    sectors = {sector.activity: sector for sector in demand.sectors if sector.activity}
    return _by_milestone(
        demand,
        msg("Activities"),
        list(sectors),
        [sector.activities[-1] for sector in sectors.values()],
        lambda account, row: [account.activities[sector.name][row] for sector in sectors.values()],
    )


def dry_factors_table(demand: Demand) -> Sheet:
    rows: list[list[Cell]] = [
        [bare(each.name), *each.dryness.factors[1:], BASES[each.dryness.basis]] for each in demand.sectors
    ]
    return Sheet(
        msg("Demand in dry years, as a multiple of a normal year's"),
        [msg("Sector"), *YEAR_KINDS[1:], msg("Basis")],
        rows,
    )


def totals_table(demand: Demand) -> Sheet:
    """The total in each kind of year, and what that leaves of the cap. A margin below zero is an excess."""
    kinds, caps = len(YEAR_KINDS) if demand.has_dry_years else 1, demand.cap_values
    header: list[str | Message] = list(YEAR_KINDS[:kinds])
    if caps is not None:
        header += [msg("Cap"), *(msg("Margin at P = {p}%", p=p) for p in FREQUENCIES[:kinds])]

    def cells(account: Account, row: int) -> list[float]:
        totals = account.total[row, :kinds]
        return [*totals, *([] if caps is None else [caps[row], *(caps[row] - totals)])]

    title = msg("{total}: the plan against the cap", total=demand.total)
    return _by_milestone(
        demand,
        msg("{total} in normal and dry years", total=demand.total) if caps is None else title,
        header,
        None,
        cells,
        Summed,
    )


def check_table(demand: Demand) -> Sheet:
    def cells(account: Account, row: int) -> list[float]:
        bounds = interval(account.quantiles, 80)
        ends = [np.nan, np.nan] if bounds is None else bounds[row]
        return [account.total[row, 0], account.forecast[row], *ends, account.outcomes_above[row]]

    header = [msg("Plan"), msg("Forecast"), msg("80% low"), msg("80% high"), msg("Outcomes above the plan, %")]
    title = msg("{total}: the plan against the statistical forecast", total=demand.total)
    return _by_milestone(demand, title, header, None, cells)


def per_head_table(demand: Demand) -> list[Sheet]:
    """A review panel divides the total by the population. There is none unless one column counts the people."""
    people = {sector.activity: sector for sector in demand.sectors if sector.unit.name == PER_HEAD}
    if len(people) != 1 or len(demand.sectors) == 1:
        return []
    ((population, sector),) = people.items()
    scale = sector.unit.scale * DAYS / 1000
    table = _by_milestone(
        demand,
        msg("All sectors' demand in a normal year, per head of {population}", population=population),
        [msg("m³ a head a year")],
        [demand.base_total / sector.activities[-1] * scale],
        lambda account, row: [account.total[row, 0] / account.activities[sector.name][row] * scale],
    )
    return [table]


def _by_milestone(
    demand: Demand,
    title: Message,
    header: Sequence[str | Message],
    base: Iterable[float] | None,
    cells: Callable[[Account, int], Iterable[float]],
    kind: type[Sheet] = Sheet,
) -> Sheet:
    """The base year as it was observed, and then each milestone with the scenarios side by side."""
    rows: list[list[Cell]] = [] if base is None else [[demand.base_year, msg("Base year, observed"), *map(float, base)]]
    rows += [
        [demand.labels[row], account.scenario.label, *map(float, cells(account, row))]
        for row in demand.milestones
        for account in demand.accounts
    ]
    return kind(title, [msg("Year"), msg("Scenario"), *header], rows, given=[msg("Cap")])
