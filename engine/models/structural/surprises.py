"""Breaks and outliers: rows that are too surprising for a normal law get a variance of their own.

This is one reweighting step towards heavy-tailed errors, so that a change of statistical definition or one flood
doesn't set the trend and the drivers' effects.
"""

from typing import Literal

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..base import LEVELS

# In robust standard deviations: what is given room in the fit, and what is worth telling the user.
SURPRISING, STRIKING = 2.3, 4.5
# Half and three quarters of a normal law lie within this many standard deviations.
HALF, THREE_QUARTERS = 0.675, 1.15
# A jump that another undoes within this many rows was no break.
LONGEST_OUTLIER = 3
MOST_SIZES = 20


def room_for_steps(steps: Floats) -> tuple[Floats, Floats]:
    """The extra variances (k, n) of breaks and of outliers, from the steps (k, n - 1) between rows.

    A surprising step is a break, unless the next one takes it back.
    """
    distances = steps - _quantile(steps, 0.5)
    room, turns = _excess(distances, steps), distances[:, 1:] * distances[:, :-1] < 0
    breaks, outliers = np.zeros((2, len(steps), steps.shape[1] + 1))
    outliers[:, 1:-1] = np.minimum(room[:, 1:], room[:, :-1]) * turns
    breaks[:, 1:] = np.maximum(room - outliers[:, 1:] - outliers[:, :-1], 0)
    return breaks, outliers


def room_for_values(values: Floats) -> Floats:
    """The extra variances (k, n) of outliers round a fixed level."""
    return _excess(values - _quantile(values, 0.5), values) / 2


def striking(
    own: Floats, ticks: Ints, declared: Bools, least: float
) -> list[tuple[int, Literal["break", "outlier"], float]]:
    """The row, kind and size of each jump in `own` (n,) that stands far out, and is at least `least`.

    Steps that are `declared` (n - 1,) are no surprise. A jump at either end is an outlier, as nothing confirms it.
    """
    gaps = np.diff(ticks)
    jumps = np.diff(own) - gaps * np.median((np.diff(own) / gaps)[~declared])
    jumps[declared] = 0.0
    sizes = np.abs(jumps / np.sqrt(gaps))
    usual = max(np.median(sizes[~declared]) / HALF, 0.2 * _size(sizes[None]).item())
    found: list[tuple[int, Literal["break", "outlier"], float]] = []
    settled = 0
    for row in (np.flatnonzero((sizes > STRIKING * usual) & (np.abs(jumps) > least)) + 1).tolist():
        if row <= settled:
            continue
        next_jumps = jumps[row - 1 : row + LONGEST_OUTLIER]
        away = next_jumps.cumsum()
        back = np.flatnonzero((away / away[0] < 0.5) & (next_jumps / away[0] < -0.5))
        if len(back):
            settled = row + int(back[0])
            found += [(row + later, "outlier", float(size)) for later, size in enumerate(away[: back[0]])]
        elif row == 1:
            found.append((0, "outlier", -float(away[0])))
        else:
            found.append((row, "outlier" if row == len(own) - 1 else "break", float(away[0])))
    return found


def with_outliers(quantiles: Floats, sizes: Floats, rows: int) -> Floats:
    """Quantiles (h, LEVELS) of a future in which outliers of these `sizes` come as often as in a record of `rows`.

    The median stays.
    """
    if not len(sizes):
        return quantiles
    share, middle = len(sizes) / (rows + 1), len(LEVELS) // 2
    sizes = np.quantile(sizes, np.linspace(0, 1, min(len(sizes), MOST_SIZES)), method="nearest")
    weights = np.append(1 - share, np.full(len(sizes), share / len(sizes))).repeat(len(LEVELS)) / len(LEVELS)
    pooled = np.empty_like(quantiles)
    for row, own in enumerate(quantiles):
        values = np.add.outer(np.append(0, sizes), own).ravel()
        order = values.argsort()
        pooled[row] = values[order[np.searchsorted(weights[order].cumsum(), LEVELS)]]
    median = quantiles[:, [middle]]
    return np.hstack([np.minimum(pooled[:, :middle], median), median, np.maximum(pooled[:, middle + 1 :], median)])


def _excess(distances: Floats, values: Floats) -> Floats:
    """How far each squared distance (k, n) passes the surprising size, in units of its own series' usual variance.

    What only rounding sets apart from the other `values` is no surprise.
    """
    size = _size(distances)
    # The floor matters where most distances are zero.
    usual = np.maximum(_quantile(np.abs(distances), 0.75) / THREE_QUARTERS, 0.2 * size)
    return np.asarray(np.fmax(np.square(distances / usual) - SURPRISING**2, 0.0) * (size > 1e-6 * _size(values)))


def _size(values: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("kn,kn->k", values, values) / values.shape[1])[:, None])


def _quantile(values: Floats, level: float) -> Floats:
    """Along each row. `np.quantile` would take as long as the rest of a small fit."""
    position = level * (values.shape[1] - 1)
    ordered, below = np.sort(values), int(position)
    return np.asarray(ordered[:, below : below + 2] @ [[below + 1 - position], [position - below]])
