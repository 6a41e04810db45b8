"""The principal axes of many small tables at once."""

import numpy as np

from ..arrays import Floats
from .jit import lean

# Up to this many columns, a call to LAPACK for each table would cost more than its arithmetic.
NARROW = 6
MOST_SWEEPS = 30
# Below this share of the largest energy, a direction is rounding, and its axis is left as zeros.
RESOLUTION = 1e-14


def energies(tables: Floats) -> tuple[Floats, Floats]:
    """For `tables` (k, n, p), the r = min(n, p) squared singular values (k, r), in any order, and axes (k, r, p)."""
    count, rows, columns = tables.shape
    if columns > rows:
        # Through the rows' Gram matrix, in half the time of a singular value decomposition.
        axes = np.linalg.eigh(tables @ tables.mT)[1].mT @ tables
        energy = np.vecdot(axes, axes)
        real = energy > RESOLUTION * energy[:, -1:]
        return energy * real, axes / np.sqrt(np.where(real, energy, np.inf))[:, :, None]
    grams = tables.mT @ tables
    if columns > NARROW:
        energy, vectors = np.linalg.eigh(grams)
        return np.maximum(energy, 0), np.ascontiguousarray(vectors.mT)
    axes = np.zeros((count, columns, columns))
    _diagonalise(grams, axes)
    return np.maximum(grams.diagonal(axis1=1, axis2=2), 0), axes


@lean
def _diagonalise(grams: Floats, axes: Floats) -> None:
    """Jacobi's rotations, in place (Golub and Van Loan, Matrix Computations, 8.5). The tables take turns at each."""
    count, size, _ = grams.shape
    for k in range(count):
        for i in range(size):
            axes[k, i, i] = 1.0
    for _ in range(MOST_SWEEPS):
        turned = False
        for i in range(size):
            for j in range(i):
                for k in range(count):
                    gram, between = grams[k], grams[k, i, j]
                    if between**2 > 1e-30 * abs(gram[i, i] * gram[j, j]):
                        turned, gap = True, (gram[j, j] - gram[i, i]) / 2
                        tangent = between / (gap + np.copysign(np.sqrt(gap**2 + between**2), gap))
                        cos = 1 / np.sqrt(1 + tangent**2)
                        sin, first, second = (
                            tangent * cos,
                            gram[i, i] - tangent * between,
                            gram[j, j] + tangent * between,
                        )
                        for m in range(size):
                            a, b, u, v = gram[m, i], gram[m, j], axes[k, i, m], axes[k, j, m]
                            gram[m, i] = gram[i, m] = cos * a - sin * b
                            gram[m, j] = gram[j, m] = sin * a + cos * b
                            axes[k, i, m], axes[k, j, m] = cos * u - sin * v, sin * u + cos * v
                        gram[i, i], gram[j, j], gram[i, j], gram[j, i] = first, second, 0.0, 0.0
        if not turned:
            return
