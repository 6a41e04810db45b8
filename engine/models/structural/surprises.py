"""Breaks and freaks: rows that are too surprising for a normal law get a variance of their own.

This is one reweighting step towards heavy-tailed errors, so that a change of statistical definition or one flood
doesn't set the trend and the drivers' effects.
"""

import numpy as np

from ...arrays import Floats

# In robust standard deviations.
SURPRISING = 2.0
# Three quarters of a normal law lie within this many standard deviations.
THREE_QUARTERS = 1.15


def excess(errors: Floats) -> Floats:
    """How far each squared error (k, n) passes the surprising size, in units of its own series' usual variance."""
    # The floor matters where most errors are zero.
    usual = np.maximum(_quantile(np.abs(errors), 0.75) / THREE_QUARTERS, 0.2 * _size(errors))
    return np.asarray(np.fmax(np.square(errors / usual) - SURPRISING**2, 0.0))


def excess_from_median(values: Floats) -> Floats:
    """The same for distances from the median. What only rounding sets apart is no surprise."""
    distances = values - _quantile(values, 0.5)
    return excess(distances) * (_size(distances) > 1e-6 * _size(values))


def _size(values: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("kn,kn->k", values, values) / values.shape[1])[:, None])


def _quantile(values: Floats, level: float) -> Floats:
    """Along each row. `np.quantile` would take as long as the rest of a small fit."""
    position = level * (values.shape[1] - 1)
    ordered, below = np.sort(values), int(position)
    return np.asarray(ordered[:, below : below + 2] @ [[below + 1 - position], [position - below]])
