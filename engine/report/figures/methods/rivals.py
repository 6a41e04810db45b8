"""Figures of the usual rivals."""

import plotly.graph_objects as go

from ....models.rivals.regressors import IMPORTANCE, Forest
from ....text import _
from ..drivers import Bars, driver_bars
from ..style import colour_of


def forest_figures(fit: Forest) -> list[go.Figure]:
    shares = Bars(IMPORTANCE, fit.importances, colour_of("forest"))
    return [driver_bars(_("Importance of the drivers"), fit.names, shares, x=IMPORTANCE)]
