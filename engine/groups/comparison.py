"""The same comparison for each of many series."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from threadpoolctl import ThreadpoolController

from ..analysis import Analysis, Target
from ..comparing.dicts import skipped_dict
from ..comparing.runner import Watcher, run
from ..errors import InputError
from ..tables import MAX_GROUPED_BYTES, ReadOptions, Table, from_frame, read_file, read_grid
from ..tables.source import Provenance, Source
from ..text import Message, language, msg, speaking
from ..validation.plan import Plan, make_plan
from .fanout import fan_out
from .ranking import GroupRanking
from .summary import Summary

if TYPE_CHECKING:
    import pandas as pd

# From this many cells, one group takes longer than starting a worker.
SLOW_CELLS = 10_000

Outcome = Summary | Message


@dataclass(frozen=True, eq=False)
class GroupComparison:
    """`outcomes` are by group: a summary, or the reason why there is none."""

    analysis: Analysis
    outcomes: Mapping[str, Outcome]

    @cached_property
    def summaries(self) -> dict[str, Summary]:
        return {group: outcome for group, outcome in self.outcomes.items() if isinstance(outcome, Summary)}

    @cached_property
    def failed(self) -> dict[str, Message]:
        return {group: outcome for group, outcome in self.outcomes.items() if isinstance(outcome, Message)}

    @cached_property
    def targets(self) -> dict[str, GroupRanking]:
        return {
            name: GroupRanking(name, {group: summary.targets[name] for group, summary in self.summaries.items()})
            for name in (target.name for target in self.analysis.targets)
        }

    @property
    def first(self) -> GroupRanking:
        return next(iter(self.targets.values()))

    @cached_property
    def shared_notes(self) -> tuple[Message, ...]:
        """The notes on reading that hold for every group."""
        first, *rest = self.summaries.values()
        return tuple(note for note in first.notes if all(note in summary.notes for summary in rest))

    def to_dict(self) -> dict[str, dict[str, Any]]:
        """Each group's `Comparison.to_dict()`, or its status and the reason."""
        return {group: json.loads(text) for group, text in self.json_by_group()}

    def json_by_group(self) -> Iterator[tuple[str, str]]:
        """The same one group at a time, which takes far less memory."""
        for group, outcome in self.outcomes.items():
            if isinstance(outcome, Summary):
                yield group, outcome.to_json()
            else:
                yield group, json.dumps(skipped_dict(outcome), ensure_ascii=False)


def read_groups(source: Path | str | bytes, group: str, **options: Any) -> Source:
    """A table for each value of the column `group`. `source` and `options` are as for `read_table`."""
    settled = ReadOptions(group=group, **options)
    data, name = (
        (source, "") if isinstance(source, bytes) else (read_file(source, MAX_GROUPED_BYTES), Path(source).name)
    )
    return Source.parse(read_grid(data, settled, MAX_GROUPED_BYTES), settled, Provenance(name))


def compare_groups(
    groups: Source | Mapping[str, Table | pd.DataFrame],
    analysis: Analysis | str,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    details: bool = True,
    progress: Callable[[int, int], None] | None = None,
) -> GroupComparison:
    """Run `analysis`, or every model on the target of that name, on each group.

    Up to `jobs` local processes share the work (default: one a core), or the Dask cluster at `scheduler` does.
    `details=False` gives up `to_dict` to save memory. `progress` is told the groups done and their number.
    A bad group is reported in `failed`; `InputError` is raised only if no group can be compared.
    """
    source = groups if isinstance(groups, Source) else _gathered(groups)
    analysis = Analysis((Target(analysis),)) if isinstance(analysis, str) else analysis
    typical_plan(source, analysis)
    outcomes: dict[str, Outcome] = {}
    with closing(each_group(source.tables, analysis, jobs=jobs, scheduler=scheduler, details=details)) as finished:
        for group, outcome in finished:
            outcomes[group] = outcome
            if progress:
                progress(len(outcomes), len(source.tables))
    result = GroupComparison(analysis, {**outcomes, **source.refused})
    if not result.summaries:
        raise InputError(next(iter(result.failed.values())))
    return result


def each_group(
    tables: Mapping[str, Table],
    analysis: Analysis,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    details: bool = False,
    watch: Watcher | None = None,
) -> Generator[tuple[str, Outcome]]:
    """Outcomes in the tables' order, as they finish. `watch` follows the groups that run in this process."""
    work = [(table, analysis, details, language.get()) for table in tables.values()]
    slow = sum(table.values.size for table in tables.values()) > SLOW_CELLS * len(tables)
    here = partial(_compare_one, watch=watch)
    with closing(fan_out(_compare_one, work, workers=jobs, scheduler=scheduler, slow=slow, here=here)) as outcomes:
        yield from zip(tables, outcomes, strict=True)


def plan_of_group(table: Table, analysis: Analysis) -> Plan:
    """Groups may cover different years, so a year to leave out need not be in each."""
    omit = tuple(step for step in analysis.preparation.omit if step in table.time.steps)
    return make_plan(table, replace(analysis, preparation=replace(analysis.preparation, omit=omit)))


def typical_plan(source: Source, analysis: Analysis) -> Plan:
    """The plan of the fullest group that has one. If none has, the fault lies with the analysis."""
    refusal = None
    for table in (source.table(), *source.tables.values()):
        try:
            return plan_of_group(table, analysis)
        except InputError as error:
            refusal = refusal or error
    raise refusal or InputError(msg("There are no groups to compare."))


def _compare_one(table: Table, analysis: Analysis, details: bool, code: str, watch: Watcher | None = None) -> Outcome:
    """One thread, so that sums are taken in the same order wherever it runs."""
    try:
        with speaking(code), _threads().limit(limits=1):
            return Summary.of(run(plan_of_group(table, analysis), watch), details)
    except InputError as error:
        return error.message
    except Exception as error:
        logging.getLogger(__name__).exception("A group's comparison failed")
        return msg("Its comparison failed unexpectedly, with {error}.", error=type(error).__name__)


@cache
def _threads() -> Any:
    return ThreadpoolController()


def _gathered(groups: Mapping[str, Table | pd.DataFrame]) -> Source:
    tables, refused = {}, {}
    for group, table in groups.items():
        try:
            tables[str(group)] = table if isinstance(table, Table) else from_frame(table)
        except InputError as error:
            refused[str(group)] = error.message
    if not tables:
        raise InputError(next(iter(refused.values()), msg("There are no groups to compare.")))
    return Source(Provenance(""), tables, "group", refused)
