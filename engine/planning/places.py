"""The plans of several places as one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..analysis.outlook import Schedule
from ..arrays import Floats
from ..errors import InputError
from ..text import msg
from .demand import Account, Demand, Sector
from .dryness import Dryness


def added_up(demands: Sequence[Demand], checks: Sequence[tuple[Floats, Floats]], caps: Schedule | None) -> Demand:
    """Demands and activities are sums, and a quota is their ratio. Every place is taken to be dry in the same year.

    `checks` are the statistical forecast of the sum and its quantiles, for each scenario.
    """
    first = demands[0]
    if any((each.past[-1], each.steps) != (first.past[-1], first.steps) for each in demands):
        raise InputError(msg("The places' plans have different base years, so they can't be added up."))
    past = tuple(step for step in first.past if all(step in each.past for each in demands))

    def record(values: Sequence[Floats]) -> Floats:
        return np.asarray(sum(own[np.isin(each.past, past)] for own, each in zip(values, demands, strict=True)))

    sectors = []
    for same in zip(*(each.sectors for each in demands), strict=True):
        activities = record([each.activities for each in same]) if same[0].activity else np.ones(len(past))
        normal = record([each.normal_quotas * each.activities for each in same]) / activities
        uses = record([each.uses for each in same])
        sectors.append(replace(same[0], uses=uses, activities=activities, normal_quotas=normal, dryness=_dryness(same)))
    scenarios = zip(*(each.accounts for each in demands), strict=True)
    accounts = tuple(_account(same, sectors, *check) for same, check in zip(scenarios, checks, strict=True))
    observed = record([each.observed for each in demands])
    return replace(first, past=past, observed=observed, sectors=tuple(sectors), accounts=accounts, caps=caps)


def _dryness(same: Sequence[Sector]) -> Dryness:
    """Where the places differ, their factors weighed by their use in the base year."""
    if len({(each.dryness.basis, each.dryness.factors) for each in same}) == 1:
        return replace(same[0].dryness, p_value=None)
    weights = [max(each.uses[-1], np.finfo(float).tiny) for each in same]
    return Dryness("by place", tuple(np.average([each.dryness.factors for each in same], 0, weights).tolist()))


def _account(same: Sequence[Account], sectors: Sequence[Sector], forecast: Floats, quantiles: Floats) -> Account:
    activities, quotas, demands = {}, {}, {}
    for sector in sectors:
        name = sector.name
        demands[name] = np.sum([each.demands[name] for each in same], axis=0)
        activities[name] = np.sum([each.activities[name] for each in (same if sector.activity else same[:1])], axis=0)
        with np.errstate(invalid="ignore"):
            quotas[name] = demands[name][:, 0] / activities[name] * sector.unit.scale
    return Account(same[0].scenario, activities, quotas, demands, forecast, quantiles)
