"""The ways of moving that the structural model weighs, and their odds before it sees the rows."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...text import msg
from ..sample import Sample
from .kalman import SEASON, SHIFT, Dynamics

KINDS = (
    msg("Noise round a fixed level"),
    msg("Swings that return to a level"),
    msg("A wandering level"),
    msg("A damped trend"),
    msg("A steady trend"),
)
FIXED, RETURNING, WANDERING, DAMPED, STEADY = range(len(KINDS))

TRENDLESS = (
    (FIXED, Dynamics(1)),
    (RETURNING, Dynamics(0.4, reversion=0.5)),
    *((RETURNING, Dynamics(noise, reversion=0.15)) for noise in (0.1, 0.6)),
    (RETURNING, Dynamics(0.3, reversion=0.075, momentum=0.425)),
    (RETURNING, Dynamics(0.6, reversion=0.1, momentum=0.7)),
    *((WANDERING, Dynamics(noise)) for noise in (0.6, 0.1, 0.95)),
    *((DAMPED, Dynamics(noise, momentum=momentum)) for noise in (0.6, 0.1) for momentum in (0.5, 0.8)),
)
DRIFTING = (Dynamics(1, drift=2), Dynamics(0.3, reversion=0.4, drift=2), Dynamics(0.1, drift=2), Dynamics(0.6, drift=2))
TRENDING = (Dynamics(1, drift=100), Dynamics(0.1, drift=100), Dynamics(0.1, drift=1), Dynamics(0.002, momentum=0.97))
# A seasonal pattern's variance, and what it gains in a year: none, a mild pattern, and one that dwarfs the noise.
PATTERNS = ((0.0, 0.0), (3.0, 0.1), (300.0, 0.3))


class Candidates(NamedTuple):
    """`values` (k, 7) are `Dynamics`s, with their prior `odds` (k,) and their positions in `KINDS` (k,)."""

    values: Floats
    odds: Floats
    kinds: Ints

    def take(self, kept: Bools | Ints) -> "Candidates":
        return Candidates(self.values[kept], self.odds[kept], self.kinds[kept])

    def few(self) -> "Candidates":
        """The first habit of each kind, with the odds of the whole kind."""
        kinds, first = np.unique(self.kinds, return_index=True)
        return Candidates(self.values[first], (self.kinds == kinds[:, None]) @ self.odds, kinds)

    def with_pattern(self, variance: float, shift: float) -> "Candidates":
        values = self.values.copy()
        values[:, SEASON], values[:, SHIFT] = variance, shift
        return self._replace(values=values)


def candidates_for(sample: Sample) -> Candidates:
    """Rows without order can only scatter round a fixed level."""
    candidates = _candidates(len(sample), driven=bool(sample.names))
    return candidates if sample.ordered else candidates.take(candidates.kinds == FIXED)


@lru_cache(maxsize=256)
def _candidates(rows: int, driven: bool) -> Candidates:
    """Where there are drivers, a trend is more likely theirs than the target's own.

    A drift fades beyond the record, and sooner beyond a short one.
    """
    entries = [(dynamics, 1.0, kind) for kind, dynamics in TRENDLESS]
    entries += [(dynamics._replace(damping=rows / (rows + 4)), 0.2, DAMPED) for dynamics in DRIFTING]
    entries += [(dynamics, 0.03 if driven else 3.0, STEADY) for dynamics in TRENDING]
    values, odds, kinds = zip(*entries, strict=True)
    return Candidates(np.array(values, dtype=float), np.array(odds), np.array(kinds))
