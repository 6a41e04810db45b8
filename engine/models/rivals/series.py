"""Any forecaster of one evenly spaced series, such as statsmodels has, as a model."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module

import numpy as np
from scipy.special import ndtri, stdtrit

from ...arrays import Floats, Ints
from ...errors import CannotFit
from ...sheet import Sheet
from ...text import Message, msg, paragraph
from ..base import LEVELS, Fit
from ..sample import Rows, Sample
from ..settings import Settings
from .common import SEARCHED_ROWS, quietly, steadied

MIN_ROWS = 5
MAX_PERIODS_AHEAD = 5000
# A level, a trend and a weight: each is fitted, or else ruled out, on the same few rows.
PARAMETERS = 3


@dataclass(frozen=True, kw_only=True, eq=False)
class Forecaster(ABC):
    """A fit to the series `y`, which has no unit. It keeps parameters, since a library's results are bulky.

    `fitted` are its predictions one period ahead, and `tried` the AICc of each form that it was chosen from.
    """

    y: Floats
    fitted: Floats
    settings: Settings
    finding: Message
    tried: dict[str, float] = field(default_factory=dict)

    @abstractmethod
    def forecast(self, periods: int) -> Floats:
        """(periods,) the values that follow `y`."""

    @abstractmethod
    def quantiles(self, periods: int) -> Floats:
        """(periods, LEVELS) their quantiles."""


@dataclass(frozen=True, kw_only=True, eq=False)
class SeriesFit(Fit):
    """The `forecaster` saw the target divided by `unit`, up to the tick `last`.

    It had `rows` values, which leave `freedom` degrees of freedom.
    """

    forecaster: Forecaster
    unit: float
    last: int
    rows: int
    freedom: int
    notes: tuple[Message, ...]

    def predict(self, rows: Rows) -> Floats:
        return self._ahead(self.forecaster.forecast, rows.ticks)

    def quantiles(self, rows: Rows) -> Floats:
        """The forecaster's take its fit as true. These allow for its error, as a random walk's with drift would."""
        own, middle = self._ahead(self.forecaster.quantiles, rows.ticks), len(LEVELS) // 2
        tails = np.divide(stdtrit(self.freedom, LEVELS), ndtri(LEVELS), out=np.ones(len(LEVELS)), where=LEVELS != 0.5)
        doubt = np.sqrt((self.rows + rows.ticks - self.last) / self.freedom)
        return np.asarray(own[:, [middle]] + (own - own[:, [middle]]) * np.outer(doubt, tails))

    def summary(self) -> Message:
        return paragraph(self.forecaster.finding, *self.notes)

    def details(self) -> dict[str, Sheet]:
        tried = sorted(self.forecaster.tried.items(), key=lambda item: item[1])
        if len(tried) < 2:
            return {}
        rows = [(form, aicc - tried[0][1]) for form, aicc in tried]
        return {"forms": Sheet(msg("Forms tried"), (msg("Form"), msg("AICc above the lowest")), rows)}

    def _ahead(self, values: Callable[[int], Floats], ticks: Ints) -> Floats:
        leads = ticks - self.last
        if leads[0] < 1 or leads[-1] > MAX_PERIODS_AHEAD:
            raise CannotFit(
                msg("It predicts only the {periods} periods after its training rows.", periods=MAX_PERIODS_AHEAD)
            )
        with quietly():
            return self.unit * values(int(leads[-1]))[leads - 1]


def fit_series(estimate: Callable[[Floats, int], Forecaster], sample: Sample, settings: Settings) -> SeriesFit:
    """`estimate` gets the latest periods with their gaps filled, and the season's length, or 1 to ignore it."""
    # It turns its warnings on as it loads, so that must come before they are turned off.
    import_module("statsmodels.tools.sm_exceptions")
    ticks = np.arange(max(sample.ticks[0], sample.ticks[-1] - SEARCHED_ROWS + 1), sample.ticks[-1] + 1)
    seen = sample.ticks >= ticks[0]
    missing = len(ticks) - int(seen.sum())
    if 2 * missing > len(ticks):
        raise CannotFit(msg("It needs evenly spaced rows, and over half of the periods are missing."))
    unit = float(np.abs(sample.y[seen]).mean())
    if np.ptp(sample.y[seen]) <= 1e-7 * unit:
        raise CannotFit(msg("The target never changes in its training rows."))
    season = sample.season if len(ticks) >= 2 * sample.season + MIN_ROWS else 1
    with quietly():
        forecaster = estimate(steadied(_filled(sample, ticks, season) / unit), season)
    fitted = np.full(len(sample), np.nan)
    fitted[seen] = unit * forecaster.fitted[sample.ticks[seen] - ticks[0]]
    notes = (
        (not seen.all(), msg("It is fitted to the latest {periods} periods.", periods=len(ticks))),
        (missing, msg("Missing periods are interpolated ({missing}), which narrows its ranges.", missing=missing)),
        (
            season < sample.season,
            msg("It ignores the seasons, which take {rows} rows.", rows=2 * sample.season + MIN_ROWS),
        ),
    )
    return SeriesFit(
        fitted=fitted,
        settings={**settings, **forecaster.settings},
        forecaster=forecaster,
        unit=unit,
        last=int(ticks[-1]),
        rows=len(ticks) - missing,
        freedom=max(len(ticks) - missing - PARAMETERS - (season - 1), 2),
        notes=tuple(note for due, note in notes if due),
    )


def normal_quantiles(centre: Floats, variance: Floats) -> Floats:
    return np.asarray(centre[:, None] + np.outer(np.sqrt(variance), ndtri(LEVELS)))


def _filled(sample: Sample, ticks: Ints, season: int) -> Floats:
    """A gap keeps its season's usual level, and only the departure from that is drawn as a straight line."""
    seasons = sample.ticks % season
    counts = np.bincount(seasons, minlength=season)
    usual = np.bincount(seasons, sample.y, season) / counts if counts.all() else np.zeros(season)
    filled = usual[ticks % season] + np.interp(ticks, sample.ticks, sample.y - usual[seasons])
    return np.asarray(np.clip(filled, sample.y.min(), sample.y.max()))
