"""Which columns drive a target, decided from training rows alone."""

import numpy as np

from ..analysis import Analysis, Target
from ..arrays import Floats, Ints
from ..errors import InputError
from ..numerics.folds import default_holdout
from ..tables.checks import constant_columns, duplicate_columns, tied_by_sum
from ..tables.prepare import sources
from ..tables.quoting import few
from ..tables.table import Table
from ..text import Message, msg

# What planners most often forecast, as it appears in column names.
TARGET_WORDS = (
    "target",
    "demand",
    "water_use",
    "water use",
    "patents",
    "total",
    "用水",
    "需水",
    "含沙",
    "输沙",
    "专利",
)


def guess_target(table: Table) -> str:
    """The column whose future rows are empty; otherwise one that is named like a target; otherwise the last."""
    usable = [name for name in table.names if len(np.unique(table[name][~np.isnan(table[name])])) > 1]
    usable = usable or list(table.names)
    unknown = [name for name in usable if np.isnan(table[name][-1])]
    candidates = unknown if 0 < len(unknown) < len(usable) else usable
    named = [name for name in candidates if name.lower() == "y" or any(word in name.lower() for word in TARGET_WORDS)]
    return named[0] if named else candidates[-1]


def early_rows(table: Table) -> Floats:
    """The rows that a first guess at the roles may read: those before a default hold-out."""
    known = np.flatnonzero(~np.isnan(table[guess_target(table)]))
    return table.values[known[: len(known) - default_holdout(len(known))]]


def choose_drivers(table: Table, analysis: Analysis, target: Target, train: Ints) -> tuple[Target, list[Message]]:
    """The target with its drivers settled, and notes on what was left out or filled."""
    values = table.values[train]
    targets = [each.name for each in analysis.targets]
    derived = [name for name, source in sources(analysis.preparation).items() if source in targets]
    if target.drivers is None:
        drivers = [name for name in table.names if name not in targets + derived]
        exclusions = _giveaways(table, values, target.name)
    else:
        drivers = list(dict.fromkeys(target.drivers))
        _refuse_leaks(drivers, targets[targets.index(target.name) :] + derived)
        exclusions = []
    sparse = np.flatnonzero(np.isnan(values).mean(axis=0) > 0.5)
    exclusions += [
        (tuple(sparse), msg("they are empty in most training rows")),
        (constant_columns(values), msg("they never change in the training rows")),
    ]
    notes = []
    for positions, reason in exclusions:
        if dropped := tuple(name for name in drivers if table.position(name) in positions):
            drivers = [name for name in drivers if name not in dropped]
            notes.append(msg("Left out of the drivers, because {reason}: {names}.", reason=reason, names=few(dropped)))
    return Target(target.name, tuple(drivers)), notes


def filled_cells(table: Table, drivers: tuple[str, ...], rows: Ints) -> list[Message]:
    missing = np.argwhere(np.isnan(table.columns(drivers)[rows]))
    if not len(missing):
        return []
    cells = (msg("{name} ({time})", name=drivers[column], time=table.time.labels[rows[row]]) for row, column in missing)
    return [msg("Missing drivers are filled from training rows only: {cells}.", cells=few(cells, len(missing)))]


def _giveaways(table: Table, values: Floats, target: str) -> list[tuple[tuple[int, ...], Message]]:
    position = table.position(target)
    copies = next((group for group in duplicate_columns(values) if position in group), ())
    return [
        (tied_by_sum(values, position), msg("a sum ties them to {target}", target=target)),
        (copies, msg("they only repeat {target}", target=target)),
    ]


def _refuse_leaks(drivers: list[str], forbidden: list[str]) -> None:
    for name in drivers:
        if name in forbidden:
            raise InputError(msg("{name} can't be a driver: it would give the target's answers away.", name=name))
