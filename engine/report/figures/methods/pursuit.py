"""Figures of projection pursuit."""

import numpy as np
import plotly.graph_objects as go

from ....models.pursuit.common import Pursuit
from ....text import _
from ..comparison import CROWDED_ROWS, small_multiples
from ..drivers import Bars, driver_bars
from ..style import GREY, OBSERVED, VERMILION


def pursuit_figures(fit: Pursuit) -> list[go.Figure]:
    return [ridge_functions(fit), relative_weights(fit)]


def ridge_functions(fit: Pursuit) -> go.Figure:
    """A panel for each term, on one scale. The dots are what the other terms leave for it to explain."""
    dots = {"color": GREY, "size": 3} if len(fit.fitted) > CROWDED_ROWS else OBSERVED | {"size": 5}
    line, ridges = {"color": VERMILION, "width": 2}, fit.ridges
    cells = [
        (
            _("Term {number}, β = {size}", number=number, size=float(f"{size:.3g}")),
            [
                {"x": ridge.projection, "y": ridge.partial, "mode": "markers", "marker": dots, "hoverinfo": "x+y"},
                {"x": ridge.projection, "y": ridge.curve, "mode": "lines", "line": line, "hoverinfo": "x+y"},
            ],
        )
        for number, (ridge, size) in enumerate(zip(ridges, fit.betas, strict=True), start=1)
    ]
    values = np.array([(ridge.partial, ridge.curve) for ridge in ridges])
    margin = 0.1 * np.ptp(values)
    chart = small_multiples(
        _("Ridge function of each projection"),
        cells,
        min(len(cells), 2),
        {"nticks": 5},
        {"range": [values.min() - margin, values.max() + margin]},
    )
    return chart.update_layout(height=max(320, chart.layout.height))


def relative_weights(fit: Pursuit, *others: Bars) -> go.Figure:
    ours = Bars(_("Ours (computed)"), fit.relative_weights, VERMILION)
    return driver_bars(_("Relative weights of the drivers"), fit.names, ours, *others)
