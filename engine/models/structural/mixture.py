"""Quantiles of a mixture of Student-t laws, each for the target itself, its square root or its logarithm."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import ndtri, stdtrit

from ...arrays import Floats
from ...numerics.functions import student
from ...numerics.jit import kernel, vectorised
from ..base import LEVELS

# Quantiles are solved at these levels, which hold all that the pages show, and interpolated between them.
KNOTS = np.array([1, 2, 5, 10, 20, 35, 50, 62, 75, 87, 100, 113, 125, 138, 150, 165, 180, 190, 195, 198, 199]) / 200
BETWEEN = np.array([np.interp(ndtri(LEVELS), ndtri(KNOTS), unit) for unit in np.eye(len(KNOTS))])
MIDDLE, NO_SCORE = np.array([0.5]), np.zeros(1)
LARGEST_LOG = 100


@dataclass(frozen=True, eq=False)
class Mixture:
    """k laws for each of h rows: `weights` and `powers` (k,), `centres` and `spreads` (k, h). `freedom` is even.

    A law is that of the target to its power: 1, ½, or 0 for the logarithm.
    """

    weights: Floats
    powers: Floats
    centres: Floats
    spreads: Floats
    freedom: int

    def median(self) -> Floats:
        return self._at(MIDDLE, NO_SCORE)[:, 0]

    def quantiles(self) -> Floats:
        """(h, LEVELS)."""
        return np.maximum.accumulate(self._at(KNOTS, _scores(self.freedom)) @ BETWEEN, axis=1)

    def _at(self, levels: Floats, scores: Floats) -> Floats:
        return _solve(self.weights, self.powers, self.centres, self.spreads, self.freedom, levels, scores)


@cache
def _scores(freedom: int) -> Floats:
    return np.asarray(stdtrit(freedom, KNOTS))


@kernel
def _solve(
    weights: Floats, powers: Floats, centres: Floats, spreads: Floats, freedom: int, levels: Floats, scores: Floats
) -> Floats:
    """Newton's method from the heaviest law's quantile, kept between the lowest and the highest of all the laws'."""
    found = np.zeros((centres.shape[1], len(levels)))
    middles, inverses = np.zeros(len(weights)), np.zeros(len(weights))
    for row in range(len(found)):
        for k in range(len(weights)):
            middles[k], inverses[k] = centres[k, row], 1 / spreads[k, row]
        for i, level in enumerate(levels):
            low, high, y, heaviest = np.inf, -np.inf, 0.0, 0.0
            for k, weight in enumerate(weights):
                own = middles[k] + scores[i] * spreads[k, row]
                own = own if powers[k] == 1 else own * abs(own) if powers[k] else np.exp(min(own, LARGEST_LOG))
                low, high = min(low, own), max(high, own)
                if weight > heaviest:
                    y, heaviest = own, weight
            for _ in range(200):
                below, density = _distribution(y, weights, powers, middles, inverses, freedom)
                if abs(below - level) < 1e-10 or high - low <= 1e-14 * abs(y):
                    break
                low, high = (y, high) if below < level else (low, y)
                y -= (below - level) / density
                if not low < y < high:
                    y = np.sinh((np.arcsinh(low) + np.arcsinh(high)) / 2)
            found[row, i] = y
    return found


@vectorised
def _distribution(
    y: float, weights: Floats, powers: Floats, centres: Floats, inverses: Floats, freedom: int
) -> tuple[float, float]:
    """The mixture's distribution function and density at `y`, from its laws' centres and inverse spreads (k,)."""
    below = density = 0.0
    root, log = np.copysign(np.sqrt(abs(y)), y), np.log(y) if y > 0 else 0.0
    root_slope, log_slope, log_weight = 0.5 / abs(root), 1 / y if y > 0 else 0.0, 1.0 if y > 0 else 0.0
    for k in range(len(weights)):
        straight, logged = powers[k] == 1, powers[k] == 0
        value = y if straight else log if logged else root
        rise = 1.0 if straight else log_slope if logged else root_slope
        share, slope = student((value - centres[k]) * inverses[k], freedom)
        below += weights[k] * share * (log_weight if logged else 1.0)
        density += weights[k] * slope * inverses[k] * rise
    return below, density
