"""What the grey models share: evenly spaced series, their running sums, and the customary checks (Deng 1982)."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import exprel

from ...arrays import Floats, Ints
from ...errors import CannotFit
from ...sheet import Sheet
from ...text import Message, msg
from ..base import Fit
from ..equation import Equation, symbols, weighted_sum
from ..sample import Rows, Sample

MAX_PERIODS_A_ROW = 4
MAX_PERIODS_AHEAD = 20_000
SOURCE = "Xiong Pingping, Li Tiantian, Tan Chengwei and Wu Yurui, GM(1,N)模型的病态性研究及其在生态创新中的应用"
# Under this, a development coefficient is a zero that a printed equation could not divide by.
FLAT = 1e-9
MEANINGS = {"S": msg("the drivers' weighted running sum"), "Y": msg("the target's running sum")}
# A grade, the C that it must stay under, and the P that it must exceed.
GRADES = ((msg("Good"), 0.35, 0.95), (msg("Qualified"), 0.5, 0.8), (msg("Barely qualified"), 0.65, 0.7))


def evenly_spaced(sample: Sample) -> Sample:
    """The sample with a row for every period, the missing ones interpolated."""
    if sample.y.min() <= 0:
        raise CannotFit(msg("Grey models need a target above zero in every training row."))
    periods = sample.ticks[-1] - sample.ticks[0] + 1
    if periods == len(sample):
        return sample
    if periods > MAX_PERIODS_A_ROW * len(sample):
        raise CannotFit(msg("Grey models need evenly spaced rows, and over three quarters of the periods are missing."))
    ticks = np.arange(sample.ticks[0], sample.ticks[-1] + 1)
    y = np.interp(ticks, sample.ticks, sample.y)
    return replace(sample, x=_interpolate(ticks, sample.ticks, sample.x), y=y, ticks=ticks)


def _interpolate(wanted: Ints, ticks: Ints, x: Floats) -> Floats:
    if len(wanted) == len(ticks):
        return x
    return np.array([np.interp(wanted, ticks, column) for column in x.T]).reshape(-1, len(wanted)).T


def background(y: Floats) -> Floats:
    """z(k) for k = 2 … n: the mean of neighbouring running sums."""
    return np.asarray(y.cumsum()[1:] - y[1:] / 2)


def line(x: Floats, y: Floats) -> tuple[float, float]:
    """The slope and intercept of the least-squares line."""
    centred = x - x.mean()
    slope = float(centred @ (y - y.mean()) / (centred @ centred))
    return slope, float(y.mean() - slope * x.mean())


def levels(x: Floats) -> Floats:
    """Each column's mean size, which divides it so that units don't matter. A column of zeros is left as it is."""
    size = np.abs(x).sum(axis=0) / len(x)
    return np.where(size > 0, size, 1.0)


def incidence(y: Floats, x: Floats) -> Floats:
    """(p,) absolute degrees of grey incidence between `y` (n,) and each column of `x` (n, p), in the units given."""
    target, drivers = np.trapezoid(y - y[0]), np.trapezoid(x - x[0], axis=0)
    size = 1 + np.abs(target) + np.abs(drivers)
    return np.asarray(size / (size + np.abs(drivers - target)))


@dataclass(frozen=True)
class Checks:
    """The posterior variance test: the residuals' spread over the data's, `c`, and the share of small ones, `p`."""

    c: float
    p: float

    @classmethod
    def of(cls, observed: Floats, fitted: Floats) -> Self:
        """The first fitted value is a copy of the data, so its residual is left out."""
        residuals, spread = (observed - fitted)[1:], observed.std()
        with np.errstate(all="ignore"):
            return cls(
                float(residuals.std() / spread), float(np.mean(np.abs(residuals - residuals.mean()) < 0.6745 * spread))
            )

    @property
    def grade(self) -> Message:
        return next((grade for grade, c, p in GRADES if self.c < c and self.p > p), msg("Unqualified"))


@dataclass(frozen=True, eq=False)
class Parameters(ABC):
    """A grey equation's coefficients, in original units. `a` is the development coefficient."""

    a: float

    @abstractmethod
    def respond(self, first: float, x: Floats) -> Floats:
        """(n,) the solution that starts at `first`, for drivers `x` (n, p) from the first period on."""

    def steps(self, first: float, drivers: tuple[str, ...]) -> dict[str, str] | None:
        """`respond` as the steps of an `Equation`, if it can be written so."""
        return None

    def fitted(self, series: Sample, sample: Sample) -> Floats:
        """The solution on the evenly spaced `series`, at the rows of `sample`."""
        fitted: Floats = self.respond(series.y[0], series.x)[sample.ticks - sample.ticks[0]]
        if not np.isfinite(np.square(fitted)).all():
            raise CannotFit(msg("Its fitted values grow past any number that can be stored."))
        fitted[0] = np.nan
        return fitted


@dataclass(frozen=True, eq=False)
class Linear(Parameters):
    """y(k) + a z(k) = Σ bᵢ xᵢ⁽¹⁾(k) + trend (k − 1) + constant."""

    b: Floats
    trend: float = 0.0
    constant: float = 0.0

    @abstractmethod
    def running_sum(self, first: float, forcing: str) -> str:
        """The solution's running sum Y, as an expression."""

    def steps(self, first: float, drivers: tuple[str, ...]) -> dict[str, str]:
        driven = {"S": _plus("previous(S)", weighted_sum(self.b, symbols(drivers)))} if drivers else {}
        rest = weighted_sum([self.trend], ["(k - 1)"], self.constant)
        forcing = rest if not drivers else "S" if rest == "0" else _plus("S", rest)
        return {**driven, "Y": self.running_sum(first, forcing), "y": "Y - previous(Y)"}

    def forcing(self, x: Floats) -> Floats:
        """(n,) the right-hand side, for drivers `x` (n, p) from the first period on."""
        driven = (np.ascontiguousarray(x) * self.b).sum(axis=1).cumsum()
        return np.asarray(driven + self.trend * np.arange(len(x)) + self.constant)


def _plus(left: str, right: str) -> str:
    return f"{left} {right}" if right.startswith("-") else f"{left} + {right}"


class Exponential(Linear):
    """The traditional solution: that of the differential equation, as if the right-hand side were constant."""

    def respond(self, first: float, x: Floats) -> Floats:
        steps = np.arange(len(x))
        sums = first * np.exp(-self.a * steps) + self.forcing(x) * steps * exprel(-self.a * steps)
        return np.concatenate([sums[:1], sums[1:] - sums[:-1]])

    def running_sum(self, first: float, forcing: str) -> str:
        if abs(self.a) < FLAT:
            return f"{first} + ({forcing}) * (k - 1)"
        return f"({first} - ({forcing}) / {self.a}) * exp({-self.a} * (k - 1)) + ({forcing}) / {self.a}"


@dataclass(frozen=True, kw_only=True, eq=False)
class GreyFit(Fit):
    """`series` is the training sample, evenly spaced, and `observed` the target in its real rows."""

    series: Sample
    observed: Floats
    parameters: Parameters

    @classmethod
    def of(cls, parameters: Parameters, series: Sample, sample: Sample, **settings: float | str) -> Self:
        fitted = parameters.fitted(series, sample)
        return cls(fitted=fitted, settings=settings, series=series, observed=sample.y, parameters=parameters)

    @abstractmethod
    def finding(self) -> Message:
        """The summary, apart from gaps."""

    def predict(self, rows: Rows) -> Floats:
        first, last = int(self.series.ticks[0]), int(self.series.ticks[-1])
        if rows.ticks[0] <= last or rows.ticks[-1] > last + MAX_PERIODS_AHEAD:
            raise CannotFit(
                msg("It predicts only the {periods} periods after its training rows.", periods=MAX_PERIODS_AHEAD)
            )
        known = np.concatenate([self.series.ticks, rows.ticks]), np.concatenate([self.series.x, rows.x])
        x = _interpolate(np.arange(first, rows.ticks[-1] + 1), *known)
        return np.asarray(self.parameters.respond(self.series.y[0], x)[rows.ticks - first])

    @property
    def checks(self) -> Checks:
        return Checks.of(self.observed, self.fitted)

    @property
    def level_ratios(self) -> Floats:
        return self.series.y[:-1] / self.series.y[1:]

    @property
    def level_ratio_bounds(self) -> tuple[float, float]:
        reach = 2 / (len(self.series) + 1)
        return float(np.exp(-reach)), float(np.exp(reach))

    @property
    def incidence(self) -> Floats:
        """(p,) each driver's grey incidence with the target, both divided by their means."""
        return incidence(self.series.y / levels(self.series.y), self.series.x / levels(self.series.x))

    def summary(self) -> Message:
        if missing := len(self.series) - len(self.observed):
            gaps = msg("Missing periods are interpolated: {missing} in training, and any later.", missing=missing)
        elif self.series.names:
            gaps = msg("If a later period is missing, its drivers are interpolated.")
        else:
            return self.finding()
        return msg("{finding} {gaps}", finding=self.finding(), gaps=gaps)

    def equation(self) -> Equation | None:
        if not (steps := self.parameters.steps(float(self.series.y[0]), self.series.names)):
            return None
        meanings = {symbol: MEANINGS[symbol] for symbol in steps if symbol in MEANINGS}
        return Equation(steps, self.series.names, int(self.series.ticks[0]), meanings)

    def details(self) -> dict[str, Sheet]:
        (low, high), ratios, checks = self.level_ratio_bounds, self.level_ratios, self.checks
        return {
            "checks": Sheet(
                msg("Checks of the grey model"),
                (msg("Statistic"), msg("Value")),
                [
                    (msg("Development coefficient a"), self.parameters.a),
                    (msg("Posterior variance ratio C"), checks.c if np.isfinite(checks.c) else None),
                    (msg("Share of small errors P"), checks.p),
                    (msg("Grade"), checks.grade),
                ],
            ),
            "level_ratios": Sheet.of(
                msg("Level ratios, which should lie between {low} and {high}", low=low, high=high),
                (msg("Period k"), range(2, len(ratios) + 2)),
                (msg("Level ratio"), ratios),
                (msg("Outcome"), [msg("Within") if low < ratio < high else msg("Outside") for ratio in ratios]),
            ),
        }
