"""An axis's ends and its round ticks."""

import math
from dataclasses import dataclass, field

import numpy as np

from ....arrays import Floats
from ....text import number

MOST_TICKS = 7


@dataclass(frozen=True)
class Axis:
    """`names` label the positions of categories or dates. An axis of `whole` numbers, such as years, has no commas."""

    title: str
    low: float
    high: float
    ticks: list[float]
    log: bool = False
    whole: bool = False
    names: dict[float, str] = field(default_factory=dict)

    def label(self, value: float) -> str:
        return self.names.get(value, f"{value:.0f}" if self.whole else number(value, 6))

    def share(self, values: Floats) -> Floats:
        """How far along the axis, from 0 to 1."""
        scale = np.log if self.log else np.asarray
        return np.asarray((scale(values) - scale(self.low)) / (scale(self.high) - scale(self.low)))

    def near(self, values: Floats) -> Floats:
        """A value far off the axis is drawn as one just far enough to leave it steeply, which TeX can compute."""
        if self.log:
            return np.clip(values, self.low / 1e3, self.high * 1e3)
        return np.clip(values, self.low - 10 * (self.high - self.low), self.high + 10 * (self.high - self.low))


def round_axis(title: str, low: float, high: float, whole: bool = False) -> Axis:
    """It ends on ticks, unless it is of whole numbers, which get half a step to spare."""
    if high - low <= 1e-9 * abs(high):
        low, high = low - (abs(low) / 10 or 1), high + (abs(high) / 10 or 1)
    unit = 10.0 ** math.floor(math.log10((high - low) / MOST_TICKS))
    step = max(next(each * unit for each in (1, 2, 5, 10) if each * unit * MOST_TICKS >= high - low), whole)
    ticks = [float(f"{count * step:.12g}") for count in range(math.floor(low / step), math.ceil(high / step) + 1)]
    if whole:
        return Axis(title, low - 0.5, high + 0.5, [tick for tick in ticks if low - 0.5 <= tick <= high], whole=True)
    return Axis(title, ticks[0], ticks[-1], ticks)


def log_axis(title: str, low: float, high: float) -> Axis:
    first = math.floor(math.log10(low))
    powers = range(first, max(math.ceil(math.log10(high)), first + 1) + 1)
    ticks = [10.0**power for power in powers]
    return Axis(title, ticks[0], ticks[-1], ticks[:: math.ceil(len(ticks) / MOST_TICKS)], log=True)


def named_axis(title: str, names: dict[float, str], most_ticks: int) -> Axis:
    places = sorted(names)
    spare = min(np.diff(places), default=1.0) / 2
    return Axis(
        title, places[0] - spare, places[-1] + spare, places[:: math.ceil(len(places) / most_ticks)], names=names
    )
