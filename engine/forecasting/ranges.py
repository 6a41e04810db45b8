"""Forecast distributions, held as (rows, LEVELS) quantiles with NaN at levels that can't be supported."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..models.base import LEVELS
from ..text import Message, msg

COVERAGES = (80, 95)
# Planners' P: the value that is exceeded in P percent of years, so that P = 90 is the low one.
EXCEEDANCES = (10, 25, 50, 75, 90)
MEDIAN = len(LEVELS) // 2
# A backtest's errors are stretched to at most this many times the longest lead that it tested.
STRETCH = 3


@dataclass(frozen=True)
class Errors:
    """A backtest's errors, and how many periods ahead each was made."""

    values: Floats
    leads: Floats


def from_errors(predicted: Floats, leads: Floats | Ints, errors: Errors) -> Floats:
    """Split-conformal quantiles: a central share c needs at least c / (1 - c) errors, so 4 for 80% and 19 for 95%.

    Errors of all leads are pooled, after dividing out the power of the lead at which they grow.
    """
    power = _growth(errors)
    sizes = np.concatenate([[0.0], np.sort(np.abs(errors.values) / errors.leads**power), [np.nan]])
    ranks = np.ceil((len(errors.values) + 1) * np.abs(2 * LEVELS - 1) - 1e-9).astype(int)
    return np.asarray(predicted[:, None] + np.outer(leads**power, np.sign(LEVELS - 0.5) * sizes[ranks]))


def widen(quantiles: Floats, predictions: Floats) -> Floats:
    """Add the spread of `predictions` (paths, rows), made along simulated driver paths, keeping the median."""
    supported = ~np.isnan(quantiles[0])
    held = np.clip(np.arange(len(LEVELS)), *np.flatnonzero(supported)[[0, -1]])
    widened = np.full_like(quantiles, np.nan)
    for row, spread in enumerate(predictions.T):
        if np.ptp(spread) == 0:
            widened[row] = quantiles[row]
            continue
        pooled = np.sort(np.add.outer(quantiles[row, held], spread), axis=None)
        levels = pooled[(LEVELS * len(pooled)).astype(int)]
        widened[row, supported] = (levels - levels[MEDIAN] + quantiles[row, MEDIAN])[supported]
    return widened


def vetted(quantiles: Floats, leads: Floats | Ints, errors: Errors, seen: Floats) -> tuple[Floats, Message | None]:
    """Quantiles made from `errors`, without the levels that those can't support, and the reason if a range is lost.

    A bound says nothing if it lies farther from the forecast than zero does, and than the record's extremes lie apart.
    """
    tested = int(errors.leads.max(initial=0))
    median = quantiles[:, [MEDIAN]]
    room = np.maximum(np.minimum(np.abs(median), 2 * np.abs(seen).max()), np.ptp(seen))
    wild = (np.abs(quantiles - median) > room).any(axis=0)
    lost = wild | wild[::-1]
    reason = msg("Its backtest errors are as large as the target itself, so a range from them would say nothing.")
    if interval(quantiles, COVERAGES[0]) is None:
        reason = msg("Its backtest made too few forecasts to give a range.")
    elif leads.max() > STRETCH * tested:
        lost = np.arange(len(LEVELS)) != MEDIAN
        reason = msg(
            "Its range comes from backtest errors, which reach {tested} ahead and can't speak for {lead} periods.",
            tested=tested,
            lead=int(leads.max()),
        )
    elif interval(np.where(lost, np.nan, quantiles), COVERAGES[0]) is not None:
        # Without the outer levels, a narrower range still stands.
        return np.where(lost, np.nan, quantiles), None
    return np.where(lost, np.nan, quantiles), reason


def quantile(quantiles: Floats, percent: float) -> Floats | None:
    values = quantiles[:, round(percent * 2) - 1]
    return None if np.isnan(values).any() else values


def interval(quantiles: Floats, coverage: int) -> Floats | None:
    """(rows, 2) bounds of the central interval."""
    low, high = quantile(quantiles, 50 - coverage / 2), quantile(quantiles, 50 + coverage / 2)
    return None if low is None or high is None else np.column_stack([low, high])


def chance_above(quantiles: Floats, cap: float) -> Floats:
    """Percent by row. Beyond the outermost supported level it stays at that level's chance."""
    supported = ~np.isnan(quantiles[0])
    return np.array([100 * (1 - np.interp(cap, row[supported], LEVELS[supported])) for row in quantiles])


def _growth(errors: Errors) -> float:
    """The slope of log mean error on log lead, between none (0) and a wrong trend's (1)."""
    leads, which, counts = np.unique(errors.leads, return_inverse=True, return_counts=True)
    sizes = np.bincount(which, np.abs(errors.values)) / counts
    if len(leads) < 2 or not sizes.all():
        return 0.5
    return float(np.clip(np.polyfit(np.log(leads), np.log(sizes), 1, w=np.sqrt(counts))[0], 0, 1))
