"""Running-line smoothers, with a fixed span or a variable one (Friedman 1984, A variable span smoother)."""

import numpy as np

from ..arrays import Floats, Ints
from ..jit import kernel

NARROW, MIDDLE, WIDE = 0.05, 0.2, 0.5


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
def running_line(x: Floats, y: Floats, span: float) -> Floats:
    """(3, n): the smooth of `y` on ascending `x`, its slope, and each point's absolute leave-one-out residual."""
    n = len(x)
    half = max(2, int(span * n / 2 + 0.5))
    width = min(n, 2 * half + 1)
    share, origin = 1 / width, x[n // 2]
    # A window whose points all but coincide has no slope worth the name.
    flat = (1e-3 * (x[3 * n // 4] - x[n // 4])) ** 2 + 1e-12 * (x[-1] - x[0]) ** 2
    out = np.empty((3, n))
    sum_x = sum_y = sum_xx = sum_xy = 0.0
    for i in range(width):
        new = x[i] - origin
        sum_x, sum_y, sum_xx, sum_xy = sum_x + new, sum_y + y[i], sum_xx + new * new, sum_xy + new * y[i]
    tied = False
    for i in range(n):
        if half < i < n - half:
            new, old = x[i + half] - origin, x[i - half - 1] - origin
            sum_x += new - old
            sum_y += y[i + half] - y[i - half - 1]
            sum_xx += new * new - old * old
            sum_xy += new * y[i + half] - old * y[i - half - 1]
        mean = sum_x * share
        spread, offset = sum_xx - sum_x * mean, x[i] - origin - mean
        precision = 1 / spread if spread > flat else 0.0
        slope = (sum_xy - mean * sum_y) * precision
        value = sum_y * share + slope * offset
        out[0, i], out[1, i] = value, slope
        out[2, i] = abs(y[i] - value) / max(1 - share - offset * offset * precision, 1e-3)
        tied |= i > 0 and x[i] == x[i - 1]
    if tied:
        _pool_ties(x, out)
    return out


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
def super_smooth(x: Floats, y: Floats) -> Floats:
    """Like `running_line`, with the span that predicts best near each point."""
    narrow, middle, wide = running_line(x, y, NARROW), running_line(x, y, MIDDLE), running_line(x, y, WIDE)
    narrow_error = running_line(x, narrow[2], MIDDLE)
    middle_error = running_line(x, middle[2], MIDDLE)
    wide_error = running_line(x, wide[2], MIDDLE)
    best, blend = np.empty(len(x)), np.empty(len(x))
    for i in range(len(x)):
        best[i] = NARROW if narrow_error[0, i] <= middle_error[0, i] else MIDDLE
        if wide_error[0, i] < min(narrow_error[0, i], middle_error[0, i]):
            best[i] = WIDE
    spans = running_line(x, best, MIDDLE)
    for i in range(len(x)):
        away = min(max(spans[0, i], NARROW), WIDE) - MIDDLE
        if away < 0:
            blend[i] = middle[0, i] + away / (NARROW - MIDDLE) * (narrow[0, i] - middle[0, i])
        else:
            blend[i] = middle[0, i] + away / (WIDE - MIDDLE) * (wide[0, i] - middle[0, i])
    return running_line(x, blend, NARROW)


@kernel
def smooth(x: Floats, y: Floats, span: float, curve: Floats) -> None:
    """Fill `curve` (2, n) with the smooth of `y` on `x`, in any order, and its slope. Span 0 is variable."""
    n, order = len(x), ranking(x)
    sorted_x, sorted_y = np.empty(n), np.empty(n)
    for i in range(n):
        sorted_x[i], sorted_y[i] = x[order[i]], y[order[i]]
    line = running_line(sorted_x, sorted_y, span) if span else super_smooth(sorted_x, sorted_y)
    for i in range(n):
        curve[0, order[i]], curve[1, order[i]] = line[0, i], line[1, i]
