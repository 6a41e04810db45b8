"""Finds the totals and parts that give a target away."""

import hashlib
import math
from collections.abc import Iterator
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from ..arrays import Floats

_MOST_ROWS = 600
_MOST_PARTS = 64
_BEAM = 600
_PROBES = 6
_DIGITS = 12
_FALSE_ALARMS = 1e-3
# Shares add up to a total that is in no column.
_WHOLES = (1.0, 100.0)


def _identity(values: Floats, target: int) -> tuple[object, ...]:
    return hashlib.sha256(values.tobytes()).digest(), values.shape, target


# The search takes longer than most fits, and a page asks again at every change of a setting.
@cached(LRUCache(1024), key=_identity, lock=Lock())
def tied_by_sum(values: Floats, target: int) -> tuple[int, ...]:
    """The other columns of any sum, total = part + part + ..., that has the target in it and holds within rounding.

    `values` is (rows, columns), with NaN for what is missing. A sum that chance could explain doesn't count.
    """
    values = values[~np.isnan(values[:, target])]
    values = values[:: len(values) // _MOST_ROWS + 1]
    if len(values) < 3 or np.ptp(values[:, target]) == 0:
        return ()
    present = ~np.isnan(values)
    usable = (present.sum(axis=0) >= 3) & (np.abs(np.nan_to_num(values)).max(axis=0) > 0)
    columns = [target, *(j for j in np.flatnonzero(usable).tolist() if j != target)]
    if len(columns) < 2 or np.nanmax(np.abs(values[:, columns])) > 1e100:
        return ()
    table = np.column_stack([values[:, columns], np.tile(_WHOLES, (len(values), 1))])
    units = _rounding_units(table)
    units[:, -len(_WHOLES) :] = 0

    sums: dict[frozenset[int], float] = {}
    for signs in _candidates(table, units):
        members = frozenset(np.flatnonzero(signs).tolist())
        # A column too small to matter can be added to any sum; it is a part only if it makes the sum closer.
        to_beat = min((error / 2 for smaller, error in sums.items() if smaller < members), default=math.inf)
        if to_beat > 0 and (error := _error(table, units, signs)) < to_beat:
            sums[members] = error
    tied = {j for members in sums if len(members) > 2 for j in members}
    return tuple(sorted(columns[j] for j in tied if 0 < j < len(columns)))


def _rounding_units(table: Floats) -> Floats:
    """The place of each cell's last digit. Trailing zeros are invisible, so it stays near the column's finest."""
    size = np.abs(np.nan_to_num(table))
    leading = 10.0 ** np.floor(np.log10(np.where(size > 1e-200, size, 1)))
    units = leading * 10.0**-_DIGITS
    for digits in range(_DIGITS - 2, -1, -1):
        scaled = size / leading * 10.0**digits
        units = np.where(np.abs(scaled - np.rint(scaled)) < 1e-14 * scaled, leading * 10.0**-digits, units)
    finest = np.where(size > 0, units, np.inf).min(axis=0)
    coarsest: Floats = np.maximum(10 * finest, leading * 10.0**-_DIGITS)
    return np.where(size > 0, np.minimum(units, coarsest), finest)


def _candidates(table: Floats, units: Floats) -> Iterator[Floats]:
    """Signs (+1 for the total, -1 for its parts) of sums that hold in a few rows, those with fewest parts first.

    A beam search takes one more part from each total at a time. It measures what is left after whitening, which
    makes collinear columns orthogonal: a greedy choice is then right with more rows than columns, and good with fewer.
    """
    complete = ~np.isnan(table).any(axis=1)
    rows = table[complete] if complete.sum() >= max(5, len(table) / 2) else table
    filled = np.where(np.isnan(rows), np.nanmean(table, axis=0), rows)
    basis, spread, _ = np.linalg.svd(filled[:, 1:], full_matrices=False)
    noise = max(math.sqrt(len(filled)) * float(np.median(units[:, 0])), 1e-10 * spread[0])
    white = basis.T @ filled / np.hypot(spread, noise)[:, None]
    gram = white.T @ white

    probes = np.argsort(np.isnan(table).sum(axis=1), kind="stable")[:_PROBES]
    unknown = np.isnan(table[probes])
    probe_values, probe_slack = np.nan_to_num(table[probes]).T, np.where(unknown, 1e200, units[probes] * 0.51).T

    count: int = table.shape[1]
    signs = np.eye(count)
    signs[1:, 0] = -1
    keys = np.random.default_rng(0).integers(2**45, size=count)
    for _ in range(min(_MOST_PARTS, count - len(_WHOLES))):
        yield from signs[(np.abs(signs @ probe_values) <= np.abs(signs) @ probe_slack).all(axis=1)][:_MOST_PARTS]
        pull = signs @ gram
        left = (pull * signs).sum(axis=1, keepdims=True) - 2 * pull + np.diag(gram)
        left[signs != 0] = np.inf
        left[:, -len(_WHOLES) :] = np.inf
        flat = left.ravel()
        best = np.argpartition(flat, min(3 * _BEAM, len(flat) - 1))[: 3 * _BEAM]
        best = best[np.isfinite(flat[best])]
        state, part = np.divmod(best[np.argsort(flat[best], kind="stable")], count)
        fingerprints = (signs[state] * keys).sum(axis=1) - keys[part]
        distinct = np.sort(np.unique(fingerprints, return_index=True)[1])[:_BEAM]
        signs = signs[state[distinct]]
        signs[np.arange(len(signs)), part[distinct]] = -1


def _error(table: Floats, units: Floats, signs: Floats) -> float:
    """The root mean square by which a sum is off; infinite if rounding can't explain that, or chance can."""
    members = np.flatnonzero(signs)
    rows = ~np.isnan(table[:, members]).any(axis=1)
    cells, slack = table[rows][:, members], units[rows][:, members]
    off = np.abs(cells @ signs[members])
    if len(off) < 3 or (off > 0.51 * slack.sum(axis=1)).any():
        return math.inf
    error = math.sqrt(np.mean(np.where(off > 1e-13 * np.abs(cells).sum(axis=1), off, 0) ** 2))
    target, unit = cells[:, 0], float(slack[:, 0].min())
    # A smooth series is easier to hit than its range suggests.
    spread = math.sqrt(target.std() * min(target.std(), max(np.diff(target).std(), unit)))
    if spread == 0:
        return math.inf
    hit = (math.sqrt(12) * error + unit) / (math.sqrt(2 * math.pi) * spread)
    tried = math.comb(table.shape[1] - 1, len(members) - 1) * len(members)
    return error if math.log(tried) + len(off) * math.log(hit) < math.log(_FALSE_ALARMS) else math.inf
