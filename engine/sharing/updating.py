"""A saved analysis on a longer table: the forecasts that it issued become its track record."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from ..analysis import Analysis
from ..comparing.aside import applicable_table
from ..tables import Table
from ..tables.source import Source
from ..text import Message, msg
from ..version import VERSION
from .issues import AnyComparison, Issue, issues_of
from .snapshot import Snapshot

# Offices revise their figures a little. A typical change beyond this share means another place, or another unit.
LARGEST_REVISION = 0.1
UNRELATED = msg(
    "This table's past values are not those of the earlier one, so the earlier forecasts are not held against it."
)

Observations = dict[tuple[str, str], float]


def recorded(snapshot: Snapshot, results: AnyComparison) -> Snapshot:
    """With the forecasts of `results` as those issued."""
    return replace(snapshot, issued=issues_of(results, snapshot.group), release=VERSION)


def updated(saved: Snapshot, source: Source, compute: Callable[[], Iterable[Issue]]) -> Snapshot:
    """`saved` with the tables of `source`. `compute` gives its forecasts, should it have recorded none."""
    before, after = observations(saved.source, saved.analysis), observations(source, saved.analysis)
    related = {group for group in before.keys() & after.keys() if _agree(before[group], after[group])}
    if set(_addends(saved.source)) != set(_addends(source)):
        related -= {saved.analysis.sum}
    issued = [issue for issue in saved.issued if issue.group in related]
    grown = {group for group in related if after[group].keys() - before[group].keys()}
    if unrecorded := grown - {issue.group for issue in issued}:
        issued += [replace(issue, afresh=True) for issue in compute() if issue.group in unrecorded]
    # A filled gap is a new value too, but only one that was forecast puts a forecast to the test.
    tested = [
        issue
        for issue in issued
        if any(time in issue.time for _target, time in after[issue.group].keys() - before[issue.group].keys())
    ]
    unrelated = {issue.group for issue in (*saved.issued, *saved.earlier)} - related
    return replace(
        saved,
        source=_noted(source, unrelated, UNRELATED),
        view=saved.view if saved.view.group in source.tables else replace(saved.view, group=None),
        issued=tuple(issue for issue in issued if not issue.afresh and issue not in tested),
        earlier=(*(issue for issue in saved.earlier if issue.group in related), *tested),
    )


def observations(source: Source, analysis: Analysis) -> dict[str, Observations]:
    """By group, and then by target and period. The groups' total is known where all its parts are."""
    seen = {group: _observed(table, analysis) for group, table in source.tables.items()}
    if analysis.sum and (parts := [seen.get(group, {}) for group in _addends(source)]):
        seen[analysis.sum] = {key: sum(part[key] for part in parts) for key in set(parts[0]).intersection(*parts)}
    return seen


def _addends(source: Source) -> list[str]:
    return [group for group in source.groups if group not in source.totals]


def _observed(table: Table, analysis: Analysis) -> Observations:
    names = [target.name for target in analysis.targets]
    if not set(names) <= set(table.names):
        table = applicable_table(table, analysis)
    return {
        (name, time): value
        for name in names
        if name in table.names
        for time, value in zip(table.time.labels, table[name].tolist(), strict=True)
        if not np.isnan(value)
    }


def _agree(before: Observations, after: Observations) -> bool:
    close = [abs(after[key] - value) <= LARGEST_REVISION * abs(value) for key, value in before.items() if key in after]
    return 2 * sum(close) > len(close)


def _noted(source: Source, groups: set[str], note: Message) -> Source:
    if not groups & source.tables.keys():
        return source
    tables = {
        group: replace(table, notes=(note, *table.notes)) if group in groups else table
        for group, table in source.tables.items()
    }
    return replace(source, tables=tables)
