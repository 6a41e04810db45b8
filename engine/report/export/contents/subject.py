"""One comparison, with the forecast and the plan that its export reports."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ....comparing.comparison import Comparison
from ....forecasting.forecast import Forecast
from ....models.base import Model
from ....planning.demand import Demand
from ....sheet import Sheet
from ....tables.source import Provenance
from ....text import Message, msg
from ....validation.plan import Plan
from ....validation.results import Results
from ...figures.comparison import few_that_matter
from ...sheets.data import time_heading
from .milestones import milestones


@dataclass(frozen=True, eq=False)
class Subject:
    """`featured` models are drawn, and `answer` is a study's to its own question."""

    comparison: Comparison
    provenance: Provenance
    featured: Sequence[str] = ()
    answer: Sequence[Message] = ()

    @property
    def plan(self) -> Plan:
        return self.comparison.plan

    @property
    def target(self) -> str:
        """The total, or else the first target."""
        return self.comparison.main.target

    @property
    def title(self) -> Message:
        targets = (self.target,) if self.plan.analysis.total else tuple(self.plan.drivers)
        if self.demand:
            return msg("Demand plan to {time}: {targets}", time=self.demand.labels[-1], targets=targets)
        return msg("Forecasting {targets}", targets=targets)

    @property
    def forecast(self) -> Forecast | None:
        return self._forecast if isinstance(self._forecast, Forecast) else None

    @property
    def demand(self) -> Demand | None:
        return self._demand if isinstance(self._demand, Demand) else None

    @property
    def refusals(self) -> list[Message]:
        """Why there is no forecast, or no plan."""
        return list(dict.fromkeys(each for each in (self._forecast, self._demand) if isinstance(each, Message)))

    @property
    def gaps(self) -> list[Message]:
        return missing_models(self.comparison)

    @cached_property
    def models(self) -> list[Model]:
        """Those that ran, best first."""
        ran = (
            name for results in (self.comparison.main, *self.comparison.targets.values()) for name in results.ranking
        )
        return [self.plan.declared[name] for name in dict.fromkeys(ran)]

    def lines(self, results: Results) -> tuple[str, ...]:
        """The models to draw."""
        used = [self.forecast.model.id] if self.forecast else []
        return tuple(dict.fromkeys((*few_that_matter(results, self.featured), *used)))

    def at_milestones(self, sheet: Sheet) -> Sheet:
        """Only the rows of the periods that a chapter reports on."""
        if not sheet.rows:
            return sheet
        times = sheet[time_heading(self.plan.table.time)]
        return replace(
            sheet, rows=[row for row, time in zip(sheet.rows, times, strict=True) if time in self._milestones]
        )

    @cached_property
    def _milestones(self) -> list[str]:
        assert self.forecast
        if self.demand:
            return [self.demand.labels[row] for row in self.demand.milestones]
        reports = (self.forecast.cap_report(target, self.forecast.futures[0]) for target in self.forecast.caps)
        capped = [check.time for report in reports if report for check in report.stated]
        return milestones(self.forecast.labels, capped)

    @cached_property
    def _forecast(self) -> Forecast | Message:
        return self.comparison.forecast_or_reason()

    @cached_property
    def _demand(self) -> Demand | Message | None:
        return self.comparison.demand_or_reason(self._forecast) if self.plan.analysis.planning else None


def missing_models(comparison: Comparison) -> list[Message]:
    """What a stopped run never got to."""
    missing = tuple(model.name for model in comparison.plan.models if model.id not in comparison.outcomes)
    stopped = msg(
        "The run was stopped, so the ranking and the advice may change. These models are missing: {names}.",
        names=missing,
    )
    return [stopped] if missing else []
