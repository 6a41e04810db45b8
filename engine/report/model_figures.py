"""Each method's own figures, for the pages and the report alike."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go

from ..results import Results

# By model id: a function of the model's fit.
DRAWERS: dict[str, Callable[[Any], list[go.Figure]]] = {}


def model_figures(results: Results, model: str) -> list[go.Figure]:
    return DRAWERS[model](results.runs[model].fit) if model in DRAWERS else []
