"""Figures of the BP and PSO-BP networks' training."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ....arrays import Floats
from ....models import MODELS
from ....models.network.bp import Network
from ....text import _
from ..style import colour_of, escaped, figure, line_of, translucent

CURVE_POINTS = 120


def network_figures(network: Network) -> list[go.Figure]:
    return convergence([network])


def convergence(networks: Sequence[Network], others: Sequence[Network] = ()) -> list[go.Figure]:
    """The swarm's loss, where there was a swarm, and back-propagation's. `others` are drawn faintly behind."""
    phases = (
        ("swarm_curve", _("The swarm's search for starting weights"), _("Iteration")),
        ("curve", _("Convergence of back-propagation"), _("Epoch")),
    )
    figures = []
    for field, title, step in phases:
        traces = [
            _curve(getattr(network, field), "pso_bp" if len(network.swarm_curve) else "bp", faint)
            for group, faint in ((others, True), (networks, False))
            for network in group
            if len(getattr(network, field))
        ]
        if traces:
            axis = {"type": "log", "exponentformat": "power", "dtick": "D2" if _decades(traces) < 2 else 1}
            figures.append(figure(title, traces, x=step, y=_("Training loss"), yaxis=axis, showlegend=True))
    return figures


def _curve(losses: Floats, model: str, faint: bool) -> dict[str, Any]:
    """Thinned to points that crowd at the start, where the loss falls fastest."""
    steps = np.unique(np.geomspace(1, len(losses), CURVE_POINTS).round().astype(int)) - 1
    trace = {"x": steps, "y": losses[steps], "mode": "lines", "name": escaped(MODELS[model].name), "legendgroup": model}
    if faint:
        line = {"color": translucent(colour_of(model), 0.3), "width": 1}
        return trace | {"line": line, "showlegend": False, "hoverinfo": "skip"}
    return trace | {"line": line_of(model) | {"width": 2.5}}


def _decades(traces: list[dict[str, Any]]) -> float:
    losses = np.concatenate([trace["y"] for trace in traces])
    return float(np.ptp(np.log10(losses + np.finfo(float).tiny)))
