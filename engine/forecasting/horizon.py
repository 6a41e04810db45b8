"""Which periods are forecast."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ..analysis.outlook import Outlook
from ..errors import InputError
from ..tables.typed import steps_of
from ..text import msg
from ..validation.plan import Plan
from .milestones import by_step

MAX_HORIZON = 500
DEFAULT_HORIZON = 5


def in_time_order(plan: Plan) -> bool:
    """A table with a time column is forecast in time order, however it was split."""
    return plan.ordered or plan.table.time.period != "row"


def reachable_steps(plan: Plan) -> tuple[int, ...]:
    """The table's rows after its last known target, and then the periods that follow them."""
    time = plan.table.time
    supplied = time.steps[plan.known[-1] + 1 :]
    return (supplied + time.after(MAX_HORIZON * in_time_order(plan)))[:MAX_HORIZON]


def forecast_steps(plan: Plan, until: str | None) -> tuple[int, ...]:
    """Up to the end of `until`, so a bare year means its last period. By default, the table's future rows."""
    time, steps = plan.table.time, reachable_steps(plan)
    if not steps:
        raise InputError(msg("There is nothing to forecast: add rows with drivers and no target, or split by time."))
    if until is None:
        return steps[: len(plan.table) - 1 - plan.known[-1] or max(DEFAULT_HORIZON, 2 * time.season)]
    with suppress(InputError):
        span = steps_of(time, until)
        if span[-1] >= steps[0] and span[0] <= steps[-1]:
            return steps[: bisect_right(steps, span[-1])]
    # A far year is no time in a file, but it is one of ours.
    labels = [time.label(step) for step in steps]
    if until in labels:
        return steps[: labels.index(until) + 1]
    first, last = labels[0], labels[-1]
    raise InputError(
        msg("The forecast can end from {first} to {last}, not in {until}.", first=first, last=last, until=until)
    )


def outlook_steps(plan: Plan, outlook: Outlook) -> tuple[int, ...]:
    """With no end stated, the forecast runs on to the last period that a cap, a milestone or a growth rate names."""
    steps = forecast_steps(plan, outlook.until)
    named = [step for dated in _dated(outlook) for step in by_step(plan.table.time, dated)]
    if outlook.until is not None or max(named, default=0) <= steps[-1]:
        return steps
    return tuple(step for step in reachable_steps(plan) if step <= max(named))


def _dated(outlook: Outlook) -> Iterator[Mapping[str, float]]:
    """Its caps, milestones and growth rates that name periods."""
    stated: list[object] = list(outlook.caps.values())
    for each in outlook.scenarios:
        rules = (*each.rules.values(), *each.quota_rules.values())
        stated += [*each.values.values(), *each.quota_values.values(), *(rule.rate for rule in rules)]
    return (dated for dated in stated if isinstance(dated, Mapping))
