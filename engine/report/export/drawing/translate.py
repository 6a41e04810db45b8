"""Reads a Plotly figure's lines, dots, bands, bars and shading into a `Drawing`."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ....arrays import Floats
from ...figures.style import GREY, PALETTE
from . import DASHES, INK, Drawing, Marker, Panel, Series
from .axes import Axis, log_axis, named_axis, round_axis

Spec = dict[str, Any]
MARKERS: tuple[Marker, ...] = ("circle", "square", "diamond", "triangle", "x")
# Neighbouring bars and layers differ in lightness, so that they can be told apart in black and white.
OPACITIES = (1.0, 0.3, 0.7, 0.12, 0.5, 0.85)
DATE_TICKS = 4


def drawing_of(figure: go.Figure) -> Drawing | None:
    """None for what only a browser draws, such as a heat map, boxes or a diagram with no axes."""
    layout, traces = figure.layout.to_plotly_json(), [trace.to_plotly_json() for trace in figure.data]
    if not traces or figure.layout.xaxis.visible is False or {each["type"] for each in traces} - {"scatter", "bar"}:
        return None
    panels, listed = [], layout.get("showlegend", len(traces) > 1)
    legend = {trace.get("name") for trace in traces if listed and trace.get("showlegend", True)}
    for x, y in dict.fromkeys(map(_axes_of, traces)):
        own = [trace for trace in traces if _axes_of(trace) == (x, y) and trace.get("visible", True) is True]
        panels.append(_panel(own, layout, x, y, set(legend)))
    return Drawing(title_of(figure), panels)


def title_of(figure: go.Figure) -> str:
    return _plain(figure.layout.title.text)


@dataclass
class _Scale:
    """Turns one axis's numbers, dates or names into positions, and then settles the axis."""

    spec: Spec
    names: dict[str, float] = field(default_factory=dict)
    dated: bool = False

    def __call__(self, given: Any) -> Floats:
        values = np.asarray(given)
        if values.dtype.kind == "M" or any(isinstance(value, date) for value in values[:1]):
            self.dated = True
            return values.astype("datetime64[D]").astype(float)
        if any(isinstance(value, str) for value in values[:1]):
            return np.array([self.names.setdefault(name, float(len(self.names))) for name in values.tolist()])
        numbers = values.astype(float)
        return np.where(np.isfinite(numbers) & ((numbers > 0) | (self.spec.get("type") != "log")), numbers, np.nan)

    def axis(self, arrays: list[Floats]) -> Axis:
        spec, title = self.spec, _plain(self.spec.get("title", {}).get("text"))
        values = np.concatenate([*arrays, [0.0] if spec.get("rangemode") == "tozero" else []])
        values = np.unique(values[np.isfinite(values)]) if np.isfinite(values).any() else np.ones(1)
        if self.dated:
            days = values.astype("datetime64[D]")
            labels = np.datetime_as_string(days, "M" if (days == days.astype("datetime64[M]")).all() else "D")
            return named_axis(title, dict(zip(values.tolist(), labels.tolist(), strict=True)), DATE_TICKS)
        if names := self.names or dict(zip(spec.get("ticktext", ()), spec.get("tickvals", ()), strict=False)):
            return named_axis(title, {float(at): _plain(name) for name, at in names.items()}, len(names))
        if spec.get("type") == "log":
            return log_axis(title, *(10.0 ** np.sort(spec["range"]) if spec.get("range") else values[[0, -1]]))
        low, high = sorted(spec.get("range") or values[[0, -1]].tolist())
        return round_axis(title, low, high, whole=spec.get("tickformat") == "d")


def _panel(traces: list[Spec], layout: Spec, x: str, y: str, legend: set[str]) -> Panel:
    """Each of the `legend`'s names goes to the first trace that has it, so every panel can stand alone."""
    specs = [layout.get(f"{name[0]}axis{name[1:]}", {}) for name in (x, y)]
    sideways = any(trace.get("orientation") == "h" for trace in traces)
    along, up = ("y", "x") if sideways else ("x", "y")
    scales = {"x": _Scale(specs[0]), "y": _Scale(specs[1])}
    stacked = layout.get("barmode") in ("stack", "relative")
    series: list[Series] = []
    for number, trace in enumerate(traces):
        named = trace.get("name") in legend
        legend.discard(trace.get("name", ""))
        points = scales[along](trace.get(along, range(len(trace[up])))), scales[up](trace[up])
        series += _series(trace, _plain(trace.get("name")) if named else "", *points, PALETTE[number % len(PALETTE)])
    series = _told_apart(_stacked([each for each in series if len(each.x)], traces, stacked))
    shapes = [each for each in layout.get("shapes", ()) if _lies_in(each, x, y)]
    levels = [scales[up]([each[f"{up}0"], each[f"{up}1"]]) for each in shapes if not _spans(each, up)]
    bases = [each.base for each in series if each.kind != "line"]
    across = scales[along].axis([each.x for each in series])
    values = scales[up].axis([*(each.y for each in series), *bases, *levels])
    behind = []
    for shape in shapes:
        ends = [
            np.array([axis.low, axis.high])
            if _spans(shape, name)
            else scales[name]([shape[f"{name}0"], shape[f"{name}1"]])
            for name, axis in ((along, across), (up, values))
        ]
        behind.append(_shape(shape, ends[0], ends[1], _spans(shape, up), _note_at(layout, shape["x1"], shape["y1"])))
    corner = (specs[0].get("domain", [None])[0], specs[1].get("domain", [None])[-1])
    return Panel(_note_at(layout, *corner), across, values, [*behind, *series], sideways, stacked)


def _series(trace: Spec, name: str, x: Floats, y: Floats, usual: str) -> Iterator[Series]:
    line, marker, zero = trace.get("line", {}), trace.get("marker", {}), np.zeros(len(x))
    if trace["type"] == "bar":
        base = zero + trace.get("base", 0)
        yield Series("bar", name, x, base + y, base, *_colour(marker.get("color"), usual))
    elif trace.get("fill") == "toself":
        half = len(x) // 2
        yield Series("band", name, x[:half], y[: half - 1 : -1], y[:half], *_colour(trace.get("fillcolor"), usual))
    elif trace.get("stackgroup"):
        yield Series("band", name, x, y, zero, _colour(line.get("color"), usual)[0])
    else:
        mode = trace.get("mode", "lines")
        colour = _colour(marker.get("color", line.get("color")), usual)[0]
        drawn = Series("line", name, x, y, zero, INK if colour == "#FFFFFF" else colour)
        symbols = np.where(np.broadcast_to(marker.get("size", 6), x.shape), marker.get("symbol", "circle"), "")
        kinds = list(dict.fromkeys(symbols.tolist())) if "markers" in mode else []
        if "lines" in mode:
            stroke = {"colour": _colour(line.get("color"), drawn.colour)[0], "dash": line.get("dash", "solid")}
            stroked = replace(drawn, **stroke, thin=line.get("width", 2) < 1.5)
            yield _dotted(stroked, kinds.pop(), marker) if len(kinds) == 1 and kinds[0] else stroked
        for at, symbol in enumerate(filter(None, kinds)):
            dots = replace(drawn, name="" if at or "lines" in mode else name, y=np.where(symbols == symbol, y, np.nan))
            yield _dotted(dots, symbol, marker)


def _dotted(series: Series, symbol: str, marker: Spec) -> Series:
    shape: Marker = next((each for each in MARKERS if symbol.startswith(each)), "circle")
    hollow = symbol.endswith("open") or str(marker.get("color")) == "#FFFFFF"
    return replace(series, marker=shape, hollow=hollow, small=np.max(marker.get("size", 6)) < 6)


def _stacked(series: list[Series], traces: list[Spec], bars: bool) -> list[Series]:
    """Each layer rests on those before it."""
    kind = "bar" if bars else "band" if any(trace.get("stackgroup") for trace in traces) else None
    layers = [each for each in series if each.kind == kind]
    if not layers:
        return series
    places = np.unique(np.concatenate([layer.x for layer in layers]))
    heights = np.zeros((len(layers) + 1, len(places)))
    for row, layer in enumerate(layers, 1):
        heights[row, np.searchsorted(places, layer.x)] = np.nan_to_num(layer.y)
    tops = heights.cumsum(axis=0)
    if any(trace.get("groupnorm") == "percent" for trace in traces):
        tops = 100 * tops / np.where(tops[-1] == 0, 1, tops[-1])
    raised = {layer: replace(layer, x=places, base=tops[row], y=tops[row + 1]) for row, layer in enumerate(layers)}
    return [raised.get(each, each) for each in series]


def _told_apart(series: list[Series]) -> list[Series]:
    """No two named lines share a dash, and no two named areas a lightness."""
    free, areas, result = list(DASHES), 0, []
    for each in series:
        if each.name and each.dash and free:
            each = replace(each, dash=each.dash if each.dash in free else free[0])
            free.remove(str(each.dash))
        elif each.name and each.kind != "line" and each.opacity == 1:
            each, areas = replace(each, opacity=OPACITIES[areas % len(OPACITIES)]), areas + 1
        result.append(each)
    return result


def _shape(shape: Spec, x: Floats, y: Floats, full_height: bool, name: str) -> Series:
    if shape["type"] == "line":
        line = shape.get("line", {})
        colour = _colour(line.get("color"), GREY)[0]
        return Series("line", "", x, y, np.zeros(2), colour, dash=line.get("dash", "solid"), thin=True)
    low, high = np.repeat(y, 2).reshape(2, 2)
    return Series("shade" if full_height else "band", name, x, high, low, *_colour(shape.get("fillcolor"), GREY))


def _axes_of(trace: Spec) -> tuple[str, str]:
    return trace.get("xaxis", "x"), trace.get("yaxis", "y")


def _spans(shape: Spec, name: str) -> bool:
    return bool(shape.get(f"{name}ref", name).endswith(("paper", "domain")))


def _lies_in(shape: Spec, x: str, y: str) -> bool:
    return shape.get("xref", "x").split()[0] in (x, "paper") and shape.get("yref", "y").split()[0] in (y, "paper")


def _note_at(layout: Spec, x: Any, y: Any) -> str:
    """The text that stands at a panel's or a shape's corner is its name."""
    notes = layout.get("annotations", ())
    return next((_plain(note["text"]) for note in notes if (note.get("x"), note.get("y")) == (x, y)), "")


def _colour(given: Any, usual: str) -> tuple[str, float]:
    """As #RRGGBB, with its opacity. Colours that vary from point to point become the usual one."""
    if isinstance(given, str) and given.startswith("rgba"):
        *levels, opacity = re.findall(r"[\d.]+", given)
        return "#" + bytes(map(int, levels)).hex().upper(), float(opacity)
    return (given if isinstance(given, str) and re.fullmatch("#[0-9A-Fa-f]{6}", given) else usual), 1.0


def _plain(text: str | None) -> str:
    """A name with no spaces was wrapped inside a word."""
    text = text or ""
    return html.unescape(re.sub("<[^>]*>", "", text.replace("<br>", " " if " " in text else "")))
