"""Which columns drive a target, decided from training rows alone."""

from collections.abc import Collection

import numpy as np

from ...analysis import Analysis, Target
from ...arrays import Ints
from ...errors import InputError
from ...tables.checks import constant_columns
from ...tables.prepare import sources
from ...tables.quoting import few
from ...tables.sums import Sum
from ...tables.table import Table
from ...text import Message, msg
from .derived import Derived, computed_from


def choose_drivers(table: Table, analysis: Analysis, target: Target, train: Ints) -> tuple[Target, list[Message]]:
    """The target with its drivers settled, and notes on what was left out or filled."""
    targets = [each.name for each in analysis.targets]
    derived = [name for name, source in sources(analysis.preparation).items() if source in targets]
    exclusions: list[tuple[Collection[int], Message]] = []
    misses = []
    if target.drivers is None:
        drivers = [name for name in table.names if name not in targets + derived]
        found = computed_from(table, train, table.position(target.name))
        exclusions = _reasons(found, target.name)
        misses = misadded_rows(table, found)
    else:
        drivers = list(dict.fromkeys(target.drivers))
        _refuse_leaks(drivers, targets[targets.index(target.name) :] + derived)
    if not drivers:
        return Target(target.name, ()), misses
    values = table.values[train]
    exclusions += [
        (np.flatnonzero(np.isnan(values).mean(axis=0) > 0.5).tolist(), msg("they are empty in most training rows")),
        (constant_columns(values), msg("they never change in the training rows")),
    ]
    notes = []
    for positions, reason in exclusions:
        if dropped := tuple(name for name in drivers if table.position(name) in positions):
            drivers = [name for name in drivers if name not in dropped]
            notes.append(msg("Left out of the drivers, because {reason}: {names}.", reason=reason, names=few(dropped)))
    return Target(target.name, tuple(drivers)), notes + misses


def filled_cells(table: Table, drivers: tuple[str, ...], rows: Ints) -> list[Message]:
    empty = np.isnan(table.columns(drivers)[rows])
    if not np.count_nonzero(empty):
        return []
    missing = np.argwhere(empty)
    cells = (msg("{name} ({time})", name=drivers[column], time=table.time.labels[rows[row]]) for row, column in missing)
    return [msg("Missing drivers are filled from training rows only: {cells}.", cells=few(cells, len(missing)))]


def _reasons(found: Derived, target: str) -> list[tuple[Collection[int], Message]]:
    return [
        (found.tied, msg("a sum ties them to {target}", target=target)),
        (found.parts, msg("they look like parts of {target}", target=target)),
        (found.copies, msg("they only repeat {target}", target=target)),
        (found.ratios, msg("they are ratios or shares computed from {target}", target=target)),
        (found.histories, msg("they are changes, running totals or means of {target}", target=target)),
    ]


def misadded_rows(table: Table, derived: Derived) -> list[Message]:
    """Every row that does not add up, held out or not: naming one decides nothing."""
    return [note for each in derived.sums for note in _misses(table, each)]


def _misses(table: Table, found: Sum) -> list[Message]:
    if found.total is None or not len(rows := found.misses(table.values)):
        return []
    cells = (
        msg(
            "{time} ({total}, where they give {added})",
            time=table.time.labels[row],
            total=float(table.values[row, found.total]),
            added=float(found.scale * table.values[row, found.parts].sum()),
        )
        for row in rows
    )
    name = table.names[found.total]
    return [msg("{name} does not add up from its parts in: {cells}.", name=name, cells=few(cells, len(rows)))]


def _refuse_leaks(drivers: list[str], forbidden: list[str]) -> None:
    for name in drivers:
        if name in forbidden:
            raise InputError(msg("{name} can't be a driver: it would give the target's answers away.", name=name))
