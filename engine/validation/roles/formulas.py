"""Finds the columns that a spreadsheet's formula could have made from a given one.

Changes from row to row pick the few candidates, since levels that merely trend together look alike. Each is then
checked against the rounding of its figures.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...numerics.sorting import median
from ...tables.rounding import beyond_chance, misprints_allowed, rounding_units, spread_of
from ...tables.table import lagged

Form = Literal["copy", "history"]
FEWEST_ROWS = 5
_WINDOWS = (2, 3, 4, 5, 10, 12)
_ALIKE = 0.7
# With an offset, as from °C to °F, a formula must leave no more than this share of the spread.
_CLOSE = 0.05
# A ratio to a figure that is not quite the table's, such as the population at mid-year, leaves up to this much.
_NEAR = 0.3


class Figures(NamedTuple):
    """Values, and by how much rounding may have moved each."""

    values: Floats
    slack: Floats


@dataclass(frozen=True)
class Product:
    """The column `whole` is `scale` times the product of two `factors`: `exactly`, or only nearly.

    `computed` is the one of the three that its rounding shows to have been worked out from the others, if one does.
    """

    whole: int
    factors: tuple[int, int]
    scale: float
    exactly: bool
    computed: int | None


@dataclass(frozen=True, eq=False)
class Formulas:
    """`values` is (rows, columns), with NaN for what is missing, at these `ticks` of a cycle `season` rows long."""

    values: Floats
    ticks: Ints
    season: int

    def restatements(self, source: int, among: list[int]) -> dict[int, Form]:
        """Those `among` the columns that are `source` in another unit, or are made from its history."""
        found: dict[int, Form] = {}
        if not among:
            return found
        own, table = (Figures(self.values[:, columns], self._slack[:, columns]) for columns in (source, among))
        with np.errstate(all="ignore"):
            # A running total is known by its steps, since it may have begun before the table did.
            searches: tuple[tuple[Form, list[Figures], Figures], ...] = (
                ("copy", [own, Figures(np.log(own.values), own.slack / np.abs(own.values))], table),
                ("history", list(self._histories(own)), table),
                ("history", [own], self._change(table, 1)),
            )
            for form, series, (values, slack) in searches:
                likeness = _likeness(np.column_stack([each.values for each in series]), values)
                for which, column in np.argwhere(likeness > _ALIKE).tolist():
                    candidate = Figures(values[:, column], slack[:, column])
                    if among[column] not in found and _follows(candidate, series[which], likeness.size):
                        found[among[column]] = form
        return found

    def products(self, source: int) -> list[Product]:
        """The ways in which `source` and two other columns are a product and its factors."""
        steps, known = self._steps
        own, others = steps[:, [source]], known & known[:, [source]]
        others[:, source] = False
        weights = others.astype(float)
        counts, own_size = weights.T @ weights, (own**2 * weights).T @ weights
        mine = steps * weights
        size, with_own, mutual = (mine**2).T @ weights, (own * mine).T @ weights, mine.T @ mine
        found = {}
        # First source = a × b, and then a = source × b.
        for sign in (1, -1):
            left = own_size + size + size.T - 2 * with_own - 2 * sign * (with_own.T - mutual)
            left = np.where(counts >= FEWEST_ROWS - 1, left, np.inf)
            np.fill_diagonal(left, np.inf)
            for first, second in enumerate(left.argmin(axis=1).tolist()):
                pair = first, second
                if left[pair] < 0.5 * min(own_size[pair], max(size[pair], size.T[pair])):
                    trio = (source, min(pair), max(pair)) if sign > 0 else (first, source, second)
                    found[trio] = self._product(trio, source)
        return [product for product in found.values() if product]

    @cached_property
    def _slack(self) -> Floats:
        return 0.5 * rounding_units(self.values)

    @cached_property
    def _logs(self) -> Floats:
        return np.log(np.where(self.values > 0, self.values, np.nan))

    @cached_property
    def _steps(self) -> tuple[Floats, Bools]:
        return _centred_steps(self._logs)

    def _shifted(self, values: Floats, back: int) -> Floats:
        return lagged(values, self.ticks, back)

    def _change(self, own: Figures, back: int) -> Figures:
        return Figures(own.values - self._shifted(own.values, back), own.slack + self._shifted(own.slack, back))

    def _histories(self, own: Figures) -> Iterator[Figures]:
        """Earlier values, changes, rates of growth and moving means."""
        for back in {1, self.season}:
            earlier = Figures(*(self._shifted(each, back) for each in own))
            ratio = own.values / earlier.values
            slack = np.abs(ratio) * (own.slack / np.abs(own.values) + earlier.slack / np.abs(earlier.values))
            yield from (earlier, self._change(own, back))
            yield from (Figures(each, slack) for each in (ratio, ratio - 1, np.log(ratio)))
        running = np.cumsum([self._shifted(own.values, back) for back in range(max(_WINDOWS))], axis=0)
        for window in _WINDOWS:
            mean = running[window - 1] / window
            yield Figures(mean, own.slack)
            if window % 2:
                yield Figures(self._shifted(mean, -(window // 2)), own.slack)

    def _product(self, trio: tuple[int, int, int], source: int) -> Product | None:
        rows = ~np.isnan(self._logs[:, trio]).any(axis=1)
        logs, slack = self._logs[rows][:, trio], self._slack[rows][:, trio] / self.values[rows][:, trio]
        gaps = logs @ np.array([1.0, -1.0, -1.0])
        kept = _without_misprints(gaps - np.median(gaps))
        logs, slack, gaps = logs[kept], slack[kept], gaps[kept]
        offset, steps = float(np.median(gaps)), np.diff(logs, axis=0).std(axis=0)
        # All three must matter: the gap must be small beside the source, and beside what two of them would leave.
        spread = min(steps[trio.index(source)], np.median(steps))
        exactly = bool((np.abs(gaps - offset) <= 1.5 * slack.sum(axis=1)).all())
        error = min(gaps.std(), np.diff(gaps).std())
        least = np.delete(logs.std(axis=0), trio.index(source)).min()
        if len(gaps) < FEWEST_ROWS or gaps.std() > least / 2 or not (exactly or error < _NEAR * spread):
            return None
        if not beyond_chance(error, 0.0, spread, len(gaps) - 1, self.values.shape[1] ** 2):
            return None
        return Product(trio[0], trio[1:], math.exp(min(offset, 700)), exactly, _worked_out_last(trio, gaps, slack))


def _worked_out_last(trio: tuple[int, ...], gaps: Floats, slack: Floats) -> int | None:
    """It is off by its own rounding alone. Figures that are unrounded, or rounded much alike, don't tell."""
    most = slack.max(axis=0)
    alone = np.flatnonzero((np.ptp(gaps) <= 2.02 * most) & (most > 1e-9))
    finest = alone[most[alone] < 3 * most[alone].min(initial=np.inf)]
    return trio[finest[0]] if len(finest) == 1 else None


def _centred_steps(values: Floats) -> tuple[Floats, Bools]:
    """Changes from row to row about their mean, with zero for the unknown; and which are known."""
    steps = np.diff(values, axis=0)
    known = np.isfinite(steps)
    steps = np.where(known, steps, 0.0)
    return known * (steps - steps.sum(axis=0) / known.sum(axis=0).clip(1)), known


def _likeness(first: Floats, second: Floats) -> Floats:
    """|r| between the changes of each column of `first` and each of `second`."""
    (a, in_a), (b, in_b) = _centred_steps(first), _centred_steps(second)
    likeness: Floats = np.abs(a.T @ b) / np.sqrt((a**2).T @ in_b * (in_a.T @ b**2))
    return likeness


def _without_misprints(gaps: Floats) -> Ints:
    """The rows that are left when the few that stand far from the rest are set aside."""
    sizes = np.abs(gaps)
    return np.flatnonzero(sizes <= 3 * np.sort(sizes)[-1 - misprints_allowed(len(gaps))])


def _follows(column: Figures, source: Figures, tried: int) -> bool:
    """Whether `column` is a multiple of `source` within their rounding, or very closely a multiple plus a constant."""
    rows = np.isfinite(column.values + source.values + column.slack + source.slack)
    if rows.sum() < FEWEST_ROWS:
        return False
    (y, y_slack), (x, x_slack) = ((each.values[rows], each.slack[rows]) for each in (column, source))
    half = len(x) // 2
    low, high = (order := x.argsort())[:half], order[-half:]
    # Medians give a first line that no misprint can pull.
    for shifted, rise in ((False, y / x), (True, (y[high] - y[low]) / (x[high] - x[low]))):
        if not np.isfinite(rise).any():
            continue
        gaps = y - median(rise[np.isfinite(rise)]) * x
        kept = _without_misprints(gaps - shifted * median(gaps))
        across, up = x[kept] - shifted * x[kept].mean(), y[kept] - shifted * y[kept].mean()
        slope = across @ up / (across @ across)
        gaps, slack = up - slope * across, (y_slack + abs(slope) * x_slack)[kept]
        if not (np.abs(gaps) <= 1.5 * slack).all():
            continue
        error, spread = math.sqrt(np.mean(gaps**2)), spread_of(y[kept])
        close = error < (_CLOSE if shifted else _NEAR) * spread
        if close and beyond_chance(error, 2 * slack.mean(), min(spread, _wobble(y[kept])), len(kept) - 3, tried):
            return True
    return False


def _wobble(series: Floats) -> float:
    """The spread about a smooth curve. Two series that grow alike agree without one being made from the other."""
    curve = np.vander(np.linspace(-1, 1, len(series)), 3)
    return float((series - curve @ np.linalg.lstsq(curve, series)[0]).std())
