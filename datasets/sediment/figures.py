"""The sediment study's pass test and annual load, for computed and quoted series alike."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from engine.arrays import Floats
from engine.report.figures.comparison import errors_by_time, holdout_band, observed_dots, times_of
from engine.report.figures.style import INDIGO, escaped, figure, framed, line_of, time_axis
from engine.report.sheets.comparison import predictions
from engine.report.sheets.data import time_heading
from engine.sheet import Cell, Sheet
from engine.text import Message, _, msg
from engine.validation.metrics import relative_errors, score
from engine.validation.results import Results

QUOTED, QUOTED_COLOUR = msg("The paper (quoted)"), INDIGO
SECONDS_A_YEAR = 365.25 * 86_400
KG_A_MEGATONNE = 1e9
LOAD = msg("Annual load (million tonnes)")


class Series(NamedTuple):
    """`values` are on the rows that have a target."""

    name: Message
    values: Floats
    line: dict[str, Any]


def computed(results: Results, models: Sequence[str]) -> list[Series]:
    return [Series(results.runs[name].model.name, results.series(name), line_of(name)) for name in models]


def quoted(values: Floats) -> Series:
    return Series(QUOTED, values, {"color": QUOTED_COLOUR, "width": 2, "dash": "dash"})


def outcome(error: float, limit: float) -> Message | None:
    return None if np.isnan(error) else msg("Pass") if error < limit else msg("Fail")


def pass_counts(results: Results, series: Sequence[Series]) -> Sheet:
    plan, observed = results.plan, results.observed[results.plan.known]
    held, tolerance = np.isin(plan.known, plan.final.test), plan.analysis.tolerance
    rows = []
    for each in series:
        row: list[Cell] = [each.name]
        for phase in (~held, held):
            card = score(observed=observed[phase], predicted=each.values[phase], tolerance=tolerance)
            passes = msg("{passes} of {count}", passes=card.passes, count=card.count)
            row += [card.mape, None if card.passes is None else passes]
        rows.append(row)
    header = [msg("Model"), msg("Fit MAPE, %"), msg("Fit passes"), msg("Hold-out MAPE, %"), msg("Hold-out passes")]
    return Sheet(msg("Predictions within {tolerance}% of the observation", tolerance=tolerance), header, rows)


def pass_band(results: Results, models: Sequence[str], others: Sequence[Series]) -> go.Figure:
    observed = results.observed[results.plan.known]
    errors = [(each, relative_errors(observed=observed, predicted=each.values)) for each in others]
    lines = [_line(results, each, values) | {"mode": "lines+markers"} for each, values in errors]
    return errors_by_time(results, models).add_traces(lines)


def error_table(results: Results, series: Sequence[Series]) -> Sheet:
    """Each prediction with its relative error, and whether the first series passes."""
    observed, tolerance = results.observed[results.plan.known], results.plan.analysis.tolerance
    columns: list[tuple[Message, Any]] = []
    for each in series:
        columns.append((each.name, each.values))
        if (errors := relative_errors(observed=observed, predicted=each.values)) is not None:
            columns.append((msg("Error, %"), errors))
            if each is series[0]:
                columns.append((msg("Outcome"), [outcome(abs(error), tolerance) for error in errors]))
    return _by_row(results, msg("Errors year by year"), observed, columns)


def annual_load(concentration: Floats, discharge: Floats) -> Floats:
    """Million tonnes, from kg/m³ and m³/s."""
    return concentration * discharge * SECONDS_A_YEAR / KG_A_MEGATONNE


def load_chart(results: Results, series: Sequence[Series], discharge: str) -> go.Figure:
    table, known = results.plan.table, results.plan.known
    observed = annual_load(results.observed, table[discharge])
    loads = [annual_load(each.values, table[discharge][known]) for each in series]
    lines = [_line(results, each, load) for each, load in zip(series, loads, strict=True)]
    return figure(
        _("Annual load, with the observed discharge"),
        [*lines, observed_dots(table.time, known, observed)],
        y=LOAD,
        xaxis=time_axis(table.time),
        yaxis={"range": framed(observed[known], *loads) if np.isfinite(observed[known]).any() else None},
        hovermode="x unified",
        **holdout_band(results),
    )


def load_table(results: Results, series: Sequence[Series], discharge: str) -> Sheet:
    known = results.plan.known
    flow = results.plan.table[discharge][known]
    loads = [(each.name, annual_load(each.values, flow)) for each in series]
    return _by_row(results, LOAD, annual_load(results.observed[known], flow), loads)


def _by_row(results: Results, title: Message, observed: Floats, columns: Sequence[tuple[Message, Any]]) -> Sheet:
    frame = predictions(results, ())
    labels = [(heading, frame[heading]) for heading in (time_heading(results.plan.table.time), msg("Period"))]
    return Sheet.of(title, *labels, (msg("Observed"), observed), *columns)


def _line(results: Results, series: Series, values: Floats | None) -> dict[str, Any]:
    x = times_of(results, results.plan.known)
    return {"x": x, "y": values, "name": escaped(series.name), "mode": "lines", "line": series.line}
