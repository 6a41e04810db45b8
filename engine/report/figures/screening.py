"""The steps of driver screening, as figures."""

from itertools import compress

import numpy as np
import plotly.graph_objects as go

from ...text import _
from ...validation.cascade import History
from ...validation.results import Results
from ...validation.screening import MIN_LOADING, Screening
from .drivers import RULE, Bars, driver_bars
from .style import BLUE, figure

SHOWN_COMPONENTS = 20


def screening_of(results: Results) -> Screening | None:
    """The screening of a target's drivers on the training rows; None unless they all come from the table."""
    plan, target = results.plan, results.target
    if not plan.drivers[target] or not set(plan.drivers[target]) <= set(plan.inputs):
        return None
    history = History(plan, plan.final.train, plan.ordered)
    return history.screening(target, history.sample(target, False, {}))


def screening_figures(screening: Screening) -> list[go.Figure]:
    return [scree_plot(screening), loadings_chart(screening)]


def scree_plot(screening: Screening) -> go.Figure:
    eigenvalues = screening.eigenvalues[:SHOWN_COMPONENTS]
    trace = {
        "x": np.arange(1, len(eigenvalues) + 1),
        "y": eigenvalues,
        "customdata": 100 * eigenvalues / screening.eigenvalues.sum(),
        "hovertemplate": "%{y:.3~r} (%{customdata:.1f}%)<extra></extra>",
        "mode": "lines+markers",
        "line": {"color": BLUE, "width": 2},
        "marker": {"size": 8},
    }
    return figure(
        _("Scree plot"),
        [trace],
        x=_("Component"),
        y=_("Eigenvalue"),
        xaxis={"dtick": 1 + (len(eigenvalues) > 12)},
        yaxis={"rangemode": "tozero"},
        shapes=[{"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": 1, "y1": 1, "line": RULE}],
    )


def loadings_chart(screening: Screening) -> go.Figure:
    names = list(compress(screening.names, screening.correlated))
    sizes = Bars(_("Loading"), np.abs(screening.loadings[screening.correlated]), BLUE)
    return driver_bars(_("Size of the loadings"), names, sizes, marks=[MIN_LOADING], xaxis={"range": [0, 1]})
