"""The heat map of group by model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...groups.ranking import GroupRanking
from ...tables.quoting import clip
from ...text import _
from ..sheets.groups import gains_title
from .style import ORANGE, escaped, figure

# More rows than this can't each have a name.
NAMED_ROWS = 40
ROW_HEIGHT = 19
LONGEST_NAME = 22
# Half the baseline's error and twice its error are equally far from white. The ends are a quarter, and four times.
SCALE = [[0, ORANGE], [0.5, "#F7F7F7"], [1, "#2B9BDC"]]
TICKS = {-2: "≤ −300", -1: "−100", 0: "0", 1: "50", 2: "≥ 75"}


def heat_map(
    overall: GroupRanking, period: str, rows: Sequence[int] | None = None, most_models: int | None = None
) -> go.Figure:
    """The groups at the positions `rows`; by default all. Too many to name are sorted by the first model's gain."""
    gains, groups = overall.gains(period)[:, :most_models], list(overall.groups)
    rows = range(len(groups)) if rows is None else rows
    named = len(rows) <= NAMED_ROWS
    if not named:
        rows = sorted(rows, key=lambda row: np.nan_to_num(-gains[row, 0], nan=np.inf))
    gains, names = gains[list(rows)], [groups[row] for row in rows]
    models = [escaped(overall.declared[model].name) for model in overall.models[:most_models]]
    cells: dict[str, Any] = {
        "type": "heatmap",
        "x": models,
        "z": -np.log2(1 - gains / 100).astype(np.float32),
        "zmin": -2,
        "zmax": 2,
        "colorscale": SCALE,
        "colorbar": {"tickvals": list(TICKS), "ticktext": list(TICKS.values()), "thickness": 10}
        | {"lenmode": "pixels", "len": 150, "y": 1, "yanchor": "top", "outlinewidth": 0, "xpad": 4},
        "xgap": 1,
        "ygap": int(named),
        "hoverongaps": False,
    }
    hover = "%{hovertext}<br>%{x}: %{customdata:.0f}%<extra></extra>"
    axis: dict[str, Any] = {"range": [len(rows) - 0.5, -0.5], "showgrid": False, "zeroline": False, "fixedrange": named}
    if named:
        labels = [escaped(clip(name, LONGEST_NAME)) for name in names]
        axis |= {"tickvals": list(range(len(rows))), "ticktext": labels, "tickfont": {"size": 11}}
        traces = [cells | {"hoverinfo": "skip"}, _numbers(gains, names, models) | {"hovertemplate": hover}]
    else:
        texts = [[escaped(name)] * len(models) for name in names]
        traces = [cells | {"hovertext": texts, "customdata": gains.astype(np.float32), "hovertemplate": hover}]
    return figure(
        gains_title(period),
        traces,
        y="" if named else _("Groups, sorted by the first column"),
        xaxis={"type": "category", "range": [-0.5, len(models) - 0.5], "side": "top", "tickangle": -35, "dtick": 1}
        | {"showgrid": False, "fixedrange": True, "tickfont": {"size": 11}},
        yaxis=axis,
        margin={"t": 150, "b": 4, "l": 10},
        height=160 + (max(ROW_HEIGHT * len(rows), 150) if named else 440),
        showlegend=False,
        hovermode="closest",
    )


def _numbers(gains: Any, names: list[str], models: list[str]) -> dict[str, Any]:
    """The cells' numbers as points, since a heat map's own cells can't be selected."""
    row, column = np.nonzero(np.isfinite(gains))
    values = gains[row, column].tolist()
    return {
        "x": [models[at] for at in column],
        "y": row.tolist(),
        "text": [f"{value:z.0f}" if value > -999 else "≪" for value in values],
        "hovertext": [escaped(names[at]) for at in row],
        "customdata": values,
        "mode": "markers+text",
        "marker": {"symbol": "square", "size": ROW_HEIGHT, "color": "rgba(0, 0, 0, 0)"},
        "textfont": {"size": 10, "color": "#1F2933"},
    }
