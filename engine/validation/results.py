"""The models' results for one target, scored and ranked."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from ..models.base import Fit, Model
from ..models.fitting import Trained
from ..text import Message
from .metrics import Scores, score, skill
from .plan import Plan

MIN_FOLDS = 3


@dataclass(frozen=True, eq=False)
class Run:
    """One model on one target. `backtest` has each fold's predictions, or None where the model couldn't run."""

    model: Model
    trained: Trained = field(repr=False)
    predicted: Floats
    quantiles: Floats = field(repr=False)
    backtest: tuple[Floats | None, ...] = field(repr=False)
    true_drivers: bool

    @property
    def fit(self) -> Fit:
        return self.trained.fit

    @cached_property
    def folds(self) -> set[int]:
        return {fold for fold, predicted in enumerate(self.backtest) if predicted is not None}


@dataclass(frozen=True)
class Scorecard:
    fit: Scores
    backtest: Scores
    holdout: Scores


@dataclass(frozen=True, eq=False)
class Results:
    plan: Plan
    target: str
    runs: dict[str, Run]
    skipped: dict[str, Message]

    def __repr__(self) -> str:
        return f"<Results for {self.target}: {', '.join(self.ranking)}>"

    @property
    def recommended(self) -> tuple[str, ...]:
        """The recommended model, if it ran."""
        return tuple(name for name, run in self.runs.items() if run.model.recommended)

    @cached_property
    def observed(self) -> Floats:
        return self.plan.table[self.target]

    def series(self, name: str) -> Floats:
        """A model's fitted and then predicted values, on the rows that have a target."""
        values, run = np.full(len(self.plan.table), np.nan), self.runs[name]
        values[self.plan.final.train], values[self.plan.final.test] = run.fit.fitted, run.predicted
        return values[self.plan.known]

    @cached_property
    def contenders(self) -> tuple[str, ...]:
        """The models that are ranked. One that would cost the others over a quarter of their folds is not."""
        shared, admitted = set(range(len(self.plan.folds))), set()
        needed = max(min(MIN_FOLDS, len(shared)), 3 * len(shared) // 4, 1)
        for name, run in sorted(self.runs.items(), key=lambda item: -len(item[1].folds)):
            if run.model.validated and len(shared & run.folds) >= needed:
                shared &= run.folds
                admitted.add(name)
        return tuple(name for name in self.runs if name in admitted)

    @cached_property
    def shared_folds(self) -> list[int]:
        folds = [self.runs[name].folds for name in self.contenders]
        return sorted(set.intersection(*folds)) if folds else []

    @cached_property
    def backtest_rows(self) -> Ints:
        """The table row of each prediction in the shared folds."""
        return np.array([row for fold in self.shared_folds for row in self.plan.folds[fold].test.tolist()], dtype=int)

    def backtest(self, name: str) -> Floats:
        """A model's predictions for `backtest_rows`; NaN unless it ran in all the shared folds."""
        if not self.shared_folds or not self.runs[name].folds.issuperset(self.shared_folds):
            return np.full(len(self.backtest_rows), np.nan)
        return np.concatenate([np.asarray(self.runs[name].backtest[fold]) for fold in self.shared_folds])

    @cached_property
    def scores(self) -> dict[str, Scorecard]:
        final, tolerance = self.plan.final, self.plan.analysis.tolerance
        fitted, tested, held = (self.observed[rows] for rows in (final.train, self.backtest_rows, final.test))
        return {
            name: Scorecard(
                score(observed=fitted, predicted=run.fit.fitted, tolerance=tolerance),
                score(observed=tested, predicted=self.backtest(name), tolerance=tolerance),
                score(observed=held, predicted=run.predicted, tolerance=tolerance),
            )
            for name, run in self.runs.items()
        }

    @cached_property
    def ranking(self) -> tuple[str, ...]:
        """By backtest MAE, with the unranked last. A baseline wins a tie."""
        return tuple(
            sorted(self.runs, key=lambda name: (name not in self.contenders, _rank(self.scores[name].backtest.mae)))
        )

    @cached_property
    def holdout_ranking(self) -> tuple[str, ...]:
        return tuple(sorted(self.runs, key=lambda name: _rank(self.scores[name].holdout.mae)))

    @property
    def leader(self) -> str | None:
        """The backtest's winner, if there are enough folds to name one."""
        return self.ranking[0] if len(self.shared_folds) >= MIN_FOLDS else None

    @property
    def has_baseline(self) -> bool:
        return any(run.model.baseline for run in self.runs.values())

    def best_baseline(self, ranking: tuple[str, ...]) -> str:
        return next(name for name in ranking if self.runs[name].model.baseline)

    def skill(self, name: str) -> tuple[float | None, float | None]:
        """Percent less MAE than the best baseline, in the backtest and on the hold-out."""
        scores = self.scores
        backtest, holdout = (scores[self.best_baseline(order)] for order in (self.ranking, self.holdout_ranking))
        return (
            skill(error=scores[name].backtest.mae, baseline=backtest.backtest.mae),
            skill(error=scores[name].holdout.mae, baseline=holdout.holdout.mae),
        )


def _rank(error: float | None) -> float:
    """Rounded, so that models which differ only by rounding keep the registry's order."""
    return np.inf if error is None else float(f"{error:.9g}")
