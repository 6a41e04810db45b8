"""Figures of partial least squares."""

import numpy as np
import plotly.graph_objects as go

from ....models.linear.pls import IMPORTANT_VIP, UNIMPORTANT_VIP, Pls
from ....models.linear.pls_backward import BackwardPls
from ....text import _
from ..drivers import Bars, driver_bars, short
from ..style import GREY, colour_of, figure, line_of


def pls_figures(fit: Pls) -> list[go.Figure]:
    return [vip_bars(fit), sign_bars(fit), *([error_path(fit)] if isinstance(fit, BackwardPls) else [])]


def vip_bars(*fits: Pls) -> go.Figure:
    """For fits that were given the same drivers."""
    return driver_bars(
        _("VIP: under 0.5 unimportant, from 1 important"),
        fits[0].names,
        *(Bars(_label(fit), fit.vip, _colour(fit)) for fit in fits),
        marks=(UNIMPORTANT_VIP, IMPORTANT_VIP),
        x=_("Importance in projection"),
    )


def sign_bars(fit: Pls) -> go.Figure:
    return driver_bars(
        _("Coefficients against correlations"),
        fit.names,
        Bars(_("Standardised coefficient"), fit.plane.standardised, _colour(fit)),
        Bars(_("Correlation with the target"), fit.correlations, GREY),
        xaxis={"zeroline": True, "zerolinecolor": GREY},
    )


def error_path(fit: BackwardPls) -> go.Figure:
    """The error after each round, among those of the deletions that were tried."""
    rounds, drivers = np.nonzero(~np.isnan(fit.trials))
    tried = {
        "x": rounds + 1,
        "y": fit.trials[rounds, drivers],
        "text": [short(fit.names[j]) for j in drivers],
        "name": _("Deletions tried"),
        "mode": "markers",
        "marker": {"color": GREY, "size": 7, "symbol": "circle-open"},
        "hoverinfo": "y+text",
    }
    gone = [short(names[0]) if len(names) == 1 else _("{count} drivers", count=len(names)) for names in fit.deleted]
    path = {
        "x": np.arange(len(fit.path)),
        "y": fit.path,
        "text": [_("All drivers"), *gone],
        "name": _("Deletions made"),
        "mode": "lines+markers",
        "line": line_of("pls_backward"),
        "marker": {"size": 9},
        "hoverinfo": "y+text",
    }
    return figure(
        _("Error along the elimination"),
        [tried, path],
        x=_("Round"),
        y=fit.measure,
        xaxis={"dtick": 1 + len(fit.path) // 12},
    )


def _label(fit: Pls) -> str:
    return _("After elimination") if isinstance(fit, BackwardPls) else _("All drivers")


def _colour(fit: Pls) -> str:
    return colour_of("pls_backward" if isinstance(fit, BackwardPls) else "pls")
