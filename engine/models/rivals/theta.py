"""The Theta method, which is simple exponential smoothing with half of the linear trend (Hyndman and Billah 2003)."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from ...arrays import Floats
from ...text import msg
from ..base import About, Fit, Model
from ..sample import Sample
from ..settings import Settings
from .series import MIN_ROWS, Forecaster, fit_series, normal_quantiles


@dataclass(frozen=True, kw_only=True, eq=False)
class Theta(Forecaster):
    """`variance` is that of the errors one period ahead, without the seasons."""

    results: Any
    alpha: float
    variance: float

    def forecast(self, periods: int) -> Floats:
        return np.asarray(self.results.forecast(periods))

    def quantiles(self, periods: int) -> Floats:
        # statsmodels' own ranges count the seasons as noise, and widen as if α were at least 1.
        factors, _shifts = _seasons(self.results, periods)
        growth = 1 + np.arange(periods) * self.alpha**2
        return normal_quantiles(self.forecast(periods), self.variance * growth * factors**2)


def fit_theta(sample: Sample, settings: Settings, seed: int) -> Fit:
    from statsmodels.tsa.forecasting.theta import ThetaModel

    def estimate(y: Floats, period: int) -> Theta:
        return _described(ThetaModel(y, period=period, deseasonalize=period > 1).fit(), y, period)

    return fit_series(estimate, sample, settings)


def _described(results: Any, y: Floats, period: int) -> Theta:
    """statsmodels gives no fitted values, so they are its forecast's formula at each earlier origin."""
    slope, alpha = results.params.tolist()
    factors, shifts = (values[(np.arange(len(y)) - len(y)) % period] for values in _seasons(results, period))
    adjusted = (y - shifts) / factors
    levels = np.array(list(accumulate(adjusted[:-1], lambda level, value: level + alpha * (value - level))))
    ahead = np.append(np.nan, levels + slope / 2 * np.cumsum((1 - alpha) ** np.arange(len(levels))))
    return Theta(
        y=y,
        fitted=ahead * factors + shifts,
        settings={},
        finding=msg("The level's weight α is {alpha}.", alpha=alpha),
        results=results,
        alpha=alpha,
        variance=float(np.nansum(np.square(adjusted - ahead)) / len(y)),
    )


def _seasons(results: Any, periods: int) -> tuple[Floats, Floats]:
    """What the season multiplies by, and what it adds, in each period ahead."""
    seasonal = np.asarray(results.forecast_components(periods).seasonal)
    return (seasonal, np.zeros(periods)) if results.model.method.startswith("mul") else (np.ones(periods), seasonal)


THETA = Model(
    id="theta",
    name=msg("Theta method"),
    fit=fit_theta,
    drivers="unused",
    needs_order=True,
    min_rows=MIN_ROWS,
    on_request=True,
    about=About(
        idea=msg(
            "Smooths the level exponentially, and adds half of the record's straight-line trend. statsmodels fits "
            "it, and first takes out any seasons that a test finds."
        ),
        equations=(
            r"\hat y_{n+h} = \ell_n + \frac{b}{2} \left[ h - 1 + \frac{1 - (1 - \alpha)^n}{\alpha} \right]",
            r"\ell_t = \alpha y_t + (1 - \alpha) \, \ell_{t-1}",
            r"\sigma_h^2 = \sigma^2 \left[ 1 + (h - 1) \, \alpha^2 \right]",
        ),
        use=msg("For a short series whose trend is likely to slow."),
        fails=msg("When growth carries on at full pace, or has lately turned."),
        source="Assimakopoulos and Nikolopoulos, The theta model: a decomposition approach to forecasting (2000); "
        "Hyndman and Billah, Unmasking the Theta method (2003)",
    ),
)
