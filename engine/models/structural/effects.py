"""The drivers' effects, averaged over how strong they are and over whether all of them matter or just one.

Each hypothesis is a conjugate Bayesian regression, y = Zβ + ε with β ~ N(0, σ²g) and the prior 1/σ on σ.
Hoeting, Madigan, Raftery and Volinsky, Bayesian model averaging: a tutorial, Statistical Science 14 (1999).
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...numerics.jit import kernel

# The variance that drivers add to one step of the target, over what is left: from none to an identity.
STRENGTHS = np.array([0.05, 0.3, 1.5, 8, 40, 250, 2000, 1e6])
STRONG = 8
# Up to this many drivers are taken as chosen for a reason, and not gathered in hope.
FEW = 3
# The odds that just one driver matters, against all of them.
ALONE = 1 / 3


class Effects(NamedTuple):
    """The posterior of k regressions on p drivers.

    `evidence` (k,) is the tempered log marginal likelihood, `scale` (k,) estimates σ², and `mean` (k, p) is β. Its
    covariance is diag(`diagonal`) + `axes`ᵀ diag(`stretch`) `axes`, which stays small when drivers outnumber rows.
    """

    evidence: Floats
    scale: Floats
    mean: Floats
    diagonal: Floats
    axes: Floats
    stretch: Floats


def weigh_effects(errors: Floats, tempering: float) -> Effects:
    """Regress the last column of each whitened table (k, n, p + 1) on the rest. Likelihoods are tempered."""
    z, y = errors[:, :, :-1], errors[:, :, -1]
    rows, drivers = z.shape[1:]
    if not drivers:
        left, none = np.einsum("kn,kn->k", y, y), np.empty((len(y), 0))
        return Effects(-tempering * rows / 2 * np.log(left), left / rows, none, none, np.empty((len(y), 0, 0)), none)
    if drivers <= rows:
        energy, vectors = np.linalg.eigh(z.transpose(0, 2, 1) @ z)
        axes = np.ascontiguousarray(vectors.transpose(0, 2, 1))
    else:
        _, singular, axes = np.linalg.svd(z, full_matrices=False)
        energy = singular**2
    # The more drivers a row, the likelier it is that some fit by chance, and the more a strong effect has to prove.
    prior = np.minimum(STRENGTHS, STRONG) ** -min(max(drivers - FEW, 0) / rows, 1)
    sums = np.einsum("kn,kn->k", y, y), np.einsum("knp,kn->kp", z, y), np.einsum("knp,knp->kp", z, z)
    return Effects(*_average(*sums, np.maximum(energy, 0), axes, np.log(prior / prior.sum()), rows, tempering))


@kernel
def _average(
    yy: Floats, zy: Floats, zz: Floats, energy: Floats, axes: Floats, prior: Floats, rows: int, tempering: float
) -> tuple[Floats, Floats, Floats, Floats, Floats, Floats]:
    """Mix ridge regression on all drivers with regression on each alone, at every strength."""
    count, rank, p = axes.shape
    strengths, alone_prior = len(STRENGTHS), np.log(ALONE / p)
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
            g, explained, volume = STRENGTHS[s], 0.0, 0.0
            for j in range(p):
                left[s, j] = yy[k] - zy[k, j] ** 2 / (zz[k, j] + 1 / g)
                score[s, j] = (
                    prior[s] + alone_prior - tempering / 2 * (np.log1p(g * zz[k, j]) + rows * np.log(left[s, j]))
                )
            for i in range(rank):
                effect = along[i] / (energy[k, i] + p / g)
                explained += effect * along[i]
                volume += np.log1p(g / p * energy[k, i])
                for j in range(p):
                    wide[k, rank + s, j] += effect * axes[k, i, j]
            left[s, p] = yy[k] - explained
            score[s, p] = prior[s] - tempering / 2 * (volume + rows * np.log(left[s, p]))
        best = score.max()
        odds = np.exp(score - best)
        total = odds.sum()
        evidence[k] = best + np.log(total)
        for s in range(strengths):
            g, weight = STRENGTHS[s], odds[s, p] / total
            noise = weight * left[s, p] / rows
            scale[k] += noise
            stretch[k, rank + s] = weight
            for i in range(rank):
                stretch[k, i] += noise * (1 / (energy[k, i] + p / g) - g / p)
            for j in range(p):
                alone, precision = odds[s, j] / total, zz[k, j] + 1 / g
                effect = zy[k, j] / precision
                scale[k] += alone * left[s, j] / rows
                mean[k, j] += weight * wide[k, rank + s, j] + alone * effect
                diagonal[k, j] += noise * g / p + alone * (left[s, j] / rows / precision + effect**2)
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
