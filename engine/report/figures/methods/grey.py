"""Figures of the grey models."""

import numpy as np
import plotly.graph_objects as go

from ....models.grey.common import GreyFit
from ....models.grey.gm1n_ridge import PenalisedGm1n
from ....text import _
from ..comparison import CROWDED_ROWS
from ..drivers import Bars, along, coefficient_paths, driver_bars
from ..style import BLUE, GREY, colour_of, figure, level_band, line_of

# An error this many times the lowest has exploded, and is left off the chart.
WIDEST_RATIO = 300


def grey_figures(fit: GreyFit) -> list[go.Figure]:
    return [level_ratios(fit), *([incidence_bars(fit)] if fit.series.names else [])]


def penalised_figures(fit: PenalisedGm1n) -> list[go.Figure]:
    return [*penalty_figures(fit), *grey_figures(fit)]


def level_ratios(fit: GreyFit) -> go.Figure:
    ratios = fit.level_ratios
    trace = {
        "x": np.arange(2, len(ratios) + 2),
        "y": ratios,
        "mode": "lines+markers" if len(ratios) < CROWDED_ROWS else "lines",
        "line": {"color": BLUE, "width": 1.5},
    }
    return figure(
        _("Level ratios and their admissible band"),
        [trace],
        x=_("Period k"),
        y="y(k − 1) / y(k)",
        xaxis={"dtick": 1 if len(ratios) < 15 else None},
        shapes=[level_band(*fit.level_ratio_bounds)],
    )


def incidence_bars(fit: GreyFit) -> go.Figure:
    return driver_bars(
        _("Grey incidence with the target"),
        fit.series.names,
        Bars(_("Grey incidence"), fit.incidence, BLUE),
        x=_("Absolute degree, at most 1"),
        xaxis={"range": [0, 1]},
    )


def penalty_figures(fit: PenalisedGm1n) -> list[go.Figure]:
    """The errors and the coefficients along λ, and the swarm's search if there was one."""
    path, penalty = fit.path(), _("Penalty λ (dashed: in use)")
    errors = np.array([path.fit_mape, 100 * path.backtest_mae / fit.observed.mean()])
    errors[~(errors > 0)] = np.nan
    errors[errors > WIDEST_RATIO * np.fmin.reduce(errors, axis=1, keepdims=True)] = np.nan
    styles = {_("Fit MAPE"): GREY, _("Backtest MAE / mean"): colour_of("gm1n_ridge")}
    traces = [
        {"x": path.penalties, "y": values, "name": name, "mode": "lines", "line": {"color": colour}}
        for (name, colour), values in zip(styles.items(), errors, strict=True)
    ]
    figures = [
        figure(
            _("Error along λ"),
            traces,
            x=penalty,
            y=_("Error, %"),
            yaxis={"type": "log", "dtick": "D2", "minorloglabels": "complete"},
            **along(fit.penalty),
        ),
        coefficient_paths(
            _("Coefficients along λ"),
            (_("Development coefficient a"), *fit.series.names),
            path.penalties,
            path.coefficients,
            fit.penalty,
            x=penalty,
            y=_("Scaled coefficient"),
        ),
    ]
    if fit.flight:
        curve = {"y": fit.flight.curve, "mode": "lines", "line": line_of("gm1n_ridge") | {"dash": "solid"}}
        figures.append(figure(_("The swarm's search for λ"), [curve], x=_("Iteration"), y=_("Lowest fit MAPE, %")))
    return figures
