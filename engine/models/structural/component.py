"""One view of a table, fitted under every habit: a part of the structural or the recommended model."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ..sample import Sample
from .dynamics import PATTERNS, Candidates
from .effects import Effects, apply_effects, weigh_effects
from .kalman import NOISE, SEASONS, project, whiten
from .surprises import excess, excess_from_median
from .transforms import Transform

# The power given to likelihoods. No habit is the true one, so rows count for a little less than they claim.
TEMPERING = 0.8
NEGLIGIBLE = 0.002
# A habit this far behind in log evidence can't catch up by setting surprises aside.
PRUNING_GAP = 15.0


@dataclass(frozen=True, eq=False)
class Component:
    """The k habits that the rows leave plausible, each with its weight, last state and drivers' effects.

    `evidence` is comparable between parts, and `fitted` (n,) is one step ahead, in the target's own scale.
    """

    transform: Transform
    candidates: Candidates
    weights: Floats
    evidence: float
    states: Floats
    covariances: Floats
    effects: Effects
    fitted: Floats

    @property
    def cycle(self) -> int:
        return len(self.states[0]) - SEASONS

    def laws(self, x: Floats, waits: Ints, ticks: Ints) -> tuple[Floats, Floats]:
        """Each habit's centre and spread (k, h), in the view's scale."""
        expected, variances = project(self.candidates.values, self.states, self.covariances, waits, ticks % self.cycle)
        _, scale, mean, diagonal, axes, stretch = self.effects
        effect, doubt = apply_effects(mean, diagonal, axes, stretch, self.transform.features(x) - expected[:, :, :-1])
        return expected[:, :, -1] + effect, np.sqrt(variances * scale[:, None] + doubt)


class Pass(NamedTuple):
    """One run of the filter and the regression. `errors` (k, n - 1) are what both leave, over `deviations`."""

    evidence: Floats
    errors: Floats
    deviations: Floats
    states: Floats
    covariances: Floats
    effects: Effects


def fit_component(sample: Sample, transform: Transform, candidates: Candidates) -> Component:
    """Fit once to find the surprising rows, and again with room for them."""
    target = transform.target(sample.y)
    values = np.column_stack([transform.features(sample.x), target])
    candidates, cycle = _with_seasons(sample, values, candidates)
    first = _run(sample, values, candidates, cycle)
    breaks, outliers = _surprises(sample, values, candidates, first)
    # Room for a surprise has its price: under Cauchy tails, as much again as the wider normal law pays.
    price = TEMPERING / 2 * np.log1p((breaks + outliers)[:, 1:] / first.deviations**2).sum(axis=1)
    alive = first.evidence > first.evidence.max() - PRUNING_GAP
    candidates = candidates.take(alive)
    final = _run(sample, values, candidates, cycle, breaks[alive], outliers[alive])

    evidence = final.evidence - price[alive]
    total = np.logaddexp.reduce(evidence)
    kept = evidence - total > np.log(NEGLIGIBLE)
    weights = np.exp(evidence[kept] - np.logaddexp.reduce(evidence[kept]))
    fitted = np.append(np.nan, target[1:] - weights @ (final.errors * final.deviations)[kept])
    return Component(
        transform,
        candidates.take(kept),
        weights,
        float(total + TEMPERING * (len(sample) - 1) * transform.log_slope(sample.y)),
        final.states[kept],
        final.covariances[kept],
        Effects(*(field[kept] for field in final.effects)),
        transform.restore(fitted),
    )


def _run(sample: Sample, values: Floats, candidates: Candidates, cycle: int, *surprises: Floats) -> Pass:
    waits = np.append(0, sample.ticks[1:] - sample.ticks[:-1]) * sample.ordered
    breaks, outliers = surprises or np.zeros((2, len(candidates.odds), len(sample)))
    errors, deviations, *last = whiten(candidates.values, values, waits, sample.ticks % cycle, cycle, breaks, outliers)
    effects = weigh_effects(errors, TEMPERING)
    evidence = np.log(candidates.odds) + effects.evidence - TEMPERING * np.log(deviations).sum(axis=1)
    left = errors[:, :, -1] - np.einsum("knp,kp->kn", errors[:, :, :-1], effects.mean)
    return Pass(evidence, left, deviations, last[0], last[1], effects)


def _with_seasons(sample: Sample, values: Floats, candidates: Candidates) -> tuple[Candidates, int]:
    """The likeliest seasonal pattern. It is settled first, or a yearly peak would pass for a run of freaks."""
    if sample.season == 1:
        return candidates, 1

    def evidence(pattern: tuple[float, float]) -> float:
        trial = candidates.few().with_pattern(pattern[0], pattern[1] / sample.season)
        return float(np.logaddexp.reduce(_run(sample, values, trial, sample.season).evidence))

    variance, shift = max(PATTERNS, key=evidence)
    return candidates.with_pattern(variance, shift / sample.season), sample.season if variance else 1


def _surprises(sample: Sample, values: Floats, candidates: Candidates, first: Pass) -> tuple[Floats, Floats]:
    """A step that the drivers don't explain is a break, as far as the habit's level moves; the rest is a freak."""
    mean, pattern = first.effects.mean, first.states[:, SEASONS:]
    seasonal = pattern[:, :, -1] - np.einsum("ksp,kp->ks", pattern[:, :, :-1], mean)
    own = values[:, -1] - mean @ values[:, :-1].T - seasonal[:, sample.ticks % seasonal.shape[1]]
    breaks, outliers = np.zeros((2, *own.shape))
    if not sample.ordered:
        return breaks, excess_from_median(own) / 2
    gaps = sample.ticks[1:] - sample.ticks[:-1]
    breaks[:, 1:] = excess_from_median((own[:, 1:] - own[:, :-1]) / gaps) * (1 - candidates.values[:, NOISE, None])
    outliers[:, 1:] = np.maximum(excess(first.errors) * first.deviations**2 - breaks[:, 1:], 0)
    return breaks, outliers
