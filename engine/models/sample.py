"""The rows that a model is given."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ..arrays import Bools, Floats, Ints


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

    `season` is the length of the yearly cycle (1, 4 or 12). `ordered` is False under a random split,
    where rows to predict may lie between the training rows.
    """

    y: Floats
    names: tuple[str, ...]
    season: int = 1
    ordered: bool = True

    def take(self, rows: slice | Ints | Bools) -> Self:
        return replace(self, x=self.x[rows], ticks=self.ticks[rows], y=self.y[rows])

    @cached_property
    def digest(self) -> bytes:
        labels = repr((self.names, self.season, self.ordered)).encode()
        return hashlib.sha256(labels + self.x.tobytes() + self.y.tobytes() + self.ticks.tobytes()).digest()
