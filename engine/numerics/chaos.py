"""Chaos optimisation: a search led by the logistic map (Li and Jiang 1998)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from .jit import lean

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
    shares = _shares(seed, len(low), total)
    points, errors = low + shares * (high - low), np.empty(total)
    errors[:wide] = errors_at(points[:wide])
    if not np.count_nonzero(errors[:wide] < schedule.promising):
        total = wide
    radius = FIRST_RADIUS
    for done in range(wide, total, close):
        batch = slice(done, done + close)
        _place_near(points[_lowest(errors[:done])], radius, shares[batch], low, high, points[batch])
        errors[batch] = errors_at(points[batch])
        radius *= SHRINK
    return Search(points[:total], errors[:total], np.array([1] * wide + [2] * (total - wide)))


@lru_cache(maxsize=64)
def _shares(seed: int, dimensions: int, length: int) -> Floats:
    """(length, dimensions) orbits. One crowds at both ends of (0, 1), so they are spread evenly."""
    starts = np.random.default_rng(seed).random(dimensions).tolist()
    orbits = np.column_stack([logistic_orbit(start, length) for start in starts])
    return np.asarray(np.arcsin(np.sqrt(orbits)) * (2 / np.pi))


@lean
def _place_near(best: Floats, radius: float, shares: Floats, low: Floats, high: Floats, points: Floats) -> None:
    """Fill `points` within the box, and within `radius`, a share of its sides, of the `best`."""
    for i in range(len(points)):
        for j in range(len(best)):
            near = best[j] + radius * (high[j] - low[j]) * (2 * shares[i, j] - 1)
            points[i, j] = min(max(near, low[j]), high[j])


@lean
def _lowest(errors: Floats) -> int:
    least = np.inf
    for error in errors:
        least = error if error < least else least
    for i in range(len(errors)):
        # Errors that differ by rounding alone tie, so that a change of units picks the same point.
        if errors[i] <= least + 1e-9 * abs(least):
            return i
    return 0
