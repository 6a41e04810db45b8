"""The answer for a user who doesn't want to choose: the structural model on three scales, and curved effects."""

import numpy as np

from ...text import msg
from ..base import About, Fit, Model
from ..sample import Sample
from ..settings import Settings
from .blend import Blend, in_own_unit
from .component import Component, fit_component
from .dynamics import candidates_for
from .priors import expected_of, smoothness
from .structural import straight_components
from .transforms import IDENTITY, LOG, ROOT, straight_transforms

MIN_ROWS_FOR_CURVES = 10


def fit_recommended(sample: Sample, settings: Settings, seed: int) -> Fit:
    components = straight_components(sample, (IDENTITY, LOG, ROOT))
    if sample.names and len(sample) >= max(MIN_ROWS_FOR_CURVES, 2 * len(sample.names)):
        components += _curved_components(sample)
    return Blend.of(sample, components)


def _curved_components(sample: Sample) -> list[Component]:
    unknown = np.array([each.effect == "unknown" for each in expected_of(sample)], dtype=bool)
    # A curve in a smooth driver is one more trend, and a curve may turn against what is expected.
    bending = unknown & (smoothness(sample.x, sample.ordered) < 0.5)
    if not bending.any():
        return []
    (scaled, unit), few = in_own_unit(sample), candidates_for(sample).few()
    transforms = straight_transforms(scaled, unit.size, (IDENTITY, LOG))
    return [fit_component(scaled, each.curved(scaled, bending), few) for each in transforms]


RECOMMENDED = Model(
    id="recommended",
    name=msg("Recommended"),
    fit=fit_recommended,
    recommended=True,
    drivers="optional",
    min_rows=3,
    about=About(
        idea=msg(
            "Blends the structural model in original units, square roots and logarithms with versions of it in which "
            "the drivers' effects may curve. The better a component explains the training rows, the more it weighs. "
            "Under a random split the level stays fixed."
        ),
        equations=(
            r"g(y_t) = \mu_t + c_t + s_t + z_t^\top \beta + f(z_t) + \varepsilon_t, \qquad "
            r"\operatorname{cov}(f(z), f(z')) \propto e^{-\lVert z - z' \rVert^2 / 2\ell^2}",
            r"F(y) = \sum_j w_j F_j(y), \qquad \hat y = F^{-1}(1/2)",
        ),
        use=msg("When you want one forecast with a range, and no method to choose."),
        fails=msg("When the future breaks with the past. Where a long trend ends, the last value does as well."),
        source="Hoeting, Madigan, Raftery and Volinsky, Bayesian model averaging: a tutorial (1999)",
    ),
)
