"""How a series moves by itself, as a state-space model, and the Kalman filter that takes that movement out.

Durbin and Koopman, Time Series Analysis by State Space Methods, 2nd edition (2012), sections 4.3 and 6.2.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...numerics.jit import kernel


class Habit(NamedTuple):
    """One way to move: an observation is level + swing + season + noise.

    The swing's next step is `momentum` × its last step − `pull` × the swing + a shock, and the level rises by a
    constant drift. Variances are relative: one step of swing and noise has variance 1, of which `noise` is the noise's
    share. `drift` and `season` are prior variances, and `shift` is what a season's effect gains in a period.
    Beyond the record, the drift keeps the share `lasting` of itself each period.
    """

    noise: float
    pull: float = 0.0
    momentum: float = 0.0
    drift: float = 0.0
    lasting: float = 1.0
    season: float = 0.0
    shift: float = 0.0


# The columns of an array of habits, and the state's entries; the seasons' effects come last.
NOISE, PULL, MOMENTUM, DRIFT, LASTING, SEASON, SHIFT = range(7)
LEVEL, SLOPE, SWING, STEP, SEASONS = range(5)
UNKNOWN_LEVEL = 1e8


@kernel
def whiten(
    habits: Floats, values: Floats, waits: Ints, seasons: Ints, cycle: int, breaks: Floats, freaks: Floats
) -> tuple[Floats, Floats, Floats, Floats]:
    """Filter every column of `values` (n, c) under each habit (k, 7), with `waits` (n,) periods before each row.

    `breaks` and `freaks` (k, n) are extra variances, of the level's step into a row and of that row's noise.
    Returns the one-step errors over their standard deviations (k, n - 1, c), those deviations (k, n - 1), and the
    last state's means (k, d, c) and covariance (k, d, d). The first row only fixes the level.
    """
    rows, columns = values.shape
    size = SEASONS + cycle
    errors = np.empty((len(habits), rows - 1, columns))
    deviations = np.empty((len(habits), rows - 1))
    states = np.zeros((len(habits), size, columns))
    covariances = np.zeros((len(habits), size, size))
    gain, error = np.empty(size), np.empty(columns)
    for k in range(len(habits)):
        habit, state, covariance = habits[k], states[k], covariances[k]
        _start(habit, covariance)
        for c in range(columns):
            state[LEVEL, c] = values[0, c]
        for row in range(rows):
            for _ in range(waits[row]):
                _advance(habit, 1.0, state, covariance)
            covariance[LEVEL, LEVEL] += breaks[k, row]
            season = SEASONS + seasons[row]
            deviation = np.sqrt(_variance(habit, covariance, season) + freaks[k, row])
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
def project(habits: Floats, states: Floats, covariances: Floats, waits: Ints, seasons: Ints) -> tuple[Floats, Floats]:
    """Carry the last states on to h rows: each column's expected value (k, h, c), and its variance (k, h)."""
    expected = np.empty((len(habits), len(waits), states.shape[2]))
    variances = np.empty((len(habits), len(waits)))
    for k in range(len(habits)):
        habit, state, covariance = habits[k], states[k].copy(), covariances[k].copy()
        for row in range(len(waits)):
            for _ in range(waits[row]):
                _advance(habit, habit[LASTING], state, covariance)
            season = SEASONS + seasons[row]
            variances[k, row] = _variance(habit, covariance, season)
            for c in range(state.shape[1]):
                expected[k, row, c] = state[LEVEL, c] + state[SWING, c] + state[season, c]
    return expected, variances


@kernel
def _start(habit: Floats, covariance: Floats) -> None:
    """The swing starts in its stationary law. With no pull it has none, and the level absorbs any start."""
    step = 1 - habit[NOISE]
    covariance[LEVEL, LEVEL] = UNKNOWN_LEVEL
    covariance[SLOPE, SLOPE] = habit[DRIFT]
    covariance[SWING, SWING] = step * (1 + habit[MOMENTUM]) / (2 * habit[PULL]) if habit[PULL] else step
    covariance[SWING, STEP] = covariance[STEP, SWING] = step / 2
    covariance[STEP, STEP] = step
    for i in range(SEASONS, len(covariance)):
        covariance[i, i] = habit[SEASON]


@kernel
def _advance(habit: Floats, lasting: float, state: Floats, covariance: Floats) -> None:
    """One period passes."""
    _move(habit, lasting, state)
    _move(habit, lasting, covariance)
    for i in range(len(covariance)):
        for j in range(i):
            covariance[i, j], covariance[j, i] = covariance[j, i], covariance[i, j]
    _move(habit, lasting, covariance)
    shock = (1 - habit[NOISE]) * (1 - habit[MOMENTUM]) * (1 + habit[MOMENTUM] - habit[PULL] / 2)
    renewal = habit[DRIFT] * (1 - lasting**2)
    for i in range(2):
        for j in range(2):
            covariance[SWING + i, SWING + j] += shock
            covariance[LEVEL + i, LEVEL + j] += renewal
    for i in range(SEASONS, len(covariance)):
        covariance[i, i] += habit[SHIFT]


@kernel
def _move(habit: Floats, lasting: float, state: Floats) -> None:
    """Multiply by the transition matrix, in place."""
    for c in range(state.shape[1]):
        state[SLOPE, c] *= lasting
        state[LEVEL, c] += state[SLOPE, c]
        state[STEP, c] = habit[MOMENTUM] * state[STEP, c] - habit[PULL] * state[SWING, c]
        state[SWING, c] += state[STEP, c]


@kernel
def _variance(habit: Floats, covariance: Floats, season: int) -> float:
    """The variance of an observation."""
    own = covariance[LEVEL, LEVEL] + covariance[SWING, SWING] + covariance[season, season]
    shared = covariance[LEVEL, SWING] + covariance[LEVEL, season] + covariance[SWING, season]
    return float(own + 2 * shared + habit[NOISE] / 2)
