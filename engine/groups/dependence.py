"""How groups' errors move together, and what that does to the range of their sum."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..forecasting.ranges import MEDIAN
from ..models.base import LEVELS
from .addends import Addend

# A few overlapping folds may hold no shared shock at all, so the estimate starts halfway, at the weight of so many.
PRIOR, PRIOR_FOLDS = 0.5, 3


def correlations(addends: Sequence[Addend], target: str, steps: Sequence[int]) -> Floats:
    """At each of `steps`, from the errors of the predictions that every group made.

    What groups share, such as a policy or a slump, bends all their trends. So its variance grows as the square of the
    lead while the rest grows as the lead, and the odds of the correlation grow with the lead.
    """
    errors, last = [each.errors(target) for each in addends], addends[0].record.time.steps[-1]
    shared = [key for key in errors[0] if all(key in each for each in errors)]
    folds = len({origin for origin, _step in shared})
    measured = common_correlation(np.array([[each[key] for key in shared] for each in errors]))
    start = (folds * measured + PRIOR_FOLDS * PRIOR) / (folds + PRIOR_FOLDS)
    tested = [step - origin for origin, step in shared if origin is not None] or [steps[0] - last]
    odds = start / (1 - start) * (np.array(steps) - last) / np.mean(tested)
    return np.asarray(odds / (1 + odds))


def common_correlation(errors: Floats) -> float:
    """The one correlation between all pairs of rows that gives their sum its mean square, from 0 to 1.

    Errors are not centred, since a bias that the groups share is just what a total suffers from.
    """
    sizes = np.sqrt(np.square(errors).sum(axis=1))
    apart, together = np.square(sizes).sum(), sizes.sum() ** 2
    if together <= apart:
        return PRIOR
    return float(np.clip((np.square(errors.sum(axis=0)).sum() - apart) / (together - apart), 0, 1))


def summed_quantiles(quantiles: Floats, correlation: float | Floats) -> Floats:
    """(steps, LEVELS) from each group's, with one correlation or one a step.

    At every level, distances from the median add as deviations would.
    """
    correlation = np.reshape(correlation, (-1, 1))
    medians = quantiles[..., [MEDIAN]]
    distances = np.abs(quantiles - medians)
    spread = np.sqrt((1 - correlation) * np.square(distances).sum(axis=0) + correlation * distances.sum(axis=0) ** 2)
    return np.asarray(medians.sum(axis=0) + np.sign(LEVELS - 0.5) * spread)
