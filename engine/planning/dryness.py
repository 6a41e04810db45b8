"""How much more a sector needs in a dry year: as stated, or as the record shows."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import gammaincinv, ndtri, stdtr

from ..analysis.planning import DryFactors
from ..arrays import Floats
from ..errors import InputError
from ..text import msg

# Planners' P: the wetness that is exceeded in P percent of years. Normal, dry and very dry.
FREQUENCIES = (50, 75, 95)
MIN_CHANGES = 8
# Farms and parks are expected to follow the weather. A factory has to show more.
SIGNIFICANCE_OUTDOORS, SIGNIFICANCE_INDOORS = 0.05, 0.005
LEAST_FACTOR, MOST_FACTOR = 0.5, 3.0

# "rationed": use has fallen in dry years. "untested": no weather column, or too few years of it.
Basis = Literal["stated", "fitted", "no effect", "rationed", "untested", "by place"]


@dataclass(frozen=True)
class Dryness:
    """`factors` multiply a normal year's demand, at each of `FREQUENCIES`. `p_value` is the weather effect's."""

    basis: Basis
    factors: tuple[float, ...] = (1.0,) * len(FREQUENCIES)
    p_value: float | None = None


def check_factors(factors: DryFactors) -> None:
    """The limits catch a percentage, or a share such as 0.1, that is typed for a factor."""
    if not all(LEAST_FACTOR <= factor <= MOST_FACTOR for factor in factors):
        raise InputError(
            msg(
                "A dry year's factor must be from {low} to {high}: 1.1 is 10% more.", low=LEAST_FACTOR, high=MOST_FACTOR
            )
        )


def design_years(wetness: Floats) -> Floats:
    """The wetness at each of `FREQUENCIES`: Pearson III with Cs = 2 Cv, or a normal curve for an index."""
    known, below = wetness[~np.isnan(wetness)], 1 - np.array(FREQUENCIES) / 100
    mean, spread = known.mean(), known.std(ddof=1)
    if known.min() <= 0:
        return np.asarray(mean + spread * ndtri(below))
    return np.asarray(gammaincinv((mean / spread) ** 2, below) * spread**2 / mean)


def weather_effect(quotas: Floats, wetness: Floats, outdoors: bool = True) -> tuple[Dryness, Floats]:
    """The effect that the record shows, and the quotas as they would have been in normal years.

    Changes in the log quota are regressed on changes in wetness, so that two trends can't pass for an effect.
    """
    known = (quotas > 0) & ~np.isnan(wetness)
    x, y = np.diff(wetness[known]), np.diff(np.log(quotas[known]))
    if len(x) < MIN_CHANGES or np.ptp(x) == 0:
        return Dryness("untested"), quotas
    slope, p_value = _slope(x - x.mean(), y - y.mean())
    shown = p_value < (SIGNIFICANCE_OUTDOORS if outdoors else SIGNIFICANCE_INDOORS)
    if not shown or slope > 0:
        return Dryness("rationed" if shown else "no effect", p_value=p_value), quotas
    levels = design_years(wetness)
    factors = np.exp(slope * (levels - levels[0]))
    return Dryness("fitted", tuple(factors.tolist()), p_value), quotas / np.exp(
        slope * np.nan_to_num(wetness - levels[0])
    )


def _slope(x: Floats, y: Floats) -> tuple[float, float]:
    """With its two-sided p-value. Successive changes share a year, which Bartlett's factor allows for."""
    slope = float(x @ y / (x @ x))
    errors, freedom = y - slope * x, len(x) - 2
    if np.abs(errors).max() < 1e-12:
        return slope, float(np.abs(y).max() < 1e-12)
    factor = max(1.0, 1 + 2 * float(x[1:] @ x[:-1] / (x @ x)) * float(errors[1:] @ errors[:-1] / (errors @ errors)))
    t = slope / np.sqrt(factor * (errors @ errors) / freedom / (x @ x))
    return slope, float(2 * stdtr(freedom, -abs(t)))
