"""Ridge regression in correlation form (Hoerl and Kennard 1970)."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...sheet import Sheet
from ...text import Message, msg
from ..base import About, Fit, Model
from ..sample import Sample
from ..settings import Number, Settings
from .algebra import CorrelationForm, LinearFit, principal_axes

PENALTIES = np.logspace(-5, 3, 65)


@dataclass(frozen=True, kw_only=True, eq=False)
class Ridge(LinearFit):
    """The ridge trace: at `penalties` (k,), the standardised coefficients `trace` (k, p) and `loo_rmse` (k,)."""

    penalty: float
    penalties: Floats
    trace: Floats
    loo_rmse: Floats

    def summary(self) -> Message:
        return msg("The penalty k is {penalty}.", penalty=self.penalty)

    def details(self) -> dict[str, Sheet]:
        trace = Sheet.of(
            msg("Ridge trace of the standardised coefficients"),
            (msg("Penalty k"), self.penalties),
            (msg("Leave-one-out RMSE"), self.loo_rmse),
            *zip(self.names, self.trace.T, strict=True),
        )
        return {"coefficients": self.coefficient_sheet(), "trace": trace}


def fit_ridge(sample: Sample, settings: Settings, seed: int) -> Fit:
    form = CorrelationForm.of(sample)
    left, lengths, right = principal_axes(form.x)
    along, eigenvalues = form.y @ left, lengths**2
    kept = eigenvalues / (eigenvalues + PENALTIES[:, None])

    # A row's leave-one-out residual is its residual over one minus its leverage.
    residuals = (form.y - (kept * along) @ left.T) / (1 - 1 / len(sample) - kept @ np.square(left).T)
    loo_rmse = np.sqrt(np.square(residuals).mean(axis=1))

    given = settings["penalty"]
    penalty = float(PENALTIES[loo_rmse.argmin()] if given is None else given)
    plane = form.plane((along * lengths / (eigenvalues + penalty)) @ right)
    return Ridge(
        fitted=plane.at(sample.x),
        settings={"penalty": penalty},
        names=sample.names,
        plane=plane,
        penalty=penalty,
        penalties=PENALTIES,
        trace=(kept * along / lengths) @ right,
        loo_rmse=loo_rmse * form.y_scale.spread,
    )


RIDGE = Model(
    id="ridge",
    name=msg("Ridge regression"),
    fit=fit_ridge,
    min_rows=3,
    settings=(
        Number(
            "penalty",
            msg("Penalty k"),
            msg("Added to the diagonal of the drivers' correlations. Automatic takes the lowest leave-one-out error."),
            low=0.0,
            high=1000.0,
        ),
    ),
    about=About(
        idea=msg("Shrinks a regression's coefficients, so that collinear drivers share their effect."),
        equations=(r"\beta = (R + kI)^{-1} r, \qquad b_j = \beta_j \, s_y / s_j",),
        use=msg("When drivers matter and move together, even if they outnumber the rows."),
        fails=msg("When target and drivers merely trend together, or the relation bends."),
        source="Hoerl and Kennard, Ridge regression: biased estimation for nonorthogonal problems (1970)",
        departs=msg("The patents paper reads k off the ridge trace by eye. Automatic uses leave-one-out error."),
    ),
)
