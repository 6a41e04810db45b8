"""The drivers' effects, averaged over how strong they are and over whether all of them matter or just one.

Each hypothesis is a conjugate Bayesian regression, y = Zβ + ε with β ~ N(m, σ²g) and the prior 1/σ on σ. Z is scaled
so that σ²g is about 1. The hypotheses are weighted as if σ²g had an inverse gamma law, which gives β Student-t tails:
a record that clearly contradicts the prior overrules it.
Hoeting, Madigan, Raftery and Volinsky, Bayesian model averaging: a tutorial, Statistical Science 14 (1999).
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...numerics.jit import kernel

# g times the variance of what the prior's mean leaves unexplained: from a weak effect to an identity.
STRENGTHS = np.array([1 / 16, 1 / 4, 1, 4, 16, 64, 256, 4e3, 1e5, 1e7])
# The prior's degrees of freedom.
TAILS = 4.0
# The odds that just one driver matters, against all of them.
ALONE = 1 / 3
# An effect may go against its expected direction only by this many standard deviations or more.
CLEAR = 3.0
SWEEPS = 10
# An exact fit still leaves rounding.
ROUNDING = 1e-13


class Effects(NamedTuple):
    """The posterior of k regressions on p drivers.

    `evidence` (k,) is the tempered log marginal likelihood, `scale` (k,) estimates σ², and `mean` (k, p) is β. Its
    covariance is diag(`diagonal`) + `axes`ᵀ diag(`stretch`) `axes`, which stays small when drivers outnumber rows.
    `learned` (k, p) is the share of each effect's prior variance that the rows remove.
    """

    evidence: Floats
    scale: Floats
    mean: Floats
    diagonal: Floats
    axes: Floats
    stretch: Floats
    learned: Floats


def weigh_effects(errors: Floats, usual: Floats, alone: Floats, tempering: float) -> Effects:
    """Regress the last column of each whitened table (k, n, p + 1) on the rest. Likelihoods are tempered.

    `usual` (p,) is the prior's mean, and a driver that matters `alone` (p,) has that times the variance, if any.
    """
    z = errors[:, :, :-1]
    y = errors[:, :, -1] - z @ usual
    rows, drivers = z.shape[1:]
    yy = np.einsum("kn,kn->k", y, y) + ROUNDING**2
    if not drivers:
        none = np.empty((len(y), 0))
        return Effects(-tempering * rows / 2 * np.log(yy), yy / rows, none, none, np.empty((len(y), 0, 0)), none, none)
    if drivers <= rows:
        energy, vectors = np.linalg.eigh(z.transpose(0, 2, 1) @ z)
        axes = np.ascontiguousarray(vectors.transpose(0, 2, 1))
    else:
        _, singular, axes = np.linalg.svd(z, full_matrices=False)
        energy = singular**2
    sums, energy = (yy, np.einsum("knp,kn->kp", z, y), np.einsum("knp,knp->kp", z, z)), np.maximum(energy, 0)
    evidence, scale, mean, *covariance = _average(*sums, energy, axes, alone, bool(usual.any()), rows, tempering)
    diagonal, wide, stretch = covariance
    learned = np.einsum("kr,krp->kp", energy / (energy + scale[:, None]), axes**2)
    return Effects(evidence, scale, mean + usual, diagonal, wide, stretch, learned)


def with_directions(effects: Effects, usual: Floats) -> Effects:
    """Move to zero each mean whose sign isn't the `usual` one, unless it clearly isn't; the others make up for it."""
    return effects._replace(
        mean=_nearest(effects.mean, effects.diagonal, effects.axes, effects.stretch, np.sign(usual))
    )


@kernel
def _nearest(mean: Floats, diagonal: Floats, axes: Floats, stretch: Floats, signs: Floats) -> Floats:
    """The nearest point with these `signs`, by the posterior's own measure, found one constraint at a time."""
    count, rank, p = axes.shape
    moved, pushes, covariance = mean.copy(), np.zeros((count, p)), np.empty(p)
    for k in range(count):
        for turn in range(SWEEPS * p):
            j = turn % p
            if signs[j] * moved[k, j] < 0 or pushes[k, j]:
                for other in range(p):
                    covariance[other] = diagonal[k, j] * (other == j)
                    for i in range(rank):
                        covariance[other] += stretch[k, i] * axes[k, i, j] * axes[k, i, other]
                if covariance[j] > 0 and signs[j] * mean[k, j] > -CLEAR * np.sqrt(covariance[j]):
                    push = max(-signs[j] * moved[k, j] / covariance[j], -pushes[k, j])
                    pushes[k, j] += push
                    for other in range(p):
                        moved[k, other] += signs[j] * push * covariance[other]
    return moved


@kernel
def _plausibility(variance: float, expected: bool) -> float:
    """The log prior of σ²g. Where no effect is `expected`, any variance below 1 is as likely as 1."""
    return -TAILS / 2 * (np.log(variance) + 1 / variance - 1) if expected or variance > 1 else 0.0


@kernel
def _average(
    yy: Floats,
    zy: Floats,
    zz: Floats,
    energy: Floats,
    axes: Floats,
    alone: Floats,
    expected: bool,
    rows: int,
    tempering: float,
) -> tuple[Floats, Floats, Floats, Floats, Floats, Floats]:
    """Mix ridge regression on all drivers with regression on each alone, at every strength."""
    count, rank, p = axes.shape
    strengths = len(STRENGTHS)
    evidence, scale = np.empty(count), np.zeros(count)
    mean, diagonal = np.zeros((count, p)), np.zeros((count, p))
    # Between hypotheses the covariance is E[ββᵀ] − E[β]E[β]ᵀ, so the ridges' means and the overall mean are axes too.
    wide, stretch = np.zeros((count, rank + strengths + 1, p)), np.zeros((count, rank + strengths + 1))
    left, score = np.empty((strengths, p + 1)), np.empty((strengths, p + 1))
    for k in range(count):
        along = np.zeros(rank)
        for i in range(rank):
            for j in range(p):
                along[i] += axes[k, i, j] * zy[k, j]
                wide[k, i, j] = axes[k, i, j]
        for s in range(strengths):
            g, explained, volume = STRENGTHS[s] * rows / yy[k], 0.0, 0.0
            for j in range(p):
                left[s, j] = max(yy[k] - zy[k, j] ** 2 / (zz[k, j] + 1 / (g * alone[j])), ROUNDING * yy[k])
                score[s, j] = -np.inf
                if alone[j]:
                    score[s, j] = np.log(ALONE / p) + _plausibility(g * left[s, j] / rows, expected)
                    score[s, j] -= tempering / 2 * (np.log1p(g * alone[j] * zz[k, j]) + rows * np.log(left[s, j]))
            for i in range(rank):
                effect = along[i] / (energy[k, i] + 1 / g)
                explained += effect * along[i]
                volume += np.log1p(g * energy[k, i])
                for j in range(p):
                    wide[k, rank + s, j] += effect * axes[k, i, j]
            left[s, p] = max(yy[k] - explained, ROUNDING * yy[k])
            score[s, p] = _plausibility(g * left[s, p] / rows, expected)
            score[s, p] -= tempering / 2 * (volume + rows * np.log(left[s, p]))
        best = score.max()
        odds = np.exp(score - best)
        total = odds.sum()
        evidence[k] = best + np.log(total)
        for s in range(strengths):
            g, weight = STRENGTHS[s] * rows / yy[k], odds[s, p] / total
            noise = weight * left[s, p] / rows
            scale[k] += noise
            stretch[k, rank + s] = weight
            for i in range(rank):
                stretch[k, i] += noise * (1 / (energy[k, i] + 1 / g) - g)
            for j in range(p):
                share, precision = odds[s, j] / total, zz[k, j] + 1 / (g * alone[j])
                effect = zy[k, j] / precision
                scale[k] += share * left[s, j] / rows
                mean[k, j] += weight * wide[k, rank + s, j] + share * effect
                diagonal[k, j] += noise * g + share * (left[s, j] / rows / precision + effect**2)
        stretch[k, -1] = -1
        for j in range(p):
            wide[k, -1, j] = mean[k, j]
    return evidence, scale, mean, diagonal, wide, stretch


@kernel
def apply_effects(mean: Floats, diagonal: Floats, axes: Floats, stretch: Floats, z: Floats) -> tuple[Floats, Floats]:
    """The mean and variance (k, h) of zβ for `z` (k, h, p). Plain loops keep each row's bits free of the others."""
    count, rows, p = z.shape
    effect, variance = np.zeros((count, rows)), np.zeros((count, rows))
    for k in range(count):
        for row in range(rows):
            total = 0.0
            for j in range(p):
                effect[k, row] += mean[k, j] * z[k, row, j]
                total += diagonal[k, j] * z[k, row, j] ** 2
            for i in range(axes.shape[1]):
                along = 0.0
                for j in range(p):
                    along += axes[k, i, j] * z[k, row, j]
                total += stretch[k, i] * along**2
            variance[k, row] = max(total, 0.0)
    return effect, variance
