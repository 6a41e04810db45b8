"""The traditional GM(1,N), and the least-squares problem that its penalised form shares."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...sheet import Sheet
from ...text import Message, msg
from ..base import About, Fit, Model
from ..linear.algebra import principal_axes
from ..sample import Sample
from ..settings import Settings
from .common import SOURCE, Exponential, GreyFit, Linear, background, evenly_spaced, levels


class GreySystem:
    """y(k) + a z(k) = Σ bᵢ xᵢ⁽¹⁾(k) for k = 2 … n as Y = Bθ, on `x` (n, p) and `y` (n,) divided by their means.

    With `zeng`, h₁(k − 1) + h₂ joins the right-hand side (Zeng and others 2016). No penalty reaches those two,
    so they are taken out of B and Y first.
    """

    def __init__(self, x: Floats, y: Floats, zeng: bool = False) -> None:
        self.level = y.sum() / len(y)
        self.units = np.concatenate(((1.0,), self.level / levels(x)))
        table = np.empty((len(y) - 1, len(self.units) + 1))
        table[:, 0], table[:, 1:-1], table[:, -1] = -background(y), x.cumsum(axis=0)[1:], y[1:]
        table /= self.level
        table[:, :-1] *= self.units
        self.lines = np.zeros((2, table.shape[1]))
        size = np.abs(table[-1]).max()
        if zeng:
            centred = np.arange(1, len(y)) - len(y) / 2
            slopes, means = centred @ table / (centred @ centred), table.sum(axis=0) / len(table)
            table -= means + centred[:, None] * slopes
            self.lines = self.level * np.array([slopes, means - slopes * len(y) / 2])
        left, self.lengths, self.right = principal_axes(table[:, :-1], size)
        self.along = table[:, -1] @ left

    def solve(self, penalties: Floats) -> Floats:
        """(penalties, p + 3): a, each b, h₁ and h₂, in original units."""
        theta = (self.along * self.lengths / (self.lengths**2 + penalties[:, None])) @ self.right
        return np.concatenate([theta * self.units, self.lines[:, -1] - theta @ self.lines[:, :-1].T], axis=1)

    def condition(self, penalty: float = 0.0) -> float:
        """The condition number of BᵀB + λI: infinite where it is singular."""
        squares = (self.lengths**2).tolist() + [0.0] * (len(self.units) - len(self.lengths))
        return float((squares[0] + penalty) / (squares[-1] + penalty)) if squares[-1] + penalty else np.inf


@dataclass(frozen=True, kw_only=True, eq=False)
class Gm1n(GreyFit):
    """`condition` is that of BᵀB, infinite where it is singular."""

    parameters: Linear
    condition: float

    def finding(self) -> Message:
        if np.isinf(self.condition):
            return msg("Its equations have many solutions, and it takes the one with the smallest coefficients.")
        return msg("The condition number of its equations is {condition}.", condition=self.condition)

    def details(self) -> dict[str, Sheet]:
        drivers = Sheet.of(
            msg("Coefficients and grey incidence"),
            (msg("Driver"), self.series.names),
            (msg("Coefficient"), self.parameters.b),
            (msg("Grey incidence"), self.incidence),
        )
        return {"coefficients": drivers, **super().details()}


def fit_gm1n(sample: Sample, settings: Settings, seed: int) -> Fit:
    series = evenly_spaced(sample)
    system = GreySystem(series.x, series.y)
    solution = system.solve(np.zeros(1))[0]
    parameters = Exponential(float(solution[0]), solution[1:-2])
    return Gm1n(
        fitted=parameters.fitted(series, sample),
        settings={},
        series=series,
        observed=sample.y,
        parameters=parameters,
        condition=system.condition(),
    )


GM1N = Model(
    id="gm1n",
    name=msg("Traditional GM(1,N)"),
    fit=fit_gm1n,
    needs_order=True,
    about=About(
        idea=msg("Drives the target's running sum by the drivers' running sums."),
        equations=(
            r"y(k) + a z(k) = S(k) = \sum_i b_i \, x_i^{(1)}(k), \qquad \theta = (B^\top B)^{-1} B^\top Y",
            r"\hat y^{(1)}(k) = \left( y(1) - \frac{S(k)}{a} \right) e^{-a(k-1)} + \frac{S(k)}{a}",
        ),
        use=msg("As the rival that the penalised GM(1,N) sets out to mend."),
        fails=msg(
            "Often, and wildly: running sums are nearly collinear, and its solution treats a growing sum as a constant."
        ),
        source=SOURCE,
        departs=msg(
            "Each series is divided by its training mean, so that units don't matter when rows are few. "
            "Missing periods are interpolated along a straight line."
        ),
    ),
)
