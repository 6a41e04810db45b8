"""Chaos optimisation: a search led by the logistic map (Li and Jiang 1998)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints

# The map stops for good once it lands on one of these.
TRAPS = (0.0, 0.25, 0.5, 0.75, 1.0)
NUDGE = 1e-3
FIRST_RADIUS = 0.25
SHRINK = 0.55


@dataclass(frozen=True)
class Schedule:
    """Stage 1 tries `wide` points over the whole box. If one has an error under `promising`, stage 2 tries `rounds`
    of `close` points round the best so far, within a radius that shrinks each round.
    """

    wide: int = 36
    rounds: int = 4
    close: int = 6
    promising: float = np.inf


@dataclass(frozen=True, eq=False)
class Search:
    """The `points` tried (m, d), in order, their `errors` (m,), NaN where undefined, and `stages` (m,), 1 or 2."""

    points: Floats
    errors: Floats
    stages: Ints

    @property
    def best(self) -> int:
        """The place of the first lowest error."""
        return _lowest(self.errors)


def logistic_orbit(start: float, length: int) -> list[float]:
    """The `length` values that follow `start` under u ← 4u(1 − u), stepping off the map's traps."""
    u, orbit = start, []
    for _ in range(length):
        if u in TRAPS:
            u = abs(u - NUDGE)
        u = 4 * u * (1 - u)
        orbit.append(u)
    return orbit


def chaos_search(
    errors_at: Callable[[Floats], Floats], low: Floats, high: Floats, schedule: Schedule, seed: int
) -> Search:
    """Minimise over the box from `low` to `high` (d,). `errors_at` maps points (m, d) to errors (m,), or NaN."""
    wide, close, total = schedule.wide, schedule.close, schedule.wide + schedule.rounds * schedule.close
    starts = np.random.default_rng(seed).random(len(low)).tolist()
    orbits = np.array([logistic_orbit(start, total) for start in starts]).T
    # An orbit crowds at both ends of (0, 1); this spreads it evenly.
    shares = np.arcsin(np.sqrt(orbits)) * (2 / np.pi)
    points, errors = low + shares * (high - low), np.empty(total)
    errors[:wide] = errors_at(points[:wide])
    if not (errors[:wide] < schedule.promising).any():
        total = wide
    radius = FIRST_RADIUS * (high - low)
    for done in range(wide, total, close):
        batch = slice(done, done + close)
        near = points[_lowest(errors[:done])] + radius * (2 * shares[batch] - 1)
        points[batch] = np.minimum(np.maximum(near, low), high)
        errors[batch] = errors_at(points[batch])
        radius *= SHRINK
    return Search(points[:total], errors[:total], np.repeat([1, 2], [wide, total - wide]))


def _lowest(errors: Floats) -> int:
    # Errors that differ by rounding alone tie, so that a change of units picks the same point.
    known = np.fmin(errors, np.inf)
    return int((known <= known.min() + 1e-9 * abs(known.min())).argmax())
