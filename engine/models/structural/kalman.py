"""How a series moves by itself, as a state-space model, and the Kalman filter that takes that movement out.

Durbin and Koopman, Time Series Analysis by State Space Methods, 2nd edition (2012), sections 4.3 and 6.2.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...numerics.jit import kernel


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


@kernel
def whiten(
    candidates: Floats, values: Floats, waits: Ints, seasons: Ints, cycle: int, breaks: Floats, outliers: Floats
) -> tuple[Floats, Floats, Floats, Floats]:
    """Filter every column of `values` (n, c) under each candidate (k, 8), with `waits` (n,) periods before each row.

    `breaks` and `outliers` (k, n) are extra variances, of the level's step into a row and of that row's noise.
    Returns the one-step errors over their standard deviations (k, n - 1, c), those deviations (k, n - 1), and the
    last state's means (k, d, c) and covariance (k, d, d). The first row only fixes the level.
    """
    rows, columns = values.shape
    size = SEASONS + cycle
    errors = np.empty((len(candidates), rows - 1, columns))
    deviations = np.empty((len(candidates), rows - 1))
    states = np.zeros((len(candidates), size, columns))
    covariances = np.zeros((len(candidates), size, size))
    gain, error = np.empty(size), np.empty(columns)
    for k in range(len(candidates)):
        dynamics, state, covariance = candidates[k], states[k], covariances[k]
        _start(dynamics, covariance)
        for c in range(columns):
            state[LEVEL, c] = values[0, c]
        for row in range(rows):
            for _ in range(waits[row]):
                _advance(dynamics, 1.0, state, covariance)
            covariance[LEVEL, LEVEL] += breaks[k, row]
            season = SEASONS + seasons[row]
            deviation = np.sqrt(_variance(dynamics, covariance, season) + outliers[k, row])
            for c in range(columns):
                error[c] = (values[row, c] - state[LEVEL, c] - state[SWING, c] - state[season, c]) / deviation
            for i in range(size):
                gain[i] = (covariance[i, LEVEL] + covariance[i, SWING] + covariance[i, season]) / deviation
            for i in range(size):
                for c in range(columns):
                    state[i, c] += gain[i] * error[c]
                for j in range(size):
                    covariance[i, j] -= gain[i] * gain[j]
            if row:
                deviations[k, row - 1] = deviation
                for c in range(columns):
                    errors[k, row - 1, c] = error[c]
    return errors, deviations, states, covariances


@kernel
def project(
    candidates: Floats, states: Floats, covariances: Floats, waits: Ints, seasons: Ints
) -> tuple[Floats, Floats]:
    """Carry the last states on to h rows: each column's expected value (k, h, c), and its variance (k, h)."""
    expected = np.empty((len(candidates), len(waits), states.shape[2]))
    variances = np.empty((len(candidates), len(waits)))
    for k in range(len(candidates)):
        dynamics, state, covariance = candidates[k], states[k].copy(), covariances[k].copy()
        for row in range(len(waits)):
            for _ in range(waits[row]):
                _advance(dynamics, dynamics[DAMPING], state, covariance)
            season = SEASONS + seasons[row]
            variances[k, row] = _variance(dynamics, covariance, season)
            for c in range(state.shape[1]):
                expected[k, row, c] = state[LEVEL, c] + state[SWING, c] + state[season, c]
    return expected, variances


@kernel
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


@kernel
def _advance(dynamics: Floats, damping: float, state: Floats, covariance: Floats) -> None:
    """One period passes."""
    _move(dynamics, damping, state)
    _move(dynamics, damping, covariance)
    for i in range(len(covariance)):
        for j in range(i):
            covariance[i, j], covariance[j, i] = covariance[j, i], covariance[i, j]
    _move(dynamics, damping, covariance)
    shock = (1 - dynamics[NOISE]) * (1 - dynamics[MOMENTUM]) * (1 + dynamics[MOMENTUM] - dynamics[REVERSION] / 2)
    renewal = dynamics[DRIFT] * (1 - dynamics[PERSISTENCE] ** 2)
    for i in range(2):
        for j in range(2):
            covariance[SWING + i, SWING + j] += shock
            covariance[LEVEL + i, LEVEL + j] += renewal
    for i in range(SEASONS, len(covariance)):
        covariance[i, i] += dynamics[SHIFT]


@kernel
def _move(dynamics: Floats, damping: float, state: Floats) -> None:
    """Multiply by the transition matrix, in place."""
    for c in range(state.shape[1]):
        state[SLOPE, c] *= dynamics[PERSISTENCE] * damping
        state[LEVEL, c] += state[SLOPE, c]
        state[STEP, c] = dynamics[MOMENTUM] * state[STEP, c] - dynamics[REVERSION] * state[SWING, c]
        state[SWING, c] += state[STEP, c]


@kernel
def _variance(dynamics: Floats, covariance: Floats, season: int) -> float:
    """The variance of an observation."""
    own = covariance[LEVEL, LEVEL] + covariance[SWING, SWING] + covariance[season, season]
    shared = covariance[LEVEL, SWING] + covariance[LEVEL, season] + covariance[SWING, season]
    return float(own + 2 * shared + dynamics[NOISE] / 2)
