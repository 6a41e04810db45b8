"""The planners' quota method (定额法): target = activity × intensity."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..errors import CannotFit
from ..numerics.folds import Fold, rolling_folds
from ..sheet import Sheet
from ..text import Message, msg
from .base import About, Fit, Model
from .equation import Equation
from .linear.algebra import first_lowest
from .sample import Rows, Sample
from .settings import Driver, Number, Settings

DAMPING = 0.9
HORIZON = 4


@dataclass(frozen=True, eq=False)
class IntensityTrend:
    """Log intensities (p,): at `level` at tick `origin`, then moving by `slope` a period, which fades by `damping`."""

    origin: int
    level: Floats
    slope: Floats
    damping: float

    def at(self, ticks: Ints) -> Floats:
        return self.level + self.moved(ticks - self.origin)

    def moved(self, periods: Ints) -> Floats:
        fade = self.damping
        return np.multiply.outer(periods if fade == 1 else fade * (1 - fade**periods) / (1 - fade), self.slope)


@dataclass(frozen=True, kw_only=True, eq=False)
class Quota(Fit):
    """`column` holds the activity and `pattern` each season's log intensity. `errors` rank the `candidates`."""

    activity: str
    column: int
    path: IntensityTrend
    pattern: Floats
    candidates: tuple[str, ...]
    errors: Floats

    def predict(self, rows: Rows) -> Floats:
        intensity = self.path.at(rows.ticks)[:, 0] + self.pattern[rows.ticks % len(self.pattern)]
        return np.asarray(rows.x[:, self.column] * np.exp(intensity))

    def summary(self) -> Message:
        return msg(
            "The activity is {activity}. The intensity is now {intensity}, and its next change is {change}%.",
            activity=self.activity,
            intensity=float(np.exp(self.path.level[0])),
            change=float(100 * np.expm1(self.path.damping * self.path.slope[0])),
        )

    def equation(self) -> Equation:
        trend, first = self.path, self.path.origin + 1
        fade, level, growth = trend.damping, float(np.exp(trend.level[0])), float(np.exp(trend.slope[0]))
        periods = "k" if fade == 1 else f"({fade / (1 - fade)} * (1 - {fade} ** k))"
        steps, meanings = {"q": f"{level} * {growth} ** {periods}"}, {"q": msg("the intensity")}
        if self.pattern.any():
            factors = np.exp(np.roll(self.pattern, -first)).tolist()
            steps = {"s": f"cycle({', '.join(map(str, factors))})", "q": f"{steps['q']} * s"}
            meanings = {"s": msg("the season's factor: the first for k = 1, and so on round"), **meanings}
        return Equation({**steps, "y": "x1 * q"}, (self.activity,), first, meanings)

    def details(self) -> dict[str, Sheet]:
        columns = (msg("Driver"), self.candidates), (msg("Backtest MAE"), self.errors)
        return {"activities": Sheet.of(msg("Each positive driver as the activity"), *columns)}


def fit_quota(sample: Sample, settings: Settings, seed: int) -> Fit:
    if sample.y.min() <= 0:
        raise CannotFit(msg("It needs a target that is always positive."))
    columns = np.flatnonzero(sample.x.min(axis=0) > 0)
    candidates, ticks = tuple(sample.names[column] for column in columns), sample.ticks
    if settings["activity"] is not None and settings["activity"] not in candidates:
        raise CannotFit(
            msg("The activity must be a positive driver that changes, and {name} is not.", name=settings["activity"])
        )
    if not candidates:
        raise CannotFit(msg("It needs a driver that is always positive."))
    change = None if settings["change"] is None else float(settings["change"])
    logs = np.log(sample.y[:, None] / sample.x[:, columns])
    pattern = _pattern(logs, ticks, sample.season)
    logs = logs - pattern[ticks % sample.season]
    errors = _backtest(sample, logs, change)
    best = (
        candidates.index(str(settings["activity"])) if settings["activity"] else first_lowest(errors / sample.y.max())
    )
    own = logs[:, [best]]
    path = _path(ticks, own, change)
    missed = (own[:-1] + path.moved(np.diff(ticks)) - own[1:])[:, 0]
    return Quota(
        fitted=np.append(np.nan, sample.y[1:] * np.exp(missed)),
        settings={"activity": candidates[best], "change": change},
        activity=candidates[best],
        column=int(columns[best]),
        path=path,
        pattern=pattern[:, best].copy(),
        candidates=candidates,
        errors=errors,
    )


def _path(ticks: Ints, logs: Floats, change: float | None) -> IntensityTrend:
    """The user's change lasts; the record's own mean change fades."""
    if change is not None:
        return IntensityTrend(int(ticks[-1]), logs[-1].copy(), np.full(logs.shape[1], np.log1p(change / 100)), 1.0)
    return IntensityTrend(int(ticks[-1]), logs[-1].copy(), (logs[-1] - logs[0]) / (ticks[-1] - ticks[0]), DAMPING)


def _pattern(logs: Floats, ticks: Ints, season: int) -> Floats:
    """Each season's offset (season, p) from a straight trend, once every season has been seen twice."""
    member = np.eye(season)[ticks % season]
    if season == 1 or member.sum(axis=0).min() < 2:
        return np.zeros((season, logs.shape[1]))
    offsets = np.linalg.lstsq(np.column_stack([member, ticks - ticks[-1]]), logs, rcond=None)[0][:-1]
    return np.asarray(offsets - offsets.mean(axis=0))


def _backtest(sample: Sample, logs: Floats, change: float | None) -> Floats:
    """Each candidate's mean absolute error. Too few rows for a backtest are tested on the last of them."""
    rows, errors = np.arange(len(sample)), []
    for fold in rolling_folds(len(sample), HORIZON) or [Fold(rows[:-1], rows[-1:])]:
        known, tested = slice(len(fold.train)), slice(len(fold.train), len(fold.train) + len(fold.test))
        missed = _path(sample.ticks[known], logs[known], change).at(sample.ticks[tested]) - logs[tested]
        errors.append(np.abs(np.expm1(missed)) * sample.y[tested, None])
    return np.asarray(np.concatenate(errors).mean(axis=0))


QUOTA = Model(
    id="quota",
    name=msg("Quota method"),
    fit=fit_quota,
    needs_order=True,
    min_rows=3,
    settings=(
        Driver(
            "activity",
            msg("Activity"),
            msg("The driver that the target is proportional to. Automatic takes the lowest backtest error."),
        ),
        Number(
            "change",
            msg("Change in intensity, % a period"),
            msg("Your own path: −2 saves 2% a period. Automatic carries on the past change and lets it fade."),
            low=-50.0,
            high=100.0,
        ),
    ),
    about=About(
        idea=msg(
            "Multiplies one activity, such as population or irrigated area, by an intensity, such as use per head. "
            "The intensity follows its own damped trend, or a path that you set."
        ),
        equations=(
            r"\hat y_{n+h} = a_{n+h} \, q_{n+h}, \qquad q_t = y_t / a_t",
            r"\ln q_{n+h} = \ln q_n + b \sum_{i=1}^{h} 0.9^i, \qquad b = \frac{\ln q_n - \ln q_1}{t_n - t_1}",
        ),
        use=msg("When demand follows one activity, or a plan sets a goal for the intensity."),
        fails=msg("When several drivers matter, or the latest intensity is a freak."),
        source="Gardner and McKenzie, Forecasting trends in time series (1985), for the damped trend",
        departs=msg("Planners often take the intensity from official quotas. Here it starts from your latest row."),
    ),
)
