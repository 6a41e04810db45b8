"""The drivers' future: what a scenario fixes, and what their own trends leave uncertain."""

from dataclasses import replace

import numpy as np

from ..analysis.outlook import Scenario
from ..arrays import Floats
from ..models.base import LEVELS
from ..tables.prepare import prepare, sources
from ..tables.table import Table
from ..validation.filling import RECENT_ROWS
from ..validation.plan import Plan
from .milestones import by_step
from .ranges import MEDIAN
from .rules import carried_on

PATHS = 100


def free_drivers(plan: Plan) -> tuple[str, ...]:
    """The columns that a scenario sets, a plan's activities among them. Logarithms and lags follow from them."""
    origin, planning = sources(plan.analysis.preparation), plan.analysis.planning
    names = (*plan.inputs, *(planning.activities.values() if planning else ()))
    return tuple(dict.fromkeys(origin.get(name, name) for name in names))


class Projection:
    """The free drivers at `steps`, given the table's rows up to `last`, and its later rows if `supplied`."""

    def __init__(self, plan: Plan, last: int, steps: tuple[int, ...], scenario: Scenario, supplied: bool) -> None:
        self.plan, self.last, self.steps = plan, last, steps
        self.names = free_drivers(plan)
        self.ticks = np.array(steps, dtype=np.int64) // plan.table.time.stride
        self.past = plan.table.columns(self.names)[: last + 1]
        # (drivers, steps, LEVELS); a value that is fixed is the same at every level.
        self.quantiles = np.empty((len(self.names), len(steps), len(LEVELS)))
        for column, name in enumerate(self.names):
            self.quantiles[column] = self._project(name, scenario, supplied)
        self.central = self.quantiles[:, :, MEDIAN].T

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
        walks = shocks.cumsum(axis=0)
        walks = np.concatenate([walks, -walks], axis=1).transpose(1, 0, 2)
        # By rank, so that every step has each driver's whole distribution, whatever the seed.
        levels = ((walks.argsort(axis=0).argsort(axis=0) + 0.5) * len(LEVELS) / PATHS).astype(int)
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
        return prepare(table, wanted.made_from(self.names)).columns(self.plan.inputs)[self.last + 1 :]

    def _project(self, name: str, scenario: Scenario, supplied: bool) -> Floats:
        table, rule = self.plan.table, scenario.rules.get(name)
        from_table = supplied and rule is None
        end = len(table) if from_table else self.last + 1
        known = ~np.isnan(table[name][:end])
        ticks, values = table.time.ticks[:end][known], table[name][:end][known]
        milestones = scenario.values.get(name, {})
        if not len(values):
            stated = by_step(table.time, milestones)
            return np.array([stated.get(step, np.nan) for step in self.steps]).reshape(-1, 1)
        set_here = {name, *scenario.rules, *scenario.values}
        others = tuple(other for other in self.names if from_table and other not in set_here)
        return carried_on(table, name, ticks, values, self.steps, rule, milestones, others)
