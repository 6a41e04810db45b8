"""What the two projection pursuit regressions share: the space they search, their tuning, and the fit they end with."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

import numpy as np
from scipy.linalg.lapack import dsyevd

from ...arrays import Floats, Ints
from ...sheet import Sheet
from ...text import Message, msg
from ..base import Fit
from ..sample import Rows, Sample
from ..scaling import Scale

T = TypeVar("T")

MOST_TERMS = 9
ROWS_A_COMPONENT = 3
MIN_ROWS_TO_TUNE = 8
BLOCKS = 5
# So many held-out rows are enough to tell settings apart.
ENOUGH_HELD = 200
# A more flexible setting has to cut the cross-validated error by this share.
MARGIN = 0.05
GRID = 2.0**26


def on_grid(standardised: Floats) -> Floats:
    """Rounded, so that the chaotic search gets the same bits whatever the units."""
    return np.asarray(np.rint(standardised * GRID) / GRID)


class TuningFold(NamedTuple):
    """Training `z` and `y` with the rows held out from them. Both targets are less the training mean."""

    z: Floats
    y: Floats
    held_z: Floats
    held_y: Floats


@dataclass(frozen=True, eq=False)
class Space:
    """The sample as the search sees it: standardised `x` (n, p) and `y` (n,), and whitened `z` (k, n) = `axes` xᵀ."""

    x: Floats
    y: Floats
    z: Floats
    axes: Floats
    x_scale: Scale
    y_scale: Scale

    @classmethod
    def of(cls, sample: Sample) -> Self:
        rows = len(sample)
        table = np.concatenate((sample.x, sample.y[:, None]), axis=1)
        centre = table.sum(axis=0) / rows
        table -= centre
        spread = np.sqrt(np.square(table).sum(axis=0) / (rows - 1))
        table = on_grid(table / spread)
        x = table[:, :-1]
        # Sorted by their values, so that the columns' order can't change the rounding.
        order = np.lexsort(x)
        ordered = x.T[order]
        variances, vectors, _ = dsyevd(ordered @ ordered.T / rows)
        kept = min(int(np.count_nonzero(variances > 1e-10 * variances[-1])), max(1, rows // ROWS_A_COMPONENT))
        whitening = (vectors[:, -kept:] / np.sqrt(variances[-kept:])).T[::-1].copy()
        scales = Scale(centre[:-1], spread[:-1]), Scale(centre[-1], spread[-1])
        return cls(x, table[:, -1].copy(), whitening @ ordered, whitening[:, order.argsort()], *scales)

    @cached_property
    def blocks(self) -> list[TuningFold]:
        """The cross-validation's splits. Neighbours are held out together, or trends would be too easy to fill in."""
        rows, blocks = len(self.y), []
        for block in range(max(0, BLOCKS - 1 - (ENOUGH_HELD - 1) * BLOCKS // rows), BLOCKS):
            start, stop = block * rows // BLOCKS, (block + 1) * rows // BLOCKS
            z = np.concatenate((self.z[:, :start], self.z[:, stop:]), axis=1)
            y = np.concatenate((self.y[:start], self.y[stop:]))
            level = y.sum() / len(y)
            blocks.append(TuningFold(z, y - level, self.z[:, start:stop], self.y[start:stop] - level))
        return blocks

    def held_out_error(self, forecasts: Iterable[Floats]) -> float:
        """The summed absolute error of one forecast for each block."""
        errors = [block.held_y - forecast for block, forecast in zip(self.blocks, forecasts, strict=True)]
        return float(np.abs(np.concatenate(errors)).sum())

    @property
    def affordable_terms(self) -> int:
        """The most terms worth trying: each spends a row on every component, and about five on its curve."""
        return min(max(1, len(self.y) // (len(self.z) + 5)), len(self.z), MOST_TERMS)


def simplest(candidates: Iterable[T], error: Callable[[T], float], patience: int) -> T:
    """The first candidate, unless a later one is clearly better. Gives up after `patience` in a row that are not."""
    best, *others = candidates
    misses = 0
    for candidate in others:
        if error(candidate) < (1 - MARGIN) * error(best):
            best, misses = candidate, 0
        elif (misses := misses + 1) == patience:
            break
    return best


@dataclass(frozen=True, eq=False)
class RidgeFunction:
    """One term, ready to draw: (n,) arrays by ascending `projection`, with `rows` their places in the sample.

    `curve` is β f and `partial` is the curve plus the fit's residual, both in the target's units.
    """

    projection: Floats
    curve: Floats
    partial: Floats
    rows: Ints


@dataclass(frozen=True, kw_only=True, eq=False)
class Pursuit(Fit):
    """`level` plus M ridge functions, the largest first, along unit `directions` (M, p) over standardised drivers.

    `projections`, `values` and `slopes` are (M, n), by training row. The search ran over `components` of the drivers.
    """

    names: tuple[str, ...]
    x_scale: Scale
    level: float
    directions: Floats
    projections: Floats
    values: Floats
    slopes: Floats
    residuals: Floats
    components: int

    @classmethod
    def of(cls, sample: Sample, space: Space, headings: Floats, curves: Floats, **settings: float) -> Self:
        """From terms in the whitened space: `headings` (M, k) and `curves` (M, 2, n)."""
        order = (-np.square(curves[:, 0]).sum(axis=1)).argsort(kind="stable")
        headings, curves = headings.take(order, axis=0), curves.take(order, axis=0) * space.y_scale.spread
        directions = headings @ space.axes
        lengths = np.sqrt(np.square(directions).sum(axis=1))[:, None]
        directions /= lengths
        level = float(space.y_scale.centre)
        fitted = level + curves[:, 0].sum(axis=0)
        return cls(
            fitted=fitted,
            settings=settings,
            names=sample.names,
            x_scale=space.x_scale,
            level=level,
            directions=directions,
            projections=headings @ space.z / lengths,
            values=curves[:, 0],
            slopes=curves[:, 1] * lengths,
            residuals=sample.y - fitted,
            components=len(space.z),
        )

    def project(self, rows: Rows) -> Floats:
        """(M, n) projections of new rows."""
        # Not a matrix product, whose rounding in one row depends on how many rows there are.
        return np.asarray((on_grid(self.x_scale.apply(rows.x)) * self.directions[:, None]).sum(axis=2))

    @property
    def betas(self) -> Floats:
        """(M,) each term's standard deviation, in the target's units."""
        return np.asarray(self.values.std(axis=1))

    @property
    def ridges(self) -> tuple[RidgeFunction, ...]:
        terms = zip(self.projections, self.values, self.projections.argsort(axis=1), strict=True)
        return tuple(RidgeFunction(t[rows], f[rows], (f + self.residuals)[rows], rows) for t, f, rows in terms)

    @property
    def relative_weights(self) -> Floats:
        """(p,) the mean size of the fit's slope along each standardised driver, over the largest (a reconstruction)."""
        sizes = np.abs(self.slopes.T @ self.directions).mean(axis=0)
        return np.asarray(sizes / (sizes.max() or 1))

    def noting_components(self, summary: Message) -> Message:
        if self.components == len(self.names):
            return summary
        return msg(
            "{summary} Principal components of the drivers searched: {components} of {drivers}.",
            summary=summary,
            components=self.components,
            drivers=len(self.names),
        )

    def details(self) -> dict[str, Sheet]:
        terms = np.arange(1, len(self.directions) + 1)
        ridges = self.ridges
        return {
            "weights": Sheet.of(
                msg("Relative weights of the drivers"),
                (msg("Driver"), self.names),
                (msg("Relative weight"), self.relative_weights),
            ),
            "terms": Sheet.of(
                msg("Terms and their directions over the standardised drivers"),
                (msg("Term"), terms),
                (msg("Size β"), self.betas),
                *zip(self.names, self.directions.T, strict=True),
            ),
            "ridges": Sheet.of(
                msg("Ridge functions"),
                (msg("Term"), terms.repeat(len(self.fitted))),
                (msg("Projection"), np.concatenate([ridge.projection for ridge in ridges])),
                (msg("Ridge function"), np.concatenate([ridge.curve for ridge in ridges])),
                (msg("Partial residual"), np.concatenate([ridge.partial for ridge in ridges])),
            ),
        }
