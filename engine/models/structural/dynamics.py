"""The ways of moving that the structural model weighs, and their odds before it sees the rows."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...text import msg
from ..base import Sample
from .kalman import SEASON, SHIFT, Habit

KINDS = (
    msg("Noise round a fixed level"),
    msg("Swings that return to a level"),
    msg("A wandering level"),
    msg("A damped trend"),
    msg("A steady trend"),
)
FIXED, RETURNING, WANDERING, DAMPED, STEADY = range(len(KINDS))

TRENDLESS = (
    (FIXED, Habit(1)),
    (RETURNING, Habit(0.4, pull=0.5)),
    *((RETURNING, Habit(noise, pull=0.15)) for noise in (0.1, 0.6)),
    (RETURNING, Habit(0.3, pull=0.075, momentum=0.425)),
    (RETURNING, Habit(0.6, pull=0.1, momentum=0.7)),
    *((WANDERING, Habit(noise)) for noise in (0.6, 0.1, 0.95)),
    *((DAMPED, Habit(noise, momentum=momentum)) for noise in (0.6, 0.1) for momentum in (0.5, 0.8)),
)
DRIFTING = (Habit(1, drift=2), Habit(0.3, pull=0.4, drift=2), Habit(0.1, drift=2), Habit(0.6, drift=2))
TRENDING = (Habit(1, drift=100), Habit(0.1, drift=100), Habit(0.1, drift=1), Habit(0.002, momentum=0.97))
# A seasonal pattern's variance, and what it gains in a year: none, a mild pattern, and one that dwarfs the noise.
PATTERNS = ((0.0, 0.0), (3.0, 0.1), (300.0, 0.3))


class Habits(NamedTuple):
    """`values` (k, 7) are `Habit`s, with their prior `odds` (k,) and their positions in `KINDS` (k,)."""

    values: Floats
    odds: Floats
    kinds: Ints

    def take(self, kept: Bools | Ints) -> "Habits":
        return Habits(self.values[kept], self.odds[kept], self.kinds[kept])

    def few(self) -> "Habits":
        """The first habit of each kind, with the odds of the whole kind."""
        kinds, first = np.unique(self.kinds, return_index=True)
        return Habits(self.values[first], (self.kinds == kinds[:, None]) @ self.odds, kinds)

    def with_pattern(self, variance: float, shift: float) -> "Habits":
        values = self.values.copy()
        values[:, SEASON], values[:, SHIFT] = variance, shift
        return self._replace(values=values)


def habits_for(sample: Sample) -> Habits:
    """Rows without order can only scatter round a fixed level."""
    habits = _habits(len(sample), driven=bool(sample.names))
    return habits if sample.ordered else habits.take(habits.kinds == FIXED)


@lru_cache(maxsize=256)
def _habits(rows: int, driven: bool) -> Habits:
    """Where there are drivers, a trend is more likely theirs than the target's own.

    A drift fades beyond the record, and sooner beyond a short one.
    """
    entries = [(habit, 1.0, kind) for kind, habit in TRENDLESS]
    entries += [(habit._replace(lasting=rows / (rows + 4)), 0.2, DAMPED) for habit in DRIFTING]
    entries += [(habit, 0.03 if driven else 3.0, STEADY) for habit in TRENDING]
    values, odds, kinds = zip(*entries, strict=True)
    return Habits(np.array(values, dtype=float), np.array(odds), np.array(kinds))
