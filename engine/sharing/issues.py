"""Forecasts as they were issued, which travel with an analysis so that they can be held against later ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from ..comparing.comparison import Comparison
from ..forecasting.dicts import forecast_dict
from ..groups.comparison import GroupComparison
from ..text import Message
from ..version import VERSION

COVERAGE = 80
# A link has little room, so its forecasts are rounded. Pages show four digits.
LINK_DIGITS = 5

Numbers = tuple[float | None, ...]
AnyComparison = Comparison | GroupComparison


@dataclass(frozen=True)
class Issued:
    """One target under one scenario. `low` and `high` bound its `COVERAGE` range, and are empty if it had none."""

    target: str
    scenario: str
    model: str
    values: Numbers
    low: Numbers = ()
    high: Numbers = ()

    def __post_init__(self) -> None:
        if len(self.low) != len(self.high) or len(self.low) not in (0, len(self.values)):
            raise ValueError("A range has a bound for each value.")

    def at(self, row: int) -> tuple[float | None, float | None, float | None]:
        """The value and its bounds."""
        return (self.values[row], self.low[row], self.high[row]) if self.low else (self.values[row], None, None)


@dataclass(frozen=True)
class Issue:
    """One table's forecasts for the periods `time`. `group` is its key in the source.

    `afresh` marks forecasts that weren't saved at the time, and were computed when a longer table came.
    """

    group: str
    release: str
    date: str
    time: tuple[str, ...]
    forecasts: tuple[Issued, ...]
    afresh: bool = False

    def __post_init__(self) -> None:
        if not self.time or {len(each.values) for each in self.forecasts} != {len(self.time)}:
            raise ValueError("A forecast has a value for each period.")


def issues_of(results: AnyComparison, group: str | None = None) -> tuple[Issue, ...]:
    """Today's forecasts, for each table that has one. `group` names the table of a single comparison."""
    if isinstance(results, GroupComparison):
        found = {
            name: {target: scored.forecast for target, scored in summary.targets.items()}
            for name, summary in results.summaries.items()
        }
    else:
        made = results.forecast_or_reason()
        found = {
            group or "": {
                each: made if isinstance(made, Message) else forecast_dict(made, each) for each in results.targets
            }
        }
    plain = {
        name: {target: each for target, each in forecasts.items() if not isinstance(each, Message)}
        for name, forecasts in found.items()
    }
    return tuple(_issue(name, forecasts) for name, forecasts in plain.items() if forecasts)


def rounded(issue: Issue) -> Issue:
    def short(numbers: Numbers) -> Numbers:
        return tuple(number and float(f"{number:.{LINK_DIGITS}g}") for number in numbers)

    forecasts = (
        replace(each, values=short(each.values), low=short(each.low), high=short(each.high)) for each in issue.forecasts
    )
    return replace(issue, forecasts=tuple(forecasts))


def _issue(group: str, by_target: Mapping[str, dict[str, Any]]) -> Issue:
    forecasts = (
        Issued(
            target,
            scenario["name"],
            forecast["model"],
            tuple(scenario["predicted"]),
            *zip(*scenario["intervals"].get(str(COVERAGE), ()), strict=True),
        )
        for target, forecast in by_target.items()
        for scenario in forecast["scenarios"]
    )
    time = next(iter(by_target.values()))["time"]
    return Issue(group, VERSION, date.today().isoformat(), tuple(time), tuple(forecasts))
