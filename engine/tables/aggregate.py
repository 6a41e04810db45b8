"""Daily or monthly rows combined into months, seasons, years or water years."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..text import Argument, Message, msg
from .quoting import clip, few
from .read.options import NamedBy, Per, ReadOptions, Rule
from .table import MONTHS_IN, Period, Table, Timeline, first_steps, month_numbers

COVERAGE = 95.0
PERIODS: dict[Per, Message] = {
    "month": msg("months"),
    "quarter": msg("quarters"),
    "season": msg("seasons"),
    "year": msg("years"),
    "water-year": msg("water years"),
}
RULES: dict[Rule, Message] = {
    "sum": msg("sum"),
    "mean": msg("mean"),
    "max": msg("maximum"),
    "min": msg("minimum"),
    "last": msg("last value"),
}
FIRST_MONTHS: dict[Per, int] = {"season": 12, "water-year": 10}

_BECOMES: dict[Per, Period] = {
    "month": "month",
    "quarter": "quarter",
    "season": "quarter",
    "year": "year",
    "water-year": "year",
}
_PEAK = re.compile(r"peak|洪峰|最大", re.I)
_RATE = re.compile(
    r"/ ?s(?:ec)?\b|m[3³]_?s\b|cfs|cms|cumec|mgd|(?<![a-z])(?:rate|ratio|per|price|share|index)(?![a-z])"
    r"|%|秒|率|价|均|指数",
    re.I,
)
_AMOUNT = re.compile(
    r"(?<![a-z])(?:rain|precip|prcp|prectot|ppt|snowfall|evap|sunshine|runoff|volume|withdraw|abstract|consum|demand"
    r"|supply|sales|revenue|production|generation|niederschlag|(?:p|rr|pre|pet|et0?|eto|sun|use|usage)(?![a-z]))"
    r"|降水|降雨|降雪|雨量|蒸发|蒸散|日照|径流|[用供取售耗来引排]水|输沙量|[用发售]电|产量|销",
    re.I,
)


def guess_rule(name: str) -> Rule:
    """Amounts such as rain add up. Rates such as flow, and states such as a level, are averaged."""
    if _PEAK.search(name):
        return "max"
    return "sum" if _AMOUNT.search(name) and not _RATE.search(name) else "mean"


def year_of(months: Ints, start: int) -> Ints:
    """The year of each month, where years begin with the month `start`."""
    calendar = _Calendar("year", start, 12)
    return calendar.steps(calendar.index(months))


@dataclass(frozen=True)
class _Calendar:
    """Periods that begin with the month `start`, of which the first `months` count. They are indexed from year 0."""

    period: Period
    start: int
    months: int
    named_by: NamedBy | None = None

    def index(self, months: Ints) -> Ints:
        return (months - self.start + 1) // MONTHS_IN[self.period]

    def first_month(self, index: Ints) -> Ints:
        return index * MONTHS_IN[self.period] + self.start - 1

    def steps(self, index: Ints) -> Ints:
        """Unless told otherwise, each takes the name of the calendar's period that holds most of it."""
        naming = {"start": 0, "end": self.months - 1, None: self.months // 2}[self.named_by]
        return first_steps(self.period, self.first_month(index) + naming)


def aggregate(table: Table, per: Per, options: ReadOptions) -> Table:
    """A period's value is missing unless it has `options.coverage` percent of its rows."""
    time, period = table.time, _BECOMES[per]
    start = options.start_month or FIRST_MONTHS.get(per, 1)
    months = (options.end_month - start) % 12 + 1 if options.end_month else MONTHS_IN[period]
    if time.period == period and (start, months) == (1, MONTHS_IN[period]):
        return table
    size = MONTHS_IN.get(time.period, 1)
    if time.period == "row" or months % size or (start - 1) % size:
        raise InputError(
            msg(
                "Rows such as {time} can't be combined into these {periods}.", time=time.labels[0], periods=PERIODS[per]
            )
        )
    calendar = _Calendar(period, start, months, options.named_by)
    own = month_numbers(time.period, np.array(time.steps))
    index = calendar.index(own)
    periods = np.arange(index[0], index[-1] + 1)
    inside = own < calendar.first_month(index) + months
    parts = np.split(table.values[inside], np.searchsorted(index[inside], periods[1:]))
    counts = np.array([np.sum(~np.isnan(part), axis=0) for part in parts])
    due = _rows_due(time, calendar.first_month(periods), months)
    surveyed = np.zeros(len(table.names), dtype=bool)
    if due is not None:
        due, surveyed = _cells_due(counts, due)
    shares = np.minimum(counts if due is None else counts / due, 1.0)
    coverage = COVERAGE if options.coverage is None else options.coverage
    kept = (counts > 0) & (100 * shares >= coverage)
    if not kept.any():
        raise InputError(
            msg(
                "None of the {periods} has {coverage}% of its rows; the fullest has {most}%. Ask for less coverage.",
                periods=PERIODS[per],
                coverage=coverage,
                most=int(100 * shares.max()),
            )
        )
    rules = [options.rules.get(name) or guess_rule(name) for name in table.names]
    values = np.full(counts.shape, np.nan)
    for i, j in np.argwhere(kept):
        values[i, j] = _combined(parts[i][:, j], rules[j], shares[i, j])
    combined = Timeline("year" if period == "year" else "time", period, tuple(calendar.steps(periods).tolist()))
    first, last = np.flatnonzero(kept.any(axis=1))[[0, -1]]
    notes = [_rules_note(table, per, rules), *_calendar_notes(calendar, periods[last : last + 1], combined)]
    if due is None:
        notes.append(msg("The dates are irregular, so each period rests on whatever rows it has."))
    else:
        notes += _surveyed_note(table, surveyed, due) + list(_coverage_notes(table, combined, counts, due, kept))
    name = time.name if combined.name in table.names else combined.name
    used = Timeline(name, period, combined.steps[first : last + 1])
    return Table(used, table.names, values[first : last + 1], (*table.notes, *notes))


def _rows_due(time: Timeline, first_months: Ints, months: int) -> Ints | None:
    """How many rows each whole period has; None for samples that keep to no schedule."""
    if len(time.steps) > 1 and np.median(np.diff(time.steps)) > time.stride:
        return None
    begin, end = (first_steps(time.period, first_months + shift) - time.steps[0] for shift in (0, months))
    return ((end - 1) // time.stride - (begin - 1) // time.stride).clip(1)


def _cells_due(counts: Ints, rows: Ints) -> tuple[Ints, Bools]:
    """By period and column; and which columns, such as a snow course's, keep a sparser schedule of their own.

    Such a column has the same few values in most periods. One that is filled in only when it rains has not.
    """
    usual = np.array([np.bincount(column[column > 0], minlength=1).argmax() for column in counts.T])
    steady = 2 * (counts == usual).sum(axis=0) > np.maximum((counts > 0).sum(axis=0), 3)
    surveyed = steady & (usual > 0) & (3 * usual <= np.median(rows)) & (2 * counts.max(axis=0) <= np.median(rows))
    # With no fuller column beside them, the rows themselves are what is missing.
    surveyed &= ~surveyed.all()
    return np.where(surveyed, usual, rows[:, None]), surveyed


def _combined(cells: Floats, rule: Rule, share: float) -> float:
    """A missing day is not a dry one, so a sum is scaled up to the whole period."""
    known = cells[~np.isnan(cells)]
    values = {
        "sum": known.sum() / share,
        "mean": known.mean(),
        "max": known.max(),
        "min": known.min(),
        "last": known[-1],
    }
    return float(f"{values[rule]:.12g}")  # Without the noise of adding floats, which would show in every export.


def _rules_note(table: Table, per: Per, rules: list[Rule]) -> Message:
    pairs = (
        msg("{name} ({time})", name=clip(name), time=RULES[rule]) for name, rule in zip(table.names, rules, strict=True)
    )
    return msg(
        "{count} rows were combined into {periods}: {rules}.",
        count=f"{len(table):,}",
        periods=PERIODS[per],
        rules=few(pairs),
    )


def _calendar_notes(calendar: _Calendar, example: Ints, time: Timeline) -> Iterator[Message]:
    if (calendar.start, calendar.months) != (1, MONTHS_IN[calendar.period]):
        month, label = int(calendar.first_month(example)[0]), Timeline("", "month", ()).label
        yield msg(
            "{time} runs from {first} to {last}.",
            time=time.label(int(calendar.steps(example)[0])),
            first=label(month),
            last=label(month + calendar.months - 1),
        )


def _surveyed_note(table: Table, surveyed: Bools, due: Ints) -> list[Message]:
    pairs = [msg("{name} ({time})", name=clip(table.names[j]), time=int(due[0, j])) for j in np.flatnonzero(surveyed)]
    note = msg("These are measured less often, so a period is whole with this many values: {names}.", names=few(pairs))
    return [note] * bool(pairs)


def _coverage_notes(table: Table, time: Timeline, counts: Ints, due: Ints, kept: Bools) -> Iterator[Message]:
    def named(short: Bools) -> tuple[Argument, ...]:
        cells = []
        for i in np.flatnonzero(short.any(axis=1)):
            columns = np.flatnonzero(short[i])
            names = "" if short[i].all() else clip(" / ".join(table.names[j] for j in columns))
            label = f"{time.labels[i]} {names}".strip()
            worst = i, columns[(counts[i] / due[i])[columns].argmin()]
            cells.append(
                msg("{time} ({count} of {due} rows)", time=label, count=int(counts[worst]), due=int(due[worst]))
            )
        return few(cells)

    if not kept.all():
        yield msg("These periods are too incomplete to have a value: {periods}.", periods=named(~kept))
    if (partial := kept & (counts < due)).any():
        yield msg(
            "These periods are incomplete, and rest on the rows that they have, with sums scaled up: {periods}.",
            periods=named(partial),
        )
