"""Numbers that are stated for a few periods, spread over all periods."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..analysis.outlook import Dated, Schedule
from ..arrays import Floats
from ..errors import InputError
from ..tables.table import Timeline
from ..tables.typed import steps_of
from ..text import msg


def by_step(time: Timeline, values: Dated) -> dict[int, float]:
    """Earliest first. A year in a table of months means its last month."""
    found: dict[int, float] = {}
    for period, value in values.items():
        if found.setdefault(step := steps_of(time, period)[-1], value) != value:
            raise InputError(msg("Two different values are given for {time}.", time=time.label(step)))
    return dict(sorted(found.items()))


def scheduled(time: Timeline, schedule: Schedule, steps: Sequence[int]) -> Floats:
    """The number in force at each step: each holds up to and including its period, and the last one holds on."""
    if not isinstance(schedule, Mapping):
        return np.full(len(steps), float(schedule))
    stated = by_step(time, schedule)
    return np.asarray(np.take(list(stated.values()), np.searchsorted(list(stated), steps), mode="clip"))


def compounded(time: Timeline, rate: Schedule, start: int, steps: Sequence[int]) -> Floats:
    """What 1 at the step `start` has grown to by each later step, at `rate` percent a row."""
    every = range(start + time.stride, max(steps, default=start) + time.stride, time.stride)
    grown = np.cumprod([1.0, *(1 + scheduled(time, rate, every) / 100)])
    return np.asarray(np.interp(steps, [start, *every], grown))


def joined(milestones: Mapping[int, float], steps: Sequence[int]) -> Floats:
    """Steady growth from each milestone to the next, or equal steps unless all are positive. Level beyond them."""
    at, values = np.array(sorted(milestones)), np.array([milestones[step] for step in sorted(milestones)])
    path = np.exp(np.interp(steps, at, np.log(values))) if (values > 0).all() else np.interp(steps, at, values)
    # Exactly as stated, which the logarithm would spoil.
    return np.array([milestones.get(step, value) for step, value in zip(steps, path, strict=True)])
