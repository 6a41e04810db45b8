"""Projection pursuit regression with smoothed ridge functions (Friedman 1984, SMART user's guide)."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ...arrays import Floats
from ...errors import CannotFit
from ...text import Message, msg
from ..base import About, Fit, Model
from ..sample import Rows, Sample
from ..settings import Number, Settings
from .backfitting import grow, room_for
from .common import MIN_ROWS_TO_TUNE, MOST_TERMS, Pursuit, Space, TuningFold, simplest

# The smoothest first. The variable span, 0, needs more rows than a fixed one.
SPANS = (0.9, 0.5, 0.25)
ROWS_FOR_VARIABLE_SPAN = 40


@dataclass(frozen=True, kw_only=True, eq=False)
class Smart(Pursuit):
    def predict(self, rows: Rows) -> Floats:
        return self.level + look_up(self.project(rows), self.projections, self.values)

    def summary(self) -> Message:
        terms, grown, span = (self.settings[name] for name in ("terms", "max_terms", "span"))
        if span:
            found = msg("Terms kept: {terms} of {grown}, with a span of {span}.", terms=terms, grown=grown, span=span)
        else:
            found = msg("Terms kept: {terms} of {grown}, with a variable span.", terms=terms, grown=grown)
        return self.noting_components(found)


def look_up(new: Floats, projections: Floats, values: Floats) -> Floats:
    """The terms' sum at `new` projections (M, m): linear between training rows, and level beyond them."""
    total = np.zeros(new.shape[1])
    for term, order in enumerate(projections.argsort(axis=1)):
        total += np.interp(new[term], projections[term][order], values[term][order])
    return total


def grow_and_prune(z: Floats, y: Floats, span: float, max_terms: int, terms: int) -> tuple[Floats, Floats]:
    """Directions (terms, k) and curves (terms, 2, n) for centred `y`."""
    directions, curves = np.empty((max_terms, len(z))), np.zeros((max_terms, 2, len(y)))
    grow(z, y.copy(), directions, curves, span, 0, terms, *room_for(len(y)))
    return directions[:terms], curves[:terms]


def tune(space: Space, span: float | None, max_terms: int, terms: int) -> tuple[float, int]:
    """The span, and then the number of terms, where they are not given. A count of 0 is not given."""
    rows = len(space.y)
    spans = [span] if span is not None else [*SPANS, 0.0] if rows >= ROWS_FOR_VARIABLE_SPAN else SPANS
    counts = [terms] if terms else range(1, min(max_terms or MOST_TERMS, space.affordable_terms) + 1)
    if rows < MIN_ROWS_TO_TUNE:
        return spans[0], counts[0]

    def forecast(block: TuningFold, span: float, count: int) -> Floats:
        directions, curves = grow_and_prune(block.z, block.y, span, max_terms or count, count)
        return look_up(directions @ block.held_z, directions @ block.z, curves[:, 0])

    @cache
    def error(span: float, count: int) -> float:
        return space.held_out_error(forecast(block, span, count) for block in space.blocks)

    chosen = simplest(spans, lambda span: error(span, counts[0]), patience=len(spans))
    return chosen, simplest(counts, lambda count: error(chosen, count), patience=1)


def fit_smart(sample: Sample, settings: Settings, seed: int) -> Fit:
    span = None if settings["span"] is None else float(settings["span"])
    max_terms, terms = int(settings["max_terms"] or 0), int(settings["terms"] or 0)
    if 0 < max_terms < terms:
        raise CannotFit(
            msg(
                "It can't keep {terms} terms after growing only {grown}. Keep fewer terms, or grow more.",
                terms=terms,
                grown=max_terms,
            )
        )
    space = Space.of(sample)
    if span is None or not terms:
        span, terms = tune(space, span, max_terms, terms)
    max_terms = max_terms or terms
    directions, curves = grow_and_prune(space.z, space.y, span, max_terms, terms)
    return Smart.of(sample, space, directions, curves, span=span, max_terms=max_terms, terms=terms)


PPR_SMART = Model(
    id="ppr_smart",
    name=msg("Projection pursuit (SMART)"),
    fit=fit_smart,
    settings=(
        Number(
            "span",
            msg("Span S"),
            msg("The share of the rows in each smoothing window, which holds at least five. 0 lets the span vary."),
            low=0.0,
            high=1.0,
        ),
        Number(
            "max_terms",
            msg("Terms grown M"),
            msg("How many ridge functions are fitted before the weakest go. Automatic grows only those that it keeps."),
            low=1,
            high=MOST_TERMS,
        ),
        Number(
            "terms",
            msg("Terms kept Mu"),
            msg("How many ridge functions remain. Automatic adds one while the cross-validated error clearly falls."),
            low=1,
            high=MOST_TERMS,
        ),
    ),
    about=About(
        idea=msg("Adds up smooth curves, each drawn along its own weighted sum of the drivers."),
        equations=(
            r"\hat y = \bar y + \sum_{m=1}^{M_u} \beta_m f_m(\alpha_m^\top x), \qquad \lVert \alpha_m \rVert = 1",
            r"w_j \propto s_j \, \operatorname{mean} \Bigl| \sum_m \beta_m \alpha_{mj} f'_m \Bigr|",
        ),
        use=msg("When the relation bends in an unknown way, and new drivers stay within the range of the old."),
        fails=msg("With few rows it fits noise almost perfectly. Beyond the training range its curves stay level."),
        source="Friedman and Stuetzle, Projection pursuit regression (1981); Friedman, SMART user's guide (1984)",
        departs=msg(
            "The sediment paper adjusts S, M and Mu until its test years look best; automatic cross-validates them on "
            "training rows. Directions lie in the drivers' leading principal components, at most one for every three "
            "rows. Steps are halved when a term is added, but not in backfitting. The relative weights are a "
            "reconstruction. Each Gauss-Newton step is solved by at most three conjugate-gradient steps, not exactly."
        ),
    ),
)
