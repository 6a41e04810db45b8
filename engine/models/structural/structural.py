"""The structural model: drivers, a wandering level, a trend and seasons, averaged over how much each matters."""

from ...text import msg
from ..base import About, Fit, Model
from ..fitting import remembered
from ..sample import Sample
from ..settings import Settings
from .blend import Blend, in_own_unit
from .component import Component, fit_component
from .dynamics import candidates_for
from .transforms import IDENTITY, LOG, straight_transforms


def fit_structural(sample: Sample, settings: Settings, seed: int) -> Fit:
    return Blend.of(sample, straight_components(sample))


def straight_components(sample: Sample, powers: tuple[float, ...] = (IDENTITY, LOG)) -> list[Component]:
    """Each is remembered, since the recommended model has them too."""
    scaled, unit = in_own_unit(sample)
    candidates, transforms = candidates_for(sample), straight_transforms(scaled, unit.size, powers)
    return [
        remembered((Component, sample.digest, each.power), fit_component, scaled, each, candidates)
        for each in transforms
    ]


STRUCTURAL = Model(
    id="structural",
    name=msg("Structural model"),
    fit=fit_structural,
    drivers="optional",
    needs_order=True,
    min_rows=3,
    about=About(
        idea=msg(
            "Splits the target into the drivers' effect, a level, a trend, slow swings, seasons and noise. It doesn't "
            "pick one split: it averages over many, in original units and in logarithms, by how well each explains "
            "the training rows. Where the record can't tell a driver's effect from the trend, the effect stays near "
            "the elasticity that is usual for its kind. Breaks and outliers count for less."
        ),
        equations=(
            r"g(y_t) = \mu_t + c_t + s_t + z_t^\top \beta + \varepsilon_t, \qquad g(y) = y \text{ or } \ln y",
            r"\mu_t = \mu_{t-1} + d_t, \qquad d_t = \rho \, d_{t-1} + \zeta_t, \qquad "
            r"\Delta c_t = \phi \, \Delta c_{t-1} - \kappa \, c_{t-1} + \eta_t",
            r"\partial \ln y / \partial \ln x_j \sim t_4(m_j, s_j^2)",
            r"p(y_{n+h} \mid y_{1:n}) = \sum_k w_k \, t_\nu(m_k, v_k), \qquad "
            r"w_k \propto \pi_k \, p(y_{1:n} \mid k)^{0.7}",
        ),
        use=msg("For short records where target and drivers trend together, and when you need a range."),
        fails=msg("When the future breaks with the past, as after a new policy, or a driver's effect bends sharply."),
        source="Harvey, Forecasting, Structural Time Series Models and the Kalman Filter (1989)",
        departs=msg(
            "Harvey estimates one set of variances. A few rows can't settle them, so this model averages over a grid. "
            "Its fitted values look one step ahead, with effects and weights from all training rows."
        ),
    ),
)
