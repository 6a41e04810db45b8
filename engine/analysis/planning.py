"""The plan that is asked for: each sector's demand as activity × quota (定额法)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Land = Literal["hectare", "mu"]
# Demand in a dry year (P = 75%) and in a very dry one (P = 95%), as multiples of a normal year's.
DryFactors = tuple[float, float]


@dataclass(frozen=True)
class Planning:
    """The sectors are the analysis's targets, all but its total. Each scenario says how their quotas move.

    A sector without an entry in `activities` is planned as a volume. One without an entry in `dry` takes the effect
    that the column `weather`, such as rainfall, has had on its quota. Quotas of farmland are per unit of `land`.
    `milestones` are the years to report on; by default, every fifth.
    """

    activities: Mapping[str, str] = field(default_factory=dict)
    weather: str | None = None
    dry: Mapping[str, DryFactors] = field(default_factory=dict)
    land: Land = "hectare"
    milestones: tuple[str, ...] = ()
