"""A panel of a drawing as a native chart, with its numbers on a worksheet. Word's charts are Excel's."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ....arrays import Floats
from ....sheet import Cell
from ....text import _, show
from ...layout.digits import is_number
from ...layout.table import is_text
from ..drawing import INK, Panel, Series
from ..drawing.axes import Axis

Options = dict[str, Any]
DASH_TYPES = {
    "solid": "solid",
    "dash": "dash",
    "dot": "square_dot",
    "dashdot": "dash_dot",
    "longdash": "long_dash",
    "longdashdot": "long_dash_dot_dot",
}
FONT = {"size": 9, "bold": False, "color": INK}
NO_LINE = {"none": True}
RULED: Options = {"line": {"color": INK, "width": 0.5}, "num_font": FONT, "name_font": FONT, "label_position": "low"}
RULED |= {"major_tick_mark": "outside", "minor_tick_mark": "none"}
GRID = {"visible": True, "line": {"color": "#E4E7EB", "width": 0.5}}


def write_cell(page: Any, row: int, column: int, cell: Cell, style: Any = None) -> None:
    """The typed methods never make a formula or a link of text, as `write` would."""
    if is_number(cell):
        page.write_number(row, column, cell, style)
    elif is_text(cell) and (text := show(cell)).startswith("<r>"):
        # XlsxWriter would take this for its own markup, unless it comes in pieces.
        page.write_rich_string(row, column, text[0], text[1], text[2:], *([style] if style else []))
    elif is_text(cell):
        page.write_string(row, column, text, style)


@dataclass
class Plotter:
    """Makes charts in `book`, with their numbers side by side on `page`.

    Every name is a reference to a cell, since a name given as text can be read as a formula.
    """

    book: Any
    page: Any
    column: int = 0
    _hidden: list[bool] = field(default_factory=list)

    def chart(self, panel: Panel, legend: bool = True) -> Any:
        self._hidden, first = [], self.column
        for at, text in enumerate((panel.heading, panel.x.title, panel.y.title)):
            write_cell(self.page, at, first, text)
        names = [{"name": [self.page.name, at, first]} for at in range(3)]
        if panel.x.names or panel.of_kind("bar") or (panel.x.whole and panel.series != panel.of_kind("line")):
            chart, across = self._by_category(panel)
        else:
            chart = self._scatter(panel)
            across = _values(panel.x) | {"major_gridlines": {"visible": False}, "crossing": "min"}
        across |= names[1] if panel.x.title else {}
        up = _values(panel.y) | {"major_gridlines": GRID} | (names[2] if panel.y.title else {})
        up |= {"label_position": "next_to"} if is_sideways(panel) else {}
        # Excel calls the horizontal axis x, whatever it holds.
        chart.set_x_axis(up if is_sideways(panel) else across)
        chart.set_y_axis(across if is_sideways(panel) else up)
        chart.set_title(names[0] | {"name_font": FONT | {"size": 10}} if panel.heading else {"none": True})
        hidden = [at for at, is_hidden in enumerate(self._hidden) if is_hidden]
        chart.set_legend(
            {"none": all(self._hidden) or not legend, "position": "bottom", "font": FONT, "delete_series": hidden}
        )
        chart.set_chartarea({"border": NO_LINE})
        self.column += 1
        return chart

    def legend(self, panel: Panel) -> Any:
        """A chart that shows nothing but its legend, for several panels to share."""
        blank = [replace(each, y=each.y * np.nan, base=each.base * np.nan) for each in panel.named]
        chart = self.chart(replace(panel, heading="", series=blank))
        for hide in (chart.set_x_axis, chart.set_y_axis):
            hide({"visible": False, "major_gridlines": {"visible": False}})
        return chart

    def _scatter(self, panel: Panel) -> Any:
        chart = self.book.add_chart({"type": "scatter", "subtype": "straight_with_markers"})
        lines = [*_edges(panel), *panel.of_kind("line")]
        for series in lines:
            # LibreOffice loses a series that is shorter than those after it.
            gaps = np.full(max(len(each.x) for each in lines) - len(series.x), np.nan)
            places = self._write(panel.x.title, np.append(series.x, gaps).tolist())
            self._add(chart, places, series.name, np.append(series.y, gaps), _line(series))
        return chart

    def _by_category(self, panel: Panel) -> tuple[Any, Options]:
        """Lines in front of either bars or areas, since only two kinds of chart combine."""
        grid, axis = _grid(panel), panel.x
        labels = [axis.label(at) if axis.names else at for at in grid.tolist()]
        places = self._write(axis.title, labels)
        if panel.of_kind("bar") or not panel.of_kind("band"):
            behind = self._bars(panel, grid, places)
        else:
            behind = self._areas(panel, grid, places)
        lines = self.book.add_chart({"type": "line"})
        for series in (*(_edges(panel) if panel.of_kind("bar") else ()), *panel.of_kind("line")):
            if len(series.x) < 2 or series.x[0] != series.x[-1] or not series.dash:
                self._add(lines, places, series.name, _on_grid(grid, series, series.y), _line(series))
        if behind.series and lines.series:
            behind.combine(lines)
        ticks = np.flatnonzero(np.isin(grid, axis.ticks))
        every = int(ticks[1] - ticks[0]) if len(ticks) > 1 else 1
        across = RULED | {"interval_unit": every, "interval_tick": every, "text_axis": True}
        across |= {"reverse": True, "crossing": "max"} if is_sideways(panel) else {}
        return (behind if behind.series else lines), across

    def _bars(self, panel: Panel, grid: Floats, places: list[Any]) -> Any:
        """Shading is a row of bars with no gaps, where there are no others."""
        kind = {"type": "bar" if is_sideways(panel) else "column"} | ({"subtype": "stacked"} if panel.stacked else {})
        chart = self.book.add_chart(kind)
        for bars in panel.of_kind("bar"):
            heights = bars.y - bars.base if panel.stacked else bars.y
            self._add(chart, places, bars.name, _on_grid(grid, bars, heights), _fill(bars) | {"gap": 60})
        for shade in [] if chart.series else panel.of_kind("shade"):
            inside = (shade.x[0] <= grid) & (grid <= shade.x[-1])
            for at, end in enumerate(end for end in (panel.y.high, panel.y.low) if (end > 0) == (end == panel.y.high)):
                look = _fill(shade) | {"gap": 0, "overlap": 100}
                self._add(chart, places, "" if at else shade.name, np.where(inside, end, np.nan), look)
        return chart

    def _areas(self, panel: Panel, grid: Floats, places: list[Any]) -> Any:
        """Each band is a layer of a stack, lifted into place by an unseen one. Beyond its ends it has no depth."""
        chart, top = self.book.add_chart({"type": "area", "subtype": "stacked"}), np.zeros(len(grid))
        for band in panel.of_kind("band"):
            low, high = (np.nan_to_num(np.interp(grid, band.x, edge)) for edge in (band.base, band.y))
            depth = np.where((band.x[0] <= grid) & (grid <= band.x[-1]), high - low, 0)
            low = (low + high - depth) / 2
            if not np.allclose(low, top):
                self._add(chart, places, "", low - top, {"fill": NO_LINE, "border": NO_LINE}, _("Offset"))
            self._add(chart, places, band.name, depth, _fill(band), _("Width of the range"))
            top = low + depth
        return chart

    def _add(self, chart: Any, places: list[Any], name: str, values: Floats, look: Options, note: str = "") -> None:
        cells = self._write(name or note or _("Value"), values.tolist())
        chart.add_series({"name": [self.page.name, 3, cells[2]], "categories": places, "values": cells, **look})
        self._hidden.append(not name)

    def _write(self, heading: str, cells: list[Any]) -> list[Any]:
        """A column under the three names, and the reference to its cells."""
        column, self.column = self.column, self.column + 1
        for row, cell in enumerate([heading, *cells], 3):
            write_cell(self.page, row, column, cell)
        return [self.page.name, 4, column, 3 + max(len(cells), 1), column]


def is_sideways(panel: Panel) -> bool:
    """Bars that lie on their side can't be combined with lines, so then they stand."""
    return panel.sideways and not panel.of_kind("line")


def _edges(panel: Panel) -> list[Series]:
    """Bands as pairs of lines, for where no area can be filled."""
    lines = (replace(band, kind="line", name="", dash="dot", thin=True) for band in panel.of_kind("band"))
    return [replace(line, y=edge) for line in lines for edge in (line.base, line.y)]


def _grid(panel: Panel) -> Floats:
    """Evenly spaced categories. Years begin at a round one, since labels are counted from the first."""
    axis = panel.x
    if axis.names:
        return np.array(sorted(axis.names))
    places = np.unique(np.concatenate([series.x for series in panel.series]))
    places = places[(places == np.round(places)) & (axis.low <= places) & (places <= axis.high)].astype(int)
    step = max(1, int(np.gcd.reduce(np.diff(places))))
    every = int(axis.ticks[1] - axis.ticks[0]) if len(axis.ticks) > 1 and step == 1 else 1
    return np.arange(places[0] // every * every, places[-1] + 1, step, dtype=float)


def _on_grid(grid: Floats, series: Series, values: Floats) -> Floats:
    """A line is carried across the categories that it skips; dots and bars are not."""
    order = np.argsort(series.x)[: np.isfinite(series.x).sum()]
    if not len(order):
        return np.full(len(grid), np.nan)
    spread = np.interp(grid, series.x[order], values[order], left=np.nan, right=np.nan)
    return spread if series.dash else np.where(np.isin(grid, series.x), spread, np.nan)


def _values(axis: Axis) -> Options:
    steps = {"log_base": 10} if axis.log else {"major_unit": float(f"{min(np.diff(axis.ticks), default=1):.9g}")}
    places = max(0, -math.floor(math.log10(steps.get("major_unit", 1))))
    digits = "General" if axis.log or axis.whole or places > 6 else f"#,##0.{'0' * places}".rstrip(".")
    # Ticks are counted from the minimum, so years begin at a round one.
    low = axis.ticks[0] - steps["major_unit"] * (axis.ticks[0] - axis.low >= 1) if axis.whole else axis.low
    return RULED | {"min": low, "max": axis.high, "num_format": digits, **steps}


def _fill(series: Series) -> Options:
    outline = {"color": series.colour, "width": 0.5} if series.name and series.kind != "shade" else NO_LINE
    return {"fill": {"color": series.colour, "transparency": round(100 - 100 * series.opacity)}, "border": outline}


def _line(series: Series) -> Options:
    stroke = {"color": series.colour, "width": 0.75 if series.thin else 1.5}
    # LibreOffice draws no marker's rim, so a hollow one would vanish.
    dots = {"size": 3 if series.small else 4 if series.hollow else 5, "border": {"color": series.colour, "width": 0.75}}
    inside = NO_LINE if series.marker == "x" else {"color": series.colour}
    return {
        "line": stroke | {"dash_type": DASH_TYPES.get(series.dash, "dash")} if series.dash else NO_LINE,
        "marker": dots | {"type": series.marker, "fill": inside} if series.marker else {"type": "none"},
    }
