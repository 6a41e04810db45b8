"""Each method's own figures, for the pages and the report alike."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go

from ....validation.results import Results
from .grey import grey_figures, penalised_figures
from .lssvm import lssvm_figures
from .network import network_figures
from .pls import pls_figures
from .pursuit import pursuit_figures
from .regression import ols_figures, ridge_figures

# By model id: a function of the model's fit.
DRAWERS: dict[str, Callable[[Any], list[go.Figure]]] = {
    "ols": ols_figures,
    "ridge": ridge_figures,
    "pls": pls_figures,
    "pls_backward": pls_figures,
    "ppr_smart": pursuit_figures,
    "ppr_poly": pursuit_figures,
    "lssvm": lssvm_figures,
    "lssvm_peak": lssvm_figures,
    "bp": network_figures,
    "pso_bp": network_figures,
    "gm11": grey_figures,
    "gm1n": grey_figures,
    "gm1n_ridge": penalised_figures,
}


def model_figures(results: Results, model: str) -> list[go.Figure]:
    return DRAWERS[model](results.runs[model].fit) if model in DRAWERS else []
