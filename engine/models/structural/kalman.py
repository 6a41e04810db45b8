"""How a series moves by itself, as a state-space model, and the Kalman filter that takes that movement out.

Durbin and Koopman, Time Series Analysis by State Space Methods, 2nd edition (2012), sections 4.3 and 6.2.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...numerics.jit import inlined, lean


class Dynamics(NamedTuple):
    """One way to move: an observation is level + swing + season + noise.

    The swing's next step is `momentum` × its last step − `reversion` × the swing + a shock, and the level rises by a
    drift, which keeps the share `persistence` of itself each period and is renewed by shocks.
    Variances are relative: one step of swing and noise has variance 1, of which `noise` is the noise's share.
    `drift` and `season` are prior variances, and `shift` is what a season's effect gains in a period.
    Beyond the record, the drift is also multiplied by `damping` each period.
    """

    noise: float
    reversion: float = 0.0
    momentum: float = 0.0
    drift: float = 0.0
    persistence: float = 1.0
    damping: float = 1.0
    season: float = 0.0
    shift: float = 0.0


# The columns of an array of candidates, and the state's entries; the seasons' effects come last.
NOISE, REVERSION, MOMENTUM, DRIFT, PERSISTENCE, DAMPING, SEASON, SHIFT = range(8)
LEVEL, SLOPE, SWING, STEP, SEASONS = range(5)
UNKNOWN_LEVEL = 1e8


def whiten(
    candidates: Floats, values: Floats, waits: Ints, seasons: Ints, cycle: int, breaks: Floats, outliers: Floats
) -> tuple[Floats, Floats, Floats, Floats]:
    """Filter every column of `values` (n, c) under each candidate (k, 8), with `waits` (n,) periods before each row.

    `breaks` and `outliers` (k, n) are extra variances, of the level's step into a row and of that row's noise.
    Returns the one-step errors over their standard deviations (k, n - 1, c), those deviations (k, n - 1), and the
    last state's means (k, d, c) and covariance (k, d, d). The first row only fixes the level.
    """
    (rows, columns), count, size = values.shape, len(candidates), SEASONS + cycle
    errors, deviations = np.empty((count, rows - 1, columns)), np.empty((count, rows - 1))
    states, covariances = np.zeros((count, size, columns)), np.zeros((count, size, size))
    _filter(
        candidates, values, waits, seasons, breaks, outliers, errors, deviations, states, covariances, np.empty(size)
    )
    return errors, deviations, states, covariances


@inlined
def project(
    candidates: Floats, states: Floats, covariances: Floats, waits: Ints, seasons: Ints
) -> tuple[Floats, Floats]:
    """Carry the last states on to h rows: each column's expected value (k, h, c), and its variance (k, h)."""
    expected = np.zeros((len(candidates), len(waits), states.shape[2]))
    variances, states, covariances = np.zeros((len(candidates), len(waits))), states.copy(), covariances.copy()
    _carry_on(candidates, states, covariances, waits, seasons, expected, variances)
    return expected, variances


@lean
def _filter(
    candidates: Floats,
    values: Floats,
    waits: Ints,
    seasons: Ints,
    breaks: Floats,
    outliers: Floats,
    errors: Floats,
    deviations: Floats,
    states: Floats,
    covariances: Floats,
    gain: Floats,
) -> None:
    """Candidates take turns at each row, so that the processor needn't wait for one's square root."""
    for k in range(len(candidates)):
        _start(candidates[k], covariances[k])
        for c in range(values.shape[1]):
            states[k, LEVEL, c] = values[0, c]
    for row in range(len(values)):
        # The first row's errors are written over by the second's.
        season, step = SEASONS + seasons[row], max(row - 1, 0)
        for k in range(len(candidates)):
            dynamics, state, covariance, error = candidates[k], states[k], covariances[k], errors[k, step]
            for _ in range(waits[row]):
                _advance(dynamics, 1.0, state, covariance)
            covariance[LEVEL, LEVEL] += breaks[k, row]
            deviations[k, step] = np.sqrt(_variance(dynamics, covariance, season) + outliers[k, row])
            inverse = 1 / deviations[k, step]
            for c in range(len(error)):
                error[c] = (values[row, c] - state[LEVEL, c] - state[SWING, c] - state[season, c]) * inverse
            # With a constant size, the compiler unrolls the loops.
            if len(gain) == SEASONS + 1:
                _update(SEASONS + 1, SEASONS, inverse, error, gain, state, covariance)
            else:
                _update(len(gain), season, inverse, error, gain, state, covariance)


@inlined
def _update(
    size: int, season: int, inverse: float, error: Floats, gain: Floats, state: Floats, covariance: Floats
) -> None:
    """Learn from a row's standardised `error` (c,), whose deviation was 1 / `inverse`."""
    for i in range(size):
        gain[i] = (covariance[i, LEVEL] + covariance[i, SWING] + covariance[i, season]) * inverse
    for i in range(size):
        for j in range(size):
            covariance[i, j] -= gain[i] * gain[j]
    for c in range(len(error)):
        for i in range(size):
            state[i, c] += gain[i] * error[c]


@lean
def _carry_on(
    candidates: Floats,
    states: Floats,
    covariances: Floats,
    waits: Ints,
    seasons: Ints,
    expected: Floats,
    variances: Floats,
) -> None:
    for row in range(len(waits)):
        season = SEASONS + seasons[row]
        for k in range(len(candidates)):
            dynamics, state, covariance = candidates[k], states[k], covariances[k]
            for _ in range(waits[row]):
                _advance(dynamics, dynamics[DAMPING], state, covariance)
            variances[k, row] = _variance(dynamics, covariance, season)
            for c in range(state.shape[1]):
                expected[k, row, c] = state[LEVEL, c] + state[SWING, c] + state[season, c]


@lean
def _start(dynamics: Floats, covariance: Floats) -> None:
    """The swing starts in its stationary law. With no reversion it has none, and the level absorbs any start."""
    step = 1 - dynamics[NOISE]
    covariance[LEVEL, LEVEL] = UNKNOWN_LEVEL
    covariance[SLOPE, SLOPE] = dynamics[DRIFT]
    covariance[SWING, SWING] = (
        step * (1 + dynamics[MOMENTUM]) / (2 * dynamics[REVERSION]) if dynamics[REVERSION] else step
    )
    covariance[SWING, STEP] = covariance[STEP, SWING] = step / 2
    covariance[STEP, STEP] = step
    for i in range(SEASONS, len(covariance)):
        covariance[i, i] = dynamics[SEASON]


@lean
def _advance(dynamics: Floats, damping: float, state: Floats, covariance: Floats) -> None:
    """One period passes: the state x becomes T x, and its covariance P becomes T P Tᵀ plus the shocks' own."""
    rates, x, p = (dynamics[PERSISTENCE] * damping, dynamics[MOMENTUM], dynamics[REVERSION]), state, covariance
    for c in range(x.shape[1]):
        x[0, c], x[1, c], x[2, c], x[3, c] = _moved(rates, x[0, c], x[1, c], x[2, c], x[3, c])
    for i in range(SEASONS):
        p[0, i], p[1, i], p[2, i], p[3, i] = _moved(rates, p[0, i], p[1, i], p[2, i], p[3, i])
    for i in range(len(p)):
        p[i, 0], p[i, 1], p[i, 2], p[i, 3] = _moved(rates, p[i, 0], p[i, 1], p[i, 2], p[i, 3])
    shock = (1 - dynamics[NOISE]) * (1 - dynamics[MOMENTUM]) * (1 + dynamics[MOMENTUM] - dynamics[REVERSION] / 2)
    renewal = dynamics[DRIFT] * (1 - dynamics[PERSISTENCE] ** 2)
    for i in range(2):
        for j in range(2):
            covariance[SWING + i, SWING + j] += shock
            covariance[LEVEL + i, LEVEL + j] += renewal
    for i in range(SEASONS, len(covariance)):
        covariance[i, i] += dynamics[SHIFT]
        p[0, i], p[1, i], p[2, i], p[3, i] = p[i, 0], p[i, 1], p[i, 2], p[i, 3]


@lean
def _moved(
    rates: tuple[float, float, float], level: float, slope: float, swing: float, step: float
) -> tuple[float, float, float, float]:
    """The transition matrix times a state's first four entries."""
    fade, momentum, reversion = rates
    slope, step = fade * slope, momentum * step - reversion * swing
    return level + slope, slope, swing + step, step


@lean
def _variance(dynamics: Floats, covariance: Floats, season: int) -> float:
    """The variance of an observation."""
    own = covariance[LEVEL, LEVEL] + covariance[SWING, SWING] + covariance[season, season]
    shared = covariance[LEVEL, SWING] + covariance[LEVEL, season] + covariance[SWING, season]
    return float(own + 2 * shared + dynamics[NOISE] / 2)
