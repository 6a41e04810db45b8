"""Error measures and grades. Whatever is undefined is None."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..models.base import LEVELS

# GB/T 22482-2008, from secondary sources. It was set for flood forecasts.
PASS_RATE_GRADES = {"A": 85.0, "B": 70.0, "C": 60.0}
NSE_GRADES = {"A": 0.90, "B": 0.70, "C": 0.50}


@dataclass(frozen=True)
class Scores:
    """With o observed and p predicted; `mape`, `largest`, `pass_rate` and `pbias` are in percent.

    mae = mean |p - o|, rmse = √mean (p - o)², mape = mean |p - o| / |o|, largest = max |p - o| / |o|,
    nse = 1 - Σ(p - o)² / Σ(o - ō)², pbias = Σ(o - p) / Σo,
    kge = 1 - √((r - 1)² + (sd p / sd o - 1)² + (p̄ / ō - 1)²).
    """

    count: int = 0
    mae: float | None = None
    rmse: float | None = None
    mape: float | None = None
    largest: float | None = None
    passes: int | None = None
    pass_rate: float | None = None
    nse: float | None = None
    kge: float | None = None
    pbias: float | None = None


@dataclass(frozen=True)
class RangeScores:
    """`inside_80` and `inside_95` count the rows that fell in each central range, and `width_80` is its mean width.

    With q the quantile at level τ, its loss is max(τ (o - q), (τ - 1) (o - q)). `pinball` is the mean loss at the
    nine deciles, and `crps` twice that over all levels, so it needs a whole distribution. Lower is better for both.
    """

    count: int = 0
    inside_80: int | None = None
    inside_95: int | None = None
    width_80: float | None = None
    pinball: float | None = None
    crps: float | None = None


def relative_errors(*, observed: Floats, predicted: Floats) -> Floats | None:
    """100 (p - o) / |o|. Percentages mean nothing for a quantity that reaches or crosses zero."""
    if not ((observed > 0).all() or (observed < 0).all()):
        return None
    return 100 * (predicted - observed) / np.abs(observed)


def score(*, observed: Floats, predicted: Floats, tolerance: float = 20.0) -> Scores:
    """Every measure, over the rows that have a prediction."""
    given = ~np.isnan(predicted)
    observed, predicted = observed[given], predicted[given]
    count = len(observed)
    if not count:
        return Scores()
    with np.errstate(all="ignore"):
        errors = predicted - observed
        squared = errors @ errors
        relative = relative_errors(observed=observed, predicted=predicted)
        sizes = None if relative is None else np.abs(relative)
        passes = None if sizes is None else int((sizes < tolerance).sum())
        varied = observed.max() > observed.min()
        deviations = observed - observed.sum() / count
        return Scores(
            count=count,
            mae=_finite(np.abs(errors).sum() / count),
            rmse=_finite(np.sqrt(squared / count)),
            mape=None if sizes is None else _finite(sizes.sum() / count),
            largest=None if sizes is None else _finite(sizes.max()),
            passes=passes,
            pass_rate=None if passes is None else 100 * passes / count,
            nse=_finite(1 - squared / (deviations @ deviations)) if varied else None,
            kge=_kge(observed, predicted) if varied else None,
            pbias=_finite(-100 * errors.sum() / observed.sum()),
        )


def score_ranges(*, observed: Floats, quantiles: Floats) -> RangeScores:
    """`quantiles` are (n, LEVELS), with NaN at the levels that a model can't support."""
    if not len(observed):
        return RangeScores()

    def at(values: Floats, *levels: float) -> Floats:
        return values[:, np.searchsorted(LEVELS, np.array(levels) - 1e-9)]

    def inside(low: float, high: float) -> int | None:
        bounds = at(quantiles, low, high)
        return None if np.isnan(bounds).any() else int(((bounds[:, 0] <= observed) & (observed <= bounds[:, 1])).sum())

    with np.errstate(all="ignore"):
        errors = observed[:, None] - quantiles
        losses = np.maximum(LEVELS * errors, (LEVELS - 1) * errors)
        return RangeScores(
            count=len(observed),
            inside_80=inside(0.1, 0.9),
            inside_95=inside(0.025, 0.975),
            width_80=_finite(np.diff(at(quantiles, 0.1, 0.9)).mean()),
            pinball=_finite(at(losses, *np.arange(1, 10) / 10).mean()),
            crps=_finite(2 * losses.mean(axis=0).sum() / (len(LEVELS) + 1)),
        )


def skill(*, error: float | None, baseline: float | None) -> float | None:
    """The percentage of the baseline's error that a model removes."""
    return None if error is None or not baseline else 100 * (1 - error / baseline)


def grade(value: float | None, thresholds: dict[str, float]) -> str | None:
    return next((name for name, least in thresholds.items() if value is not None and value >= least), None)


def _kge(observed: Floats, predicted: Floats) -> float | None:
    if predicted.max() == predicted.min():
        return None
    o, p = observed - observed.mean(), predicted - predicted.mean()
    correlation, spread = o @ p / np.sqrt((o @ o) * (p @ p)), np.sqrt((p @ p) / (o @ o))
    return _finite(1 - math.hypot(correlation - 1, spread - 1, predicted.sum() / observed.sum() - 1))


def _finite(value: float | Floats) -> float | None:
    return float(value) if math.isfinite(value) else None
