"""Multiple regression by ordinary least squares, with its F test, t tests and variance inflation factors."""

from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc, stdtr

from ...arrays import Floats
from ...errors import CannotFit
from ...sheet import Sheet
from ...text import Message, msg
from ..base import About, Fit, Model
from ..sample import Sample
from ..settings import Settings
from .algebra import CorrelationForm, LinearFit, inflation_factors, principal_axes

SEVERE_INFLATION = 10


@dataclass(frozen=True, kw_only=True, eq=False)
class Regression(LinearFit):
    """`rank` counts the independent drivers, and `unexplained` is 1 − R².

    Twin drivers share their effect equally. Their `vif` is infinite, and their `t` and `p_values` are NaN.
    """

    rank: int
    unexplained: float
    vif: Floats

    @property
    def degrees_of_freedom(self) -> int:
        return len(self.fitted) - self.rank - 1

    @property
    def r_squared(self) -> float:
        return 1 - self.unexplained

    @property
    def f(self) -> float:
        return self.r_squared / self.rank / self._variance

    @property
    def f_p_value(self) -> float:
        return float(fdtrc(self.rank, self.degrees_of_freedom, self.f))

    @property
    def t(self) -> Floats:
        return np.where(np.isinf(self.vif), np.nan, self.plane.standardised / np.sqrt(self._variance * self.vif))

    @property
    def p_values(self) -> Floats:
        return np.asarray(2 * stdtr(self.degrees_of_freedom, -np.abs(self.t)), dtype=float)

    @property
    def _variance(self) -> float:
        # An exact fit is exact only to rounding, which keeps F and t finite.
        return max(self.unexplained, 1e-32) / self.degrees_of_freedom

    def summary(self) -> Message:
        if self.rank < len(self.names):
            twins = tuple(name for name, vif in zip(self.names, self.vif, strict=True) if np.isinf(vif))
            return msg("The drivers {names} are exactly collinear, so their effects can't be told apart.", names=twins)
        if self.vif.max() > SEVERE_INFLATION:
            return msg(
                "F is {f} (p = {p}), but variance inflation reaches {vif}, so single coefficients can't be trusted.",
                f=self.f,
                p=self.f_p_value,
                vif=float(self.vif.max()),
            )
        return msg("F is {f} (p = {p}), and R² is {r_squared}.", f=self.f, p=self.f_p_value, r_squared=self.r_squared)

    def details(self) -> dict[str, Sheet]:
        whole = [
            (msg("Intercept"), self.intercept),
            (msg("R²"), self.r_squared),
            (msg("Adjusted R²"), 1 - self._variance * (len(self.fitted) - 1)),
            (msg("F"), self.f),
            (msg("Degrees of freedom of the drivers"), self.rank),
            (msg("Degrees of freedom of the residuals"), self.degrees_of_freedom),
            (msg("p-value"), self.f_p_value),
        ]
        return {
            "coefficients": self.coefficient_sheet(
                (msg("t"), self.t),
                (msg("p-value"), self.p_values),
                (msg("Variance inflation factor"), np.where(np.isinf(self.vif), np.nan, self.vif)),
            ),
            "regression": Sheet(msg("The regression as a whole"), (msg("Statistic"), msg("Value")), whole),
        }


def fit_ols(sample: Sample, settings: Settings, seed: int) -> Fit:
    form = CorrelationForm.of(sample)
    left, lengths, right = principal_axes(form.x)
    if len(lengths) > len(sample) - 2:
        raise CannotFit(
            msg(
                "With {drivers} drivers it needs {needed} training rows, and has {rows}.",
                drivers=len(sample.names),
                needed=len(sample.names) + 2,
                rows=len(sample),
            )
        )
    along = form.y @ left
    plane = form.plane((along / lengths) @ right)
    return Regression(
        fitted=plane.at(sample.x),
        settings={},
        names=sample.names,
        plane=plane,
        rank=len(lengths),
        unexplained=min(1.0, float(np.square(form.y - left @ along).sum())),
        vif=inflation_factors(lengths, right),
    )


OLS = Model(
    id="ols",
    name=msg("Multiple regression"),
    fit=fit_ols,
    min_rows=3,
    about=About(
        idea=msg("Fits the plane through the drivers that leaves the smallest squared errors."),
        equations=(
            r"\hat y = b_0 + \sum_j b_j x_j, \qquad b = (X^\top X)^{-1} X^\top y",
            r"F = \frac{R^2 / p}{(1 - R^2) / (n - p - 1)}, \qquad \mathrm{VIF}_j = \frac{1}{1 - R_j^2}",
        ),
        use=msg("When there are several rows for each driver, and the drivers don't move together."),
        fails=msg(
            "When drivers are collinear or nearly as many as the rows. Its tests assume independent errors, "
            "so they flatter series that trend."
        ),
        source="Draper and Smith, Applied Regression Analysis, 3rd edition (1998)",
    ),
)
