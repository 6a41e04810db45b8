"""GM(1,N) with an L2 penalty, solved through its own difference equation, as in the patents paper (Xiong and others).

The scaling and the swarm's range for λ are a reconstruction: with them, λ = 1 gives the paper's errors. Below it the
fit becomes exact.
"""

from dataclasses import dataclass
from hashlib import sha256

import numpy as np

from ...arrays import Floats
from ...numerics.folds import rolling_folds
from ...numerics.jit import kernel
from ...numerics.swarm import Flight, fly
from ...sheet import Sheet
from ...text import Message, msg
from ..base import About, Fit, Model
from ..fitting import remembered
from ..linear.algebra import first_lowest
from ..sample import Sample
from ..settings import Choice, Number, Settings
from .common import SOURCE, Linear, evenly_spaced
from .gm1n import Gm1n, GreySystem

PENALTIES = np.logspace(-4, 6, 41)
PAPERS_PENALTY = 1.0
SWARM_EXPONENTS = (0.0, 3.0)
PARTICLES, ITERATIONS = 20, 40
HORIZON = 4


class Difference(Linear):
    """The solution of the difference equation that was estimated."""

    def respond(self, first: float, x: Floats) -> Floats:
        return _step(first, np.array([self.a]), self.forcing(x)[:, None].copy())[:, 0]

    def running_sum(self, first: float, forcing: str) -> str:
        return f"starting({first}, ({1 - self.a / 2} * previous(Y) + {forcing}) / {1 + self.a / 2})"


@kernel
def _step(first: float, a: Floats, forcing: Floats) -> Floats:
    """(n, m) solutions of y(k) + a z(k) = forcing(k), for `a` (m,) and `forcing` (n, m)."""
    values, sums = np.full(forcing.shape, first), np.full(len(a), first)
    for k in range(1, len(forcing)):
        for m in range(len(a)):
            values[k, m] = (forcing[k, m] - a[m] * sums[m]) / (1 + a[m] / 2)
            sums[m] += values[k, m]
    return values


class Simulator:
    """The errors of many solutions at once on one evenly spaced series."""

    def __init__(self, series: Sample) -> None:
        self.series = series
        self.inputs = np.column_stack([series.x.cumsum(axis=0), np.arange(len(series)), np.ones(len(series))])

    def errors(self, solutions: Floats, start: int, end: int) -> Floats:
        """(end − start, m) absolute errors in those rows, for m rows of `GreySystem.solve`."""
        values = _step(self.series.y[0], solutions[:, 0].copy(), self.inputs[:end] @ solutions[:, 1:].T)
        return np.asarray(np.abs(values[start:] - self.series.y[start:end, None]))

    def fit_mape(self, solutions: Floats) -> Floats:
        y = self.series.y
        return np.asarray((100 / (len(y) - 1) / y[1:]) @ self.errors(solutions, 1, len(y)))

    def backtest_mae(self, penalties: Floats, zeng: bool) -> Floats:
        """The error at each penalty, infinite if it explodes or the series is too short for a backtest."""
        x, y = self.series.x, self.series.y
        total, count = np.zeros(len(penalties)), 0
        for fold in rolling_folds(len(y), HORIZON):
            origin, end = len(fold.train), len(fold.train) + len(fold.test)
            solutions = _solutions(x[:origin], y[:origin], zeng, penalties)
            total += self.errors(solutions, origin, end).sum(axis=0)
            count += end - origin
        return np.fmin(total / count, np.inf)


def _solutions(x: Floats, y: Floats, zeng: bool, penalties: Floats) -> Floats:
    """Remembered, since a comparison's folds are prefixes of one series, and so have most of their own in common."""
    digest = sha256(x.tobytes() + y.tobytes() + penalties.tobytes()).digest()
    return remembered((GreySystem, digest, x.shape, zeng), lambda: GreySystem(x, y, zeng).solve(penalties))


@dataclass(frozen=True, kw_only=True, eq=False)
class PenaltyPath:
    """At each of `penalties` (m,): `fit_mape`, `backtest_mae`, and `coefficients` (m, 1 + p).

    Those are a and then each b, on series divided by their means. Undefined errors are NaN.
    """

    penalties: Floats
    fit_mape: Floats
    backtest_mae: Floats
    coefficients: Floats


@dataclass(frozen=True, kw_only=True, eq=False)
class PenalisedGm1n(Gm1n):
    """`flight` is the swarm's search over log₁₀ λ, if there was one."""

    penalty: float
    zeng: bool
    penalised_condition: float
    flight: Flight | None

    def path(self) -> PenaltyPath:
        system, simulator = GreySystem(self.series.x, self.series.y, self.zeng), Simulator(self.series)
        solutions = system.solve(PENALTIES)
        with np.errstate(all="ignore"):
            errors = np.array([simulator.fit_mape(solutions), simulator.backtest_mae(PENALTIES, self.zeng)])
        errors[np.isinf(errors)] = np.nan
        return PenaltyPath(
            penalties=PENALTIES,
            fit_mape=errors[0],
            backtest_mae=errors[1],
            coefficients=solutions[:, :-2] / system.units,
        )

    def finding(self) -> Message:
        if self.zeng:
            return msg("The penalty λ is {penalty}, and Zeng's trend and constant are added.", penalty=self.penalty)
        return msg("The penalty λ is {penalty}.", penalty=self.penalty)

    def details(self) -> dict[str, Sheet]:
        path = self.path()
        conditions = [self.condition, self.penalised_condition]
        return {
            **super().details(),
            "condition": Sheet.of(
                msg("Condition number of the equations"),
                (msg("Penalty λ"), [0.0, self.penalty]),
                (msg("Condition number"), [msg("Singular") if np.isinf(value) else value for value in conditions]),
            ),
            "penalties": Sheet.of(
                msg("Errors and scaled coefficients along λ"),
                (msg("Penalty λ"), path.penalties),
                (msg("Fit MAPE, %"), path.fit_mape),
                (msg("Backtest MAE"), path.backtest_mae),
                (msg("Development coefficient a"), path.coefficients[:, 0]),
                *zip(self.series.names, path.coefficients.T[1:], strict=True),
            ),
        }


def fit_gm1n_ridge(sample: Sample, settings: Settings, seed: int) -> Fit:
    series = evenly_spaced(sample)
    given, search, terms = settings["penalty"], settings["search"] or "backtest", settings["terms"]
    zeng, flight = terms == "zeng", None
    if given is not None:
        penalty = float(given)
    elif search == "swarm":
        flight = _search_by_swarm(series, zeng, seed)
        penalty = float(10 ** flight.best[0])
    else:
        penalty, zeng = _search_by_backtest(series, (True, False) if terms is None else (zeng,))

    system = GreySystem(series.x, series.y, zeng)
    a, *b, trend, constant = system.solve(np.array([penalty]))[0].tolist()
    parameters = Difference(a, np.array(b), trend, constant)
    return PenalisedGm1n(
        fitted=parameters.fitted(series, sample),
        settings={"penalty": penalty, "search": search, "terms": "zeng" if zeng else "paper"},
        series=series,
        observed=sample.y,
        parameters=parameters,
        condition=system.condition(),
        penalty=penalty,
        zeng=zeng,
        penalised_condition=system.condition(penalty),
        flight=flight,
    )


def _search_by_swarm(series: Sample, zeng: bool, seed: int) -> Flight:
    system, simulator = GreySystem(series.x, series.y, zeng), Simulator(series)

    def cost(exponents: Floats) -> Floats:
        return simulator.fit_mape(system.solve(10 ** exponents[:, 0]))

    return fly(cost, 1, SWARM_EXPONENTS, PARTICLES, ITERATIONS, np.random.default_rng(seed))


def _search_by_backtest(series: Sample, forms: tuple[bool, ...]) -> tuple[float, bool]:
    """The best penalty, and the best of the `forms`, which say whether Zeng's terms are added."""
    simulator, descending = Simulator(series), PENALTIES[::-1]
    errors = np.concatenate([simulator.backtest_mae(descending, zeng) for zeng in forms])
    if np.isinf(errors).all():
        return PAPERS_PENALTY, forms[0]
    form, position = divmod(first_lowest(errors / series.y.mean()), len(descending))
    return float(descending[position]), forms[form]


GM1N_RIDGE = Model(
    id="gm1n_ridge",
    name=msg("Penalised GM(1,N)"),
    fit=fit_gm1n_ridge,
    needs_order=True,
    settings=(
        Number(
            "penalty",
            msg("Penalty λ"),
            msg("Shrinks the coefficients of series divided by their means. 1 gives the paper's errors."),
            low=0.0,
            high=float(PENALTIES[-1]),
        ),
        Choice(
            "search",
            msg("Search for λ"),
            msg("Used when λ is automatic. The swarm seeks the lowest fit MAPE, as the paper's does, from 1 to 1,000."),
            {"backtest": msg("Backtest"), "swarm": msg("Particle swarm")},
        ),
        Choice(
            "terms",
            msg("Terms of the equation"),
            msg("Zeng's terms suit flat series. Automatic tries them only when a backtest chooses λ."),
            {"paper": msg("Drivers only"), "zeng": msg("With Zeng's trend and constant")},
            expert=True,
        ),
    ),
    about=About(
        idea=msg(
            "Steadies GM(1,N) with a ridge penalty, and forecasts with the same equation that it estimated. "
            "Each series is first divided by its training mean, which sets what a value of λ means."
        ),
        equations=(
            r"y(k) + a z(k) = S(k) = \sum_i b_i \, x_i^{(1)}(k), \qquad \theta = (B^\top B + \lambda I)^{-1} B^\top Y",
            r"\hat y^{(1)}(k) = \frac{(1 - a/2) \, \hat y^{(1)}(k-1) + S(k)}{1 + a/2}",
            r"\text{Zeng:} \quad S(k) = \sum_i b_i \, x_i^{(1)}(k) + h_1 (k-1) + h_2",
        ),
        use=msg("For a short, positive, growing series with collinear drivers."),
        fails=msg("On flat or swinging series without Zeng's terms, and on long records, where early errors add up."),
        source=SOURCE,
        departs=msg(
            "That scaling, λ = 1 and the swarm's range of 1 to 1,000 are our reconstruction, not the paper's words: "
            "they reproduce its errors for Jiangsu. The swarm moves on log λ, clamped to that range and to steps of a "
            "fifth of it. Automatic chooses λ by backtest, and may add Zeng's trend and constant, which are not "
            "penalised. Missing periods are interpolated along a straight line."
        ),
    ),
)
