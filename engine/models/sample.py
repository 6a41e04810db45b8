"""The rows that a model is given."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from ..arrays import Bools, Floats, Ints
from .expectations import Expectation


class Filled(NamedTuple):
    """A driver's cell that was missing, and the standard deviation of the value put in its place."""

    name: str
    tick: int
    doubt: float


@dataclass(frozen=True, eq=False)
class Rows:
    """Rows to predict: drivers `x` (n, p), with nothing missing, and `ticks` (n,), ascending.

    Consecutive periods are one tick apart, so a larger difference is a gap.
    """

    x: Floats
    ticks: Ints

    def __len__(self) -> int:
        return len(self.ticks)


@dataclass(frozen=True, eq=False)
class Sample(Rows):
    """Training rows with their target `y` (n,). Hold-out targets never get in here.

    `season` is the number of rows after which a pattern repeats: 4 or 12 in a year, 7 in a week, or 1. `year` is the
    length of a year in daily or weekly rows, and otherwise 0. `ordered` is False under a random split, where rows to
    predict may lie between the training rows. `expect` is what is known of the drivers, `breaks` are the ticks from
    which the level is known to change, and `bounds` the possible values of the `target`.
    """

    y: Floats
    names: tuple[str, ...]
    season: int = 1
    ordered: bool = True
    year: float = 0.0
    target: str = ""
    expect: Mapping[str, Expectation] = field(default_factory=dict)
    breaks: tuple[int, ...] = ()
    bounds: tuple[float, float] = (-math.inf, math.inf)
    filled: tuple[Filled, ...] = ()

    def take(self, rows: slice | Ints | Bools) -> Self:
        return replace(self, x=self.x[rows], ticks=self.ticks[rows], y=self.y[rows])

    @cached_property
    def digest(self) -> bytes:
        known = self.target, self.expect, self.breaks, self.bounds, self.filled
        labels = repr((self.names, self.season, self.ordered, self.year, known)).encode()
        return hashlib.sha256(labels + self.x.tobytes() + self.y.tobytes() + self.ticks.tobytes()).digest()
