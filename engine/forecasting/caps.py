"""A forecast against its caps: the chance of passing each, when the risk begins, and the saving that keeps them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..analysis.outlook import Cap, Schedule
from ..arrays import Floats
from ..tables.table import Table, Timeline
from .milestones import by_step, scheduled
from .ranges import chance_above, interval, quantile

# In percent. A period is at risk when the cap is kept with less confidence than this.
CONFIDENCE = 80


@dataclass(frozen=True)
class CapCheck:
    """One period against its cap. `chance` is in percent, and None for a forecast with no range.

    Where the cap lies outside the range, the true chance is `beyond` that figure. `saving` is the cut that keeps the
    cap with `CONFIDENCE` (with no range, that brings the forecast down to it), and `saving_share` that cut in percent.
    """

    time: str
    cap: float
    forecast: float
    chance: float | None
    beyond: Literal["under", "over"] | None
    saving: float
    saving_share: float | None


@dataclass(frozen=True)
class CapReport:
    """`periods` has a check for every period, and `stated` those that caps are set for, or else the last."""

    periods: tuple[CapCheck, ...]
    stated: tuple[CapCheck, ...]

    @property
    def first_at_risk(self) -> str | None:
        return next((check.time for check in self.periods if check.saving), None)


def cap_schedule(table: Table, last: int, cap: Cap | None) -> Schedule | None:
    """A column gives the caps in its rows after the row `last`, or else its latest value."""
    if not isinstance(cap, str):
        return None if cap == {} else cap
    filled = np.flatnonzero(~np.isnan(table[cap]))
    later = {table.time.labels[row]: float(table[cap][row]) for row in filled if row > last}
    return later or (float(table[cap][filled[-1]]) if len(filled) else None)


def check_caps(time: Timeline, caps: Schedule, steps: Sequence[int], values: Floats, quantiles: Floats) -> CapReport:
    """`values` (steps,) and `quantiles` (steps, LEVELS) are any forecast's; NaN quantiles mean that it has no range."""
    ranged = interval(quantiles, 80) is not None
    highs = quantile(quantiles, CONFIDENCE) if ranged else None
    checks = []
    for row, cap in enumerate(scheduled(time, caps, steps).tolist()):
        high, levels = float((values if highs is None else highs)[row]), quantiles[[row]]
        saving = max(high - cap, 0.0)
        chance = float(chance_above(levels, cap)[0]) if ranged else None
        share = 100 * saving / high if high > 0 else None
        beyond = _beyond(levels, cap) if ranged else None
        checks.append(CapCheck(time.label(steps[row]), cap, float(values[row]), chance, beyond, saving, share))
    due = by_step(time, caps) if isinstance(caps, Mapping) else {}
    rows = {int(np.searchsorted(steps, step, "right")) - 1 for step in due} - {-1} | {len(steps) - 1}
    return CapReport(tuple(checks), tuple(checks[row] for row in sorted(rows)))


def _beyond(levels: Floats, cap: float) -> Literal["under", "over"] | None:
    return "under" if cap >= np.nanmax(levels) else "over" if cap < np.nanmin(levels) else None
