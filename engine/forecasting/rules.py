"""One series carried on by a scenario's rule, through its milestones."""

from collections.abc import Mapping

import numpy as np
from scipy.special import fdtrc

from ..analysis.outlook import Dated, Rule
from ..arrays import Floats, Ints
from ..models.base import LEVELS
from ..models.expectations import kind_of, possible
from ..tables.table import Table, Timeline
from .milestones import by_step, compounded, joined
from .ranges import MEDIAN
from .trends import driver_quantiles

# A wet year's value is exceeded one year in four, so it is the upper quartile.
QUANTILES = {"wet": 0.75, "normal": 0.5, "dry": 0.25}
SEASONAL_LEVEL = 0.005


def carried_on(
    table: Table,
    name: str,
    ticks: Ints,
    values: Floats,
    steps: tuple[int, ...],
    rule: Rule | None,
    milestones: Dated,
    others: tuple[str, ...] = (),
) -> Floats:
    """(steps, LEVELS) for a series that has `values` at `ticks`. What is fixed is the same at every level.

    `others` are the columns whose future cells may inform its trend.
    """
    if not steps:
        return np.empty((0, len(LEVELS)))
    time, rule = table.time, rule or Rule()
    stated = by_step(time, milestones)
    past = ticks * time.stride + steps[0] % time.stride
    limits = possible(name, np.append(values, list(stated.values())))
    season = time.season if time.season > 1 and is_seasonal(name, ticks, values, time.season) else 1
    if rule.kind == "trend":
        ruled = driver_quantiles(table, name, ticks, values, np.array(steps) // time.stride, others)
    else:
        ruled = np.tile(_follow(time, rule, past, values, steps, season).clip(*limits)[:, None], len(LEVELS))
    if not stated or not joins_milestones(name, rule):
        return np.array(
            [np.full(len(LEVELS), stated[at]) if at in stated else row for at, row in zip(steps, ruled, strict=True)]
        )
    latest = max(int(np.searchsorted(past, steps[0])) - 1, 0)
    anchors = dict(zip(past[latest:].tolist(), values[latest:].tolist(), strict=True)) | stated
    path = joined(anchors, steps)
    if season > 1 and (values > 0).all():
        pattern = _follow(time, Rule("hold"), past, values, (*steps, *anchors), season)
        ratios = {step: anchors[step] / usual for step, usual in zip(anchors, pattern[len(steps) :], strict=True)}
        path = pattern[: len(steps)] * joined(ratios, steps)
    onward = _onward(ruled, steps, anchors, int(np.searchsorted(steps, past[-1], "right"))).clip(*limits)
    return np.vstack([np.tile(path[: len(steps) - len(onward), None], len(LEVELS)), onward])


def joins_milestones(name: str, rule: Rule) -> bool:
    """One year's weather says nothing of the next year's."""
    return rule.kind not in QUANTILES and not (rule.kind == "trend" and kind_of(name) == "weather")


def is_seasonal(name: str, ticks: Ints, values: Floats, season: int) -> bool:
    """The weather is, and so is whatever differs by season, in its distance from a straight line or in its changes."""
    if kind_of(name) == "weather":
        return True
    if len(values) <= season + 2:
        return False
    since, scaled = ticks - ticks[0], values / (np.abs(values).max() or 1.0)
    distances = scaled - np.polyval(np.polyfit(since, scaled, 1), since)
    changes = np.diff(scaled) / np.diff(ticks)
    return _differs(distances, ticks % season) or _differs(changes, ticks[1:] % season)


def _differs(values: Floats, seasons: Ints) -> bool:
    """A one-way analysis of variance."""
    _, which, counts = np.unique(seasons, return_inverse=True, return_counts=True)
    means = (np.bincount(which, values) / counts)[which]
    between, within = np.sum((means - values.mean()) ** 2), np.sum((values - means) ** 2) + 1e-12
    top, bottom = len(counts) - 1, len(values) - len(counts)
    return top > 0 and bool(fdtrc(top, bottom, between / top / (within / bottom)) < SEASONAL_LEVEL)


def _follow(time: Timeline, rule: Rule, past: Ints, values: Floats, steps: tuple[int, ...], season: int) -> Floats:
    """A fixed rule. In a seasonal series, each season follows it from its own past."""
    path, future = np.empty(len(steps)), np.array(steps)
    for phase in range(season):
        rows, alike = future % season == phase, past % season == phase
        own_steps, own = (past[alike], values[alike]) if alike.any() else (past, values)
        if rule.kind in QUANTILES:
            path[rows] = np.quantile(own, QUANTILES[rule.kind])
        else:
            rate = rule.rate if rule.kind == "growth" else 0.0
            path[rows] = own[-1] * compounded(time, rate, int(own_steps[-1]), future[rows].tolist())
    return path


def _onward(ruled: Floats, steps: tuple[int, ...], anchors: Mapping[int, float], certain: int) -> Floats:
    """The rule's rows after the last anchor, moved to start from it. Their doubt starts afresh there.

    The rule's first `certain` rows are known values, so its own doubt starts after them.
    """
    end = max(anchors)
    median, first = ruled[:, MEDIAN], int(np.searchsorted(steps, end, "right"))
    fresh, reached = ruled[certain : certain + len(steps) - first], np.interp(end, steps, median)
    if anchors[end] > 0 and median.min() > 0:
        return np.asarray(fresh / fresh[:, [MEDIAN]] * (median[first:, None] * anchors[end] / reached))
    return np.asarray(fresh - fresh[:, [MEDIAN]] + (median[first:, None] + anchors[end] - reached))
