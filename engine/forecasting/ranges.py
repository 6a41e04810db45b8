"""Forecast distributions, held as (rows, LEVELS) quantiles with NaN at levels that can't be supported."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from ..models.base import LEVELS
from ..text import Message, msg

COVERAGES = (80, 95)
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
    sizes = np.array([0.0, *sorted((np.abs(errors.values) / errors.leads**power).tolist()), np.nan])
    ranks, signs = _ranks(len(errors.values))
    return np.asarray(predicted[:, None] + (leads**power)[:, None] * (signs * sizes[ranks]))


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
    room = np.maximum(np.minimum(np.abs(median), 2 * np.abs(seen).max()), seen.max() - seen.min())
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
    elif not lost[_ends(COVERAGES[0])].any():
        # Without the outer levels, a narrower range still stands.
        return np.where(lost, np.nan, quantiles), None
    return np.where(lost, np.nan, quantiles), reason


def quantile(quantiles: Floats, percent: float) -> Floats | None:
    return _supported(quantiles[:, _place(percent)])


def interval(quantiles: Floats, coverage: int) -> Floats | None:
    """(rows, 2) bounds of the central interval."""
    return _supported(quantiles.take(_ends(coverage), axis=1))


def chance_above(quantiles: Floats, cap: float) -> Floats:
    """Percent by row. Beyond the outermost supported level it stays at that level's chance."""
    supported = ~np.isnan(quantiles[0])
    return np.array([100 * (1 - np.interp(cap, row[supported], LEVELS[supported])) for row in quantiles])


def _place(percent: float) -> int:
    return round(percent * 2) - 1


def _ends(coverage: int) -> list[int]:
    return [_place(50 - coverage / 2), _place(50 + coverage / 2)]


def _supported(values: Floats) -> Floats | None:
    return None if np.count_nonzero(np.isnan(values)) else values


@lru_cache(maxsize=64)
def _ranks(count: int) -> tuple[Ints, Floats]:
    """Which of `count` errors, by size, bounds each level, and on which side."""
    return np.ceil((count + 1) * np.abs(2 * LEVELS - 1) - 1e-9).astype(int), np.sign(LEVELS - 0.5)


def _growth(errors: Errors) -> float:
    """The slope of log mean error on log lead, between none (0) and a wrong trend's (1). Each error counts once."""
    leads = errors.leads.astype(int)
    sizes = np.bincount(leads, np.abs(errors.values))[leads] / np.bincount(leads)[leads]
    if len(set(leads.tolist())) < 2 or np.count_nonzero(sizes) < len(sizes):
        return 0.5
    logs = np.log(errors.leads)
    logs -= logs.sum() / len(logs)
    return min(max(float(logs @ np.log(sizes) / (logs @ logs)), 0.0), 1.0)
