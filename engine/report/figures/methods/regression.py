"""Figures of multiple regression and ridge regression."""

import numpy as np
import plotly.graph_objects as go
from scipy.special import stdtrit

from ....models.linear.ols import SEVERE_INFLATION, Regression
from ....models.linear.ridge import Ridge
from ....text import _
from ..drivers import Bars, along, coefficient_paths, driver_bars
from ..style import colour_of, figure, line_of


def ols_figures(fit: Regression) -> list[go.Figure]:
    """Exactly collinear drivers have no bars."""
    critical, colour = float(stdtrit(fit.degrees_of_freedom, 0.975)), colour_of("ols")
    return [
        driver_bars(
            _("Collinearity: over {limit} is severe", limit=SEVERE_INFLATION),
            fit.names,
            Bars(_("VIF"), np.where(np.isinf(fit.vif), np.nan, fit.vif), colour),
            marks=(SEVERE_INFLATION,),
            x=_("Variance inflation factor"),
        ),
        driver_bars(
            _("t tests: beyond the lines is significant at 5%"),
            fit.names,
            Bars(_("t"), fit.t, colour),
            marks=(-critical, critical),
            x=_("t"),
        ),
    ]


def ridge_figures(fit: Ridge) -> list[go.Figure]:
    errors = {"x": fit.penalties, "y": fit.loo_rmse, "mode": "lines", "line": line_of("ridge")}
    penalty = _("Penalty k (dashed: in use)")
    return [
        coefficient_paths(
            _("Ridge trace"),
            fit.names,
            fit.penalties,
            fit.trace,
            fit.penalty,
            x=penalty,
            y=_("Standardised coefficient"),
        ),
        figure(_("Error along k"), [errors], x=penalty, y=_("Leave-one-out RMSE"), **along(fit.penalty)),
    ]
