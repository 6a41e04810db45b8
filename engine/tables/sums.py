"""Finds the totals, means and parts that give a target away."""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from ..arrays import Bools, Floats, Ints
from .rounding import beyond_chance, misprints_allowed, rounding_units, spread_of

_MOST_ROWS = 600
_MOST_PARTS = 64
_BEAM = 600
_PROBES = 6
# Rounding moves a figure by up to half a unit of its last digit; the rest is room for binary arithmetic.
_HALF = 0.51
# Shares add up to a total that is in no column.
_WHOLES = (1.0, 100.0)
# A yearly mean is often of days, and so weighs the months a little unequally.
_UNEQUAL_MONTHS = 0.01


@dataclass(frozen=True)
class Sum:
    """total = scale × (part + part + ...), by column. `scale` makes a mean, or a total in a larger unit.

    Shares, which add up to 1 or 100, have no `total`.
    """

    total: int | None
    parts: tuple[int, ...]
    scale: float = 1.0

    @property
    def columns(self) -> tuple[int, ...]:
        return self.parts if self.total is None else (self.total, *self.parts)

    def misses(self, values: Floats) -> Ints:
        """The rows of `values` that are off by more than rounding."""
        if self.total is None:
            return np.array([], dtype=int)
        cells = values[:, self.columns]
        weights = np.array([1.0, *[-self.scale] * len(self.parts)])
        return np.flatnonzero(_is_off(cells, rounding_units(cells), weights))


def tied_by_sum(values: Floats, target: int) -> tuple[int, ...]:
    """The other columns of the sums that have the target in them."""
    return tuple(sorted({column for found in sums_with(values, target) for column in found.columns} - {target}))


def _identity(values: Floats, target: int) -> tuple[object, ...]:
    return hashlib.sha256(values.tobytes()).digest(), values.shape, target


# The search takes longer than most fits, and a page asks again at every change of a setting.
@cached(LRUCache(1024), key=_identity, lock=Lock())
def sums_with(values: Floats, target: int) -> tuple[Sum, ...]:
    """The sums that have the target in them and hold within rounding, a misprint or two aside.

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
    units = rounding_units(table)
    units[:, -len(_WHOLES) :] = 0

    sums: dict[frozenset[int], tuple[int, float, Floats]] = {}
    candidates = chain(_any_columns(table, units), _neighbours(table, units, np.argsort(columns)))
    for weights in sorted(candidates, key=np.count_nonzero):
        members = frozenset(np.flatnonzero(weights).tolist())
        # A column too small to matter can be added to any sum; it is a part only if it makes the sum closer.
        within = [smaller for smaller in sums if smaller <= members]
        to_beat = min(((sums[each][0], sums[each][1] / 2) for each in within), default=(math.inf, math.inf))
        if to_beat > (0, 0) and (gap := _gap(table, units, weights)) and gap < to_beat:
            sums = {each: found for each, found in sums.items() if each not in within or found[0] == gap[0]}
            sums[members] = (*gap, weights)
    return tuple(_sum(weights, columns) for members, (*_gap_found, weights) in sums.items() if len(members) > 2)


def _sum(weights: Floats, columns: list[int]) -> Sum:
    total, parts = int(weights.argmax()), np.flatnonzero(weights < 0)
    return Sum(
        columns[total] if total < len(columns) else None,
        tuple(sorted(columns[part] for part in parts)),
        float(-weights[parts[0]]),
    )


def _probes(table: Floats) -> tuple[Ints, int]:
    """A few rows on which to try a sum, and in how many of them it must hold."""
    rows = np.argsort(np.isnan(table).sum(axis=1), kind="stable")[:_PROBES]
    return rows, len(rows) - min(2, misprints_allowed(len(table)))


def _best(holds: Ints, needed: int) -> Ints:
    passed = np.flatnonzero(holds >= needed)
    return passed[np.argsort(-holds[passed], kind="stable")][:_MOST_PARTS]


def _any_columns(table: Floats, units: Floats) -> Iterator[Floats]:
    """Signs (+1 for the total, -1 for its parts) of sums that hold in a few rows, those with fewest parts first.

    A beam search takes one more part from each total at a time. It measures what is left after whitening, which
    makes collinear columns orthogonal: a greedy choice is then right with more rows than columns, and good with fewer.
    """
    complete = ~np.isnan(table).any(axis=1)
    rows = table[complete] if complete.sum() >= max(5, len(table) / 2) else table
    filled = rows if complete.all() else np.where(np.isnan(rows), np.nanmean(table, axis=0), rows)
    basis, spread, _ = np.linalg.svd(filled[:, 1:], full_matrices=False)
    noise = max(math.sqrt(len(filled)) * float(np.median(units[:, 0])), 1e-10 * spread[0])
    white = basis.T @ filled / np.hypot(spread, noise)[:, None]
    gram = white.T @ white

    probes, needed = _probes(table)
    unknown = np.isnan(table[probes])
    probe_values, probe_slack = np.nan_to_num(table[probes]).T, np.where(unknown, 1e200, units[probes] * _HALF).T

    count: int = table.shape[1]
    signs = np.eye(count)
    signs[1:, 0] = -1
    keys = np.random.default_rng(0).integers(2**45, size=count)
    for to_go in reversed(range(min(_MOST_PARTS, count - len(_WHOLES)))):
        yield from signs[_best((np.abs(signs @ probe_values) <= np.abs(signs) @ probe_slack).sum(axis=1), needed)]
        if not to_go:
            break
        overlap = signs @ gram
        left = (overlap * signs).sum(axis=1, keepdims=True) - 2 * overlap + np.diag(gram)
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


def _neighbours(table: Floats, units: Floats, order: Ints) -> Iterator[Floats]:
    """Weights of the sums and means of columns that stand side by side, in the table's own `order`.

    Their total is the target, or else the target is among them and their total stands next to them.
    """
    probes, needed = _probes(table)
    cells, slack = np.nan_to_num(table[probes][:, order]), _HALF * units[probes][:, order]
    first, end = np.triu_indices(len(order) + 1, 2)
    target = int(order.argmin())
    inside = (first <= target) & (target < end)
    total = np.concatenate([np.where(inside, first - 1, target), np.where(inside, end, -1)])
    real = (total >= 0) & (total < len(order))
    first, end, total = np.tile(first, 2)[real], np.tile(end, 2)[real], total[real]
    added, loose = (np.hstack([np.zeros((len(each), 1)), each.cumsum(axis=1)]) for each in (cells, slack))
    added, loose, totals = added[:, end] - added[:, first], loose[:, end] - loose[:, first], cells[:, total]
    sizes = np.abs(totals).sum(axis=0) + 1e-100, np.abs(added).sum(axis=0) + 1e-100
    for scale in (10 ** np.rint(np.log10(sizes[0] / sizes[1])), 1 / (end - first)):
        allowed = slack[:, total] + scale * loose + np.abs(totals) * _unevenness(scale, end - first)
        for found in _best((np.abs(totals - scale * added) <= allowed).sum(axis=0), needed):
            weights = np.zeros(table.shape[1])
            weights[order[first[found] : end[found]]], weights[order[total[found]]] = -scale[found], 1
            yield weights


def _unevenness(scale: Floats | float, parts: Ints | int) -> Floats:
    return np.where((parts == 12) & (scale == 1 / parts), _UNEQUAL_MONTHS, 0.0)


def _is_off(cells: Floats, units: Floats, weights: Floats) -> Bools:
    uneven = _unevenness(-weights.min(), len(weights) - 1) * np.abs(cells[:, weights.argmax()])
    off: Bools = np.abs(cells @ weights) > _HALF * units @ np.abs(weights) + uneven
    return off


def _gap(table: Floats, units: Floats, weights: Floats) -> tuple[int, float] | None:
    """How many rows of a sum are off, and the root mean square of the rest; None if it is no sum, or one by chance."""
    members = np.flatnonzero(weights)
    if len(members) < 2:
        return None
    rows = ~np.isnan(table[:, members]).any(axis=1)
    cells, slack, weights = table[rows][:, members], units[rows][:, members], weights[members]
    off = _is_off(cells, slack, weights)
    misses, cells = int(off.sum()), cells[~off]
    if len(cells) < 3 or misses > misprints_allowed(len(off)):
        return None
    gaps = np.abs(cells @ weights)
    error = math.sqrt(np.mean(np.where(gaps > 1e-13 * np.abs(cells) @ np.abs(weights), gaps, 0) ** 2))
    target, unit = cells[:, 0] * abs(weights[0]), float(slack[:, 0].min() * abs(weights[0]))
    tried = math.comb(table.shape[1] - 1, len(members) - 1) * len(members) * math.comb(len(off), misses)
    return (misses, error) if beyond_chance(error, unit, spread_of(target, unit), len(cells), tried) else None
