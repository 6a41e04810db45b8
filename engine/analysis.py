"""What to run: one frozen, serialisable value, which a link carries and a study declares."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from .models.settings import Value
from .tables.prepare import Preparation

RuleKind = Literal["trend", "hold", "growth", "wet", "normal", "dry"]
Split = Literal["time", "random"]


@dataclass(frozen=True)
class Target:
    """A column to predict. `drivers=None` takes every usable column.

    A driver that is an earlier target makes a cascade: the model sees its own output for it, never the observations.
    """

    name: str
    drivers: tuple[str, ...] | None = None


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


@dataclass(frozen=True)
class Analysis:
    """None is automatic throughout.

    `total` names the target that the other targets add up to. `projected` replaces the tested rows' drivers
    with their own trends. `tolerance` is the relative error, in percent, under which a prediction passes.
    """

    targets: tuple[Target, ...]
    total: str | None = None
    holdout: int | None = None
    split: Split | None = None
    models: tuple[str, ...] | None = None
    settings: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    seed: int = 0
    tolerance: float = 20.0
    projected: bool = False
    preparation: Preparation = field(default_factory=Preparation)
    outlook: Outlook = field(default_factory=Outlook)
