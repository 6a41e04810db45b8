"""The Python interface."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from .analysis import Analysis, Split, Target
from .analysis.outlook import Outlook, Scenario
from .comparing.comparison import Comparison
from .comparing.runner import run
from .models.settings import Settings
from .tables import Table, from_frame
from .validation.plan import make_plan

if TYPE_CHECKING:
    import pandas as pd


def analyse(table: Table | pd.DataFrame, analysis: Analysis) -> Comparison:
    """Run any analysis, cascades and prepared drivers included."""
    return run(make_plan(table if isinstance(table, Table) else from_frame(table), analysis))


def compare(
    table: Table | pd.DataFrame,
    target: str | Sequence[str],
    drivers: Sequence[str] | None = None,
    holdout: int | None = None,
    models: Sequence[str] | None = None,
    settings: Mapping[str, Settings] | None = None,
    seed: int = 0,
    *,
    split: Split | None = None,
    projected: bool = False,
    tolerance: float = 20.0,
    total: str | None = None,
    until: int | str | None = None,
    scenarios: Sequence[Scenario] = (),
    cap: float | None = None,
) -> Comparison:
    """Fit, backtest and score `models` (default: all) on `target`, beside the baselines.

    `drivers=None` takes every usable column, and `holdout=None` the last min(4, n // 4) rows.
    `until`, `scenarios` and `cap` describe the forecast; the cap is for the total, or else the first target.
    Raises `InputError` for anything that can't be used.
    """
    targets = tuple(Target(name, _names(drivers)) for name in _names(target) or ())
    outlook = Outlook(
        until=None if until is None else str(until),
        scenarios=tuple(scenarios) or Outlook.scenarios,
        caps={} if cap is None else {total or each.name: cap for each in targets[:1]},
    )
    analysis = Analysis(
        targets,
        total=total,
        holdout=holdout,
        split=split,
        models=_names(models),
        settings=settings or {},
        seed=seed,
        tolerance=tolerance,
        projected=projected,
        outlook=outlook,
    )
    return analyse(table, analysis)


def _names(names: str | Sequence[str] | None) -> tuple[str, ...] | None:
    """One name on its own is not a sequence of letters."""
    return None if names is None else (names,) if isinstance(names, str) else tuple(names)
