"""A driver where it isn't known, estimated from its own trend and from the drivers that move with it."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import ndtri

from ..arrays import Bools, Floats, Ints
from ..errors import CannotFit
from ..models.base import LEVELS
from ..models.expectations import possible
from ..models.fitting import train
from ..models.sample import Rows, Sample
from ..models.structural.recommended import RECOMMENDED
from ..tables.table import Timeline

RECENT_ROWS = 120
RECENT_YEARS = 4
DAYS_IN_WEEK, DAYS_IN_YEAR = 7, 365.2425
MOST_HELPERS = 6
# Another driver helps if its correlation is this many standard errors from none.
CLEAR = 3.0


def sample_of(time: Timeline, name: str, rows: Rows, values: Floats, ordered: bool = True, **known: Any) -> Sample:
    """The column `name` as a target, with its timeline's cycles and its possible values, and any fields `known`."""
    daily = time.period == "day"
    return Sample(
        x=rows.x,
        ticks=rows.ticks,
        y=values,
        season=DAYS_IN_WEEK if daily and time.stride == 1 else time.season,
        ordered=ordered,
        year=DAYS_IN_YEAR / time.stride * daily,
        target=name,
        bounds=possible(name, values),
        **{"names": ("",) * rows.x.shape[1], **known},
    )


def estimate(record: Sample, wanted: Rows) -> Floats:
    """Quantiles (wanted, LEVELS) of the record's target. The drivers of both may have gaps."""
    record, wanted = _with_helpers(record, wanted)
    quantiles = np.full((len(wanted), len(LEVELS)), np.nan)
    if record.ordered:
        backwards = replace(record.take(slice(None, None, -1)), ticks=-record.ticks[::-1])
        for way, known in ((1, record), (-1, backwards)):
            beyond = np.flatnonzero(way * wanted.ticks > known.ticks[-1])[::way]
            there = ~np.isnan(wanted.x[beyond])
            for helpers in {tuple(row) for row in there.tolist()}:
                rows, columns = beyond[(there == helpers).all(axis=1)], np.flatnonzero(helpers)
                found = _beyond(known, columns, Rows(wanted.x[rows][:, columns], way * wanted.ticks[rows]))
                if found is not None:
                    quantiles[rows] = found
    if (left := np.isnan(quantiles[:, 0])).any():
        quantiles[left] = _between(record, wanted)[left]
    return quantiles.clip(*record.bounds)


def centre_and_doubt(quantiles: Floats) -> tuple[Floats, Floats]:
    """By row, the median, and the spread that is a normal law's standard deviation."""
    low, median, high = quantiles[:, np.searchsorted(LEVELS, (0.16, 0.5, 0.84))].T
    return median, (high - low) / 2


def _with_helpers(record: Sample, wanted: Rows) -> tuple[Sample, Rows]:
    """Only the drivers whose ups and downs clearly match the target's, with their own gaps in the record bridged."""
    usable = np.flatnonzero((~np.isnan(record.x)).any(axis=0) & (~np.isnan(wanted.x)).any(axis=0))
    x = record.x[:, usable]
    for column in x.T:
        gaps = np.isnan(column)
        column[gaps] = _bridge(record, ~gaps, column[~gaps], record.ticks[gaps])
    best = np.empty(0, dtype=int)
    if len(usable) and len(record) > 5:
        moves = _departures(record, np.column_stack([x, record.y]))
        moves -= moves.mean(axis=0)
        with np.errstate(all="ignore"):
            match = np.nan_to_num(np.abs(moves[:, -1] @ moves / np.linalg.norm(moves, axis=0)))
            clarity = np.arctanh(np.minimum(match[:-1] / match[-1], 1)) * np.sqrt(len(moves) - 3)
        best = np.argsort(-clarity, kind="stable")[: min((clarity > CLEAR).sum(), MOST_HELPERS)]
    return replace(record, x=x[:, best], names=("",) * len(best)), Rows(wanted.x[:, usable[best]], wanted.ticks)


def _between(record: Sample, wanted: Rows) -> Floats:
    """The line between known rows, plus a ridge regression on how far the helpers depart from theirs."""
    columns, everywhere = np.column_stack([record.x, record.y]), slice(None)
    lines = np.column_stack([_bridge(record, everywhere, column, wanted.ticks) for column in columns.T])
    moves = _departures(record, columns)
    x, y = moves[:, :-1], moves[:, -1]
    effects = np.linalg.solve(x.T @ x + np.diag(np.square(x).sum(axis=0)) / max(len(y), 1), x.T @ y)
    doubt = np.linalg.norm(y - x @ effects) / np.sqrt(max(len(y) - len(effects), 1))
    centres = lines[:, -1] + np.nan_to_num(wanted.x - lines[:, :-1]) @ effects
    return np.asarray(centres[:, None] + doubt * ndtri(LEVELS))


def _beyond(record: Sample, helpers: Ints, wanted: Rows) -> Floats | None:
    """Recommended's quantiles, or None for a record that is too short or too steady to have a trend."""
    recent = record.take(slice(-max(RECENT_ROWS, round(RECENT_YEARS * record.year)), None))
    try:
        trend = train(RECOMMENDED, replace(recent, x=recent.x[:, helpers], names=("",) * len(helpers)))
    except CannotFit:
        return None
    return trend.quantiles(wanted)


def _bridge(record: Sample, known: slice | Bools, values: Floats, ticks: Ints) -> Floats:
    """`values`, which the record's `known` rows have, interpolated at `ticks`; or their mean, without order."""
    return np.interp(ticks, record.ticks[known], values) if record.ordered else np.full(len(ticks), values.mean())


def _departures(record: Sample, columns: Floats) -> Floats:
    """How far each inner row lies from the line between its neighbours; or each row from the mean, without order."""
    if not record.ordered:
        return np.asarray(columns - columns.mean(axis=0))
    ticks = record.ticks[:, None]
    along = (ticks[1:-1] - ticks[:-2]) / (ticks[2:] - ticks[:-2])
    return np.asarray(columns[1:-1] - columns[:-2] - along * (columns[2:] - columns[:-2]))
