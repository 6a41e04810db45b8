"""The customary checks of a fit's residuals: autocorrelation, normality and trend. Whatever is undefined is None."""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc

from ...arrays import Floats, Ints
from .significance import ROUNDING

MIN_RESIDUALS = 5
MAX_LAGS = 10
# The most for which Shapiro and Wilk's p-value is known to hold.
NORMALITY_ROWS = 5000


@dataclass(frozen=True)
class ResidualChecks:
    """A residual is observed less fitted. `autocorrelation` is at lag 1, and Ljung and Box's test is over `lags`."""

    count: int
    autocorrelation: float | None = None
    durbin_watson: float | None = None
    lags: int | None = None
    ljung_box: float | None = None
    ljung_box_p: float | None = None
    shapiro_wilk: float | None = None
    shapiro_wilk_p: float | None = None
    mann_kendall: float | None = None
    mann_kendall_p: float | None = None


def check_residuals(*, observed: Floats, fitted: Floats, ticks: Ints | None, season: int = 1) -> ResidualChecks:
    """Over the rows that have a fitted value. Rows with no order have no `ticks`, and only their normality to test."""
    from scipy.stats import kendalltau, shapiro

    given = ~np.isnan(fitted)
    residuals = (observed - fitted)[given]
    if len(residuals) < MIN_RESIDUALS or np.ptp(residuals) <= ROUNDING * np.abs(observed).max():
        return ResidualChecks(len(residuals))
    residuals = residuals / np.abs(residuals).max()
    normality = shapiro(residuals[-NORMALITY_ROWS:])
    found = {"shapiro_wilk": float(normality.statistic), "shapiro_wilk_p": float(normality.pvalue)}
    if ticks is None:
        return ResidualChecks(len(residuals), lags=None, **found)
    ticks = ticks[given]
    trend = kendalltau(ticks, residuals)
    found |= {"mann_kendall": float(trend.statistic), "mann_kendall_p": float(trend.pvalue)}
    lags = min(2 * season if season > 1 else MAX_LAGS, len(residuals) // 5)
    return ResidualChecks(len(residuals), lags=lags, **found, **_serial(residuals, ticks, lags))


def _serial(residuals: Floats, ticks: Ints, lags: int) -> dict[str, float]:
    """Residuals are paired by their times, so a gap makes no false neighbours."""
    count, centred = len(residuals), residuals - residuals.mean()
    pairs = [np.intersect1d(ticks, ticks - lag, return_indices=True)[1:] for lag in range(1, lags + 1)]
    earlier, later = pairs[0]
    if not len(earlier):
        return {}
    found = [(centred[one] @ centred[other] / (centred @ centred), len(one)) for one, other in pairs if len(one)]
    statistic = float(count * (count + 2) * sum(correlation**2 / size for correlation, size in found))
    steps = np.square(residuals[later] - residuals[earlier]).mean()
    return {
        "autocorrelation": float(found[0][0]),
        "durbin_watson": float((count - 1) * steps / (residuals @ residuals)),
        "ljung_box": statistic,
        "ljung_box_p": float(chdtrc(len(found), statistic)),
    }
