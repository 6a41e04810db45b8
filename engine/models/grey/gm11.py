"""GM(1,1), the grey model of one series (Deng 1982)."""

from dataclasses import dataclass

import numpy as np

from ...text import Message, msg
from ..base import About, Fit, Model
from ..sample import Sample
from ..settings import Settings
from .common import Exponential, GreyFit, background, evenly_spaced, line


@dataclass(frozen=True, kw_only=True, eq=False)
class Gm11(GreyFit):
    def finding(self) -> Message:
        return msg("The curve changes by {rate}% a period.", rate=round(100 * float(np.expm1(-self.parameters.a)), 6))


def fit_gm11(sample: Sample, settings: Settings, seed: int) -> Fit:
    series = evenly_spaced(sample)
    slope, b = line(background(series.y), series.y[1:])
    return Gm11.of(Exponential(-slope, np.empty(0), constant=b), series, sample)


GM11 = Model(
    id="gm11",
    name=msg("GM(1,1)"),
    fit=fit_gm11,
    drivers="unused",
    needs_order=True,
    about=About(
        idea=msg("Fits an exponential curve to the target's running sum, and forecasts its steps."),
        equations=(
            r"y(k) + a z(k) = b, \qquad z(k) = \tfrac12 \left[ y^{(1)}(k) + y^{(1)}(k-1) \right]",
            r"\hat y^{(1)}(k) = \left( y(1) - \frac{b}{a} \right) e^{-a(k-1)} + \frac{b}{a}",
        ),
        use=msg("For a short, positive series that grows or falls at a steady rate."),
        fails=msg("When growth slows, turns or swings: it can only draw one exponential curve."),
        source="Deng, Control problems of grey systems (1982)",
        departs=msg("Missing periods are interpolated along a straight line."),
    ),
)
