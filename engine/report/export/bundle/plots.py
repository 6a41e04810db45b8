"""A drawing as pgfplots code, at the width of a journal's column and in the paper's own fonts."""

import numpy as np

from ....arrays import Floats
from ....text import width_of
from ..drawing import Drawing, Panel, Series
from ..drawing.axes import Axis
from ..drawing.shapes import outlines, strokes
from ..paper import COLUMN_MM
from .latex import escaped

DASH_STYLES = {
    "solid": "solid",
    "dash": "densely dashed",
    "dot": "densely dotted",
    "dashdot": "densely dashdotted",
    "longdash": "dash pattern=on 7pt off 2pt",
    "longdashdot": "densely dashdotdotted",
}
MARKS = {"circle": "*", "square": "square*", "diamond": "diamond*", "triangle": "triangle*", "x": "x"}
LOOK = (
    r"font=\footnotesize, tick align=outside, axis lines*=left, scaled ticks=false, axis on top, clip marker paths",
    r"legend style={draw=none, font=\scriptsize, at={(xticklabel cs:0.5)}, anchor=north, yshift=-3mm}",
    "legend cell align=left, legend style={/tikz/every even column/.append style={column sep=2mm}}",
)


def pgfplots(drawing: Drawing) -> str:
    return "\\par\n".join(map(_picture, drawing.panels))


def _picture(panel: Panel) -> str:
    across, up = (panel.y, panel.x) if panel.sideways else (panel.x, panel.y)
    height = 6 + 3 * panel.bar_rows if panel.sideways else 44
    labels = 34 if panel.sideways else 20
    options = [
        f"scale only axis, width={COLUMN_MM - labels}mm, height={height}mm, title={{{escaped(panel.heading)}}}",
        *LOOK,
        f"legend columns={2 if max((width_of(series.name) for series in panel.named), default=0) <= 24 else 1}",
        _axis("x", across),
        _axis("y", up) + (", y dir=reverse, yticklabel style={text width=24mm, align=right}" * panel.sideways),
    ]
    lines = ["\\begin{tikzpicture}", "\\begin{axis}[\n  " + ",\n  ".join(options) + "]"]
    for series in panel.series:
        style = _style(series)
        if series.kind == "line":
            paths = [_coordinates(run) for run in strokes(panel, series)]
        else:
            paths = [f"{_coordinates(corners)} -- cycle" for corners in outlines(panel, series)]
        lines += [f"\\addplot[{style}, forget plot] {path};" for path in paths]
        if series.name:
            lines.append(f"\\addlegendimage{{{style}}}\\addlegendentry{{{escaped(series.name)}}}")
    return "\n".join([*lines, "\\end{axis}", "\\end{tikzpicture}\n"])


def _axis(name: str, axis: Axis) -> str:
    ticks = ",".join(f"{tick:.10g}" for tick in axis.ticks)
    labels = ",".join(f"{{{escaped(axis.label(tick))}}}" for tick in axis.ticks)
    ends = f"{name}min={axis.low:.10g}, {name}max={axis.high:.10g}" + (f", {name}mode=log" * axis.log)
    return f"{ends}, {name}label={{{escaped(axis.title)}}}, {name}tick={{{ticks}}}, {name}ticklabels={{{labels}}}"


def _style(series: Series) -> str:
    red, green, blue = bytes.fromhex(series.colour[1:])
    colour = f"color={{rgb,255:red,{red};green,{green};blue,{blue}}}"
    if series.kind != "line":
        edge = "very thin" if series.name and series.kind != "shade" else "draw=none"
        return f"{colour}, area legend, fill, fill opacity={series.opacity}, {edge}"
    stroke = DASH_STYLES.get(series.dash, "dashed") if series.dash else "only marks"
    style = f"{colour}, {stroke}, line width={0.4 if series.thin else 0.9}pt"
    if series.marker:
        inside = "solid, thin" + (", fill=white" * series.hollow)
        style += f", mark={MARKS[series.marker]}, mark size={0.8 if series.small else 1.5}pt, mark options={{{inside}}}"
    return style


def _coordinates(points: Floats) -> str:
    return "coordinates {" + " ".join(f"({x:.8g},{y:.6g})" for x, y in np.asarray(points).tolist()) + "}"
