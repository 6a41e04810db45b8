"""The same comparison for each of many series."""

import logging
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, nullcontext
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from ..analysis import Analysis
from ..comparing.aside import applicable_plan
from ..comparing.runner import run
from ..errors import InputError
from ..models import MODELS
from ..models.base import Model
from ..models.fitting import passing_fits
from ..models.outside import outside_model
from ..progress import Progress, Watcher, unwatched
from ..tables import Table
from ..tables.quoting import few
from ..tables.source import Source
from ..text import Message, msg
from ..validation.plan import Plan
from ..values import skipped_dict, spoken
from .fanout import fan_out
from .ranking import GroupRanking
from .summary import Summary
from .total import SUM, Total

# From this many cells, one group takes longer than starting a worker.
SLOW_CELLS = 10_000
# The fits of more groups than this would leave the cache before a second run could use them.
CACHED_GROUPS = 100

Outcome = Summary | Message


@dataclass(frozen=True, eq=False, repr=False)
class GroupComparison:
    """`finished` is by group: a summary, or the reason why there is none. `own` are the user's models."""

    source: Source
    analysis: Analysis
    finished: Mapping[str, Outcome]
    own: tuple[Model, ...] = ()

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        """The total, if one was asked for, comes last."""
        outcomes = {**self.finished, **self.source.refused}
        if self.analysis.sum and self.total:
            detailed = any(isinstance(each, Summary) and each.details for each in self.finished.values())
            outcomes[self.analysis.sum] = (
                Summary.of(self.total, detailed) if isinstance(self.total, Total) else self.total
            )
        return outcomes

    @cached_property
    def total(self) -> Total | Message | None:
        """The sum of the groups if one was asked for, or why there is none. One that lacked a group would mislead."""
        if not self.analysis.sum:
            return None
        parts = {name: self.finished.get(name) for name in self.source.groups if name not in self.source.totals}
        addends = {name: each.addend for name, each in parts.items() if isinstance(each, Summary) and each.addend}
        if lacking := [name for name in parts if name not in addends]:
            return msg("These groups have no forecast, so there is no total: {names}.", names=few(lacking))
        try:
            return Total.of(addends, self.analysis, self.declared)
        except InputError as error:
            return error.message

    @cached_property
    def declared(self) -> dict[str, Model]:
        outside = (outside_model(name, np.empty(0, dtype=int), np.empty(0)) for name in self.analysis.outside)
        return MODELS | {model.id: model for model in (SUM, *self.own, *outside)}

    @cached_property
    def summaries(self) -> dict[str, Summary]:
        return {group: outcome for group, outcome in self.outcomes.items() if isinstance(outcome, Summary)}

    @cached_property
    def failed(self) -> dict[str, Message]:
        return {group: outcome for group, outcome in self.outcomes.items() if isinstance(outcome, Message)}

    @cached_property
    def targets(self) -> dict[str, GroupRanking]:
        totals = frozenset({*self.source.totals, self.analysis.sum or ""})
        return {
            name: GroupRanking(
                name, {group: summary.targets[name] for group, summary in self.summaries.items()}, self.declared, totals
            )
            for name in (target.name for target in self.analysis.targets)
        }

    @property
    def first(self) -> GroupRanking:
        return next(iter(self.targets.values()))

    @property
    def main(self) -> GroupRanking:
        """The total, or else the first target."""
        return self.targets.get(self.analysis.total or "", self.first)

    @cached_property
    def shared_notes(self) -> tuple[Message, ...]:
        """The notes on reading that hold for every group."""
        first, *rest = (each for each in self.finished.values() if isinstance(each, Summary))
        return tuple(note for note in first.notes if all(note in summary.notes for summary in rest))

    def to_dict(self) -> dict[str, dict[str, Any]]:
        """Each group's `Comparison.to_dict()`, or its status and the reason."""
        return dict(self.dicts())

    def dicts(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """The same one group at a time, which takes far less memory."""
        for group, outcome in self.outcomes.items():
            yield group, spoken(outcome.values() if isinstance(outcome, Summary) else skipped_dict(outcome))


def run_groups(
    source: Source,
    analysis: Analysis,
    own: tuple[Model, ...] = (),
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    details: bool = True,
    watch: Watcher = unwatched,
) -> GroupComparison:
    """A bad group is reported in `failed`; `InputError` is raised only if no group can be compared."""
    typical_plan(source, analysis, own)
    finished: dict[str, Outcome] = {}
    count = len(source.groups)
    with closing(each_group(source.tables, analysis, own, jobs=jobs, scheduler=scheduler, details=details)) as outcomes:
        for group, outcome in outcomes:
            finished[group] = outcome
            watch(Progress(len(finished) / len(source.tables), groups_done(len(finished), count)))
    result = GroupComparison(source, analysis, finished, own)
    if not result.summaries:
        raise InputError(next(iter(result.failed.values())))
    return result


def groups_done(done: int, count: int) -> Message:
    return msg("Groups compared: {done} of {count}.", done=done, count=count)


def each_group(
    tables: Mapping[str, Table],
    analysis: Analysis,
    own: tuple[Model, ...] = (),
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    details: bool = False,
    watch: Watcher = unwatched,
) -> Generator[tuple[str, Outcome]]:
    """Outcomes in the tables' order, as they finish. `watch` follows the groups that run in this process."""
    slow = sum(table.values.size for table in tables.values()) > SLOW_CELLS * len(tables)
    cached = slow or len(tables) <= CACHED_GROUPS
    work = [(group, table, analysis, own, details, cached) for group, table in tables.items()]
    here = partial(_compare_one, watch=watch)
    with closing(fan_out(_compare_one, work, workers=jobs, scheduler=scheduler, slow=slow, here=here)) as outcomes:
        yield from zip(tables, outcomes, strict=True)


def typical_plan(source: Source, analysis: Analysis, own: tuple[Model, ...] = ()) -> Plan:
    """The plan of the fullest group that has one. If none has, the fault lies with the analysis."""
    if analysis.sum in source.groups:
        raise InputError(msg("There is already a group named {name}. Give the sum another name.", name=analysis.sum))
    refusal = None
    for table in (source.table(), *source.tables.values()):
        try:
            return applicable_plan(table, analysis, own)
        except InputError as error:
            refusal = refusal or error
    raise refusal or InputError(msg("There are no groups to compare."))


def _compare_one(
    group: str,
    table: Table,
    analysis: Analysis,
    own: tuple[Model, ...],
    details: bool,
    cached: bool,
    watch: Watcher = unwatched,
) -> Outcome:
    """One thread, so that sums are taken in the same order wherever it runs."""
    try:
        with _threads().limit(limits=1), nullcontext() if cached else passing_fits():
            return Summary.of(run(applicable_plan(table, analysis, own, group), watch), details)
    except InputError as error:
        return error.message
    except Exception as error:
        logging.getLogger(__name__).exception("A group's comparison failed")
        return msg("Its comparison failed unexpectedly, with {error}.", error=type(error).__name__)


@cache
def _threads() -> Any:
    return ThreadpoolController()
