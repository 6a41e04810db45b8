"""The grey Verhulst model, whose solution is a logistic curve."""

from dataclasses import dataclass

import numpy as np
from scipy.special import exprel

from ...arrays import Floats
from ...text import Message, msg
from ..base import About, Fit, Model
from ..sample import Sample
from ..settings import Choice, Settings
from .common import FLAT, GreyFit, Parameters, background, evenly_spaced


@dataclass(frozen=True, eq=False)
class Logistic(Parameters):
    """dY/dk + a Y = b Y², where Y is the target's running sum if `summed`, and otherwise the target."""

    b: float
    summed: bool

    def respond(self, first: float, x: Floats) -> Floats:
        """Infinite from a pole on, since the curve doesn't come back from it."""
        steps = np.arange(len(x))
        inverse = 1 / first + (self.a / first - self.b) * steps * exprel(self.a * steps)
        curve = np.where(inverse > 0, 1 / inverse, np.inf)
        return np.asarray(np.diff(curve, prepend=0.0) if self.summed else curve)

    def steps(self, first: float, drivers: tuple[str, ...]) -> dict[str, str]:
        if abs(self.a) < FLAT:
            curve = f"{first} / (1 - {self.b * first} * (k - 1))"
        else:
            share = self.b * first / self.a
            curve = f"{first} / ({share} + {1 - share} * exp({self.a} * (k - 1)))"
        return {"Y": curve, "y": "Y - previous(Y)"} if self.summed else {"y": curve}


@dataclass(frozen=True, kw_only=True, eq=False)
class Verhulst(GreyFit):
    parameters: Logistic

    def finding(self) -> Message:
        found = self.parameters
        if not (found.a < -FLAT and found.b < 0):
            return msg("It finds no level at which the curve settles, so the series is not of its kind.")
        if found.summed:
            return msg("The running sum levels off at {level}.", level=found.a / found.b)
        return msg("The curve levels off at {level}.", level=found.a / found.b)


def fit_verhulst(sample: Sample, settings: Settings, seed: int) -> Fit:
    series, summed = evenly_spaced(sample), settings["curve"] == "peak"
    level = series.y.mean()
    steps = (series.y if summed else np.diff(series.y, prepend=0.0)) / level
    z = background(steps)
    a, b = np.linalg.lstsq(np.column_stack([-z, z**2]), steps[1:])[0].tolist()
    return Verhulst.of(Logistic(a, float(b / level), summed), series, sample, curve=str(settings["curve"]))


VERHULST = Model(
    id="verhulst",
    name=msg("Grey Verhulst model"),
    fit=fit_verhulst,
    drivers="unused",
    needs_order=True,
    on_request=True,
    settings=(
        Choice(
            "curve",
            msg("Shape of the series"),
            msg("The logistic curve Y is the series itself if that levels off, and its running sum if it peaks."),
            {"level": msg("Levels off"), "peak": msg("Peaks, then dies away")},
            default="level",
        ),
    ),
    about=About(
        idea=msg("Fits an S-shaped curve, whose growth slows as it nears a ceiling."),
        equations=(
            r"Y(k) - Y(k-1) + a z(k) = b z(k)^2, \qquad z(k) = \tfrac12 \left[ Y(k) + Y(k-1) \right]",
            r"\hat Y(k) = \frac{a Y(1)}{b Y(1) + \left( a - b Y(1) \right) e^{a(k-1)}}",
        ),
        use=msg("For a smooth, positive series that is nearing saturation, as water use does in a mature economy."),
        fails=msg("On a noisy series, or while growth is still speeding up: the curve may then run to infinity."),
        source="Liu and Lin, Grey Information: Theory and Practical Applications (2006)",
        departs=msg("Missing periods are interpolated along a straight line."),
    ),
)
