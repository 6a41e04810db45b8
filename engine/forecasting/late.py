"""Drivers whose latest figures aren't published yet, brought up to the target's last row."""

from dataclasses import replace

import numpy as np

from ..tables.prepare import prepare
from ..validation.plan import Plan
from .horizon import in_time_order
from .projection import free_drivers
from .ranges import MEDIAN
from .trends import driver_quantiles


def caught_up(plan: Plan) -> Plan:
    """With each late cell estimated once, so that the final fit and every scenario start from the same value.

    The targets help, as other drivers do: a year in which use grew fast was probably one in which GDP did.
    """
    table, last, drivers = plan.table, int(plan.known[-1]), free_drivers(plan)
    late = tuple(name for name in drivers if np.isnan(table[name][last]) and not np.isnan(table[name][:last]).all())
    if not late or not in_time_order(plan):
        return plan
    values, ticks = table.values.copy(), table.time.ticks
    for name in late:
        known = ~np.isnan(table[name])
        rows = slice(np.flatnonzero(known[:last])[-1] + 1, last + 1)
        others = tuple(other for other in (*plan.drivers, *drivers) if other != name)
        estimated = driver_quantiles(table, name, ticks[known], table[name][known], ticks[rows], others)
        values[rows, table.names.index(name)] = estimated[:, MEDIAN]
    own = replace(table, names=late, values=values[:, [table.names.index(name) for name in late]])
    derived = prepare(own, plan.analysis.preparation.made_from(late))
    for name in derived.names:
        column = values[:, table.names.index(name)]
        np.copyto(column, derived[name], where=np.isnan(column))
    return replace(plan, table=replace(table, values=values))
