"""Running-line smoothers, with a fixed span or a variable one (Friedman 1984, A variable span smoother).

On short records, making arrays costs as much as the sums. So each routine works in the first rows of `room`
(rows, n), and lends out the rest.
"""

from ...arrays import Floats, Ints
from ...numerics.jit import inlined, lean
from ...numerics.sorting import argsort

SPANS = (0.05, 0.2, 0.5)
# The rows of room that `smooth` needs.
SMOOTHING_ROOM = 19

# Points on either side, each point's share, and whether x has ties.
Windows = tuple[int, float, bool]


@lean
def windows(x: Floats, span: float, moments: Floats) -> Windows:
    """What a running line needs to know of ascending `x`, whatever it smooths.

    Fills `moments` (2, n) with each window's mean and 1 / Σ(x − mean)².
    """
    n = len(x)
    half = max(2, int(span * n / 2 + 0.5))
    width = min(n, 2 * half + 1)
    # A window whose points all but coincide has no slope worth the name.
    flat = (1e-3 * (x[3 * n // 4] - x[n // 4])) ** 2 + 1e-12 * (x[-1] - x[0]) ** 2
    share, tied = 1 / width, False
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
    return half, share, tied


@lean
def running_line(x: Floats, y: Floats, window: Windows, moments: Floats, out: Floats) -> None:
    """Fill `out` (2, n) with the smooth of `y` on ascending `x`, and its slope. It must not overlap `y`."""
    n, (half, share, tied) = len(x), window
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


@lean
def _pool_ties(x: Floats, out: Floats) -> None:
    for row in range(2):
        first, total = 0, 0.0
        for last in range(len(x)):
            total += out[row, last]
            if last + 1 == len(x) or x[last + 1] != x[last]:
                for i in range(first, last + 1):
                    out[row, i] = total / (last + 1 - first)
                first, total = last + 1, 0.0


@inlined
def super_smooth(x: Floats, y: Floats, out: Floats, room: Floats) -> None:
    """Like `running_line`, with the span that predicts best near each point."""
    tables = room[:2], room[2:4], room[4:6]
    three = windows(x, SPANS[0], tables[0]), windows(x, SPANS[1], tables[1]), windows(x, SPANS[2], tables[2])
    n, smooths, misses, least, best = len(x), (room[6:8], room[8:10], room[10:12]), room[12], room[13], room[14]
    for s in range(3):
        share, moments, line = three[s][1], tables[s], smooths[s]
        running_line(x, y, three[s], moments, line)
        for i in range(n):
            leverage = share + (x[i] - moments[0, i]) * (x[i] - moments[0, i]) * moments[1, i]
            misses[i] = abs(y[i] - line[0, i]) / max(1 - leverage, 1e-3)
        running_line(x, misses, three[1], tables[1], out)
        for i in range(n):
            better = (s == 0) | (out[0, i] < least[i])
            least[i], best[i] = (out[0, i], SPANS[s]) if better else (least[i], best[i])
    running_line(x, best, three[1], tables[1], out)
    for i in range(n):
        away, middle = min(max(out[0, i], SPANS[0]), SPANS[2]) - SPANS[1], smooths[1][0, i]
        narrower, wider = min(away, 0.0) * (1 / (SPANS[0] - SPANS[1])), max(away, 0.0) * (1 / (SPANS[2] - SPANS[1]))
        best[i] = middle + narrower * (smooths[0][0, i] - middle) + wider * (smooths[2][0, i] - middle)
    running_line(x, best, three[0], tables[0], out)


@inlined
def smooth(x: Floats, y: Floats, span: float, curve: Floats, room: Floats, ranks: Ints) -> None:
    """Fill `curve` (2, n) with the smooth of `y` on `x`, in any order, and its slope. Span 0 is variable.

    `ranks` (3n + 1,) is room for the sort.
    """
    n = len(x)
    order, sorted_x, sorted_y, line, moments = ranks[:n], room[0], room[1], room[2:4], room[4:6]
    argsort(x, order, ranks[n:])
    # The running sums lose least when the bulk of x lies near 0.
    median = x[order[n // 2]]
    for i in range(n):
        sorted_x[i], sorted_y[i] = x[order[i]] - median, y[order[i]]
    if span:
        running_line(sorted_x, sorted_y, windows(sorted_x, span, moments), moments, line)
    else:
        super_smooth(sorted_x, sorted_y, line, room[4:])
    for i in range(n):
        curve[0, order[i]], curve[1, order[i]] = line[0, i], line[1, i]
