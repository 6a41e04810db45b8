"""The components of partial least squares with one target, and both forms of their leave-one-out error.

Everything here is in correlation form: columns are centred and of length 1.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...numerics.jit import kernel

# A component is kept while its Q² is at least 1 − 0.95².
MIN_Q2 = 0.0975
# Squared lengths below these are rounding: the drivers' rank, or the target, is used up.
NO_COVARIANCE = 1e-24
NO_VARIANCE = 1e-12
# Rows left out at a time: enough to fill the processor's vectors, few enough to stay in its cache.
BLOCK = 64


class Components(NamedTuple):
    """For h components: `weights` and the `coefficients` after each (h, p), `q2` (h,), and `residual` (h + 1,).

    `residual` is the sum of squares left after 0, 1, … h components.
    """

    weights: Floats
    coefficients: Floats
    residual: Floats
    q2: Floats

    def passing(self) -> int:
        """How many components the Q² rule keeps: always one."""
        return max(1, next((h for h, q2 in enumerate(self.q2.tolist()) if q2 < MIN_Q2), len(self.q2)))

    def vip(self, count: int) -> Floats:
        """(p,) variable importance in the projection on the first `count` components."""
        explained = -np.diff(self.residual[: count + 1])
        return np.asarray(np.sqrt(self.weights.shape[1] * (explained @ self.weights[:count] ** 2) / explained.sum()))


def extract(x: Floats, y: Floats, limit: int, min_q2: float = -np.inf) -> Components:
    """Up to `limit` components of `x` (n, p) for `y` (n,), ending with the first whose Q² is under `min_q2`."""
    weights, coefficients = np.zeros((2, limit, x.shape[1]))
    residual, q2 = np.ones(limit + 1), np.zeros(limit)
    found = _deflate(np.array(x, order="C"), y.copy(), min_q2, weights, coefficients, residual, q2)
    return Components(weights[:found], coefficients[:found], residual[: found + 1], q2[:found])


@kernel
def _deflate(
    x: Floats, y: Floats, min_q2: float, weights: Floats, coefficients: Floats, residual: Floats, q2: Floats
) -> int:
    """Wold's algorithm. It uses up `x` and `y`, fills the last four arrays, and returns the number of components."""
    rows, drivers = x.shape
    rotations, loadings = np.zeros(weights.shape), np.zeros(weights.shape)
    for h in range(len(weights)):
        covariance = np.dot(y, x)
        strength, scores = _inner(covariance, covariance), np.dot(x, covariance)
        variance = _inner(scores, scores)
        if strength <= NO_COVARIANCE or variance <= NO_VARIANCE * strength:
            return h
        q2[h] = 1 - _deflated_press(x, y, covariance) / residual[h]
        slope, loading = strength / variance, np.dot(scores, x)
        for j in range(drivers):
            weights[h, j] = covariance[j] / np.sqrt(strength)
            rotations[h, j], loadings[h, j] = covariance[j], loading[j] / variance
        for earlier in range(h):
            overlap = _inner(loadings[earlier], covariance)
            for j in range(drivers):
                rotations[h, j] -= overlap * rotations[earlier, j]
        for j in range(drivers):
            coefficients[h, j] = slope * rotations[h, j] + (coefficients[h - 1, j] if h else 0.0)
        for i in range(rows):
            y[i] -= slope * scores[i]
            for j in range(drivers):
                x[i, j] -= scores[i] * loadings[h, j]
        residual[h + 1] = _inner(y, y)
        if q2[h] < min_q2:
            return h + 1
    return len(weights)


@kernel
def _deflated_press(x: Floats, y: Floats, covariance: Floats) -> float:
    """PRESS of one more component, each row being left out of the residuals `x` and `y` with no re-centring."""
    without = np.empty(x.shape)
    for i in range(len(x)):
        for j in range(len(covariance)):
            without[i, j] = covariance[j] - x[i, j] * y[i]
    images, press = np.dot(without, np.dot(x.T, x)), 0.0
    for i in range(len(x)):
        score, strength = _inner(x[i], without[i]), _inner(without[i], without[i])
        variance = _inner(images[i], without[i]) - score**2
        usable = strength > NO_COVARIANCE and variance > NO_VARIANCE * strength
        press += (y[i] - (score * strength / variance if usable else 0.0)) ** 2
    return press


@kernel
def _inner(a: Floats, b: Floats) -> float:
    total = 0.0
    for j in range(len(a)):
        total += a[j] * b[j]
    return total


@kernel
def refit_press(x: Floats, y: Floats, gram: Floats, covariance: Floats, columns: Ints, limit: int) -> Floats:
    """(limit,) PRESS with 1, 2, … components of x[:, columns], centring and scaling anew without each row.

    `gram` is xᵀx and `covariance` xᵀy. Leaving a row out changes them by rank one, so the kernel algorithm of
    Dayal and MacGregor (1997) runs on them for a block of folds at once: the last axis is always the fold.
    """
    rows, drivers, folds = len(y), len(columns), min(len(y), BLOCK)
    lever = rows / (rows - 1)  # A row lies this much further from the others' mean than from the mean of all.
    shared, press = np.empty((drivers, drivers)), np.zeros(limit)
    for j in range(drivers):
        for k in range(drivers):
            shared[j, k] = gram[columns[j], columns[k]]
    # Directions are kept in the shared units: a fold's own scaling enters only through `precision`.
    held, precision, left = np.empty((drivers, folds)), np.empty((drivers, folds)), np.empty((drivers, folds))
    rotations, images = np.empty((limit, drivers, folds)), np.empty((limit, drivers, folds))
    inverse_variance, error, score = np.empty((limit, folds)), np.empty(folds), np.empty(folds)
    strength, total = np.empty(folds), np.empty(folds)

    for start in range(0, rows, folds):
        for f in range(folds):
            row = min(start + f, rows - 1)  # The last block is padded with folds that are not counted.
            error[f] = lever * y[row]
            for j in range(drivers):
                held[j, f] = x[row, columns[j]]
                spread = shared[j, j] - lever * held[j, f] ** 2
                precision[j, f] = 1 / spread if spread > NO_VARIANCE else 0.0
                left[j, f] = covariance[columns[j]] - held[j, f] * error[f]
        for h in range(limit):
            rotation, image = rotations[h], images[h]
            for j in range(drivers):
                for f in range(folds):
                    rotation[j, f] = precision[j, f] * left[j, f]
            _inner_by_fold(rotation, left, strength)
            for earlier in range(h):
                _inner_by_fold(images[earlier], rotation, total)
                for f in range(folds):
                    total[f] *= inverse_variance[earlier, f]
                _subtract_by_fold(rotation, total, rotations[earlier])
            _inner_by_fold(held, rotation, score)
            for f in range(folds):
                score[f] *= lever
            np.dot(shared, rotation, image)
            _subtract_by_fold(image, score, held)
            _inner_by_fold(rotation, image, total)
            for f in range(folds):
                usable = (strength[f] > NO_COVARIANCE) & (total[f] > NO_VARIANCE * strength[f])
                inverse_variance[h, f] = 1 / total[f] if usable else 0.0
                total[f] = strength[f] * inverse_variance[h, f]
                error[f] -= total[f] * score[f]
            _subtract_by_fold(left, total, image)
            for f in range(min(folds, rows - start)):
                press[h] += error[f] ** 2
    return press


@kernel
def _inner_by_fold(a: Floats, b: Floats, out: Floats) -> None:
    for f in range(len(out)):
        out[f] = 0.0
    for j in range(len(a)):
        for f in range(len(out)):
            out[f] += a[j, f] * b[j, f]


@kernel
def _subtract_by_fold(a: Floats, factor: Floats, b: Floats) -> None:
    for j in range(len(a)):
        for f in range(len(factor)):
            a[j, f] -= factor[f] * b[j, f]
