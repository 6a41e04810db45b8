"""The columns that are computed from a target, and so would give its answers away as drivers."""

import math
from dataclasses import dataclass
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from ...arrays import Floats, Ints
from ...models.expectations import whole_of
from ...tables.checks import duplicate_columns
from ...tables.rounding import DECIMALS
from ...tables.sums import Sum, sums_with
from ...tables.table import Table
from .formulas import FEWEST_ROWS, Formulas, Product
from .headings import Heading, heading

# A formula shows in a few rows as well as in thousands.
_MOST_ROWS = 200
_MOST_PARTS = 12
# Columns that are only named like parts must make up this much of their total.
_MOST_OF_IT = 0.6


@dataclass(frozen=True)
class Derived:
    """By position in the table. `parts` are those that no sum proves, as when one sector has no column.

    `histories` are growth rates, running totals, moving means and the like.
    """

    sums: tuple[Sum, ...]
    tied: frozenset[int]
    parts: frozenset[int]
    copies: frozenset[int]
    histories: frozenset[int]
    ratios: frozenset[int]

    @property
    def columns(self) -> frozenset[int]:
        return self.tied | self.parts | self.copies | self.histories | self.ratios


@cached(LRUCache(256), key=lambda table, rows, target: (table.digest, rows.tobytes(), target), lock=Lock())
def computed_from(table: Table, rows: Ints, target: int) -> Derived:
    """Decided from these `rows` alone."""
    if len(table.names) == 1:
        return Derived((), *[frozenset[int]()] * 5)
    values, headings = table.values[rows], [heading(name) for name in table.names]
    own, sums = headings[target], sums_with(values, target)
    tied = {column for each in sums for column in each.columns} - {target}
    parts = set() if tied else _named_parts(values, headings, target)
    copies = {column for group in duplicate_columns(values[-_MOST_ROWS:]) if target in group for column in group}
    histories: set[int] = set()
    ratios = {column for column, each in enumerate(headings) if each.restates(own)}
    if len(rows) >= FEWEST_ROWS and np.fmax.reduce(np.abs(values), axis=None) < 1e100:
        latest = rows[-_MOST_ROWS:]
        rest = [column for column in range(len(headings)) if column not in {target, *tied, *parts}]
        alike = [column for column in rest if not headings[column].differs_from(own)]
        # A part may be a fixed multiple of its own driver, so only a heading can condemn what follows from a part.
        suspects = [column for column in rest if headings[column].is_restated or headings[column].is_ratio]
        relatives = sorted(tied | parts)[:_MOST_PARTS] if suspects else []
        formulas = Formulas(_with_pairs(table.values[latest], relatives), table.time.ticks[latest], table.time.season)
        for source in (target, *relatives):
            for column, form in formulas.restatements(source, alike if source == target else suspects).items():
                (copies if form == "copy" else histories).add(column)
            for product in formulas.products(source):
                ratio, part = _worked_out(product, source, table, own_product=source == target)
                ratios |= ratio
                parts |= part
    taken = {target}
    kinds = []
    for found in (tied, parts, copies, histories, ratios):
        kinds.append(frozenset(found - taken))
        taken |= found
    return Derived(sums, *kinds)


def _with_pairs(values: Floats, parts: list[int]) -> Floats:
    """The table, and after it each two parts together: a share is often that of two, such as wind and water power."""
    first, second = np.triu_indices(len(parts), 1)
    return np.column_stack([values, (values[:, parts][:, first] + values[:, parts][:, second]).round(DECIMALS)])


def _worked_out(product: Product, source: int, table: Table, own_product: bool) -> tuple[set[int], set[int]]:
    """Which of a product's columns follows from `source`, and which is a part of it that the other is the share of.

    Use = people × use per head, and use = area × quota, are the same arithmetic. Headings and rounding tell them apart.
    """
    others = [column for column in (product.whole, *product.factors) if column != source and column < len(table.names)]
    headings = {column: heading(table.names[column]) for column in others}
    ratios = {column for column in others if headings[column].is_ratio}
    if not (own_product and product.exactly and len(others) == 2):
        return ratios if len(ratios) == 1 else set(), set()
    if product.whole != source:
        share = product.factors[1]
        whole = whole_of(table.names[share], 1.0) < math.inf
        if whole and any(math.isclose(product.scale, scale, rel_tol=0.02) for scale in (1, 0.01)):
            return {share}, {product.whole}
        return ratios or {product.computed if product.computed in others else product.whole}, set()
    if any(each.is_quota for each in headings.values()):
        return set(), set()
    # "elec_gdp" beside "gdp" is named after a driver, and is none.
    first, second = headings.values()
    named_after = dict(zip(others, (first.is_about(second), second.is_about(first)), strict=True))
    unnamed = {column for column in others if named_after[column] or not headings[column].is_driver}
    if ratios or product.computed == source:
        return ratios, set()
    return unnamed if len(unnamed) == 1 else unnamed & {product.computed}, set()


def _named_parts(values: Floats, headings: list[Heading], target: int) -> set[int]:
    """Those headed "of which" straight after the target; or several that are headed like it and make up most of it."""
    own, total = headings[target], values[:, target]
    smaller = [
        column
        for column, each in enumerate(headings)
        if column != target and not each.is_ratio and not (values[:, column] > total).any()
    ]
    found = set()
    for column in range(target + 1, len(headings)):
        if column not in smaller or not headings[column].is_part:
            break
        found.add(column)
    same_unit = [column for column in smaller if headings[column].unit == own.unit]
    for alike in (
        [column for column in same_unit if headings[column].is_about(own)],
        [column for column in same_unit if own.unit and own.is_total and headings[column].kind == own.kind],
    ):
        added = values[:, alike].sum(axis=1)
        known = ~np.isnan(added + total)
        if len(alike) > 1 and known.any() and (_MOST_OF_IT * total <= added)[known].all():
            found.update(alike if (added <= 1.05 * total)[known].all() else ())
    return found
