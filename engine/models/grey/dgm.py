"""DGM(1,1), the discrete grey model (Xie and Liu 2009)."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...text import Message, msg
from ..base import About, Fit, Model
from ..equation import weighted_sum
from ..sample import Sample
from ..settings import Settings
from .common import GreyFit, Parameters, evenly_spaced, line


@dataclass(frozen=True, eq=False)
class Discrete(Parameters):
    """y⁽¹⁾(k) = ratio y⁽¹⁾(k − 1) + constant. `a` is that of the GM(1,1) with the same ratio."""

    ratio: float
    constant: float

    def respond(self, first: float, x: Floats) -> Floats:
        second = (self.ratio - 1) * first + self.constant
        return np.append(first, second * self.ratio ** np.arange(len(x) - 1))

    def steps(self, first: float, drivers: tuple[str, ...]) -> dict[str, str]:
        following = weighted_sum([self.ratio], ["previous(Y)"], self.constant)
        return {"Y": f"starting({first}, {following})", "y": "Y - previous(Y)"}


@dataclass(frozen=True, kw_only=True, eq=False)
class Dgm(GreyFit):
    parameters: Discrete

    def finding(self) -> Message:
        return msg("The curve changes by {rate}% a period.", rate=round(100 * (self.parameters.ratio - 1), 6))


def fit_dgm(sample: Sample, settings: Settings, seed: int) -> Fit:
    series = evenly_spaced(sample)
    sums = series.y.cumsum()
    ratio, constant = line(sums[:-1], sums[1:])
    return Dgm.of(Discrete(-float(np.log(ratio)), ratio, constant), series, sample)


DGM = Model(
    id="dgm",
    name=msg("Discrete grey model"),
    fit=fit_dgm,
    drivers="unused",
    needs_order=True,
    on_request=True,
    about=About(
        idea=msg("Regresses the target's running sum on its last value, and forecasts with that same equation."),
        equations=(r"y^{(1)}(k) = \beta_1 \, y^{(1)}(k-1) + \beta_2",),
        use=msg("Where GM(1,1) suits. Unlike it, this follows a geometric series exactly, however fast it grows."),
        fails=msg("When growth slows, turns or swings: it can only draw one exponential curve."),
        source="Xie and Liu, Discrete grey forecasting model and its optimization (2009)",
        departs=msg("Missing periods are interpolated along a straight line."),
    ),
)
