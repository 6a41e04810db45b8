"""Figures and tables of the LS-SVM: its chaos search, its kernels and its peak weights."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np
import plotly.graph_objects as go

from ....models.lssvm.lssvm import KERNELS, SIGMA, C, KernelSearch, LsSvm
from ....sheet import Cell, Sheet
from ....text import _, msg
from ....validation.results import Results
from ..style import BLUE, GREY, ORANGE, VERMILION, colour_of, figure

# The colours span errors up to this share of those tried, so that a few wild ones don't wash out the rest.
COLOURED_PERCENT = 80


def lssvm_figures(fit: LsSvm) -> list[go.Figure]:
    rows = np.arange(1, len(fit.weights) + 1)
    weighted = [peak_weights_chart(fit, rows, {"title": {"text": _("Training row")}})] if np.ptp(fit.weights) else []
    return [search_map(fit.search), *weighted]


def search_map(search: KernelSearch) -> go.Figure:
    """Every C and σ that was tried, coloured by its error."""
    stable, best = np.isfinite(search.errors), np.arange(len(search.errors)) == search.best
    # Each trace has the scale itself, since Plotly's legend can't colour a marker from a shared axis.
    shaded = {
        "colorscale": [[0, BLUE], [0.5, "#C9CED4"], [1, ORANGE]],
        "cmin": search.error,
        "cmax": np.percentile(search.errors[stable], COLOURED_PERCENT),
        "line": {"color": GREY, "width": 0.5},
    }
    bar = {"title": {"text": "RMSE"}, "thickness": 8, "xpad": 2}
    groups: tuple[tuple[str, Any, dict[str, Any]], ...] = (
        (_("Wide"), stable & (search.stages == 1), shaded | {"size": 9, "colorbar": bar}),
        (_("Close"), stable & (search.stages >= 2), shaded | {"size": 7, "symbol": "diamond"}),
        (_("Unstable"), ~stable, {"color": GREY, "size": 6, "symbol": "x"}),
        (_("Chosen"), best, {"color": VERMILION, "size": 17, "symbol": "circle-open", "line": {"width": 2}}),
    )
    traces = [
        {
            "x": search.c[points],
            "y": search.sigma[points],
            "customdata": search.errors[points],
            "hovertemplate": "C = %{x:.3~r}, σ = %{y:.3~r}<br>RMSE %{customdata:.4~r}<extra></extra>",
            "name": name,
            "mode": "markers",
            "marker": {"color": search.errors[points], **marker},
        }
        for name, points, marker in groups
        if points.any()
    ]
    return figure(
        _("Chaos search ({kernel})", kernel=KERNELS[search.kernel]),
        traces,
        x=C.label,
        y=SIGMA.label,
        xaxis={"type": "log", "exponentformat": "power", "dtick": 1},
        yaxis={"type": "log", "dtick": "D2"},
    )


def peak_weights_chart(fit: LsSvm, positions: Any, xaxis: dict[str, Any]) -> go.Figure:
    """Each training row's weight, as a bar from the plain LS-SVM's weight of 1."""
    bars = {"type": "bar", "x": positions, "y": fit.weights - 1, "base": 1, "customdata": fit.weights}
    style = {"hovertemplate": "%{x}: %{customdata:.3f}<extra></extra>", "marker": {"color": colour_of("lssvm_peak")}}
    title = _("Peak weights, with γ = {gamma}", gamma=fit.settings["gamma"])
    return figure(title, [bars | style], y=_("Weight v"), xaxis=xaxis)


def kernel_table(by_kernel: Mapping[str, Results], model: str) -> Sheet:
    """The same model with each kernel in turn."""
    rows: list[list[Cell]] = []
    for kernel, results in by_kernel.items():
        if model in results.runs:
            fit, card = cast(LsSvm, results.runs[model].fit), results.scores[model]
            errors = (fit.search.error, card.fit.mae, card.backtest.mae, card.holdout.mae)
            rows.append([KERNELS[kernel], fit.settings["c"], fit.settings["sigma"], *errors])
    scores = [msg("Leave-one-out RMSE"), msg("Fit MAE"), msg("Backtest MAE"), msg("Hold-out MAE")]
    return Sheet(msg("The three kernels"), [msg("Kernel"), C.label, SIGMA.label, *scores], rows)
