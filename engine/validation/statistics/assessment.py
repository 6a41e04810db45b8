"""All that a reviewer asks of each model: is its lead real, are its residuals sound, and do its ranges hold."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from ...progress import pulse
from ..metrics import RangeScores, score_ranges
from ..results import Results
from .residuals import ResidualChecks, check_residuals
from .significance import Difference, Significance, comparable, differences, signed_ranks


@dataclass(frozen=True)
class Assessment:
    """Each is by model, best backtest first. The first two are empty where the backtest is too short to test."""

    against: str
    differences: dict[str, Difference]
    signed_ranks: dict[str, Significance]
    residuals: dict[str, ResidualChecks]
    ranges: dict[str, RangeScores]

    @classmethod
    def of(cls, results: Results, against: str | None = None) -> Self:
        """The best baseline stands in for an `against` that didn't run in all the shared folds."""
        if against is None or against not in comparable(results):
            against = results.best_baseline(results.ranking)
        time, final, observed = results.plan.table.time, results.plan.final, results.observed
        ticks = None if time.period == "row" and not results.plan.ordered else time.ticks[final.train]
        residuals, ranges = {}, {}
        for name in results.ranking:
            pulse()
            run = results.runs[name]
            residuals[name] = check_residuals(
                observed=observed[final.train], fitted=run.fit.fitted, ticks=ticks, season=time.season
            )
            ranges[name] = score_ranges(observed=observed[final.test], quantiles=run.quantiles)
        return cls(against, differences(results, against), signed_ranks(results, against), residuals, ranges)

    def values(self) -> dict[str, dict[str, Any]]:
        """One flat row of plain values a model."""
        return {name: self._row(name) for name in self.residuals}

    def _row(self, name: str) -> dict[str, Any]:
        difference, residuals, ranges = self.differences.get(name), asdict(self.residuals[name]), self.ranges[name]
        row = {"against": self.against, "gain": difference and difference.gain}
        tests = {"dm": difference and difference.diebold_mariano, "wilcoxon": self.signed_ranks.get(name)}
        for key, test in tests.items():
            values = (test.statistic, test.p_value, test.adjusted) if test else (None, None, None)
            row |= dict(zip((key, f"{key}_p", f"{key}_p_holm"), values, strict=True))
        held_out = {f"holdout_{key}": value for key, value in asdict(ranges).items()}
        return row | {"residuals": residuals.pop("count")} | residuals | held_out
