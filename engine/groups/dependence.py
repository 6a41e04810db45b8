"""How groups' errors move together, and what that does to the range of their sum."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..forecasting.ranges import MEDIAN
from ..models.base import LEVELS
from .addends import Addend

# A few overlapping folds may hold no shared shock at all, so the estimate starts halfway, at the weight of so many.
PRIOR, PRIOR_FOLDS = 0.5, 3


def correlation_of(addends: Sequence[Addend], target: str) -> float:
    """From the errors of the predictions that every group made."""
    errors = [each.errors(target) for each in addends]
    shared = [key for key in errors[0] if all(key in each for each in errors)]
    folds = len({origin for origin, _step in shared})
    measured = common_correlation(np.array([[each[key] for key in shared] for each in errors]))
    return (folds * measured + PRIOR_FOLDS * PRIOR) / (folds + PRIOR_FOLDS)


def common_correlation(errors: Floats) -> float:
    """The one correlation between all pairs of rows that gives their sum its mean square, from 0 to 1.

    Errors are not centred, since a bias that the groups share is just what a total suffers from.
    """
    sizes = np.sqrt(np.square(errors).sum(axis=1))
    apart, together = np.square(sizes).sum(), sizes.sum() ** 2
    if together <= apart:
        return PRIOR
    return float(np.clip((np.square(errors.sum(axis=0)).sum() - apart) / (together - apart), 0, 1))


def summed_quantiles(quantiles: Floats, correlation: float) -> Floats:
    """(steps, LEVELS) from each group's. At every level, distances from the median add as deviations would."""
    medians = quantiles[..., [MEDIAN]]
    distances = np.abs(quantiles - medians)
    spread = np.sqrt((1 - correlation) * np.square(distances).sum(axis=0) + correlation * distances.sum(axis=0) ** 2)
    return np.asarray(medians.sum(axis=0) + np.sign(LEVELS - 0.5) * spread)
