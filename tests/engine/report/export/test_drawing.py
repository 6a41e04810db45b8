import numpy as np
import pytest
from lxml import etree
from samples import table_of

from engine import compare
from engine.report.export.bundle.svg import svg
from engine.report.export.drawing.axes import round_axis
from engine.report.export.drawing.translate import drawing_of
from engine.report.figures.comparison import band, main_chart
from engine.report.figures.style import BLUE, GREEN, escaped, figure

X = np.array([2020, 2021, 2022])


def panel_of(*traces, **layout):
    (panel,) = drawing_of(figure("t", list(traces), **layout)).panels
    return panel


def test_a_band_keeps_its_edges_and_text_comes_back_as_typed():
    line = {"x": X, "y": [2, 3, 4], "name": escaped("<b>$5 %{x}"), "mode": "lines"}
    area, drawn = panel_of(band(X, np.array([[1, 3], [2, 5], [0, 7.0]]), BLUE, 0.2), line).series
    assert (area.x.tolist(), area.base.tolist(), area.y.tolist()) == (X.tolist(), [1, 2, 0], [3, 5, 7])
    assert (area.colour, area.opacity, drawn.name) == (BLUE, 0.2, "<b>$5 %{x}")


def test_series_differ_without_colour():
    lines = [{"x": X, "y": X * at, "name": str(at), "mode": "lines", "line": {"color": GREEN}} for at in range(5)]
    assert len({series.dash for series in panel_of(*lines).series}) == 5
    bars = [{"type": "bar", "x": X, "y": [1, 2, 3], "name": name} for name in "abc"]
    stack = panel_of(*bars, barmode="stack")
    assert len({series.opacity for series in stack.series}) == 3
    assert (stack.series[2].base.tolist(), stack.series[2].y.tolist()) == ([2, 4, 6], [3, 6, 9])


def test_months_are_named_and_the_hold_out_is_shaded():
    results = compare(table_of(24000, "month", y=np.arange(30) % 12 + 5), "y", models=[]).first
    drawing = drawing_of(main_chart(results, ["last"]))
    (panel,) = drawing.panels
    (shade,) = panel.of_kind("shade")
    shaded = [name for at, name in panel.x.names.items() if shade.x[0] < at < shade.x[1]]
    assert (shade.name, shaded) == ("Hold-out", list(results.plan.table.time.labels[-len(results.plan.final.test) :]))
    assert etree.fromstring(svg(drawing)).get("width") == "84mm"


@pytest.mark.parametrize(("low", "high"), [(0.013, 0.087), (-3, 41), (5, 5), (0, 0), (1e12, 3.3e13), (-2e-7, -1e-7)])
def test_an_axis_covers_its_values_with_a_few_distinct_ticks(low, high):
    axis = round_axis("", low, high)
    assert axis.low <= low <= high <= axis.high
    assert 3 <= len({axis.label(tick) for tick in axis.ticks}) == len(axis.ticks) <= 9
