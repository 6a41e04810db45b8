"""One transform of a table, fitted under every candidate: a component of the structural or the recommended model."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ...numerics.jit import kernel, lean
from ...numerics.sorting import extent
from ..sample import Rows, Sample
from .dynamics import FIXED, Candidates
from .effects import Effects, with_directions
from .kalman import DAMPING, SEASONS, SLOPE
from .laws import laws_ahead
from .priors import mean_square_steps
from .record import TEMPERING, Record, with_cycles, without_drivers
from .surprises import find_room
from .transforms import LOG, Transform

NEGLIGIBLE = 0.002
# A candidate this far behind in log evidence can't catch up by setting surprises aside.
PRUNING_GAP = 15.0
# Trends bend in ways that the record hasn't shown. This is the deviation of the future's slope over the past's.
BEND = 0.15
# Growth well under this rate a period may compound for long. Far above it, it goes on as a straight line.
SUSTAINABLE = 0.1
# The share of the record's undeclared breaks, by variance, that is expected again.
RECURRENCE = 0.05
# How much the oldest row counts, beside the latest, towards the size of future errors.
OLDEST = 0.1
# Errors that are all zero count as all alike.
TINY = 1e-300


@dataclass(frozen=True, eq=False)
class Component:
    """The k candidates that the rows leave plausible, each with its weight, last state and drivers' effects.

    `evidence` is comparable between components, and `fitted` (n,) is one step ahead, in the target's own scale.
    Beyond the record the variance gains `shifts` (k,) times the lead for breaks to come, and up to `bend` times its
    square for the trend.
    """

    transform: Transform
    candidates: Candidates
    weights: Floats
    evidence: float
    states: Floats
    covariances: Floats
    effects: Effects
    fitted: Floats
    shifts: Floats
    bend: float

    @property
    def cycle(self) -> int:
        return int(self.states.shape[1]) - SEASONS

    @property
    def learned(self) -> Floats:
        """The record's say in each feature's effect: how far it narrows the prior, or else how far it moves it."""
        moved = np.square(self.effects.mean - self.transform.usual)
        return np.asarray(self.weights @ np.maximum(self.effects.learned, moved / (1 + moved)))

    @property
    def nbytes(self) -> int:
        return 5000 + self.fitted.nbytes + self.states.nbytes + self.covariances.nbytes + self.effects.axes.nbytes

    def own(self, sample: Sample) -> Floats:
        """The transformed target (n,) of its own sample, without drivers and seasons."""
        return np.asarray(self.weights @ Record.of(sample, self.transform, self.cycle).own(self.states, self.effects))

    def laws(self, paths: Rows, waits: Ints) -> Floats:
        """Each candidate's centre and spread (2, k, m h), in the transform's scale.

        `paths` holds m futures, one after the other, of the h rows that have these `waits`.
        """
        effects, features = self.effects, np.ascontiguousarray(self.transform.features(paths))
        last, doubts = (self.candidates.values, self.states, self.covariances), (effects.scale, self.shifts, self.bend)
        posterior = effects.mean, effects.diagonal, effects.axes, effects.stretch
        return laws_ahead(*last, *doubts, *posterior, features, waits, paths.ticks)


def fit_component(sample: Sample, transform: Transform, candidates: Candidates) -> Component:
    """Fit once to find the surprising rows, and again with room for any."""
    record, candidates = with_cycles(sample, transform, candidates)
    transform, values, (waits, counted, pace), *_ = record
    first = final = record.run(candidates)
    own, fixed = record.own(first.states, first.effects), candidates.kinds == FIXED
    room = find_room(own, waits, counted, sample.ordered, candidates.values, fixed)
    alive, prices, shifts = _worth_refitting(first.evidence, first.deviations, room, counted)
    if sample.filled:
        room += _doubt_of_filled(sample, transform, first.effects)
    if np.count_nonzero(room):
        candidates, prices, shifts = candidates.take(alive), prices[alive], shifts[alive]
        final = record.run(candidates, room.take(alive, axis=1))

    kept, weights, total = _plausible(final.evidence - prices)
    candidates, effects = candidates.take(kept), with_directions(final.effects.take(kept), transform.usual)
    states, fitted, lately = final.states.take(kept, axis=0), np.empty(len(waits)), np.empty(len(kept))
    _look_back(values, counted, final.errors, final.deviations, final.effects.mean, kept, weights, fitted, lately)
    if sample.ordered:
        effects.scale[:] *= lately
    _damp(candidates.values, states, effects.mean, transform.compounding(values[-1, -1]), transform.power == LOG)
    return Component(
        transform=transform,
        candidates=candidates,
        weights=weights,
        evidence=total + TEMPERING * len(counted) * transform.log_slope(sample.y),
        states=states,
        covariances=final.covariances.take(kept, axis=0),
        effects=effects,
        fitted=transform.restore(fitted),
        shifts=shifts[kept],
        bend=float(BEND * (pace @ values[:, -1])) ** 2,
    )


def _doubt_of_filled(sample: Sample, transform: Transform, effects: Effects) -> Floats:
    """Room (2, k, n) for the error of filled cells. It lasts where a driver that keeps its level is not seen again."""
    room = np.zeros((2, len(effects.scale), len(sample)))
    lasting = mean_square_steps(sample.x, sample.ordered) < sample.x.var(axis=0)
    for column, name in enumerate(sample.names):
        cells = {cell.tick: cell.doubt for cell in sample.filled if cell.name == name}
        if cells:
            moved = sample.x.copy()
            moved[:, column] += (doubt := np.array([cells.get(tick, 0.0) for tick in sample.ticks.tolist()]))
            change = transform.features(Rows(moved, sample.ticks)) - transform.features(sample)
            variance = np.square(effects.mean @ change.T) / effects.scale[:, None]
            unseen = lasting[column] & np.logical_and.accumulate(doubt[::-1] > 0)[::-1]
            room += variance * np.array([unseen, ~unseen])[:, None]
    return room


@kernel
def _worth_refitting(evidence: Floats, deviations: Floats, room: Floats, counted: Ints) -> tuple[Ints, Floats, Floats]:
    """The candidates that may yet win; and for every one, the price of its `room` and the breaks to come."""
    count, rows = room.shape[1:]
    alive, prices, shifts = np.zeros(count, np.int64), np.zeros(count), np.zeros(count)
    found, best = 0, extent(evidence)[1]
    for k in range(count):
        if evidence[k] > best - PRUNING_GAP:
            alive[found] = k
            found += 1
        for i, row in enumerate(counted):
            extra = room[0, k, row] + room[1, k, row]
            if extra:
                # Under Cauchy tails, a surprise costs as much again as the wider normal law pays.
                prices[k] += TEMPERING / 2 * np.log1p(extra / deviations[k, i] ** 2)
                shifts[k] += RECURRENCE * room[0, k, row] / rows
    return alive[:found], prices, shifts


@kernel
def _plausible(evidence: Floats) -> tuple[Ints, Floats, float]:
    """The candidates whose weights are not negligible, those weights, and the log evidence of all together."""
    kept, weights = np.zeros(len(evidence), np.int64), np.zeros(len(evidence))
    found, best, total, remaining = 0, extent(evidence)[1], 0.0, 0.0
    for k in range(len(evidence)):
        weights[k] = np.exp(evidence[k] - best)
        total += weights[k]
    for k in range(len(evidence)):
        if weights[k] > NEGLIGIBLE * total:
            kept[found], weights[found] = k, weights[k]
            remaining += weights[k]
            found += 1
    for k in range(found):
        weights[k] /= remaining
    return kept[:found], weights[:found], best + np.log(total)


@lean
def _look_back(
    values: Floats,
    counted: Ints,
    errors: Floats,
    deviations: Floats,
    mean: Floats,
    kept: Ints,
    weights: Floats,
    fitted: Floats,
    lately: Floats,
) -> None:
    """Fill `fitted`, and `lately` with each kept candidate's recent error variance over its whole record's.

    The future is as calm as the later rows.
    """
    for row in range(len(fitted)):
        fitted[row] = np.nan
    for row in counted:
        fitted[row] = values[row, -1]
    for place, k in enumerate(kept):
        squares = recent = recencies = 0.0
        for i, row in enumerate(counted):
            error, recency = without_drivers(errors[k, i], mean[k]), ((i + 1) / len(counted)) ** 2 + OLDEST
            fitted[row] -= weights[place] * error * deviations[k, i]
            square = error**2 + TINY
            squares, recent, recencies = squares + square, recent + recency * square, recencies + recency
        lately[place] = recent / squares * len(counted) / recencies


@lean
def _damp(candidates: Floats, states: Floats, mean: Floats, compounding: float, logarithms: bool) -> None:
    """Growth doesn't compound for ever. A decline in logarithms slows by itself, so it needs no damping."""
    for k in range(len(candidates)):
        slope = without_drivers(states[k, SLOPE], mean[k])
        growth = compounding * max(slope, 0.0)
        if slope < 0 and logarithms:
            candidates[k, DAMPING] = 1.0
        elif candidates[k, DAMPING] != 1:
            candidates[k, DAMPING] /= 1 + growth**2 / (growth + SUSTAINABLE)
