"""One transform of a table, fitted under every candidate: a component of the structural or the recommended model."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...errors import CannotFit
from ...text import msg
from ..sample import Rows, Sample
from .dynamics import FIXED, PATTERNS, Candidates
from .effects import Effects, apply_effects, weigh_effects, with_directions
from .kalman import DAMPING, NOISE, SEASONS, SLOPE, UNKNOWN_LEVEL, project, whiten
from .priors import mean_square_steps
from .surprises import find_room
from .transforms import LOG, Transform

# The power given to likelihoods. No candidate is the true one, so rows count for a little less than they claim.
TEMPERING = 0.7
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


@dataclass(frozen=True, eq=False)
class Component:
    """The k candidates that the rows leave plausible, each with its weight, last state and drivers' effects.

    `evidence` is comparable between components, and `fitted` (n,) is one step ahead, in the target's own scale. `own`
    (n,) is the transformed target without drivers and seasons. Beyond the record the variance gains `shifts` (k,)
    times the lead for breaks to come, and `bends` (k,) times its square for the trend.
    """

    transform: Transform
    candidates: Candidates
    weights: Floats
    evidence: float
    states: Floats
    covariances: Floats
    effects: Effects
    fitted: Floats
    own: Floats
    shifts: Floats
    bends: Floats

    @property
    def cycle(self) -> int:
        return len(self.states[0]) - SEASONS

    @property
    def learned(self) -> Floats:
        """The record's say in each feature's effect: how far it narrows the prior, or else how far it moves it."""
        moved = np.square(self.effects.mean - self.transform.usual)
        return np.asarray(self.weights @ np.maximum(self.effects.learned, moved / (1 + moved)))

    def laws(self, rows: Rows, waits: Ints) -> tuple[Floats, Floats]:
        """Each candidate's centre and spread (k, h), in the transform's scale."""
        seasons, leads, effects = rows.ticks % self.cycle, waits.cumsum(), self.effects
        expected, variances = project(self.candidates.values, self.states, self.covariances, waits, seasons)
        news = self.transform.features(rows) - expected[:, :, :-1]
        effect, doubt = apply_effects(effects.mean, effects.diagonal, effects.axes, effects.stretch, news)
        unseen = (self.shifts[:, None] + self.bends[:, None] * leads) * leads
        return expected[:, :, -1] + effect, np.sqrt(variances * effects.scale[:, None] + doubt + unseen)


class Record(NamedTuple):
    """A sample as the filter takes it: `values` (n, c) are the features and then the target.

    `steps` (n - 1,) is False where a break is declared, so that the step into that row tells nothing.
    """

    transform: Transform
    values: Floats
    ticks: Ints
    waits: Ints
    steps: Bools
    cycle: int

    @classmethod
    def of(cls, sample: Sample, transform: Transform, cycle: int = 1) -> "Record":
        values = np.column_stack([transform.features(sample), transform.target(sample.y)])
        waits = np.concatenate(([0], sample.ticks[1:] - sample.ticks[:-1])) * sample.ordered
        return cls(transform, values, sample.ticks, waits, ~declared_steps(sample), cycle)


class Pass(NamedTuple):
    """One run of the filter and the regression. `errors` (k, steps) are what both leave, over `deviations`."""

    evidence: Floats
    errors: Floats
    deviations: Floats
    states: Floats
    covariances: Floats
    effects: Effects


def declared_steps(sample: Sample) -> Bools:
    """Which of the n - 1 steps between rows cross a declared break."""
    if not (sample.breaks and sample.ordered):
        return np.zeros(len(sample) - 1, dtype=bool)
    declared = np.isin(np.arange(1, len(sample)), np.searchsorted(sample.ticks, sample.breaks))
    if (~declared).sum() < 2:
        raise CannotFit(msg("The declared breaks leave too few rows to learn from."))
    return declared


def fit_component(sample: Sample, transform: Transform, candidates: Candidates) -> Component:
    """Fit once to find the surprising rows, and again with room for them."""
    record, candidates = _with_cycles(sample, transform, candidates)
    first = _run(record, candidates, np.zeros((2, len(candidates.odds), len(sample))))
    room = _surprises(record, candidates, first, sample.ordered)
    # Room for a surprise has its price: under Cauchy tails, as much again as the wider normal law pays.
    price = TEMPERING / 2 * np.log1p(room.sum(axis=0)[:, 1:][:, record.steps] / first.deviations**2).sum(axis=1)
    alive = first.evidence > first.evidence.max() - PRUNING_GAP
    candidates, shifts = candidates.take(alive), RECURRENCE * room[0, alive].sum(axis=1) / len(sample)
    if sample.filled:
        room += _doubt_of_filled(sample, record.transform, first.effects)
    final = _run(record, candidates, room[:, alive])

    evidence = final.evidence - price[alive]
    total = np.logaddexp.reduce(evidence)
    kept = evidence - total > np.log(NEGLIGIBLE)
    weights = np.exp(evidence[kept] - np.logaddexp.reduce(evidence[kept]))
    target, effects = record.values[:, -1], Effects(*(field[kept] for field in final.effects))
    effects = with_directions(effects, record.transform.usual)
    if sample.ordered:
        effects = effects._replace(scale=effects.scale * _lately(final.errors[kept]))
    candidates, states = candidates.take(kept), final.states[kept]
    fitted = np.full(len(sample), np.nan)
    fitted[1:][record.steps] = target[1:][record.steps] - weights @ (final.errors * final.deviations)[kept]
    trend = (target[1:] - target[:-1]) @ record.steps / max(int(record.waits[1:] @ record.steps), 1)
    return Component(
        transform=record.transform,
        candidates=candidates.with_damping(_damping(record, candidates, _without_drivers(states, effects)[:, SLOPE])),
        weights=weights,
        evidence=float(total + TEMPERING * record.steps.sum() * transform.log_slope(sample.y)),
        states=states,
        covariances=final.covariances[kept],
        effects=effects,
        fitted=transform.restore(fitted),
        own=weights @ _own(record, states, effects),
        shifts=shifts[kept] * effects.scale,
        # Where the record follows a law closely, its trend is as sure as the law.
        bends=np.minimum((BEND * trend) ** 2, effects.scale),
    )


def _run(record: Record, candidates: Candidates, room: Floats) -> Pass:
    """`room` (2, k, n) holds the extra variances of breaks and of outliers."""
    transform, values, ticks, waits, steps, cycle = record
    breaks = room[0].copy()
    breaks[:, 1:] += UNKNOWN_LEVEL * ~steps
    errors, deviations, states, covariances = whiten(
        candidates.values, values, waits, ticks % cycle, cycle, breaks, np.ascontiguousarray(room[1])
    )
    if not steps.all():
        errors, deviations = errors[:, steps], deviations[:, steps]
    effects = weigh_effects(errors, transform.usual, transform.alone, TEMPERING)
    evidence = np.log(candidates.odds) + effects.evidence - TEMPERING * np.log(deviations).sum(axis=1)
    left = errors[:, :, -1] - np.einsum("knp,kp->kn", errors[:, :, :-1], effects.mean)
    return Pass(evidence, left, deviations, states, covariances, effects)


def _with_cycles(sample: Sample, transform: Transform, candidates: Candidates) -> tuple[Record, Candidates]:
    """The likeliest seasonal pattern, and then whether daily or weekly rows follow the year.

    They are settled first, or a yearly peak would pass for a run of outliers.
    """

    def evidence(option: tuple[Record, Candidates]) -> float:
        few = option[1].few()
        return float(np.logaddexp.reduce(_run(option[0], few, np.zeros((2, len(few.odds), len(sample)))).evidence))

    record = Record.of(sample, transform)
    best = record, candidates
    if sample.season > 1:
        options = (
            (record._replace(cycle=sample.season if size else 1), candidates.with_pattern(size, shift / sample.season))
            for size, shift in PATTERNS
        )
        best = max(options, key=evidence)
    if 2 < sample.year <= sample.ticks[-1] - sample.ticks[0] + 1:
        best = max(best, (Record.of(sample, transform.with_year(sample), best[0].cycle), best[1]), key=evidence)
    return best


def _without_drivers(states: Floats, effects: Effects) -> Floats:
    """The target's own states (k, d)."""
    return np.asarray(states[:, :, -1] - np.einsum("kdp,kp->kd", states[:, :, :-1], effects.mean))


def _own(record: Record, states: Floats, effects: Effects) -> Floats:
    """What the drivers and the seasons leave of the target (k, n)."""
    seasonal = _without_drivers(states, effects)[:, SEASONS + record.ticks % record.cycle]
    return np.asarray(record.values[:, -1] - effects.mean @ record.values[:, :-1].T - seasonal)


def _surprises(record: Record, candidates: Candidates, first: Pass, ordered: bool) -> Floats:
    """Room (2, k, n) for breaks, as far as a candidate's level moves, and for outliers."""
    counted = np.flatnonzero(record.steps & ordered) + 1
    moving, fixed = 1 - candidates.values[:, NOISE], (candidates.kinds == FIXED) & record.steps.all()
    return find_room(_own(record, first.states, first.effects), record.waits, counted, moving, fixed)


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


def _lately(errors: Floats) -> Floats:
    """Each candidate's recent error variance over its whole record's. The future is as calm as the later rows."""
    recency = (np.arange(1, errors.shape[1] + 1) / errors.shape[1]) ** 2 + OLDEST
    squares = np.square(errors) + np.finfo(float).tiny
    return np.asarray(squares @ recency / squares.sum(axis=1) * len(recency) / recency.sum())


def _damping(record: Record, candidates: Candidates, slopes: Floats) -> Floats:
    """Growth doesn't compound for ever. A decline in logarithms slows by itself, so it needs no damping."""
    damping = candidates.values[:, DAMPING]
    growth = record.transform.compounding(record.values[-1, -1]) * np.maximum(slopes, 0)
    slowed = damping / (1 + growth**2 / (growth + SUSTAINABLE))
    return np.where((damping == 1) | ((slopes < 0) & (record.transform.power == LOG)), 1.0, slowed)
