"""A drawing as SVG, at the width of a journal's column. Its text is text, in the reader's fonts."""

from collections.abc import Iterator
from html import escape

import numpy as np

from ....arrays import Floats
from ....tables.quoting import clip
from ....text import width_of
from ..document import printable
from ..drawing import INK, Drawing, Panel, Series
from ..drawing.shapes import outlines, strokes
from ..paper import COLUMN_MM

# Lengths are in points.
WIDTH, FONT, LINE, KEY = COLUMN_MM * 72 / 25.4, 7.5, 10.5, 20
LETTER, PLOT_HEIGHT, LONGEST_LABEL = 0.53 * FONT, 120, 24
FACES = "Arial, 'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', sans-serif"
DASH_ARRAYS = {"dash": "4 2", "dot": "1 1.5", "dashdot": "4 1.5 1 1.5", "longdash": "8 2", "longdashdot": "7 1 1 1 1 1"}
# Each is drawn from its centre, at a radius of about one.
MARKS = {
    "circle": "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    "square": "M-1-1h2v2h-2z",
    "diamond": "M0-1.3L1.3 0 0 1.3-1.3 0z",
    "triangle": "M0-1.2L1.2 1h-2.4z",
    "x": "M-1-1L1 1M-1 1L1-1",
}


def svg(drawing: Drawing, stamp: str = "") -> str:
    """The title is left to the paper's caption. A `stamp`, such as "Simulated data", stays in the picture."""
    parts, height = [_text(WIDTH - 2, FONT + 1, stamp, "end")], LINE * bool(stamp)
    for number, panel in enumerate(drawing.panels):
        drawn, height = _panel(panel, height, f"plot{number}")
        parts += drawn
    size = f'width="{COLUMN_MM}mm" height="{height * 25.4 / 72:.1f}mm" viewBox="0 0 {WIDTH:.1f} {height:.1f}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FACES}" font-size="{FONT}" fill="{INK}">'
    return "\n".join([opening, f"<title>{escape(printable(drawing.title))}</title>", *parts, "</svg>\n"])


def _panel(panel: Panel, start: float, name: str) -> tuple[list[str], float]:
    """Its elements, and how far down they reach."""
    across, up = (panel.y, panel.x) if panel.sideways else (panel.x, panel.y)
    labels = [clip(up.label(tick), LONGEST_LABEL) for tick in up.ticks]
    left = 7 + LETTER * max(map(width_of, labels), default=0) + LINE * bool(up.title)
    top, right = start + 6 + LINE * bool(panel.heading), WIDTH - 12
    bottom = top + (7 * max(panel.bar_rows, 2) if panel.sideways else PLOT_HEIGHT)

    def place(points: Floats) -> Floats:
        down = up.share(points[:, 1]) if panel.sideways else 1 - up.share(points[:, 1])
        return np.column_stack([left + (right - left) * across.share(points[:, 0]), top + (bottom - top) * down])

    box = f'x="{left:.1f}" y="{top - 2:.1f}" width="{right - left + 2:.1f}" height="{bottom - top + 4:.1f}"'
    parts = [f'<clipPath id="{name}"><rect {box}/></clipPath><g clip-path="url(#{name})">']
    for series in panel.series:
        for points in (strokes if series.kind == "line" else outlines)(panel, series):
            parts += _marks(series, place(points))
    frame = f"M{left:.1f} {top:.1f}V{bottom:.1f}H{right:.1f}"
    parts += ["</g>", _text(left, top - 5, panel.heading, "start")]
    for tick, (x, _y) in zip(across.ticks, place(np.array([(at, up.low) for at in across.ticks])), strict=True):
        frame += f"M{x:.1f} {bottom:.1f}v2.5"
        parts.append(_text(x, bottom + LINE, across.label(tick)))
    for label, (_x, y) in zip(labels, place(np.array([(across.low, at) for at in up.ticks])), strict=True):
        frame += f"M{left:.1f} {y:.1f}h-2.5"
        parts.append(_text(left - 4, y + 2.6, label, "end"))
    parts.append(f'<path d="{frame}" fill="none" stroke="{INK}" stroke-width="0.5"/>')
    parts.append(f'<g transform="rotate(-90)">{_text(-(top + bottom) / 2, FONT + 1, up.title)}</g>')
    parts.append(_text((left + right) / 2, bottom + 2 * LINE, across.title))
    x, y = WIDTH, bottom + LINE * (1.3 + bool(across.title))
    for series in panel.named:
        needed = KEY + 9 + LETTER * width_of(series.name)
        x, y = (8, y + LINE) if x + needed > WIDTH else (x, y)
        key = [(0, -2.5), (KEY, -2.5)] if series.kind == "line" else [(4, 0), (KEY, 0), (KEY, -5), (4, -5)]
        parts += [*_marks(series, np.add(key, (x, y)), key=True), _text(x + KEY + 3, y, series.name, "start")]
        x += needed
    return parts, y + 5


def _marks(series: Series, points: Floats, key: bool = False) -> Iterator[str]:
    corners, colour = " ".join(f"{x:.2f},{y:.2f}" for x, y in points), series.colour
    if series.kind != "line":
        edge = f' stroke="{colour}" stroke-width="0.3"' if series.name and series.kind != "shade" else ""
        yield f'<polygon points="{corners}" fill="{colour}" fill-opacity="{series.opacity}"{edge}/>'
    if series.dash:
        stroke = f'stroke-width="{0.5 if series.thin else 1}" stroke-dasharray="{DASH_ARRAYS.get(series.dash, "none")}"'
        yield f'<polyline points="{corners}" fill="none" stroke="{colour}" {stroke}/>'
    if series.marker:
        look = f'fill="{"#FFFFFF" if series.hollow else colour}" stroke="{colour}" stroke-width="0.35"'
        for x, y in [points.mean(axis=0)] if key else points:
            where = f"translate({x:.2f} {y:.2f}) scale({1 if series.small else 1.6})"
            yield f'<path d="{MARKS[series.marker]}" transform="{where}" {look}/>'


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(printable(text))}</text>' if text else ""
