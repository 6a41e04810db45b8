"""A plan as plain values."""

from collections.abc import Iterator
from typing import Any

from ..arrays import Floats
from ..text import Message
from ..values import numbers, scalar, skipped_dict
from .demand import Account, Demand, Sector
from .dryness import FREQUENCIES


def demand_dict(demand: Demand | Message) -> dict[str, Any]:
    if isinstance(demand, Message):
        return skipped_dict(demand)
    return {
        "total": demand.total,
        "base_time": demand.base_year,
        "time": list(demand.labels),
        "cap": None if demand.cap_values is None else numbers(demand.cap_values),
        "weather": demand.weather,
        "sectors": {sector.name: _sector_dict(sector) for sector in demand.sectors},
        "scenarios": [_account_dict(account, demand.sectors) for account in demand.accounts],
    }


def _sector_dict(sector: Sector) -> dict[str, Any]:
    dryness = sector.dryness
    return {
        "activity": sector.activity,
        "unit": sector.unit.name,
        "scale": sector.unit.scale,
        "base": {
            "use": scalar(sector.uses[-1]),
            "activity": scalar(sector.activities[-1]) if sector.activity else None,
            "quota": scalar(sector.quotas[-1]),
            "normal_quota": scalar(sector.normal_quotas[-1]),
        },
        "dry": {
            "basis": dryness.basis,
            "factors": dict(zip(map(str, FREQUENCIES), dryness.factors, strict=True)),
            "p_value": dryness.p_value,
        },
    }


def _account_dict(account: Account, sectors: tuple[Sector, ...]) -> dict[str, Any]:
    return {
        "name": account.scenario.name,
        "sectors": {
            sector.name: {
                "activity": numbers(account.activities[sector.name]) if sector.activity else None,
                "quota": numbers(account.quotas[sector.name]),
                "demand": _by_frequency(account.demands[sector.name]),
            }
            for sector in sectors
        },
        "total": _by_frequency(account.total),
        "outcomes_above": numbers(account.outcomes_above),
    }


def _by_frequency(demands: Floats) -> dict[str, list[float | None]]:
    return dict(zip(map(str, FREQUENCIES), map(numbers, demands.T), strict=True))


def demand_rows(plan: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """`demand_dict`'s values as a tidy table: a row for each scenario, sector and year, and the total's after them."""
    if "reason" in plan:
        yield {"reason": plan["reason"]}
    for scenario in plan.get("scenarios", ()):
        for name, sector in {**scenario["sectors"], plan["total"]: scenario["sectors"].get(plan["total"])}.items():
            for at, time in enumerate(plan["time"]):
                row = {"scenario": scenario["name"], "sector": name, "time": int(time) if time.isdecimal() else time}
                if sector and sector["activity"]:
                    row |= {"activity": sector["activity"][at], "quota": sector["quota"][at]}
                    row["unit"] = plan["sectors"][name]["unit"]
                demands = sector["demand"] if sector else scenario["total"]
                row |= {f"demand_{frequency}": values[at] for frequency, values in demands.items()}
                if name == plan["total"]:
                    row |= {"cap": plan["cap"] and plan["cap"][at], "outcomes_above": scenario["outcomes_above"][at]}
                yield row
