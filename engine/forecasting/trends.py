"""A driver carried on by its own trend."""

import numpy as np

from ..arrays import Floats, Ints
from ..errors import CannotFit
from ..models.base import LEVELS
from ..models.fitting import train
from ..models.sample import Rows, Sample
from ..models.structural.structural import STRUCTURAL
from ..tables.table import Table
from .ranges import possible

RECENT_ROWS = 120


def driver_quantiles(
    table: Table, name: str, ticks: Ints, values: Floats, future: Ints, others: tuple[str, ...] = ()
) -> Floats:
    """(future, LEVELS) for a driver that is known to have `values` at `ticks`."""
    return np.clip(own_trend(ticks, values, future, table.time.season), *possible(name, values))


def own_trend(ticks: Ints, values: Floats, future: Ints, season: int) -> Floats:
    """Quantiles: interpolated up to the last known value, and the structural model's from there on."""
    quantiles = np.tile(np.interp(future, ticks, values)[:, None], len(LEVELS))
    later = future > ticks[-1]
    if later.any():
        ticks, values = ticks[-RECENT_ROWS:], values[-RECENT_ROWS:]
        sample = Sample(x=np.empty((len(values), 0)), ticks=ticks, y=values, names=(), season=season)
        try:
            trend = train(STRUCTURAL, sample)
        except CannotFit:
            return quantiles  # Too short or too steady to have a trend, so it holds.
        quantiles[later] = trend.quantiles(Rows(np.empty((later.sum(), 0)), future[later]))
    return quantiles
