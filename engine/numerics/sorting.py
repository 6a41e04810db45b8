"""Sorting where NumPy's overhead would be most of the cost."""

import numpy as np

from ..arrays import Floats, Ints
from .jit import lean

# Up to this many values are placed by counting the lower ones, which has no branch to mispredict.
FEW = 32


def median(values: Floats) -> float:
    """Of values that aren't NaN, in a tenth of `np.median`'s time on a short record."""
    ordered = np.sort(values)
    return float(ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2


@lean
def extent(x: Floats) -> tuple[float, float]:
    low = high = x[0]
    for i in range(len(x)):
        low, high = min(low, x[i]), max(high, x[i])
    return low, high


@lean
def argsort(x: Floats, order: Ints, starts: Ints) -> None:
    """Fill `order` so that it sorts `x`: values go into 2n even buckets, and a Shell sort finishes each bucket.

    Projection pursuit sorts for every trial direction, and this takes linear time on most projections.
    `starts` (2n + 1,) is room for the buckets.
    """
    n = len(x)
    if n <= FEW:
        for i in range(n):
            place = 0
            for j in range(n):
                place += (x[j] < x[i]) | ((x[j] == x[i]) & (j < i))
            order[place] = i
        return
    low, high = extent(x)
    density = (2 * n - 1) / (high - low) if high - low > 1e-300 else 0.0
    for bucket in range(2 * n + 1):
        starts[bucket] = 0
    for i in range(n):
        starts[int((x[i] - low) * density) + 1] += 1
    fullest = 0
    for bucket in range(2 * n):
        fullest = max(fullest, starts[bucket + 1])
        starts[bucket + 1] += starts[bucket]
    for i in range(n):
        bucket = int((x[i] - low) * density)
        order[starts[bucket]] = i
        starts[bucket] += 1
    gap = 1
    while 9 * gap < fullest:
        gap = 3 * gap + 1
    while gap:
        for i in range(gap, n):
            row, j = order[i], i
            while j >= gap and x[order[j - gap]] > x[row]:
                order[j] = order[j - gap]
                j -= gap
            order[j] = row
        gap //= 3
