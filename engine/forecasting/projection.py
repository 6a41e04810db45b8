"""The drivers' future: what a scenario fixes, and what their own trends leave uncertain."""

from dataclasses import replace

import numpy as np
from scipy.special import ndtr

from ..analysis.outlook import Rule, Scenario
from ..arrays import Floats, Ints
from ..errors import InputError
from ..models.base import LEVELS
from ..tables.prepare import Preparation, prepare, sources
from ..tables.table import Table
from ..text import msg
from ..validation.plan import Plan
from .trends import RECENT_ROWS, own_trend

PATHS = 100
# A wet year's value is exceeded one year in four, so it is the upper quartile.
QUANTILES = {"wet": 0.75, "normal": 0.5, "dry": 0.25}


def free_drivers(plan: Plan) -> tuple[str, ...]:
    """The columns that a scenario sets. Logarithms and lags follow from them."""
    origin = sources(plan.analysis.preparation)
    return tuple(dict.fromkeys(origin.get(name, name) for name in plan.inputs))


class Projection:
    """The free drivers at `steps`, given the table's rows up to `last`, and its later rows if `supplied`."""

    def __init__(self, plan: Plan, last: int, steps: tuple[int, ...], scenario: Scenario, supplied: bool) -> None:
        self.plan, self.last, self.steps = plan, last, steps
        self.names = free_drivers(plan)
        self.ticks = np.array(steps, dtype=np.int64) // plan.table.time.stride
        self.past = plan.table.columns(self.names)[: last + 1]
        self._check(scenario)
        # (drivers, steps, LEVELS); a value that is fixed is the same at every level.
        self.quantiles = np.empty((len(self.names), len(steps), len(LEVELS)))
        for column, name in enumerate(self.names):
            self.quantiles[column] = self._project(name, scenario, supplied)
        self.central = self.quantiles[:, :, len(LEVELS) // 2].T

    def held(self) -> Floats:
        """Every driver staying at its latest value."""
        latest = [next((value for value in column[::-1] if not np.isnan(value)), np.nan) for column in self.past.T]
        return np.tile(latest, (len(self.steps), 1))

    def paths(self) -> Floats:
        """(PATHS, steps, drivers) simulated futures, or none if nothing is uncertain.

        Each driver keeps its own distribution, and they move together as their past changes did.
        """
        if not self.names or not self.steps or not np.ptp(self.quantiles, axis=2).any():
            return np.empty((0, *self.central.shape))
        changes = np.diff(self.past[-RECENT_ROWS:], axis=0)
        with np.errstate(all="ignore"):
            changes = np.nan_to_num(changes - np.nansum(changes, axis=0) / (~np.isnan(changes)).sum(axis=0))
            loadings = np.nan_to_num(changes / np.linalg.norm(changes, axis=0))
        rng = np.random.default_rng(self.plan.analysis.seed)
        shocks = rng.standard_normal((len(self.steps), PATHS // 2, len(loadings))) @ loadings
        walks = shocks.cumsum(axis=0) / np.sqrt(np.arange(1, len(self.steps) + 1))[:, None, None]
        walks = np.concatenate([walks, -walks], axis=1).transpose(1, 0, 2)
        levels = np.minimum((ndtr(walks) * len(LEVELS)).astype(int), len(LEVELS) - 1)
        return np.asarray(self.quantiles[np.arange(len(self.names)), np.arange(len(self.steps))[:, None], levels])

    def inputs(self, path: Floats) -> Floats:
        """One future (steps, drivers) as the plan's inputs, with its logarithms and lags."""
        if self.names == self.plan.inputs:
            return path
        time, wanted = self.plan.table.time, self.plan.analysis.preparation
        table = Table(
            replace(time, steps=time.steps[: self.last + 1] + self.steps, spacing=time.stride),
            self.names,
            np.vstack([self.past, path]),
        )
        derived = Preparation(
            logs=tuple(name for name in wanted.logs if name in self.names),
            lags=tuple(lag for lag in wanted.lags if lag[0] in self.names),
        )
        return prepare(table, derived).columns(self.plan.inputs)[self.last + 1 :]

    def _project(self, name: str, scenario: Scenario, supplied: bool) -> Floats:
        table, rule = self.plan.table, scenario.rules.get(name)
        end = len(table) if supplied and rule is None else self.last + 1
        known = ~np.isnan(table[name][:end])
        ticks, values = table.time.ticks[:end][known], table[name][:end][known]
        cells = scenario.values.get(name, {})
        typed = np.array([cells.get(table.time.label(step), np.nan) for step in self.steps], dtype=float)
        given = ~np.isnan(typed)
        if not len(values):
            return typed[:, None]
        if rule is not None and rule.kind != "trend":
            return np.where(given, typed, _follow(rule, ticks, values, self.ticks, table.time.season))[:, None]
        ticks, first = np.unique(np.concatenate([self.ticks[given], ticks]), return_index=True)
        return own_trend(ticks, np.concatenate([typed[given], values])[first], self.ticks, table.time.season)

    def _check(self, scenario: Scenario) -> None:
        for name in (*scenario.rules, *scenario.values):
            if name not in self.names:
                raise InputError(
                    msg("A scenario sets {name}, which is not a driver: {names}.", name=name, names=self.names or None)
                )


def _follow(rule: Rule, ticks: Ints, values: Floats, future: Ints, season: int) -> Floats:
    """A fixed rule. In a seasonal table, each season follows it from its own past."""
    path = np.empty(len(future))
    for row, tick in enumerate(future):
        alike = ticks % season == tick % season
        own_ticks, own = (ticks[alike], values[alike]) if alike.any() else (ticks, values)
        if rule.kind in QUANTILES:
            path[row] = np.quantile(own, QUANTILES[rule.kind])
        else:
            path[row] = own[-1] * (1 + rule.rate / 100 * (rule.kind == "growth")) ** (tick - own_ticks[-1])
    return path
