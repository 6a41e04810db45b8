"""A driver carried on beyond what is known of it."""

import numpy as np

from ..arrays import Floats, Ints
from ..models.base import LEVELS
from ..models.sample import Rows
from ..tables.table import Table
from ..validation.filling import estimate, sample_of


def driver_quantiles(
    table: Table, name: str, ticks: Ints, values: Floats, future: Ints, others: tuple[str, ...] = ()
) -> Floats:
    """(future, LEVELS) for a driver that is known to have `values` at `ticks`, helped by the table's `others`."""

    def rows_at(wanted: Ints) -> Rows:
        x = np.full((len(wanted), len(others)), np.nan)
        _, here, there = np.intersect1d(wanted, table.time.ticks, return_indices=True)
        x[here] = table.columns(others)[there]
        return Rows(x, wanted)

    quantiles = np.tile(np.interp(future, ticks, values)[:, None], len(LEVELS))
    if (unknown := ~np.isin(future, ticks)).any():
        quantiles[unknown] = estimate(sample_of(table.time, name, rows_at(ticks), values), rows_at(future[unknown]))
    return quantiles
