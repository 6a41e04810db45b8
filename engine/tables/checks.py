"""What is worth a second look in a table: constant and duplicate columns, and values far out of line."""

import numpy as np

from ..arrays import Floats
from ..text import Message, msg
from .quoting import clip, few
from .table import Table

_NEIGHBOURS = 8
_SAME = 1 - 1e-6


def constant_columns(values: Floats) -> tuple[int, ...]:
    """The columns of `values` (rows, columns) with at most one value, missing cells aside."""
    highest, lowest = np.fmax.reduce(values, initial=-np.inf), np.fmin.reduce(values, initial=np.inf)
    return tuple(np.flatnonzero(~(highest > lowest)).tolist())


def duplicate_columns(values: Floats) -> tuple[tuple[int, ...], ...]:
    """Groups of columns that are the same, perhaps in different units (°C and °F)."""
    varying = np.setdiff1d(np.arange(values.shape[1]), constant_columns(values))
    if len(varying) < 2:
        return ()
    scaled = values[:, varying] / np.nanmax(np.abs(values[:, varying]), axis=0)
    present = (~np.isnan(scaled)).astype(float)
    centred = np.nan_to_num(scaled - np.nanmean(scaled, axis=0))
    # Each pair's correlation over the rows that both have.
    counts, sums = present.T @ present, centred.T @ present
    variances = (counts * ((centred**2).T @ present) - sums**2).clip(0)
    covariances = counts * (centred.T @ centred) - sums * sums.T
    same = (covariances > _SAME * np.sqrt(variances * variances.T)) & (counts >= 4) & (variances * variances.T > 1e-40)
    earlier = np.tril(same, -1)
    groups: dict[int, list[int]] = {}
    for j in np.flatnonzero(earlier.any(axis=1)):
        original = int(varying[earlier[j].argmax()])
        groups.setdefault(original, [original]).append(int(varying[j]))
    return tuple(map(tuple, groups.values()))


def outliers(table: Table) -> tuple[tuple[int, int], ...]:
    """(row, column) of each value far outside the range of its neighbours in time, so that steady growth is none."""
    found = []
    for j, column in enumerate(table.values.T):
        rows = np.flatnonzero(~np.isnan(column))
        if len(rows) < 6 or not column[rows].any():
            continue
        values = column[rows] / np.abs(column[rows]).max()
        size, own = min(_NEIGHBOURS, len(rows) - 1), np.arange(len(rows))
        window = np.minimum(np.maximum(own - size // 2, 0), len(rows) - size - 1) + np.arange(size)[:, None]
        around = values[window + (window >= own)]
        low, high = around.min(axis=0), around.max(axis=0)
        lower, upper = np.interp((0.25 * own[-1], 0.75 * own[-1]), own, np.sort(values))
        usual = np.maximum(high - low, 2 * (upper - lower))
        far = (np.maximum(values - high, low - values) > 1.5 * usual) & (usual > 0)
        found += [(row, j) for row in rows[far].tolist()]
    return tuple(found)


def observations(table: Table) -> tuple[Message, ...]:
    """Constant columns, duplicates and outliers, in words."""
    names = [clip(name) for name in table.names]
    found = []
    if constant := constant_columns(table.values):
        found.append(msg("These columns never change: {names}.", names=few(names[j] for j in constant)))
    if copies := duplicate_columns(table.values):
        pairs = (
            msg("{copy} repeats {original}", copy=names[j], original=names[k]) for k, *rest in copies for j in rest
        )
        found.append(msg("Some columns are the same, perhaps in another unit: {pairs}.", pairs=few(pairs)))
    if far := outliers(table):
        cells = (
            msg(
                "{name} is {value} in {time}", name=names[j], value=float(table.values[i, j]), time=table.time.labels[i]
            )
            for i, j in far
        )
        found.append(msg("Some values are far out of line, and worth checking: {cells}.", cells=few(cells, len(far))))
    return tuple(found)
