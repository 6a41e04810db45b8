"""Scales learnt on training rows, so that no result depends on a column's unit."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True, eq=False)
class Scale:
    """Maps values, one column or several, to (value - centre) / spread."""

    centre: Floats
    spread: Floats

    @classmethod
    def standard(cls, values: Floats) -> Self:
        """Mean 0 and sample standard deviation 1."""
        centre = values.sum(axis=0) / len(values)
        return cls(centre, np.sqrt(np.square(values - centre).sum(axis=0) / (len(values) - 1)))

    @classmethod
    def to_unit_range(cls, values: Floats) -> Self:
        """From -1 to 1."""
        low, high = values.min(axis=0), values.max(axis=0)
        return cls((low + high) / 2, (high - low) / 2)

    def apply(self, values: Floats) -> Floats:
        return (values - self.centre) / self.spread

    def undo(self, scaled: Floats) -> Floats:
        return np.asarray(scaled * self.spread + self.centre)
