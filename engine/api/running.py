"""The ways to run an analysis: on one table, or on many."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from ..analysis import Analysis
from ..analysis.outlook import Schedule
from ..comparing.aside import refuse_unused
from ..comparing.runner import run
from ..errors import InputError
from ..groups.comparison import run_groups
from ..groups.total import with_sum_cap
from ..models.adapters import Entry
from ..models.base import Model
from ..models.settings import Settings
from ..progress import Watcher, unwatched
from ..tables import MAX_GROUPED_BYTES, ReadOptions, Table, from_frame, read_file, read_grid, read_table
from ..tables.source import Provenance, Source
from ..text import msg
from ..validation.plan import make_plan
from .keywords import Names, Options, analysis_of
from .results import GroupResult, Result

if TYPE_CHECKING:
    import pandas as pd

    Given = Table | pd.DataFrame | pd.Series[Any] | Path | str

UNNAMED = Provenance(msg("Table"))


def analyse(table: Given, analysis: Analysis) -> Result:
    """Run any analysis, cascades and prepared drivers included."""
    return _run(_alone(table), analysis)


def compare(
    table: Given,
    target: Names | None = None,
    drivers: Names | None = None,
    holdout: int | None = None,
    models: Sequence[Entry] | None = None,
    settings: Mapping[str, Settings] | None = None,
    seed: int = 0,
    *,
    progress: Watcher = unwatched,
    **options: Unpack[Options],
) -> Result:
    """Fit, backtest and score `models` on `target`, beside the baselines, and forecast.

    A model is a built-in one's id, or a scikit-learn regressor or a `Model`, bare or as `(name, model)`.
    `drivers=None` takes every usable column, and `holdout=None` the last min(4, n // 4) rows.
    A cap and bounds are for the total, or else the first target. Raises `InputError` for anything that can't be used.
    """
    return _run(*analysis_of(_alone(table), target, drivers, holdout, models, settings, seed, options), progress)


def compare_groups(
    groups: Source | Mapping[str, Given],
    target: Analysis | Names | None = None,
    drivers: Names | None = None,
    holdout: int | None = None,
    models: Sequence[Entry] | None = None,
    settings: Mapping[str, Settings] | None = None,
    seed: int = 0,
    *,
    sum: str | None = None,
    sum_cap: Schedule | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    details: bool = True,
    progress: Watcher = unwatched,
    **options: Unpack[Options],
) -> GroupResult:
    """`compare` for each group. A whole `Analysis` may stand in place of the target and its keywords.

    `sum` names one more group in the result, the total of the others. `sum_cap` is that total's own cap, in place of
    the sum of the groups' caps.
    Up to `jobs` local processes share the work (default: one a core), or the Dask cluster at `scheduler` does.
    `details=False` gives up `to_dict` and `to_frame` to save memory.
    A bad group is reported in `failed`; `InputError` is raised only if no group can be compared.
    """
    source = groups if isinstance(groups, Source) else _gathered(groups)
    own: tuple[Model, ...] = ()
    if not isinstance(target, Analysis):
        source, target, own = analysis_of(source, target, drivers, holdout, models, settings, seed, options)
    elif options or seed or any(given is not None for given in (drivers, holdout, models, settings)):
        raise TypeError("An Analysis holds its own options, so give none beside it.")
    target = replace(target, sum=sum or target.sum)
    target = target if sum_cap is None else with_sum_cap(target, sum_cap)
    refuse_unused(source.tables, target, own)
    done = run_groups(source, target, own, jobs=jobs, scheduler=scheduler, details=details, watch=progress)
    return GroupResult(source, target, done.finished, own)


def read_groups(source: Path | str | bytes, group: str, **options: Any) -> Source:
    """A table for each value of the column `group`. `source` and `options` are as for `read_table`."""
    settled = ReadOptions(group=group, **options)
    data, name = (
        (source, "") if isinstance(source, bytes) else (read_file(source, MAX_GROUPED_BYTES), Path(source).name)
    )
    return Source.parse(read_grid(data, settled, MAX_GROUPED_BYTES), settled, Provenance(name))


def _gathered(groups: Mapping[str, Given]) -> Source:
    tables, refused = {}, {}
    for group, table in groups.items():
        try:
            tables[str(group)] = _table(table)
        except InputError as error:
            refused[str(group)] = error.message
    if not tables:
        raise InputError(next(iter(refused.values()), msg("There are no groups to compare.")))
    return Source(UNNAMED, tables, "group", refused)


def _alone(table: Given) -> Source:
    return Source(UNNAMED, {"": _table(table)})


def _table(given: Given) -> Table:
    if isinstance(given, Table):
        return given
    if isinstance(given, Path | str):
        return read_table(given)
    import pandas as pd

    return from_frame(pd.DataFrame(given))


def _run(source: Source, analysis: Analysis, own: tuple[Model, ...] = (), watch: Watcher = unwatched) -> Result:
    done = run(make_plan(source.table(), analysis, own), watch)
    return Result(done.plan, done.outcomes, source)
