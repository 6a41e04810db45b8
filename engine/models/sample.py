"""The rows that a model is given."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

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

    def with_drivers(self, kept: Bools) -> Self:
        if np.count_nonzero(kept) == len(kept) and self.x.flags.c_contiguous:
            return self
        return replace(self, x=self.x.compress(kept, axis=1), names=tuple(compress(self.names, kept)))

    @cached_property
    def changing(self) -> Bools:
        return varies(self.x)

    @cached_property
    def digest(self) -> bytes:
        known = self.target, self.expect, self.breaks, self.bounds, self.filled
        labels = repr((self.names, self.season, self.ordered, self.year, known)).encode()
        return hashlib.sha256(labels + self.x.tobytes() + self.y.tobytes() + self.ticks.tobytes()).digest()


def varies(x: Floats) -> Bools:
    """Which columns change by more than rounding."""
    if not x.size:
        return np.zeros(x.shape[1:], dtype=bool)
    low, high = x.min(axis=0), x.max(axis=0)
    return np.asarray(high - low > 1e-12 * np.maximum(-low, high))
