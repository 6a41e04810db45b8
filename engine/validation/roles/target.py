"""The guess at a table's target: every column gets points for each piece of evidence, and the most points win."""

from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from ...arrays import Floats, Ints
from ...numerics.folds import default_holdout
from ...tables.checks import constant_columns
from ...tables.rounding import rounding_units
from ...tables.table import Table
from .derived import computed_from
from .headings import heading

POINTS = {
    # What its heading says.
    "called the target": 8.0,
    "an outcome, such as use or output": 3.0,
    "a flow, such as supply or runoff": 1.5,
    "a total": 0.8,
    "in a unit of volume, energy or weight": 0.5,
    "a driver, such as people, money, land or weather": -4.0,
    "a ratio": -1.0,
    "per head, a growth rate or a running total": -4.0,
    # Where it stands.
    "first, or first after the drivers": 0.8,
    "last": 1.0,
    # What it holds. Any figure may be a year late, so one empty cell says less than rows left to be forecast.
    "empty in the last row": 2.0,
    "alone empty in the last rows": 2.5,
    "alone empty in three or more": 3.0,
    "too few values": -6.0,
    "constant": -20.0,
    # What the arithmetic between the columns shows.
    "the sum or mean of others": 3.0,
    "a part of another": -2.5,
    "computed from another": -3.0,
    "a copy of another": -1.1,
    "the source of others": 1.5,
}
# Columns within so many points of the best make it a close call.
CLOSE_CALL = 1.25
MOST_OFFERED = 4
# The arithmetic is searched round the leading columns only, and round fewer where there are many to search.
_SEARCHED_COLUMNS = 120
_MOST_SEARCHES = 4
_OUT_OF_REACH = 5.0


def guess_target(table: Table) -> str:
    return likely_targets(table)[0]


@cached(LRUCache(64), key=lambda table: table.digest, lock=Lock())
def likely_targets(table: Table) -> tuple[str, ...]:
    """The best guess; and after it, if it is a close call, the other columns that might be meant."""
    evidence = _at_a_glance(table)
    searched: dict[int, frozenset[int]] = {}
    for _ in range(min(max(_SEARCHED_COLUMNS // len(table.names), 1), _MOST_SEARCHES, len(table.names))):
        ranked = _ranked(evidence)
        column = next(column for column in ranked if column not in searched)
        if _points(evidence[ranked[0]]) - _points(evidence[column]) > _OUT_OF_REACH:
            break
        searched[column] = _add_arithmetic(table, column, evidence)
    best, *rest = _ranked(evidence)
    close = [column for column in rest if _points(evidence[best]) - _points(evidence[column]) <= CLOSE_CALL]
    rivals = [column for column in close if column not in searched.get(best, ())]
    return tuple(table.names[column] for column in (best, *rivals)[:MOST_OFFERED])


def early_rows(table: Table) -> Floats:
    """The rows that a first guess at the roles may read: those before a default hold-out."""
    return table.values[_early(table[guess_target(table)])]


def _early(column: Floats) -> Ints:
    known = np.flatnonzero(~np.isnan(column))
    return known[: len(known) - default_holdout(len(known))]


def _points(evidence: set[str]) -> float:
    return round(sum(POINTS[each] for each in evidence), 6)


def _ranked(evidence: list[set[str]]) -> list[int]:
    return sorted(range(len(evidence)), key=lambda column: -_points(evidence[column]))


def _at_a_glance(table: Table) -> list[set[str]]:
    headings, known = [heading(name) for name in table.names], ~np.isnan(table.values)
    constant, awaited = constant_columns(table.values), np.flatnonzero(~known[-1]).tolist()
    first = next((column for column, each in enumerate(headings) if not (each.is_driver or each.is_ratio)), 0)
    evidence = []
    for column, each in enumerate(headings):
        seen = {
            "called the target": each.is_target,
            "an outcome, such as use or output": each.is_outcome,
            "a flow, such as supply or runoff": each.is_flow and not each.is_outcome,
            "a total": each.is_total and not each.is_driver,
            "in a unit of volume, energy or weight": each.is_amount,
            "a driver, such as people, money, land or weather": each.is_driver,
            "a ratio": each.is_ratio,
            "per head, a growth rate or a running total": each.is_restated,
            "first, or first after the drivers": column == first,
            "last": column == len(headings) - 1,
            "empty in the last row": column in awaited,
            "alone empty in the last rows": awaited == [column] and not known[-2:, column].any(),
            "alone empty in three or more": awaited == [column] and not known[-3:, column].any(),
            "too few values": known[:, column].sum() < len(table) / 3,
            "constant": column in constant,
        }
        evidence.append({name for name, holds in seen.items() if holds})
    return evidence


def _add_arithmetic(table: Table, column: int, evidence: list[set[str]]) -> frozenset[int]:
    """Adds what the sums and formulas round `column` show, and returns the columns that only restate it."""
    rows = _early(table.values[:, column])
    if len(rows) < 3:
        return frozenset()
    derived = computed_from(table, rows, column)
    sums = [(each.total, each.parts) for each in derived.sums if each.total is not None]
    for total, parts in [*sums, *([(column, tuple(derived.parts))] if derived.parts else [])]:
        evidence[total].add("the sum or mean of others")
        for part in parts:
            evidence[part].add("a part of another")
    own, restating = heading(table.names[column]), derived.histories | derived.ratios
    # A ratio's formula can be solved for the amount, which is not computed from the ratio for all that.
    if own.is_driver or own.is_ratio or own.is_restated:
        restating = frozenset(other for other in restating if heading(table.names[other]).restates(own))
    for other in restating:
        evidence[column].add("the source of others")
        evidence[other].add("computed from another")
    for copy in _later_copies(table.values[rows], sorted({column, *derived.copies})):
        evidence[copy].add("a copy of another")
    return derived.copies | restating


def _later_copies(values: Floats, twins: list[int]) -> list[int]:
    """All but the original: the first of those that have the most digits."""
    digits = np.nanmedian(np.abs(values[:, twins]) / rounding_units(values[:, twins]), axis=0)
    original = twins[int(np.argmax(3 * digits >= digits.max()))]
    return [twin for twin in twins if twin != original]
