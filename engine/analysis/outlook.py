"""The forecast that is asked for: how far, under which scenarios, and against which caps."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..errors import InputError
from ..text import msg

MAX_SCENARIOS = 6
MAX_RATE = 100.0
RuleKind = Literal["trend", "hold", "growth", "wet", "normal", "dry"]


@dataclass(frozen=True)
class Rule:
    """How one driver carries on. `rate` is the growth in percent a period."""

    kind: RuleKind = "trend"
    rate: float = 0.0


@dataclass(frozen=True)
class Scenario:
    """One future for the drivers. Without a rule, a driver takes the table's future rows and then its own trend.

    `values` fix single cells, by driver and then by time as it is labelled: `{"rainfall": {"2030": 410}}`.
    """

    name: str = ""
    rules: Mapping[str, Rule] = field(default_factory=dict)
    values: Mapping[str, Mapping[str, float]] = field(default_factory=dict)


@dataclass(frozen=True)
class Outlook:
    """The forecast to make after refitting on all rows. `caps` are by target; None is automatic."""

    until: str | None = None
    model: str | None = None
    scenarios: tuple[Scenario, ...] = (Scenario(),)
    caps: Mapping[str, float] = field(default_factory=dict)


def check_outlook(outlook: Outlook, targets: Collection[str]) -> None:
    scenarios = outlook.scenarios
    if not 1 <= len({scenario.name for scenario in scenarios}) == len(scenarios) <= MAX_SCENARIOS:
        raise InputError(msg("Give from 1 to {limit} scenarios, each with its own name.", limit=MAX_SCENARIOS))
    if not all(-MAX_RATE < rule.rate <= MAX_RATE for scenario in scenarios for rule in scenario.rules.values()):
        raise InputError(msg("A growth rate must be above -100 and at most 100 percent."))
    typed = (value for scenario in scenarios for cells in scenario.values.values() for value in cells.values())
    if not all(map(math.isfinite, typed)):
        raise InputError(msg("A scenario's values must be finite numbers."))
    if not all(name in targets and math.isfinite(cap) for name, cap in outlook.caps.items()):
        raise InputError(msg("A cap must be a finite number, and belong to one of the targets."))
