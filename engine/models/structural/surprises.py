"""Breaks and outliers: rows that are too surprising for a normal law get a variance of their own.

This is one reweighting step towards heavy-tailed errors, so that a change of statistical definition or one flood
doesn't set the trend and the drivers' effects.
"""

from typing import Literal

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...numerics.jit import kernel, lean
from ...numerics.sorting import argsort, median
from ..base import LEVELS
from .kalman import NOISE

# In robust standard deviations: what is given room in the fit, and what is worth telling the user.
SURPRISING, STRIKING = 2.3, 4.5
# Half and three quarters of a normal law lie within this many standard deviations.
HALF, THREE_QUARTERS = 0.675, 1.15
# Where most distances are zero, the usual one is this share of their root mean square.
FLOOR = 0.2
# A jump that another undoes within this many rows was no break.
LONGEST_OUTLIER = 3
ALIKE = 0.7
MOST_SIZES = 20


@kernel
def find_room(own: Floats, waits: Ints, counted: Ints, ordered: bool, candidates: Floats, fixed: Bools) -> Floats:
    """The extra variances (2, k, n) of breaks and of outliers in k series `own`, from the steps into rows `counted`.

    A surprising step is a break, as far as that candidate's level moves, unless the next step takes it back. Where
    the level is `fixed`, with no break declared, a value far from the median is an outlier too.
    """
    unbroken, counted = len(counted) == len(waits) - 1, counted[: len(counted) * ordered]
    rows = len(waits)
    room, steps, excess = np.zeros((2, len(own), rows)), np.zeros(len(counted)), np.zeros(rows)
    far, order = np.zeros(rows), np.zeros(3 * rows + 1, np.int64)
    for k in range(len(own)):
        changed = False
        for i, row in enumerate(counted):
            step = (own[k, row] - own[k, row - 1]) / waits[row]
            changed, steps[i] = changed or step != steps[i], step
        # Without drivers or seasons, all the series are one.
        if changed:
            _excess(steps, excess[: len(steps)], order)
        for i, row in enumerate(counted):
            if i + 1 < len(counted) and excess[i] * excess[i + 1] < 0:
                room[1, k, row] = min(abs(excess[i]), abs(excess[i + 1]))
            lasting = max(abs(excess[i]) - room[1, k, row] - room[1, k, row - 1], 0.0)
            room[0, k, row] = (1 - candidates[k, NOISE]) * lasting
        if fixed[k] and unbroken:
            _excess(own[k], far, order)
            for row in range(rows):
                room[1, k, row] = max(room[1, k, row], abs(far[row]) / 2)
    return room


def striking(
    own: Floats, ticks: Ints, declared: Bools, least: float
) -> list[tuple[int, Literal["break", "outlier"], float]]:
    """The row, kind and size of each jump in `own` (n,) that stands far out, and is at least `least`.

    Steps that are `declared` (n - 1,) are no surprise. A jump at either end is an outlier, as nothing confirms it.
    """
    gaps, steps = ticks[1:] - ticks[:-1], own[1:] - own[:-1]
    jumps = steps - gaps * median((steps / gaps)[~declared])
    jumps[declared] = 0.0
    sizes = np.abs(jumps / np.sqrt(gaps))
    usual = max(median(sizes[~declared]) / HALF, FLOOR * np.sqrt(sizes @ sizes / len(sizes)))
    found: list[tuple[int, Literal["break", "outlier"], float]] = []
    settled = 0
    for row in (np.flatnonzero((sizes > STRIKING * usual) & (np.abs(jumps) > least)) + 1).tolist():
        # Like jumps side by side are a bend in the trend.
        if row <= settled or (jumps[max(row - 2, 0) : row + 1] / jumps[row - 1] > ALIKE).sum() > 1:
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
    centre = quantiles[:, [middle]]
    return np.hstack([np.minimum(pooled[:, :middle], centre), centre, np.maximum(pooled[:, middle + 1 :], centre)])


@lean
def _excess(values: Floats, excess: Floats, order: Ints) -> None:
    """How far each squared distance from the median passes the surprising size, in usual variances, with its sign."""
    n, centre, spread, scale = len(values), _quantile(values, 0.5, order), 0.0, 0.0
    for i in range(n):
        excess[i] = abs(values[i] - centre)
        spread, scale = spread + excess[i] ** 2, scale + values[i] ** 2
    # What only rounding sets apart is no surprise.
    usual = np.inf
    if spread > 1e-12 * scale:
        usual = max(_quantile(excess, 0.75, order) / THREE_QUARTERS, FLOOR * np.sqrt(spread / n))
    for i in range(n):
        excess[i] = np.copysign(max((excess[i] / usual) ** 2 - SURPRISING**2, 0.0), values[i] - centre)


@lean
def _quantile(values: Floats, level: float, order: Ints) -> float:
    """Of n values, two or more, with room `order` (3n + 1,). Numba's own would take seconds to compile."""
    position = level * (len(values) - 1)
    argsort(values, order[: len(values)], order[len(values) :])
    below = int(position)
    return float(values[order[below]] * (below + 1 - position) + values[order[below + 1]] * (position - below))
