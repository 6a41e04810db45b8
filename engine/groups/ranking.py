"""The models ranked over all groups, whatever the size of each group's numbers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..models.base import Model
from ..text import Message, msg
from ..validation.verdict import holdout_check, who_led
from .summary import TESTS, Scored

# No single group may decide the ranking, so a ratio of errors counts as at most this, or one over it.
LARGEST_RATIO = 100.0
LEAST_SHARE = 0.75


@dataclass(frozen=True)
class Rank:
    """Gains are the percent less MAE than the best baseline overall, as a geometric mean over `groups`."""

    model: str
    gain: float | None
    holdout_gain: float | None
    wins: int
    groups: int
    ranked: bool


@dataclass(frozen=True, eq=False)
class GroupRanking:
    """One target. A group counts in the backtest only if it has the folds to name a leader.

    Groups that are `totals` of others are listed, but don't count twice.
    """

    target: str
    groups: Mapping[str, Scored]
    declared: Mapping[str, Model]
    totals: frozenset[str] = frozenset()

    def __repr__(self) -> str:
        return f"<Ranking for {self.target} over {len(self.groups)} groups: {', '.join(self.models)}>"

    @cached_property
    def counted(self) -> dict[str, Scored]:
        return {group: scored for group, scored in self.groups.items() if group not in self.totals}

    @cached_property
    def judged(self) -> int:
        return sum(scored.leader is not None for scored in self.counted.values())

    @cached_property
    def ranking(self) -> tuple[Rank, ...]:
        """Best first. Outside predictions, and models that ran in under three quarters of the groups, go unranked."""
        leaders, rows = [scored.leader for scored in self.counted.values()], []
        references = [self._counted_ratios[self._best_baseline(period)][:, period] for period in range(len(TESTS))]
        for model, ratios in self._counted_ratios.items():
            count = int(np.isfinite(ratios[:, 0]).sum())
            gain, holdout_gain = (_gain(own / reference) for own, reference in zip(ratios.T, references, strict=True))
            ranked = self.declared[model].validated and 0 < LEAST_SHARE * self.judged <= count
            rows.append(Rank(model, gain, holdout_gain, leaders.count(model), count, ranked))
        return tuple(
            sorted(rows, key=lambda row: (not row.ranked, _loss(row.gain if self.judged else row.holdout_gain)))
        )

    @cached_property
    def models(self) -> tuple[str, ...]:
        return tuple(row.model for row in self.ranking)

    @cached_property
    def periods(self) -> tuple[str, ...]:
        """Those in which any group was scored."""
        return tuple(period for period in TESTS if np.isfinite(self.gains(period)).any())

    def gains(self, period: str) -> Floats:
        """(groups, models): percent less MAE than the group's best baseline, NaN where there is no score."""
        return 100 * (1 - np.column_stack([self._ratios[model][:, TESTS.index(period)] for model in self.models]))

    @property
    def advice(self) -> tuple[Message, ...]:
        """Each group gets its own advice, so this says what their forecasts use."""
        forecasts = (scored.forecast for scored in self.counted.values())
        used = Counter(forecast["model"] for forecast in forecasts if not isinstance(forecast, Message))
        return tuple(
            msg(
                "The forecast is made by {name} in {count} of {groups} groups.",
                name=self.declared[model].name,
                count=count,
                groups=len(self.counted),
            )
            for model, count in used.most_common(1)
        )

    @property
    def verdict(self) -> tuple[Message, ...]:
        best = self.ranking[0]
        if not best.ranked or best.gain is None:
            return (msg("The records are too short to name a winner."),)
        ranked = [row for row in self.ranking if row.ranked or self.declared[row.model].baseline]
        held = sorted((row for row in ranked if row.holdout_gain is not None), key=lambda row: _loss(row.holdout_gain))
        wins = msg("It led in {wins} of {groups} groups.", wins=best.wins, groups=self.judged)
        leader, baseline = self.declared[best.model], self.declared[self._best_baseline(0)]
        return (
            who_led(leader, baseline, best.gain),
            wins,
            holdout_check(leader, [self.declared[row.model] for row in held]),
        )

    def _best_baseline(self, period: int) -> str:
        """Of those that ran in the most groups."""
        ratios = {
            model: values[:, period] for model, values in self._counted_ratios.items() if self.declared[model].baseline
        }
        return min(ratios, key=lambda model: (np.isnan(ratios[model]).sum(), _loss(_gain(ratios[model]))))

    @cached_property
    def _counted_ratios(self) -> dict[str, Floats]:
        rows = [group in self.counted for group in self.groups]
        return {model: ratios[rows] for model, ratios in self._ratios.items()}

    @cached_property
    def _ratios(self) -> dict[str, Floats]:
        """By model, (groups, TESTS): its MAE over that of the group's best baseline."""
        ran = {model for scored in self.groups.values() for model in scored.models}
        ratios = {model: np.full((len(self.groups), len(TESTS)), np.nan) for model in self.declared if model in ran}
        for row, scored in enumerate(self.groups.values()):
            baseline = np.fmin.reduce(
                scored.mae[[self.declared[model].baseline for model in scored.models]], initial=np.nan
            )
            with np.errstate(all="ignore"):
                relative = np.where(scored.mae == baseline, 1.0, scored.mae / baseline)
            if scored.leader is None:
                relative[:, 0] = np.nan
            for model, values in zip(scored.models, relative.clip(1 / LARGEST_RATIO, LARGEST_RATIO), strict=True):
                ratios[model][row] = values
        return ratios


def _gain(ratios: Floats) -> float | None:
    known = ratios[np.isfinite(ratios)]
    return float(100 * (1 - np.exp(np.log(known).mean()))) if len(known) else None


def _loss(gain: float | None) -> float:
    """Rounded, so that a baseline keeps a tie."""
    return np.inf if gain is None else -round(gain, 7)
