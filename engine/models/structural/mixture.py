"""Quantiles of a mixture of Student-t laws, each for the target itself, its square root or its logarithm."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri, stdtrit

from ...arrays import Floats
from ...numerics.functions import student
from ...numerics.jit import kernel
from ..base import LEVELS

# Quantiles are solved at these levels, which hold all that the pages show, and interpolated between them.
KNOTS = np.array([1, 2, 5, 10, 20, 35, 50, 62, 75, 87, 100, 113, 125, 138, 150, 165, 180, 190, 195, 198, 199]) / 200
BETWEEN = np.array([np.interp(ndtri(LEVELS), ndtri(KNOTS), unit) for unit in np.eye(len(KNOTS))])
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
        return self._at(np.array([0.5]))[:, 0]

    def quantiles(self) -> Floats:
        """(h, LEVELS)."""
        return np.maximum.accumulate(self._at(KNOTS) @ BETWEEN, axis=1)

    def _at(self, levels: Floats) -> Floats:
        scores = stdtrit(self.freedom, levels)
        return _solve(self.weights, self.powers, self.centres, self.spreads, self.freedom, levels, scores)


@kernel
def _solve(
    weights: Floats, powers: Floats, centres: Floats, spreads: Floats, freedom: int, levels: Floats, scores: Floats
) -> Floats:
    """Newton's method from the heaviest law's quantile, kept between the lowest and the highest of all the laws'."""
    found = np.empty((centres.shape[1], len(levels)))
    for row in range(len(found)):
        for i, level in enumerate(levels):
            low, high, y, heaviest = np.inf, -np.inf, 0.0, 0.0
            for k, weight in enumerate(weights):
                own = centres[k, row] + scores[i] * spreads[k, row]
                own = own if powers[k] == 1 else own * abs(own) if powers[k] else np.exp(min(own, LARGEST_LOG))
                low, high = min(low, own), max(high, own)
                if weight > heaviest:
                    y, heaviest = own, weight
            for _ in range(200):
                below, density, root, log = 0.0, 0.0, np.sign(y) * np.sqrt(abs(y)), np.log(y)
                for k, weight in enumerate(weights):
                    if y > 0 or powers[k]:
                        value, run = (y, 1.0) if powers[k] == 1 else (root, 2 * abs(root)) if powers[k] else (log, y)
                        share, slope = student((value - centres[k, row]) / spreads[k, row], freedom)
                        below += weight * share
                        density += weight * slope / (spreads[k, row] * run)
                if abs(below - level) < 1e-10 or high - low <= 1e-14 * abs(y):
                    break
                low, high = (y, high) if below < level else (low, y)
                y -= (below - level) / density
                if not low < y < high:
                    y = np.sinh((np.arcsinh(low) + np.arcsinh(high)) / 2)
            found[row, i] = y
    return found
