"""Running-line smoothers, with a fixed span or a variable one (Friedman 1984, A variable span smoother)."""

import numpy as np

from ..arrays import Floats, Ints
from ..jit import kernel

SPANS = (0.05, 0.2, 0.5)

# Points on either side, each point's share, whether x has ties, and (2, n) each window's mean and 1 / Σ(x − mean)².
Windows = tuple[int, float, bool, Floats]


@kernel
def extent(x: Floats) -> tuple[float, float]:
    low = high = x[0]
    for i in range(len(x)):
        low, high = min(low, x[i]), max(high, x[i])
    return low, high


@kernel
def ranking(x: Floats) -> Ints:
    """The order that sorts `x`: values are dealt into even buckets, and a Shell sort finishes each bucket.

    Projection pursuit sorts for every trial direction, and this takes linear time on most projections.
    """
    n = len(x)
    low, high = extent(x)
    density = (2 * n - 1) / (high - low) if high - low > 1e-300 else 0.0
    starts, order = np.zeros(2 * n + 1, np.int64), np.empty(n, np.int64)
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
    return order


@kernel
def windows(x: Floats, span: float) -> Windows:
    """What a running line needs to know of ascending `x`, whatever it smooths."""
    n = len(x)
    half = max(2, int(span * n / 2 + 0.5))
    width = min(n, 2 * half + 1)
    # A window whose points all but coincide has no slope worth the name.
    flat = (1e-3 * (x[3 * n // 4] - x[n // 4])) ** 2 + 1e-12 * (x[-1] - x[0]) ** 2
    moments, share, tied = np.empty((2, n)), 1 / width, False
    sum_x = sum_xx = 0.0
    for i in range(width):
        sum_x, sum_xx = sum_x + x[i], sum_xx + x[i] * x[i]
    for i in range(n):
        if half < i < n - half:
            new, old = x[i + half], x[i - half - 1]
            sum_x, sum_xx = sum_x + (new - old), sum_xx + (new * new - old * old)
        moments[0, i], moments[1, i] = sum_x, sum_xx
    for i in range(n):
        moments[0, i] *= share
        spread = moments[1, i] - width * moments[0, i] * moments[0, i]
        moments[1, i] = 1 / spread if spread > flat else 0.0
    later = x[1:]
    for i in range(n - 1):
        tied |= x[i] == later[i]
    return half, share, tied, moments


@kernel
def running_line(x: Floats, y: Floats, window: Windows, out: Floats) -> None:
    """Fill `out` (2, n) with the smooth of `y` on ascending `x`, and its slope. It must not overlap `y`."""
    n, (half, share, tied, moments) = len(x), window
    sum_y = sum_xy = 0.0
    for i in range(min(n, 2 * half + 1)):
        sum_y, sum_xy = sum_y + y[i], sum_xy + x[i] * y[i]
    for i in range(n):
        if half < i < n - half:
            new, old = i + half, i - half - 1
            sum_y, sum_xy = sum_y + (y[new] - y[old]), sum_xy + (x[new] * y[new] - x[old] * y[old])
        slope = (sum_xy - moments[0, i] * sum_y) * moments[1, i]
        out[0, i], out[1, i] = sum_y * share + slope * (x[i] - moments[0, i]), slope
    if tied:
        _pool_ties(x, out)


@kernel
def _pool_ties(x: Floats, out: Floats) -> None:
    for row in range(2):
        first, total = 0, 0.0
        for last in range(len(x)):
            total += out[row, last]
            if last + 1 == len(x) or x[last + 1] != x[last]:
                for i in range(first, last + 1):
                    out[row, i] = total / (last + 1 - first)
                first, total = last + 1, 0.0


@kernel
def super_smooth(x: Floats, y: Floats, out: Floats) -> None:
    """Like `running_line`, with the span that predicts best near each point."""
    n, three = len(x), (windows(x, SPANS[0]), windows(x, SPANS[1]), windows(x, SPANS[2]))
    smooths, misses, least, best = np.empty((3, 2, n)), np.empty(n), np.empty(n), np.empty(n)
    for s in range(3):
        _, share, _, moments = three[s]
        running_line(x, y, three[s], smooths[s])
        for i in range(n):
            leverage = share + (x[i] - moments[0, i]) * (x[i] - moments[0, i]) * moments[1, i]
            misses[i] = abs(y[i] - smooths[s, 0, i]) / max(1 - leverage, 1e-3)
        running_line(x, misses, three[1], out)
        for i in range(n):
            better = (s == 0) | (out[0, i] < least[i])
            least[i], best[i] = (out[0, i], SPANS[s]) if better else (least[i], best[i])
    running_line(x, best, three[1], out)
    for i in range(n):
        away, middle = min(max(out[0, i], SPANS[0]), SPANS[2]) - SPANS[1], smooths[1, 0, i]
        narrower, wider = min(away, 0.0) * (1 / (SPANS[0] - SPANS[1])), max(away, 0.0) * (1 / (SPANS[2] - SPANS[1]))
        best[i] = middle + narrower * (smooths[0, 0, i] - middle) + wider * (smooths[2, 0, i] - middle)
    running_line(x, best, three[0], out)


@kernel
def smooth(x: Floats, y: Floats, span: float, curve: Floats) -> None:
    """Fill `curve` (2, n) with the smooth of `y` on `x`, in any order, and its slope. Span 0 is variable."""
    n, order = len(x), ranking(x)
    sorted_x, sorted_y, line = np.empty(n), np.empty(n), np.empty((2, n))
    # The running sums lose least when the bulk of x lies near 0.
    median = x[order[n // 2]]
    for i in range(n):
        sorted_x[i], sorted_y[i] = x[order[i]] - median, y[order[i]]
    if span:
        running_line(sorted_x, sorted_y, windows(sorted_x, span), line)
    else:
        super_smooth(sorted_x, sorted_y, line)
    for i in range(n):
        curve[0, order[i]], curve[1, order[i]] = line[0, i], line[1, i]
