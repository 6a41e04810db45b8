"""Projection pursuit regression with polynomial ridge functions (after Hwang et al. 1994)."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial.chebyshev import cheb2poly

from ...arrays import Floats
from ...numerics.jit import kernel
from ...numerics.sorting import extent
from ...text import Message, msg
from ..base import About, Fit, Model
from ..equation import Equation, symbols, weighted_sum
from ..sample import Rows, Sample
from ..settings import Number, Settings
from .backfitting import aim, backfit, chebyshev, room_for
from .common import MIN_ROWS_TO_TUNE, MOST_TERMS, Pursuit, Space, TuningFold, simplest

MOST_DEGREE = 8
DEGREES = (1, 2, 3, 5)


@dataclass(frozen=True, kw_only=True, eq=False)
class PolynomialPursuit(Pursuit):
    @property
    def degree(self) -> int:
        return int(self.settings["degree"] or 0)

    @property
    def coefficients(self) -> Floats:
        """(M, degree + 1) Chebyshev coefficients over each term's range of projections, in the target's units."""
        return series_of(self.projections, self.values, self.degree)

    def predict(self, rows: Rows) -> Floats:
        return self.level + evaluate(self.project(rows), self.projections, self.coefficients)

    def summary(self) -> Message:
        found = msg("Terms: {terms}, each of degree {degree}.", terms=len(self.directions), degree=self.degree)
        return self.noting_components(found)

    def equation(self) -> Equation:
        steps: dict[str, str] = {}
        meanings: dict[str, Message] = {}
        constant, slopes, terms = self.level, [], []
        for term, (weights, t, series) in enumerate(
            zip(self.directions / self.x_scale.spread, self.projections, self.coefficients, strict=True), start=1
        ):
            z, u, half = f"z{term}", f"u{term}", max(np.ptp(t), 1e-12) / 2
            shift = -(weights @ self.x_scale.centre + t.min()) / half - 1
            steps |= {z: weighted_sum(weights / half, symbols(self.names), shift), u: f"clip({z}, -1, 1)"}
            meanings |= {
                z: msg("a projection of the drivers"),
                u: msg("that projection, held within its training range"),
            }
            first, *powers = cheb2poly(series)
            constant += first
            slopes += [*powers, series[1::2].sum()]
            terms += [*(f"{u} ** {power}" if power > 1 else u for power in range(1, len(powers) + 1)), f"({z} - {u})"]
        return Equation({**steps, "y": weighted_sum(slopes, terms, constant)}, self.names, meanings=meanings)


@kernel
def evaluate(new: Floats, projections: Floats, coefficients: Floats) -> Floats:
    """The terms' sum at `new` projections (M, m). Beyond its training range a term goes on parallel to its chord."""
    total = np.zeros(new.shape[1])
    for term in range(len(new)):
        low, high = extent(projections[term])
        for i in range(len(total)):
            scaled = 2 * (new[term, i] - low) / max(high - low, 1e-12) - 1
            inside = min(max(scaled, -1.0), 1.0)
            previous, current = inside, 1.0
            for r in range(coefficients.shape[1]):
                total[i] += coefficients[term, r] * (current + (r % 2) * (scaled - inside))
                previous, current = current, 2 * inside * current - previous
    return total


def orthogonal_starts(z: Floats, y: Floats, terms: int) -> Floats:
    """(terms, k): the regression's direction, then those at right angles to it along which `y` bends most."""
    starts = np.empty((terms, len(z)))
    aim(z, y, starts[0])
    if terms > 1:
        bends, axes = np.linalg.eigh((z * y) @ z.T)
        ranked = axes[:, np.argsort(-np.abs(bends), kind="stable")[: terms - 1]]
        starts[1:] = np.linalg.qr(np.column_stack((starts[0], ranked)))[0].T[1:]
    return starts


def pursue(z: Floats, y: Floats, starts: Floats, degree: int) -> tuple[Floats, Floats]:
    """Directions (M, k) and curves (M, 2, n) for centred `y`."""
    directions, curves = starts.copy(), np.zeros((len(starts), 2, len(y)))
    backfit(z, y.copy(), directions, curves, 0.0, degree, *room_for(len(y)))
    return directions, curves


def series_of(projections: Floats, values: Floats, degree: int) -> Floats:
    """(M, degree + 1) Chebyshev coefficients of the polynomials through `values` (M, n)."""
    curve = np.empty((2, values.shape[1]))
    return np.array([chebyshev(projections[term], values[term], degree, curve) for term in range(len(values))])


def tune(space: Space, degree: int, terms: int) -> tuple[int, int]:
    """The degree and the number of terms, where they are 0."""
    degrees = [degree] if degree else DEGREES
    counts = [terms] if terms else range(1, space.affordable_terms + 1)
    if len(space.y) < MIN_ROWS_TO_TUNE:
        return degrees[0], counts[0]
    starts = [orthogonal_starts(block.z, block.y, counts[-1]) for block in space.blocks]

    def forecast(block: TuningFold, starts: Floats, degree: int) -> Floats:
        directions, curves = pursue(block.z, block.y, starts, degree)
        projections = directions @ block.z
        return evaluate(directions @ block.held_z, projections, series_of(projections, curves[:, 0], degree))

    @cache
    def error(degree: int, count: int) -> float:
        pairs = zip(space.blocks, starts, strict=True)
        return space.held_out_error(forecast(block, start[:count], degree) for block, start in pairs)

    @cache
    def best_degree(count: int) -> int:
        # Several straight lines add up to one.
        useful = degrees if degree or count == 1 else degrees[1:]
        return simplest(useful, lambda degree: error(degree, count), patience=2)

    chosen = simplest(counts, lambda count: error(best_degree(count), count), patience=1)
    return best_degree(chosen), chosen


def fit_poly(sample: Sample, settings: Settings, seed: int) -> Fit:
    space = Space.of(sample)
    degree, terms = tune(space, int(settings["degree"] or 0), min(int(settings["terms"] or 0), len(space.z)))
    directions, curves = pursue(space.z, space.y, orthogonal_starts(space.z, space.y, terms), degree)
    return PolynomialPursuit.of(sample, space, directions, curves, terms=terms, degree=degree)


PPR_POLY = Model(
    id="ppr_poly",
    name=msg("Projection pursuit (polynomial)"),
    fit=fit_poly,
    settings=(
        Number(
            "terms",
            msg("Terms M"),
            msg("How many ridge functions are added up: at most one for each driver, and one for every three rows."),
            low=1,
            high=MOST_TERMS,
        ),
        Number(
            "degree",
            msg("Degree r"),
            msg("Of each polynomial. Automatic raises it only if the cross-validated error clearly falls."),
            low=1,
            high=MOST_DEGREE,
        ),
    ),
    about=About(
        idea=msg("Adds up polynomials, each of its own weighted sum of the drivers."),
        equations=(
            r"\hat y = \bar y + \sum_{m=1}^{M} \sum_{i=0}^{r} c_{mi} T_i(u_m), \qquad "
            r"u_m = \alpha_m^\top x \text{ scaled to } [-1, 1]",
            r"T_0 = 1, \qquad T_1 = u, \qquad T_{i+1} = 2u\,T_i - T_{i-1}",
        ),
        use=msg("When the relation bends smoothly, and a formula is wanted."),
        fails=msg("With few rows, many terms or a high degree it fits noise, and forecasts far worse than it fits."),
        source="Hwang, Lay, Maechler, Martin and Schimert, Regression modeling in back-propagation and projection "
        "pursuit learning (1994)",
        departs=msg(
            "The Dongting paper gives no M or r; automatic cross-validates them. Beyond the training range each "
            "polynomial goes on as a straight line, parallel to the one joining its ends. Directions lie in the "
            "drivers' leading principal components, at most one for every three rows. Each Gauss-Newton step is "
            "solved by at most three conjugate-gradient steps, not exactly."
        ),
    ),
)
