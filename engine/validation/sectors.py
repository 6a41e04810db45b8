"""Water use by sector: which columns of a table are a total and its parts."""

import re
from collections.abc import Sequence

import numpy as np

from ..analysis import Analysis, Target
from ..arrays import Floats
from ..tables import Table, tied_by_sum
from .plan import MAX_TARGETS
from .roles import early_rows, guess_target

# Each try is a search for sums, which is slow among many columns.
MAX_TRIES = 8
# Bulletins round each sector on its own.
ROUNDING = 0.01

WATER_USE = re.compile(r"(?<!waste)(?<!waste.)water|demand|(?<![a-z])use|m3|m³|用水|需水", re.IGNORECASE)
INTENSITY = re.compile(r"(?<![a-z])per(?![a-z])|/(?!y|a\b|年)|均|万元|定额|率", re.IGNORECASE)
SECTORS = {
    "agriculture": re.compile(r"agricultur|irrigation|农业|灌溉", re.IGNORECASE),
    "industry": re.compile(r"industr|工业", re.IGNORECASE),
    "domestic": re.compile(r"domestic|household|生活", re.IGNORECASE),
    "ecological": re.compile(r"ecolog|environment|生态", re.IGNORECASE),
    "total": re.compile(r"total|总|合计", re.IGNORECASE),
}


def guess_sectors(table: Table) -> Analysis:
    """A total and its parts; otherwise the columns named like sectors; otherwise one target."""
    values, target = early_rows(table), guess_target(table)
    uses = [name for name in table.names if WATER_USE.search(name) and not INTENSITY.search(name)]
    by_size = sorted(uses or table.names, key=lambda name: (name != target, -_size(values[:, table.position(name)])))
    for name in by_size[:MAX_TRIES]:
        if columns := _total_and_parts(values, table.position(name)):
            found = [table.names[column] for column in columns]
            return with_sectors(table, found if len(found) <= MAX_TARGETS else found[:1])
    named = [name for name in uses if any(pattern.search(name) for pattern in SECTORS.values())]
    return with_sectors(table, named if 1 < len(named) <= MAX_TARGETS else [target])


def with_sectors(table: Table, names: Sequence[str], drivers: tuple[str, ...] | None = None) -> Analysis:
    """`names` as targets. If one is the sum of the others it is the total, and comes first."""
    values = early_rows(table)[:, [table.position(name) for name in names]]
    largest = max(range(len(names)), key=lambda column: _size(values[:, column]))
    total = names[largest] if _adds_up(values[:, largest], np.delete(values, largest, axis=1)) else None
    # A sector that has not begun in the training rows can't be modelled.
    varied = [name for name, column in zip(names, values.T, strict=True) if len(set(column[~np.isnan(column)])) > 1]
    ordered = sorted(varied or names, key=lambda name: name != total)
    targets = tuple(Target(name, drivers) for name in ordered)
    return Analysis(targets, total=total if len(ordered) == len(names) else None)


def tied_to(table: Table, name: str) -> tuple[str, ...]:
    """The columns that share a sum with `name`, and so must not drive it."""
    return tuple(table.names[column] for column in tied_by_sum(early_rows(table), table.position(name)))


def sector_named(sector: str, names: Sequence[str]) -> str | None:
    """The one name that reads like this one of `SECTORS`."""
    matches = [name for name in names if SECTORS[sector].search(name)]
    return matches[0] if len(matches) == 1 else None


def _total_and_parts(values: Floats, column: int) -> list[int]:
    """The sum that `column` is in, the total first. Subtotals give way to their own parts."""
    members = sorted((column, *tied_by_sum(values, column)))
    total = max(members, key=lambda member: _size(values[:, member]))
    parts = [member for member in members if member != total]
    for part in sorted(parts, key=lambda member: -_size(values[:, member]))[:MAX_TRIES]:
        if _adds_up(values[:, total], values[:, parts]):
            break
        if tied_by_sum(values[:, parts], parts.index(part)):
            parts.remove(part)
    return [total, *parts] if _adds_up(values[:, total], values[:, parts]) else []


def _adds_up(total: Floats, parts: Floats) -> bool:
    gaps = np.abs(total - parts.sum(axis=1))
    known = ~np.isnan(gaps)
    return bool(parts.shape[1] > 1 and known.any() and gaps[known].sum() <= ROUNDING * np.abs(total[known]).sum())


def _size(values: Floats) -> float:
    return float(np.fmax.reduce(np.abs(values), initial=0))
