"""A series as outlines and strokes, for the formats that draw nothing else."""

from collections.abc import Iterator

import numpy as np

from ....arrays import Floats
from . import Panel, Series

BAR_SPAN = 0.7


def outlines(panel: Panel, series: Series) -> Iterator[Floats]:
    """Each area's corners, as (points, 2) across and up the page."""
    kept = np.isfinite(series.x + series.y + series.base)
    x, top, base = series.x[kept], series.y[kept], series.base[kept]
    if series.kind == "bar":
        bars = [series] if panel.stacked else panel.of_kind("bar")
        width = BAR_SPAN * _spacing(panel) / len(bars)
        for left, low, high in zip(x + width * (bars.index(series) - len(bars) / 2), base, top, strict=True):
            yield _points(panel, np.array([left, left + width, left + width, left]), np.array([low, low, high, high]))
    elif len(x):
        if len(x) == 1:
            x, top, base = x + np.array([-0.1, 0.1]) * _spacing(panel), top.repeat(2), base.repeat(2)
        yield _points(panel, np.concatenate([x, x[::-1]]), np.concatenate([base, top[::-1]]))


def strokes(panel: Panel, series: Series) -> list[Floats]:
    """Each unbroken run of a line's points."""
    points = _points(panel, series.x, series.y)
    runs = np.split(points, np.flatnonzero(np.isnan(points).any(axis=1)))
    return [kept for run in runs if len(kept := run[~np.isnan(run).any(axis=1)])]


def _points(panel: Panel, x: Floats, y: Floats) -> Floats:
    pair = panel.x.near(x), panel.y.near(y)
    return np.column_stack(pair[::-1] if panel.sideways else pair)


def _spacing(panel: Panel) -> float:
    places = np.unique(np.concatenate([each.x for each in panel.series if each.kind != "shade"]))
    return float(min(np.diff(places[np.isfinite(places)]), default=1.0))
